"""Merges, validates and checks the files of a ruleset, and reports all their problems at once."""

from collections.abc import Mapping
from functools import partial

from ...files.schema_check import validate
from ...files.yaml_tree import Yaml
from ...messages import BadFile, M, stored
from ..check import declarations, fights
from ..check.actions import check_action
from ..check.calendars import check_calendar
from ..check.context import Context, EntryChecker, in_order, text_of
from ..check.screens import ScreenChecker
from ..check.sheets import read_bestiary
from ..check.tables import check_table, survey
from ..model.records import SHEETS, Guidance, Ruleset
from ..names.glossary import Glossary
from ..names.namesakes import rule_paths, with_own_labels
from .merging import Merger, glossary_of
from .sources import Gathering


def _note(context: Context, name: str, node: Yaml) -> Guidance:
    return Guidance(name, node.origin(f"notes.{name}"), text_of(node.get("about")), node.word("source"))


BUILDERS: dict[str, EntryChecker] = {
    "time": declarations.check_unit,
    "dice": declarations.check_die,
    "rulings": declarations.check_ruling,
    "functions": declarations.check_function,
    "conditions": declarations.check_condition,
    "tables": check_table,
    "actions": check_action,
    "notes": _note,
    "events": fights.check_event,
    "tactics": fights.check_tactic,
    "sheets.item.kinds": declarations.check_kind,
    **{f"sheets.{sheet}.fields": partial(declarations.check_field, sheet) for sheet in SHEETS},
    **{f"sheets.{sheet}.derived": partial(declarations.check_derived, sheet) for sheet in SHEETS},
}


def check(gathering: Gathering) -> Ruleset:
    root = gathering.documents[0]
    _pin_ruling_types(root)
    house_rules = gathering.documents[1:]
    game_paths = rule_paths(root) if house_rules else set()
    merger = Merger(gathering.sources, gathering.documents)
    words = glossary_of(root).words
    if house_rules:
        words = with_own_labels(words, root, game_paths, house_rules)
    found, malformed = validate(root, "ruleset", "game")
    broken = {".".join(path[:length]) for path in malformed for length in range(1, len(path) + 1)}
    while True:
        context = Context(Glossary(words))
        context.problems = [*gathering.reader.problems, *merger.problems, *found]
        context.has_house_rules = len(gathering.sources) > 1
        context.shadowed = merger.shadowed
        _declare(context, root, broken)
        context.entries["bestiary"] = {name: None for each in gathering.bestiaries for name in each.under("creatures")}
        try:
            ruleset = _build(context, root, gathering, broken)
        except RecursionError:
            raise BadFile.whole(
                root.file.name, M("the rules are nested too deeply"), M("split the longest expressions")
            ) from None
        if broken or not merger.put_back(context.problems):
            break
    if gathering.bestiaries and all(problem.severity != "error" for problem in context.problems):
        ruleset = ruleset._replace(bestiary=read_bestiary(gathering.bestiaries, ruleset, context.problems))
    problems = in_order(
        map(merger.explained, context.problems), [source.name for source in reversed(gathering.sources)]
    )
    if any(problem.severity == "error" for problem in problems):
        raise BadFile(problems)
    warnings = tuple(
        (*problem.position, stored(problem.message), stored(problem.hint), problem.insists) for problem in problems
    )
    return ruleset._replace(warnings=warnings)


def _pin_ruling_types(root: Yaml) -> None:
    """A ruling's type is that of the game's own value, so a house rule's wrong value is blamed where it stands."""
    for ruling in root.under("rulings").values():
        if (value := ruling.get("value")) and not ruling.get("type") and not ruling.get("one_of"):
            ruling.mapping["type"] = Yaml(
                declarations.implied_type(value.text).kind, value.file, value.line, value.column
            )


def _section(root: Yaml, path: str) -> Yaml:
    for key in path.split("."):
        root = root.get(key) or Yaml(None, root.file, root.line, root.column)
    return root


def _declare(context: Context, root: Yaml, broken: set[str]) -> None:
    def usable(section: str) -> Mapping[str, Yaml | None]:
        entries = _section(root, section).mapping
        return {name: None if f"{section}.{name}" in broken else node for name, node in entries.items()}

    context.builders = BUILDERS
    context.entries = {section: dict(usable(section)) for section in BUILDERS}
    context.shared = dict(usable("shared"))
    context.action_nodes = root.under("actions")
    context.entries["time"]["round"] = 1
    context.entries["fight.phases"] = dict.fromkeys(fights.phase_names(root.get("fight")))
    for sheet in SHEETS:
        context.entries[f"sheets.{sheet}.fields"] |= declarations.built_in_fields(sheet)
    for name, table in root.under("tables").items():
        if name in root.under("actions"):
            context.error(table.key, M('an action is already called "{name}"', name=name), M("rename it"))
    survey(context, root.under("tables"))
    context.check_distinct({**root.under("actions"), **root.under("tables")}, "actions")
    for section in ("rulings", "conditions", "functions", "time", "dice"):
        context.check_distinct(root.under(section), section)


def _build(context: Context, root: Yaml, gathering: Gathering, broken: set[str]) -> Ruleset:
    sheets = {}
    for sheet in SHEETS:
        section = _section(root, f"sheets.{sheet}")
        for part in ("limits", "card", "ours", "container", "stacks", "known_as"):
            if f"sheets.{sheet}.{part}" in broken:
                del section.mapping[part]
        sheets[sheet] = declarations.check_sheet(context, sheet, section)
    fight = root.get("fight")
    ruleset = Ruleset(
        name=text_of(root.get("name")) or {},
        about=text_of(root.get("about")),
        sources=tuple(gathering.sources),
        words=context.glossary.words,
        units=context.all("time"),
        rulings=context.all("rulings"),
        functions=context.all("functions"),
        tables=context.all("tables"),
        actions=context.all("actions"),
        notes=context.all("notes"),
        conditions=context.all("conditions"),
        sheets=sheets,
        events=context.all("events"),
        fight=fights.check_fight(context, fight) if fight and "fight" not in broken else None,
        tactics=context.all("tactics"),
        warnings=(),
        dice=context.all("dice"),
        bestiary_files=tuple(gathering.bestiary_files),
        calendar=check_calendar(context, node) if (node := root.get("calendar")) and "calendar" not in broken else None,
    )
    conditions = ruleset.conditions.items()
    ruleset = ruleset._replace(
        conditions={name: each._replace(bearers=tuple(sorted(context.bearers[name]))) for name, each in conditions}
    )
    if (screen := root.get("screen")) and "screen" not in broken:
        return ruleset._replace(screen=ScreenChecker(context, ruleset).check(screen))
    return ruleset

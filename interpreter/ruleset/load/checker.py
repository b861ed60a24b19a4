"""Merges, validates and checks the files of a ruleset, and reports all their problems at once.

The house rules are merged into the game's tree, and the tree is held to the schema. What the schema finds malformed is
`broken`: it keeps its name, so that what uses it is not blamed too, but is not checked. Every entry is then declared,
and only after that are they checked, so their order does not matter. If the game's own rules miss something that a
house rule's block left out, it is put back and the check starts again.
"""

from functools import partial

from ...expressions.types import Value
from ...files.schema_check import validate
from ...files.yaml_tree import Yaml
from ...messages import BadFile, M, Problem, stored
from ..check import declarations, fights
from ..check.actions import check_action
from ..check.calendars import check_calendar
from ..check.causes import causes_in, check_reaches, check_whenever, completed
from ..check.context import Context, EntryChecker, in_order, text_of
from ..check.derived import check_allowance, check_derived, spent_field
from ..check.events import check_event
from ..check.importing import check_importing
from ..check.making import check_making
from ..check.screens import ScreenChecker
from ..check.sheets import read_bestiary
from ..check.standing import bans_in
from ..check.tables import check_table, survey
from ..check.upgrades import check_upgrade
from ..model.records import SHEETS, Guidance, Ruleset, Sheet, Words, spent_of
from ..names.glossary import Glossary
from ..names.namesakes import rule_paths, with_own_labels
from ..names.titles import with_titles
from .merging import Merger, with_key_hint
from .sources import Gathering


def _check_note(context: Context, name: str, node: Yaml) -> Guidance:
    return Guidance(name, node.origin(f"notes.{name}"), text_of(node.get("about")), node.word("source"))


BUILDERS: dict[str, EntryChecker] = {
    "time": declarations.check_unit,
    "dice": declarations.check_die,
    "rulings": declarations.check_ruling,
    "functions": declarations.check_function,
    "conditions": declarations.check_condition,
    "tables": check_table,
    "actions": check_action,
    "notes": _check_note,
    "events": check_event,
    "tactics": fights.check_tactic,
    "sheets.item.kinds": declarations.check_kind,
    **{f"sheets.{sheet}.fields": partial(declarations.check_field, sheet) for sheet in SHEETS},
    **{f"sheets.{sheet}.derived": partial(check_derived, sheet) for sheet in SHEETS},
    **{f"sheets.{sheet}.allowances": partial(check_allowance, sheet) for sheet in SHEETS},
    "whenever": check_whenever,
}
"""By the path of a section: the function that checks one of its entries."""


def check(gathering: Gathering) -> Ruleset:
    """Return the ruleset of some files, with its warnings, or raise BadFile with all their problems."""
    root = gathering.documents[0]
    _pin_ruling_types(root)
    house_rules = gathering.documents[1:]
    game_paths = rule_paths(root) if house_rules else set()
    merger = Merger(gathering.sources, gathering.documents)
    words = with_titles(merger.glossary.words, root)
    if house_rules:
        words = with_own_labels(words, root, game_paths, house_rules)
    schema_problems, malformed = validate(root, "ruleset", "game")
    schema_problems = [with_key_hint(problem) for problem in schema_problems]
    if not root.get("name"):  # The schema cannot ask for it, since it is also that of a game's parts.
        schema_problems.append(root.problem(M("this needs {keys}", keys=["name:"])))
    broken = {".".join(path[:length]) for path in malformed for length in range(1, len(path) + 1)}
    while True:
        context = Context(Glossary(words))
        context.problems = [*gathering.reader.problems, *merger.problems, *schema_problems]
        context.has_house_rules = len(gathering.sources) > 1
        context.shadowed = merger.shadowed
        _declare(context, root, gathering, broken)
        try:
            ruleset = _build(context, root, gathering, broken)
        except RecursionError:
            message = M("the rules are nested too deeply")
            raise BadFile.whole(root.file.name, message, M("split the longest expressions")) from None
        if broken or not merger.put_back(context.problems):
            break
    if gathering.bestiaries and not _has_errors(context.problems):
        ruleset = ruleset._replace(bestiary=read_bestiary(gathering.bestiaries, ruleset, context.problems))
    last_file_first = [file.name for source in reversed(gathering.sources) for file in (source, *source.parts)]
    problems = in_order(map(merger.explained, context.problems), last_file_first)
    if _has_errors(problems):
        raise BadFile(problems)
    return ruleset._replace(warnings=tuple(map(stored_warning, problems)))


def stored_warning(problem: Problem) -> Value:
    return *problem.position, stored(problem.message), problem.hint and stored(problem.hint), problem.insists


def _has_errors(problems: list[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def _pin_ruling_types(root: Yaml) -> None:
    """Give each untyped ruling the type of the game's own value, so a house rule's wrong value is blamed itself."""
    for ruling in root.under("rulings").values():
        value = ruling.get("value")
        if value and not ruling.get("type") and not ruling.get("one_of"):
            kind = declarations.implied_type(value.text).kind
            ruling.mapping["type"] = Yaml(kind, value.file, value.line, value.column)


def _section(root: Yaml, path: str) -> Yaml:
    """Return the node at a path, or an empty one if there is none."""
    node = root
    for key in path.split("."):
        node = node.get(key) or Yaml(None, node.file, node.line, node.column)
    return node


def _usable_entries(root: Yaml, section: str, broken: set[str]) -> dict[str, Yaml | None]:
    """Return a section's nodes by name, with None for each that is broken."""
    entries = _section(root, section).mapping
    return {name: None if f"{section}.{name}" in broken else node for name, node in entries.items()}


def _declare(context: Context, root: Yaml, gathering: Gathering, broken: set[str]) -> None:
    """Tell the context of every name in the game, and report those that clash. No entry is checked yet."""
    context.builders = BUILDERS
    context.entries = {section: _usable_entries(root, section, broken) for section in BUILDERS}
    context.entries["bestiary"] = {
        name: None for document in gathering.bestiaries for name in document.under("creatures")
    }
    context.shared = _usable_entries(root, "shared", broken)
    context.table_nodes = root.under("tables")
    context.action_nodes = root.under("actions")
    context.entries["time"]["round"] = 1
    context.entries["fight.phases"] = dict.fromkeys(fights.phase_names(root.get("fight")))
    conditions = context.entries["conditions"]
    context.entries["whenever"] = {name: node for name, node in conditions.items() if node and node.get("whenever")}
    context.sheet_nodes = {sheet: _section(root, f"sheets.{sheet}") for sheet in SHEETS}
    context.causes = causes_in(context)
    context.bans = bans_in(context)
    for sheet in SHEETS:
        context.entries[f"sheets.{sheet}.fields"] |= declarations.built_in_fields(sheet)
        _declare_allowances(context, sheet)
    _declare_in_use(context, broken)
    for name, table in root.under("tables").items():
        if name in root.under("actions"):
            context.error(table.key, M('an action is already called "{name}"', name=name), M("rename it"))
    survey(context, root.under("tables"))
    context.check_distinct({**root.under("actions"), **root.under("tables")}, "actions")
    for section in ("rulings", "conditions", "functions", "time", "dice"):
        context.check_distinct(root.under(section), section)


def _declare_allowances(context: Context, sheet: str) -> None:
    """Declare, for each allowance, the derived field that has what is left and the field that has what is spent."""
    section = f"sheets.{sheet}"
    for name, node in list(context.entries[f"{section}.allowances"].items()):
        for part, field in (("fields", name), ("derived", name), ("fields", spent_of(name))):
            if node and field in context.entries[f"{section}.{part}"]:
                context.error(node.key, M('the sheet already has a "{name}"', name=field), M("rename it"))
        context.entries[f"{section}.derived"][name] = node
        if allowance := context.entry(f"{section}.allowances", name):
            context.entries[f"{section}.fields"][allowance.spent] = spent_field(allowance)


def _declare_in_use(context: Context, broken: set[str]) -> None:
    """Declare the item sheet's `in_use` as a derived field, so that rules can read it."""
    items = context.sheet_nodes["item"]
    if node := items.get("in_use"):
        if "in_use" in {**items.under("fields"), **items.under("derived")}:
            context.error(node.key, M('the sheet already has a "{name}"', name="in_use"), M("rename it"))
        context.entries["sheets.item.derived"]["in_use"] = None if "sheets.item.in_use" in broken else node
    elif worn := items.get("worn"):
        context.error(worn.key, M("this needs {keys}", keys="in_use:"))


def _check_sheets(context: Context, root: Yaml, broken: set[str]) -> dict[str, Sheet]:
    sheets = {}
    for sheet in SHEETS:
        section = _section(root, f"sheets.{sheet}")
        for part in ("limits", "card", "ours", "container", "stacks", "known_as"):
            if f"sheets.{sheet}.{part}" in broken:
                del section.mapping[part]
        sheets[sheet] = declarations.check_sheet(context, sheet, section)
    return sheets


def _build(context: Context, root: Yaml, gathering: Gathering, broken: set[str]) -> Ruleset:
    """Check every entry that has been declared, and return them as a ruleset that has no bestiary or warnings yet."""
    sheets = _check_sheets(context, root, broken)
    fight = None if "fight" in broken else root.get("fight")
    calendar = None if "calendar" in broken else root.get("calendar")
    screen = None if "screen" in broken else root.get("screen")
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
        fight=fights.check_fight(context, fight) if fight else None,
        tactics=context.all("tactics"),
        warnings=(),
        dice=context.all("dice"),
        bestiary_files=tuple(gathering.bestiary_files),
        calendar=check_calendar(context, calendar) if calendar else None,
        edition=gathering.edition,
    )
    nodes = root.under("conditions")
    conditions = {name: completed(context, condition, nodes[name]) for name, condition in ruleset.conditions.items()}
    check_reaches(context, ruleset.actions)
    # Who bears a condition is known only now that every rule has been checked.
    for name, condition in conditions.items():
        conditions[name] = condition._replace(bearers=tuple(sorted(context.bearers[name])))
    ruleset = ruleset._replace(conditions=conditions, words=_with_made_up_words(context))
    if "upgrade" not in broken and (upgrade := root.get("upgrade")):
        ruleset = ruleset._replace(upgrade=check_upgrade(context, ruleset, upgrade))
    if "importing" not in broken and (importing := root.get("importing")):
        ruleset = ruleset._replace(importing=check_importing(context, ruleset, importing))
    if "making" not in broken and (making := root.get("making")):
        ruleset = ruleset._replace(making=check_making(context, ruleset, making))
    if screen:
        return ruleset._replace(screen=ScreenChecker(context, ruleset).check(screen))
    return ruleset


def _with_made_up_words(context: Context) -> Words:
    """Return the game's words, and those for the names that the checker made, unless the game has its own."""
    words = {lang: dict(known) for lang, known in context.glossary.words.items()}
    for name, text in context.made_up_words.items():
        for lang, word in text.items():
            words.setdefault(lang, {}).setdefault(name, word)
    return words

"""The commands for reading and writing rules: `show`, `new`, `validate`, `test` and `schema`."""

import json
import os
import re
import sys

from ..api.examples import Verdict, run_examples
from ..files.locations import ENDINGS, reference_from
from ..messages import BadCall, BadFile, Json, M, Problem, check_text, did_you_mean, say
from ..ruleset.load import loader
from ..ruleset.model.records import Ruleset
from .actions import takes_an_action
from .options import JSON, OUTPUT, Option, command, game_names
from .terminal import Terminal

EXTENDS = Option("--extends", M("The game that the house rule changes."), "RULESET")


@command(
    "show",
    M("RULESET [NAME]"),
    M("Read a game: its index, one rule, its rulings, or a search."),
    Option("--markdown", M("Print the whole game as a handout.")),
    Option("--changes", M("Only what a house rule changes, on one page.")),
    OUTPUT,
    JSON,
)
def show_command(terminal: Terminal, words: list[str], markdown: bool, changes: bool) -> None:
    from ..report.rulebook.handouts import Handout, HouseHandout
    from ..report.rulebook.reference import Reference
    from ..ruleset.house import differences

    ruleset, *name = show_command.positional(words, 1, None)
    reference = Reference(game := loader.load(ruleset, cached=True), terminal.lang)
    if changes:
        if name or not game.sources[1:]:
            raise BadCall(M("--changes takes a house rule, and no name"))
        base = loader.restore(game.base_files, cached=True)
        page = HouseHandout(game, terminal.lang).of(differences.changes(base, game))
    elif markdown and not name:
        whole = Handout(game, terminal.lang).whole()
        terminal.report(lambda: {"markdown": whole}, lambda: whole, bold=False)
        return
    else:
        page = reference.page(" ".join(name)) if name else reference.index()
    terminal.report(page.json, page.markdown if markdown else page.text, bold=not markdown)


takes_an_action(show_command)


@command("new", M("FILE.yaml [--extends RULESET]"), M("Start a house rule, or a new game."), EXTENDS, JSON)
def new_command(terminal: Terminal, words: list[str], extends: str | None) -> None:
    from ..files.schema_check import schema
    from ..files.writing import create_file
    from ..ruleset.house.new_files import house_schema, starter

    (file,) = new_command.positional(words, 1, 1)
    check_text([file, extends or ""])
    if not file.lower().endswith(ENDINGS):
        raise BadCall(M("a rule file's name ends in .yaml"), M('did you mean "{name}"?', name=file + ".yaml"))
    base, (folder, name) = loader.load(extends, cached=True) if extends else None, os.path.split(file)
    # The editor reads the link to the schema only as far as a space.
    beside = os.path.join(folder, re.sub(r"[\s#%]+", "-", os.path.splitext(name)[0]) + ".schema.json")
    if not create_file(
        file, starter(file, os.path.basename(beside), base, reference_from(extends or "", file), terminal.lang)
    ):
        raise BadFile.whole(file, M("the file is already there, and was left as it is"), M("choose another name"))
    written = (
        [file, beside]
        if create_file(beside, json.dumps(house_schema(base) if base else schema("ruleset"), indent=1))
        else [file]
    )
    done = M("Wrote {files}. Edit the first, then check it: rules validate {file}", files=written, file=file)
    terminal.report(lambda: {"written": written}, lambda: say(done, terminal.lang), bold=False)


@command("validate", M("FILE ..."), M("Check rule files, sheets and encounters, and list every problem."), JSON)
def validate_command(terminal: Terminal, words: list[str]) -> int:
    from ..api.checks import problems_in

    loader.LISTENER.set(None)
    found: dict[str, list[Problem]] = {word: problems_in(word) for word in validate_command.positional(words, 1, None)}
    problems = [problem for each in found.values() for problem in each]
    valid = all(problem.severity != "error" for problem in problems)
    if terminal.wants_json:
        terminal.report(lambda: {"valid": valid, "problems": [each.json(terminal.lang) for each in problems]}, str)
        return int(not valid)
    for file, own in found.items():
        for problem in own:
            terminal.print(problem.text(terminal.lang), sys.stderr, bold=True)
        if all(problem.severity != "error" for problem in own):
            terminal.print(M("{file} is valid", file=file))
    return int(not valid)


@command("test", M("RULESET"), M("Run a ruleset's worked examples."), JSON)
def test_command(terminal: Terminal, words: list[str]) -> int:
    ruleset = loader.load(test_command.positional(words, 1, 1)[0], cached=True)
    verdicts = list(run_examples(ruleset))
    changed = _changed_by_house_rules(ruleset, verdicts)
    failed = [each for each in verdicts if each.fault and each not in changed]
    passed = len(verdicts) - len(changed) - len(failed)

    def entry(verdict: Verdict) -> Json:
        file, line = verdict.example.origin[1:3]
        return {
            "action": verdict.action,
            "example": verdict.example.name,
            "file": file,
            "line": line,
            "message": say(verdict.fault, terminal.lang),
        }

    def text() -> str:
        lines = []
        for title, group in (
            (M("The house rule changes these examples of the base game:"), changed),
            (M("Failed:"), failed),
        ):
            lines += [say(title, terminal.lang)] * bool(group)
            lines += ["  {file}:{line}: {action}, {example}: {message}".format_map(entry(each)) for each in group]
        counts = M(
            "Examples passed: {passed}; changed: {changed}; failed: {failed}.",
            passed=passed,
            changed=len(changed),
            failed=len(failed),
        )
        return "\n".join([*lines, say(counts, terminal.lang)])

    terminal.report(
        lambda: {"passed": passed, "changed": [*map(entry, changed)], "failed": [*map(entry, failed)]}, text
    )
    return int(bool(failed))


def _changed_by_house_rules(ruleset: Ruleset, verdicts: list[Verdict]) -> list[Verdict]:
    suspects = [each for each in verdicts if each.fault and not each.example.origin.house and len(ruleset.sources) > 1]
    if not suspects:
        return []
    base = run_examples(loader.restore(ruleset.base_files, cached=True))
    sound = {each.example.origin.path for each in base if not each.fault}
    return [each for each in suspects if each.example.origin.path in sound]


@command(
    "schema", M("[ruleset | sheets | encounter]"), M("Print the JSON Schema of a kind of file."), EXTENDS, OUTPUT, JSON
)
def schema_command(terminal: Terminal, words: list[str], extends: str | None) -> None:
    from ..files.schema_check import SCHEMAS, schema
    from ..ruleset.house.new_files import house_schema

    (name,) = schema_command.positional(words, 0, 1) or ["ruleset"]
    if name not in SCHEMAS:
        raise BadCall(M('nothing here is called "{name}"', name=name), did_you_mean(name, SCHEMAS))
    terminal.print(json.dumps(house_schema(loader.load(extends, cached=True)) if extends else schema(name), indent=2))


validate_command.complete = test_command.complete = game_names

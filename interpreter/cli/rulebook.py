"""The commands for reading and writing rules: `show`, `new`, `validate`, `test` and `schema`."""

import json
import os
import re
import sys

from ..api.examples import Verdict, run_examples
from ..files.locations import ENDINGS, reference_from
from ..messages import BadCall, BadFile, Json, M, Problem, check_text, did_you_mean, nothing_called, say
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
    game = loader.load(ruleset, cached=True)
    if changes:
        is_house_rule = len(game.sources) > 1
        if name or not is_house_rule:
            raise BadCall(M("--changes takes a house rule, and no name"))
        base = loader.restore(game.base_files, cached=True)
        page = HouseHandout(game, terminal.lang).of(differences.changes(base, game))
    elif markdown and not name:
        whole = Handout(game, terminal.lang).whole()
        terminal.report(lambda: {"markdown": whole}, lambda: whole, bold=False)
        return
    else:
        reference = Reference(game, terminal.lang)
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
    base = loader.load(extends, cached=True) if extends else None
    schema_file = _schema_file_for(file)
    text = starter(file, os.path.basename(schema_file), base, reference_from(extends or "", file), terminal.lang)
    if not create_file(file, text):
        raise BadFile.whole(file, M("the file is already there, and was left as it is"), M("choose another name"))
    written = [file]
    if create_file(schema_file, json.dumps(house_schema(base) if base else schema("ruleset"), indent=1)):
        written.append(schema_file)
    done = M("Wrote {files}. Edit the first, then check it: rules validate {file}", files=written, file=file)
    terminal.report(lambda: {"written": written}, lambda: say(done, terminal.lang), bold=False)


def _schema_file_for(file: str) -> str:
    """Return the path of the schema beside a new rule file. An editor reads the link to it only as far as a space."""
    folder, name = os.path.split(file)
    stem, _ = os.path.splitext(name)
    return os.path.join(folder, re.sub(r"[\s#%]+", "-", stem) + ".schema.json")


@command("validate", M("FILE ..."), M("Check rule files, sheets and encounters, and list every problem."), JSON)
def validate_command(terminal: Terminal, words: list[str]) -> int:
    from ..api.checks import problems_in

    loader.LISTENER.set(None)  # Warnings are listed below, and not as each file loads.
    problems_by_file = {file: problems_in(file) for file in validate_command.positional(words, 1, None)}
    all_problems = [problem for problems in problems_by_file.values() for problem in problems]
    is_valid = _has_no_error(all_problems)
    if terminal.wants_json:
        listed = [problem.json(terminal.lang) for problem in all_problems]
        terminal.report(lambda: {"valid": is_valid, "problems": listed}, str)
    else:
        for file, problems in problems_by_file.items():
            for problem in problems:
                terminal.print(problem.text(terminal.lang), sys.stderr, bold=True)
            if _has_no_error(problems):
                terminal.print(M("{file} is valid", file=file))
    return 0 if is_valid else 1


def _has_no_error(problems: list[Problem]) -> bool:
    return all(problem.severity != "error" for problem in problems)


@command("test", M("RULESET"), M("Run a ruleset's worked examples."), JSON)
def test_command(terminal: Terminal, words: list[str]) -> int:
    (name,) = test_command.positional(words, 1, 1)
    ruleset = loader.load(name, cached=True)
    verdicts = list(run_examples(ruleset))
    changed = _changed_by_house_rules(ruleset, verdicts)
    failed = [verdict for verdict in verdicts if verdict.fault and verdict not in changed]
    report = {
        "passed": len(verdicts) - len(changed) - len(failed),
        "changed": [_verdict_json(verdict, terminal.lang) for verdict in changed],
        "failed": [_verdict_json(verdict, terminal.lang) for verdict in failed],
    }
    terminal.report(lambda: report, lambda: _test_report_text(report, terminal.lang))
    return 1 if failed else 0


def _verdict_json(verdict: Verdict, lang: str) -> Json:
    return {
        "action": verdict.action,
        "example": verdict.example.name,
        "file": verdict.example.origin.file,
        "line": verdict.example.origin.line,
        "message": say(verdict.fault, lang),
    }


def _test_report_text(report: Json, lang: str) -> str:
    """Return the JSON of `rules test` as text: each example that did not pass, and the counts."""
    titles = {"changed": M("The house rule changes these examples of the base game:"), "failed": M("Failed:")}
    lines = []
    for group, title in titles.items():
        if report[group]:
            lines.append(say(title, lang))
        for verdict in report[group]:
            lines.append("  {file}:{line}: {action}, {example}: {message}".format_map(verdict))
    counts = M(
        "Examples passed: {passed}; changed: {changed}; failed: {failed}.",
        passed=report["passed"],
        changed=len(report["changed"]),
        failed=len(report["failed"]),
    )
    return "\n".join([*lines, say(counts, lang)])


def _changed_by_house_rules(ruleset: Ruleset, verdicts: list[Verdict]) -> list[Verdict]:
    """Return the verdicts on the base game's examples that fail with the house rules and pass without them."""
    is_house_rule = len(ruleset.sources) > 1
    suspects = [verdict for verdict in verdicts if verdict.fault and not verdict.example.origin.house]
    if not is_house_rule or not suspects:
        return []
    base_verdicts = run_examples(loader.restore(ruleset.base_files, cached=True))
    sound = {verdict.example.origin.path for verdict in base_verdicts if not verdict.fault}
    return [verdict for verdict in suspects if verdict.example.origin.path in sound]


@command(
    "schema", M("[ruleset | sheets | encounter]"), M("Print the JSON Schema of a kind of file."), EXTENDS, OUTPUT, JSON
)
def schema_command(terminal: Terminal, words: list[str], extends: str | None) -> None:
    from ..files.schema_check import SCHEMAS, schema
    from ..ruleset.house.new_files import house_schema

    (name,) = schema_command.positional(words, 0, 1) or ["ruleset"]
    if name not in SCHEMAS:
        raise BadCall(nothing_called(name), did_you_mean(name, SCHEMAS))
    document = house_schema(loader.load(extends, cached=True)) if extends else schema(name)
    terminal.print(json.dumps(document, indent=2))


validate_command.complete = game_names
test_command.complete = game_names

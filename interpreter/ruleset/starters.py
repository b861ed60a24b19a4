"""What `rules new` writes: a first rule file, and a schema that knows the base game's paths."""

import copy
import re

from ..files.schema_check import schema
from ..files.yaml_reader import outline
from ..files.yaml_tree import flow_text
from ..files.yaml_writer import scalar
from ..messages import Json, M, say
from .house import PORTUGUESE
from .loader import merged_document
from .model import Ruleset, all_steps
from .words import Glossary

HOUSE_RULE = M("""\
# House rules. To use one of the samples, remove the # at the start of its lines.
# `rules show {game} NAME` lists more lines to paste, and `rules diff {game} {file}` shows their effect.
format: 1
extends: {extends}

# What the text leaves open.
{ruling}
# Replace a rule.
{change}
# Add a rule.
{add}
# Take a rule out.
{remove}""")
GAME = M("""\
# A game. Try it: rules eval {file} check --difficulty 12
format: 1
name: My game

actions:
  check:
    about: Roll a d20 against a difficulty.
    inputs:
      difficulty: integer                  # With no default, it must be given.
      skill: {type: integer, default: 0}
      helped: flag
    steps:
      total:
        roll: 1d20
        modifiers:
          skill: skill
          help: +2 if helped
    outcomes:                              # The first that is true wins.
      success: total >= difficulty
      failure: otherwise
    results: {total: total}
    examples:                              # `rules test {file}` runs these.
      a_tie: {given: {difficulty: 12}, dice: [12], outcome: success}
""")


def starter(file: str, schema_file: str, base: Ruleset | None, extends: str, lang: str) -> str:
    header = f"# yaml-language-server: $schema={schema_file}\n"
    file = " ".join(file.split())
    if base is None:
        return header + say(M(GAME.template, file=file), lang)
    samples = dict.fromkeys(("ruling", "change", "add", "remove"), "")
    if ruling := next(iter(base.rulings.values()), None):
        value = str(not ruling.value).lower() if isinstance(ruling.value, bool) else ruling.value
        samples["ruling"] = f"#rulings:\n#  {ruling.name}: {value}\n"
    steps = [step for action in base.actions.values() for step in all_steps(action) if step.value and step.modifiers]
    step = max(steps, key=lambda step: len(step.modifiers), default=None)
    if own := [each for each in step.modifiers if each.origin.path.startswith(step.origin.path)] if step else []:
        first = next((each for each in own if each.when), own[0])
        rule = first.value.text + (f" if {first.when.text}" if first.when else "")
        samples["change"] = f"#change:\n#  {first.origin.path}: {scalar(rule)}\n"
        samples["add"] = f"#add:\n#  {first.origin.path.rpartition('.')[0]}.house_bonus: +1\n"
        samples["remove"] = f"#remove:\n#  - {own[-1].origin.path}\n" if own[-1] is not first else ""
    return header + say(
        M(HOUSE_RULE.template, file=file, game=" ".join(extends.split()), extends=scalar(extends), **samples), lang
    )


def house_schema(base: Ruleset) -> Json:
    """The schema of a house rule, narrowed to the paths and rulings of one game, in English and Portuguese."""
    whole, glossary = schema("ruleset"), Glossary(base.words)
    rule = copy.deepcopy(whole["$defs"]["house_rule"])
    structural = {english: word for word, english in PORTUGUESE.items()}
    nodes = {
        path: node
        for path, node in outline(merged_document(base.sources))
        if not re.search(r"^(screen\.)?words|\.(about|examples|reading)\.", path)
    }
    paths = {
        spelling: {"description": flow_text(node)[:160]}
        for path, node in nodes.items()
        for spelling in (
            path,
            ".".join(structural.get(part) or _in_portuguese(part, glossary) for part in path.split(".")),
        )
    }
    rulings = {
        spelling: {"description": say(each.about or "", lang)}
        | ({"type": "boolean"} if each.type.kind == "flag" else {})
        | (
            {"enum": [*each.type.members, *(_in_portuguese(member, glossary) for member in each.type.members)]}
            if each.type.members
            else {}
        )
        for name, each in base.rulings.items()
        for spelling, lang in ((_in_portuguese(name, glossary), "pt"), (name, "en"))
    }
    parts = rule["properties"]
    parts["change"] |= {"properties": paths, "additionalProperties": False}
    parts["rulings"] |= {"properties": rulings, "additionalProperties": False}
    parts["remove"] = {
        "description": parts["remove"]["description"],
        "type": ["array", "string"],
        "items": {"enum": list(paths)},
    }
    parts["add"]["propertyNames"] = {"examples": [path + "." for path, node in nodes.items() if node.mapping]}
    return {
        "$schema": whole["$schema"],
        **rule,
        "$defs": {name: whole["$defs"][name] for name in ("names", "text", "value")},
    }


def _in_portuguese(name: str, glossary: Glossary) -> str:
    return glossary.typed(name, "pt").replace("-", "_") if name in glossary.words.get("pt", {}) else name

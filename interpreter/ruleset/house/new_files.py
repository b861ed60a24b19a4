"""What `rules new` writes: a first rule file, and a schema that knows the base game's paths."""

import copy
import re
from collections.abc import Iterable, Iterator

from ...files.schema_check import schema
from ...files.yaml_reader import outline
from ...files.yaml_tree import Yaml, flow_text
from ...files.yaml_writer import scalar
from ...messages import Json, M, fold, say
from ..model.records import Ruleset
from ..model.walks import all_steps
from ..names.glossary import Glossary
from ..names.values import FLAGS
from .spelling import SECTIONS, Speller
from .topics import Topics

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
    speller = Speller(Topics(base), lang)

    def spelled(path: str) -> str:
        return ".".join(speller.path(path.split(".")))

    if ruling := next(iter(base.rulings.values()), None):
        value = str(not ruling.value).lower() if isinstance(ruling.value, bool) else str(ruling.value)
        samples["ruling"] = f"#rulings:\n#  {speller.path(['rulings', ruling.name])[1]}: {speller.ruled(value)}\n"
    steps = [step for action in base.actions.values() for step in all_steps(action) if step.value and step.modifiers]
    step = max(steps, key=lambda step: len(step.modifiers), default=None)
    if own := [each for each in step.modifiers if each.origin.path.startswith(step.origin.path)] if step else []:
        first = next((each for each in own if each.when), own[0])
        rule = first.value.text + (f" if {first.when.text}" if first.when else "")
        samples["change"] = f"#change:\n#  {spelled(first.origin.path)}: {scalar(speller.typed(rule))}\n"
        bonus = first.origin.path.rpartition(".")[0] + "." + say(M("house_bonus"), lang)
        samples["add"] = f"#add:\n#  {spelled(bonus)}: +1\n"
        samples["remove"] = f"#remove:\n#  - {spelled(own[-1].origin.path)}\n" if own[-1] is not first else ""
    return header + say(
        M(HOUSE_RULE.template, file=file, game=" ".join(extends.split()), extends=scalar(extends), **samples), lang
    )


def house_schema(base: Ruleset) -> Json:
    """The schema of a house rule, narrowed to the paths and rulings of one game, in English and Portuguese."""
    whole, speller = schema("ruleset"), Speller(topics := Topics(base), "pt")
    glossary, root = topics.glossary, topics.document
    rule = copy.deepcopy(whole["$defs"]["house_rule"])
    nodes = {
        path: node
        for path, node in outline(root)
        if not re.search(r"^(screen\.)?words|\.(about|examples|reading)\.", path)
    }
    paths = {
        spelling: {"description": flow_text(node)[:160]}
        for path, node in nodes.items()
        for spelling in (path, ".".join(speller.path(path.split("."))))
    }
    rulings = {
        spelling: {"description": say(each.about or "", "en" if spelling == name else "pt")}
        | ({"enum": [True, False, *FLAGS, "não"]} if each.type.kind == "flag" else {})
        | ({"enum": [*_values(each.type.members, glossary)]} if each.type.members else {})
        for name, each in base.rulings.items()
        for spelling in _values([name], glossary)
    }
    parts, pattern = rule["properties"], f"^{_pattern(root, glossary)}$"
    parts["change"] |= {"properties": paths, "propertyNames": {"pattern": pattern}}
    parts["rulings"] |= {"properties": rulings, "additionalProperties": False}
    parts["remove"] = {
        "description": parts["remove"]["description"],
        "type": ["array", "string"],
        "items": {"examples": list(paths), "$ref": "#/properties/change/propertyNames"},
    }
    parts["add"]["propertyNames"] = {"examples": [path + "." for path, node in nodes.items() if node.mapping]}
    for name in ("change", "add", "rulings", "words"):
        parts[name]["type"] = ["object", "null"]
    return {
        "$schema": whole["$schema"],
        **rule,
        "$defs": {name: whole["$defs"][name] for name in ("names", "text", "value", "word")},
    }


def _spellings(name: str, glossary: Glossary, prefix: str = "") -> list[str]:
    words = [name, SECTIONS.get(name, name), *glossary.aliases([name]), *glossary.aliases([name], prefix)]
    return [*dict.fromkeys(each for word in words for each in (word, word.lower(), fold(word)))]


def _values(names: Iterable[str], glossary: Glossary) -> Iterator[str]:
    spelled = (each for name in names for each in _spellings(name, glossary))
    return iter(dict.fromkeys(each for word in spelled for each in (word, word.replace("_", " "))))


def _pattern(node: Yaml, glossary: Glossary, path: str = "") -> str:
    """Every path below a node, with each name in any of its spellings."""
    options = []
    for name, inner in node.mapping.items():
        spelled = "|".join(re.sub(r"[^\w ,-]", r"[\g<0>]", each) for each in _spellings(name, glossary, path))
        is_prose = name in ("words", "about", "examples", "reading", "say")
        below = ".+" if is_prose else inner.mapping and _pattern(inner, glossary, f"{path}.{name}".lstrip("."))
        options.append(f"(?:{spelled})".replace("_", "[_ ]") + (rf"(?:\.{below})?" if below else ""))
    return f"(?:{'|'.join(options)})"

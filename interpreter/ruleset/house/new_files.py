"""What `rules new` writes: a first rule file, and a schema that knows the base game's paths."""

import copy
import re
from collections.abc import Iterable

from ...files.schema_check import schema
from ...files.yaml_reader import outline
from ...files.yaml_tree import Yaml, flow_text
from ...files.yaml_writer import block, scalar
from ...messages import Json, M, fold, say
from ..model.records import Modifier, Ruleset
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
    """Return the text of a new rule file: a small game, or with a `base`, a house rule with samples drawn from it."""
    header = f"# yaml-language-server: $schema={schema_file}\n"
    file = " ".join(file.split())
    if base is None:
        return header + say(M(GAME.template, file=file), lang)
    speller = Speller(Topics(base), lang)
    samples = {"ruling": _sample_ruling(speller), **_sample_modifier_edits(speller)}
    marked = "\n".join([scalar(extends), *block(base.edition_mark)])
    text = M(HOUSE_RULE.template, file=file, game=" ".join(extends.split()), extends=marked, **samples)
    return header + say(text, lang)


def _sample_ruling(speller: Speller) -> str:
    """Return commented lines that set the game's first ruling, turned over if it is a flag."""
    rulings = list(speller.ruleset.rulings.values())
    if not rulings:
        return ""
    ruling = rulings[0]
    value = str(not ruling.value).lower() if isinstance(ruling.value, bool) else str(ruling.value)
    _, name = speller.path(["rulings", ruling.name])
    return f"#rulings:\n#  {name}: {speller.ruled(value)}\n"


def _sample_modifiers(base: Ruleset) -> list[Modifier]:
    """Return the modifiers of the step that has the most of its own."""
    steps = [step for action in base.actions.values() for step in all_steps(action) if step.value]
    own = [
        [modifier for modifier in step.modifiers if modifier.origin.path.startswith(f"{step.origin.path}.modifiers.")]
        for step in steps
    ]
    return max(own, key=len, default=[])


def _sample_modifier_edits(speller: Speller) -> dict[str, str]:
    """Return commented lines that `change`, `add` and `remove` a modifier. Each is "" if the game has none to use."""
    samples = {"change": "", "add": "", "remove": ""}
    modifiers = _sample_modifiers(speller.ruleset)
    if not modifiers:
        return samples

    def spelled(path: str) -> str:
        return ".".join(speller.path(path.split(".")))

    changed = next((modifier for modifier in modifiers if modifier.when), modifiers[0])
    rule = f"{changed.value.text} if {changed.when.text}" if changed.when else changed.value.text
    samples["change"] = f"#change:\n#  {spelled(changed.origin.path)}: {scalar(speller.typed(rule))}\n"
    bonus = changed.origin.path.rpartition(".")[0] + "." + say(M("house_bonus"), speller.lang)
    samples["add"] = f"#add:\n#  {spelled(bonus)}: +1\n"
    if modifiers[-1] is not changed:
        samples["remove"] = f"#remove:\n#  - {spelled(modifiers[-1].origin.path)}\n"
    return samples


def house_schema(base: Ruleset) -> Json:
    """Return the schema of a house rule, narrowed to the paths and rulings of one game, in English and Portuguese."""
    whole = schema("ruleset")
    topics = Topics(base)
    speller = Speller(topics, "pt")
    rule = copy.deepcopy(whole["$defs"]["house_rule"])
    nodes = {
        path: node
        for path, node in outline(topics.document)
        if not re.search(r"^(screen\.)?words|^upgrade|\.(about|examples|reading)\.", path) and topics.node(path)
    }
    paths = {
        spelling: {"description": flow_text(node)[:160]}
        for path, node in nodes.items()
        for spelling in (path, ".".join(speller.path(path.split("."))))
    }
    pattern = f"^{_path_pattern(topics.document, topics.glossary)}$"
    sections = rule["properties"]
    sections["change"] |= {"properties": paths, "propertyNames": {"pattern": pattern}}
    sections["rulings"] |= {"properties": _ruling_schemas(base, topics.glossary), "additionalProperties": False}
    sections["remove"] = {
        "description": sections["remove"]["description"],
        "type": ["array", "string"],
        "items": {"examples": list(paths), "$ref": "#/properties/change/propertyNames"},
    }
    sections["add"]["propertyNames"] = {"examples": [path + "." for path, node in nodes.items() if node.mapping]}
    for name in ("change", "add", "rulings", "words"):
        sections[name]["type"] = ["object", "null"]
    return {
        "$schema": whole["$schema"],
        **rule,
        "$defs": {name: whole["$defs"][name] for name in ("names", "text", "value", "word")},
    }


def _ruling_schemas(base: Ruleset, glossary: Glossary) -> dict[str, Json]:
    """Return the schema of each ruling's value, under every spelling of its name."""
    schemas = {}
    for name, ruling in base.rulings.items():
        allowed: Json = {}
        if ruling.type.members:
            allowed = {"enum": _spellings_with_spaces(ruling.type.members, glossary)}
        elif ruling.type.kind == "flag":
            allowed = {"enum": [True, False, *FLAGS, "não"]}
        for spelling in _spellings_with_spaces([name], glossary):
            lang = "en" if spelling == name else "pt"
            schemas[spelling] = {"description": say(ruling.about or "", lang), **allowed}
    return schemas


def _spellings(name: str, glossary: Glossary, prefix: str = "") -> list[str]:
    """Return a name and its translations, each as it is, in lower case, and folded."""
    words = [name, SECTIONS.get(name, name), *glossary.aliases([name]), *glossary.aliases([name], prefix)]
    return list(dict.fromkeys(spelling for word in words for spelling in (word, word.lower(), fold(word))))


def _spellings_with_spaces(names: Iterable[str], glossary: Glossary) -> list[str]:
    """Return every spelling of some names, each both with underscores and with spaces."""
    words = [word for name in names for word in _spellings(name, glossary)]
    return list(dict.fromkeys(spelling for word in words for spelling in (word, word.replace("_", " "))))


def _path_pattern(node: Yaml, glossary: Glossary, path: str = "") -> str:
    """Return a regular expression for every path below a node, with each name in any of its spellings."""
    options = []
    for name, child in node.mapping.items():
        escaped = [re.sub(r"[^\w ,-]", r"[\g<0>]", spelling) for spelling in _spellings(name, glossary, path)]
        option = f"(?:{'|'.join(escaped)})".replace("_", "[_ ]")
        if name in ("words", "about", "examples", "reading", "say"):
            option += r"(?:\..+)?"
        elif child.mapping:
            below = _path_pattern(child, glossary, f"{path}.{name}".lstrip("."))
            option += rf"(?:\.{below})?"
        options.append(option)
    return f"(?:{'|'.join(options)})"

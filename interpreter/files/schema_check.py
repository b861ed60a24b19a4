"""Checks a document against a JSON Schema, and says what is wrong without the schema's jargon.

It also mends or marks what is wrong, so that the checker can go on and report the file's other problems too.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ..messages import Json, M, Problem, did_you_mean, nearest
from .locations import data_folder
from .remembered import Remembered
from .yaml_tree import Yaml

SCHEMAS = ("ruleset", "sheets", "encounter")
FORMAT = 1
MOST_REMEMBERED = 20_000
"""Parts of documents. Nearly all of a game is the same in each draft of a house rule."""
INTEGER = re.compile(r"[+-]?[0-9]{1,100}")
NUMBER = re.compile(r"[+-]?[0-9]{1,100}(\.[0-9]{1,100})?")
FLAGS = {"true": True, "false": False}
TYPE_NAMES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number"}
TYPES_IN_WORDS = {
    "object": M("name: value entries"),
    "array": M("a list"),
    "string": M("text"),
    "boolean": M("true or false"),
    "integer": M("a whole number"),
    "number": M("a number"),
}
known_verdicts = Remembered[str, bool](MOST_REMEMBERED)
"""By the digest of a part of a document and of a definition in a schema: whether the one fits the other."""


@cache
def schema(name: str) -> Json:
    with open(os.path.join(data_folder("schemas"), f"{name}.schema.json"), encoding="utf-8") as file:
        return dict(json.load(file))


def as_json(node: Yaml) -> Any:
    """Return a node as JSON, in which unquoted texts that spell numbers and flags are numbers and flags."""
    value = node.value
    if isinstance(value, dict):
        return {key: as_json(child) for key, child in value.items()}
    if isinstance(value, list):
        return [as_json(item) for item in value]
    if value is None or not node.plain:
        return value
    if NUMBER.fullmatch(value):
        return float(value) if "." in value else int(value)
    return FLAGS.get(value.lower(), value)


def format_problems(root: Yaml) -> list[Problem]:
    """Return the problem of a file that is no mapping, or is from a later release, which comes before any other."""
    if not isinstance(root.value, dict):
        return [root.problem(M("the file should be a set of name: value lines"), M("`rules new` writes a starter"))]
    node = root.get("format")
    if node and INTEGER.fullmatch(node.text) and int(node.text) > FORMAT:
        message = M("the file has format {found}, and this arbitro reads {known}", found=node.text, known=FORMAT)
        return [node.problem(message, M("update arbitro"))]
    return []


def validate(root: Yaml, name: str, definition: str = "") -> tuple[list[Problem], set[tuple[str, ...]]]:
    """Return a document's problems, and the paths of the nodes that are still malformed after mending.

    It is checked against the schema `name`, or one `definition` in that, until there is nothing more to mend.
    """
    validator = _document_validator(name, definition)
    problems: list[Problem] = []
    while True:
        # Every node is found before any is mended, since mending renames keys.
        errors = [(error, _node_at(root, error.absolute_path)) for error in validator.iter_errors(as_json(root))]
        has_mended = False
        for error, node in errors:
            if _mend(error, node, problems):
                has_mended = True
        if not has_mended:
            break
    problems += dict.fromkeys(_problem(error, node) for error, node in errors)
    malformed = {tuple(str(part) for part in error.absolute_path) for error, _ in errors}
    return problems, malformed


@cache
def _document_validator(name: str, definition: str) -> Any:
    """Return the validator of a whole document. Each section is a reference, so one that is known to fit is skipped."""
    validator = _validator(name, definition)
    if not definition:
        return validator
    sections = {key: {"$ref": f"#/$defs/{definition}/properties/{key}"} for key in validator.schema["properties"]}
    return validator.evolve(schema=validator.schema | {"properties": sections})


@cache
def _validator(name: str, definition: str) -> Any:
    """Return the validator of a schema, or of what is at a path under its `$defs`."""
    whole = schema(name)
    validator_class = _validator_class(name)
    if not definition:
        return validator_class(whole)
    wanted = whole["$defs"]
    for key in definition.split("/"):
        wanted = wanted[key]
    return validator_class({"$defs": whole["$defs"], **wanted})


@cache
def _validator_class(name: str) -> Any:
    """Return the class of a schema's validators, which skip the parts that are known to fit."""
    from jsonschema import Draft202012Validator, validators

    follow_reference = Draft202012Validator.VALIDATORS["$ref"]

    def follow_unless_it_fits(validator: Any, reference: str, part: Any, holder: Json) -> Iterator[Any]:
        if not _fits(name, reference.removeprefix("#/$defs/"), part):
            yield from follow_reference(validator, reference, part, holder)

    return validators.extend(Draft202012Validator, {"$ref": follow_unless_it_fits})  # type: ignore[no-untyped-call, unused-ignore]


def _fits(name: str, definition: str, part: Any) -> bool:
    digest = hashlib.blake2s(json.dumps([name, definition, part]).encode(), digest_size=16).hexdigest()
    fits = known_verdicts.get(digest)
    if fits is None:
        fits = bool(_validator(name, definition).is_valid(part))
        known_verdicts.keep(digest, fits)
    return fits


def _node_at(node: Yaml, path: Iterable[str | int]) -> Yaml:
    for part in path:
        node = node.value[part]
    return node


def _allowed_types(error: Any) -> list[str]:
    return [error.validator_value] if isinstance(error.validator_value, str) else list(error.validator_value)


def _mend(error: Any, node: Yaml, problems: list[Problem]) -> bool:
    """Mend the node of an error if that can be done, and return whether it was.

    A bare section becomes empty, a number or a flag loses its quotes, and an unknown key is renamed or dropped.
    Only the last adds to `problems`.
    """
    if error.validator == "type" and node.value is None and _allowed_types(error) in (["object"], ["array"]):
        node.value = {} if "object" in _allowed_types(error) else []
        return True
    if error.validator in ("type", "enum") and not node.plain and re.fullmatch("[0-9]+|true|false", node.text):
        node.plain = True
        return True
    if error.validator != "additionalProperties":
        return False
    known = error.schema.get("properties", {})
    unknown = [key for key in node.mapping if key not in known]
    aliases = ["extends"] if "actions" in known else []  # The top of a rule file may have it too.
    for key in unknown:
        child = node.mapping.pop(key)
        hint = did_you_mean(key, known, aliases)
        problems.append(child.key.problem(M('"{name}" does not belong here', name=key), hint))
        meant = nearest(key, known, 0.7)
        if meant and meant not in node.mapping:
            node.mapping[meant] = child
    return True


def _problem(error: Any, node: Yaml) -> Problem:
    """Return one of jsonschema's errors in plain words."""
    if error.validator == "required":
        missing = [key for key in error.validator_value if key not in node.mapping]
        return node.problem(M("this needs {keys}", keys=[f"{key}:" for key in missing]))
    if error.validator == "enum":
        hint = did_you_mean(node.text, map(str, error.validator_value))
        return node.problem(M('"{name}" is not one of the choices', name=node.text), hint)
    if error.validator != "type" or node.value is None:
        return node.problem(M("this cannot be empty"), M("give it a value, or remove it"))
    allowed = _allowed_types(error)
    hint = None
    if "string" in allowed and not node.text:
        hint = M("if this is text or an expression, put it in quotes")
    elif {"roll", "value"} <= error.schema.get("properties", {}).keys():
        hint = M("write {roll: ...} for dice, or {value: ...} for a calculation")
    elif re.search(r"\w:\S", node.text):
        hint = M("a colon needs a space after it")
    found = TYPES_IN_WORDS[TYPE_NAMES[type(error.instance)]]
    wanted = TYPES_IN_WORDS[allowed[0]]
    return node.problem(M("this is {found}, but {wanted} is needed", found=found, wanted=wanted), hint)

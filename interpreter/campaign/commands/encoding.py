"""A command as JSON and back, so that the log can play it again.

A record is `{"is": its class, ...}` without the members that have their defaults. So the names of the classes in
`definitions`, and of their members, are part of the campaign's format.
"""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from ...expressions.checker import bare_expression
from ...expressions.limits import DEFAULT_LIMITS
from ...expressions.tree import Dice
from ...expressions.types import Series
from ...ruleset.model.records import Blueprint, LocationPlan, Named, Rolled
from ...ruleset.names.values import read_dice
from . import definitions
from .mentions import Mention

RECORDS: dict[str, Any] = {
    record.__name__: record
    for record in (*vars(definitions).values(), Blueprint, LocationPlan, Named, Mention)
    if isinstance(record, type) and (is_dataclass(record) or hasattr(record, "_fields"))
}
CHOICES: dict[str, type[Enum]] = {
    name: value for name, value in vars(definitions).items() if isinstance(value, type) and issubclass(value, Enum)
}


def encoded(value: Any) -> Any:
    """Return a command, or any part of one, as JSON."""
    if isinstance(value, Rolled):
        return {"rolled": value.dice.text}
    if isinstance(value, Dice | Fraction):
        return {"dice" if isinstance(value, Dice) else "fraction": str(value)}
    if isinstance(value, Series):
        return {"series": [encoded(member) for member in value]}
    if isinstance(value, Enum):
        return {"choice": [type(value).__name__, value.value]}
    if type(value).__name__ in RECORDS:
        return {"is": type(value).__name__} | {
            name: encoded(member) for name, member in _members_to_store(value).items()
        }
    if isinstance(value, Mapping):
        return {"map": {key: encoded(member) for key, member in value.items()}}
    if isinstance(value, tuple):
        return [encoded(member) for member in value]
    return value


def _members_to_store(record: Any) -> dict[str, Any]:
    """Return the members of a record that do not have their defaults."""
    defaults: dict[str, Any]
    if is_dataclass(record):
        defaults = {member.name: {} if member.default_factory is dict else member.default for member in fields(record)}
        del defaults["remarks"]
    else:
        defaults = {name: record._field_defaults.get(name, MISSING) for name in record._fields}
    members = {name: getattr(record, name) for name in defaults}
    # By `repr`, since a value of False is not the default 0, though the two are equal.
    return {name: value for name, value in members.items() if repr(value) != repr(defaults[name])}


def decoded(data: Any) -> Any:
    """Return the command, or the part of one, that was encoded."""
    match data:
        case list():
            return tuple(decoded(member) for member in data)
        case {"is": name}:
            return RECORDS[name](**{key: decoded(member) for key, member in data.items() if key != "is"})
        case {"map": members}:
            return {key: decoded(member) for key, member in members.items()}
        case {"rolled": text}:
            return Rolled(Dice(text, bare_expression(text, DEFAULT_LIMITS)))
        case {"dice": text}:
            return read_dice(text)
        case {"fraction": text}:
            return Fraction(text)
        case {"series": members}:
            return Series(*decoded(members))
        case {"choice": [name, value]}:
            return CHOICES[name](value)
    return data

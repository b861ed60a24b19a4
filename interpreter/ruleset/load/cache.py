"""Checked rulesets, kept as JSON so that a command need not import a parser at all.

An entry is named by its main file and the interpreter, and holds a stamp of every file involved, so it is used only
while all of them read the same. Anything wrong with the cache is a miss.
"""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from ...expressions import tree, types
from ...expressions.nodes import Node
from ...files.locations import PACKAGE, data_folder
from ...files.text import stamp_of
from ..model import records
from ..model.records import Ruleset

MOST_BYTES = 32_000_000
RECORDS: dict[str, Callable[..., Any]] = {
    name: value
    for module in (tree, types, records)
    for name, value in vars(module).items()
    if isinstance(value, type) and issubclass(value, tuple | Node)
}
RECORDS |= {"tuple": lambda *parts: parts, "dict": lambda *pairs: dict(pairs), "Fraction": Fraction}
ATOMS = frozenset({str, int, bool, type(None)})
LAZY = ("tables", "actions", "notes", "sheets", "events", "tactics", "functions", "rulings", "conditions", "bestiary")


def encode(value: Any) -> Any:
    """As an object of one member: its kind, and its parts."""
    if type(value) is Fraction:
        return {"Fraction": [value.numerator, value.denominator]}
    parts = value.fields() if isinstance(value, Node) else value.items() if isinstance(value, dict) else value
    return {type(value).__name__: [each if type(each) in ATOMS else encode(each) for each in parts]}


def _built(record: dict[str, list[Any]]) -> Any:
    kind, parts = record.popitem()
    return RECORDS[kind](*parts)


def decode(line: bytes) -> Any:
    return json.loads(line, object_hook=_built)


class Lazy(Mapping[str, Any]):
    """A section whose entries are decoded when they are first used: a command needs few of them."""

    def __init__(self, places: dict[str, int], lines: list[bytes]) -> None:
        self.places = places
        self.lines = lines
        self.decoded: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self.decoded:
            self.decoded.setdefault(name, decode(self.lines[self.places[name]]))
        return self.decoded[name]

    def __contains__(self, name: object) -> bool:
        return name in self.places

    def __iter__(self) -> Iterator[str]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)


def folder() -> str:
    if chosen := os.environ.get("RULES_CACHE"):
        return chosen
    import platformdirs

    return platformdirs.user_cache_dir("arbitro", appauthor=False)


def _interpreter() -> bytes:
    """Return the source of all that decides what a rule file is checked into."""
    tops = [os.path.join(PACKAGE, name) for name in ("messages", "files", "expressions", "ruleset")]
    parts = []
    for top in (*tops, data_folder("schemas")):
        for folder, inner, names in os.walk(top):
            inner[:] = sorted(name for name in inner if name != "__pycache__")
            for name in sorted(names):
                with open(os.path.join(folder, name), "rb") as file:
                    parts.append(file.read())
    return b"".join(parts)


def entry_path(key: str) -> str:
    name = stamp_of(_interpreter()) + stamp_of(key.encode(errors="replace")) + ".jsonl"
    # Where platformdirs puts it on Linux. Finding it there spares the import, which is a tenth of a warm call.
    usual = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "arbitro", name)
    return usual if "RULES_CACHE" not in os.environ and os.path.isfile(usual) else os.path.join(folder(), name)


def read(key: str) -> Ruleset | None:
    """The entry under a key. The caller compares its sources with the files."""
    try:
        with open(entry_path(key), "rb") as file:
            digest, body = file.readline(), file.read()
        if json.loads(digest) != stamp_of(body):
            return None
        lines = body.split(b"\n")
        ruleset: Ruleset = decode(lines[-2])
        sections = json.loads(lines[-1])
        return ruleset._replace(**{name: Lazy(sections[name], lines) for name in LAZY})  # type: ignore[arg-type]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None


def write(key: str, ruleset: Ruleset) -> None:
    with suppress(OSError, ValueError, RecursionError):
        lines: list[str] = []
        sections: dict[str, dict[str, int]] = {name: {} for name in LAZY}
        for section in LAZY:
            for name, entry in getattr(ruleset, section).items():
                sections[section][name] = len(lines)
                lines.append(json.dumps(encode(entry), separators=(",", ":")))
        head = encode(ruleset._replace(**dict.fromkeys(LAZY)))  # type: ignore[arg-type]
        body = "\n".join([*lines, json.dumps(head), json.dumps(sections)]).encode()
        path = entry_path(key)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        temporary = f"{path}.{os.getpid()}.tmp"
        with open(temporary, "wb") as file:
            file.write(json.dumps(stamp_of(body)).encode() + b"\n" + body)
        os.replace(temporary, path)
        _trim(os.path.dirname(path))


def _trim(cache: str) -> None:
    """Removes the oldest entries past the cap, and touches no file that is not an entry."""
    ours = [entry for entry in os.scandir(cache) if entry.name[32:38] == ".jsonl" and entry.name[:32].isalnum()]
    size = 0
    for entry in sorted(ours, key=lambda entry: -entry.stat().st_mtime):
        size += entry.stat().st_size
        if size > MOST_BYTES:
            os.remove(entry.path)

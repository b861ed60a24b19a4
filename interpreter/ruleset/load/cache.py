"""Checked rulesets, kept as JSON so that a command need not import a parser at all.

An entry is named by its main file and the interpreter, and holds a stamp of every file involved, so it is used only
while all of them read the same. Anything wrong with the cache is a miss.

The first line of an entry is a stamp of the rest. Then comes a line for each rule of the LAZY sections, a line with
the ruleset without those sections, and last an index of the line that each of their rules is on.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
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
"""By the name of a class: what builds one from its parts."""
ATOMS = frozenset({str, int, bool, type(None)})
LAZY = ("tables", "actions", "notes", "sheets", "events", "tactics", "functions", "rulings", "conditions", "bestiary")


def encode(value: Any) -> dict[str, list[Any]]:
    """Return a record or a collection as a JSON object of one member: its parts, under the name of its class."""
    if type(value) is Fraction:
        return {"Fraction": [value.numerator, value.denominator]}
    parts: Iterable[Any] = value
    if isinstance(value, Node):
        parts = value.fields()
    elif isinstance(value, dict):
        parts = value.items()
    return {type(value).__name__: [part if type(part) in ATOMS else encode(part) for part in parts]}


def _build_record(encoded: dict[str, list[Any]]) -> Any:
    class_name, parts = encoded.popitem()
    return RECORDS[class_name](*parts)


def decode(line: bytes) -> Any:
    return json.loads(line, object_hook=_build_record)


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
    """Return the folder that holds the cache."""
    if chosen := os.environ.get("RULES_CACHE"):
        return chosen
    import platformdirs

    return platformdirs.user_cache_dir("arbitro", appauthor=False)


def _checker_source() -> bytes:
    """Return the source of all that decides what a rule file is checked into."""
    tops = [os.path.join(PACKAGE, name) for name in ("messages", "files", "expressions", "ruleset")]
    parts = []
    for top in (*tops, data_folder("schemas")):
        for parent, subfolders, names in os.walk(top):
            subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
            for name in sorted(names):
                with open(os.path.join(parent, name), "rb") as file:
                    parts.append(file.read())
    return b"".join(parts)


def entry_path(key: str) -> str:
    """Return the path of the file that holds the entry under a key, whether or not it exists."""
    name = stamp_of(_checker_source()) + stamp_of(key.encode(errors="replace")) + ".jsonl"
    # Where platformdirs puts it on Linux. Finding it there spares the import, which is a tenth of a warm call.
    usual = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "arbitro", name)
    if "RULES_CACHE" not in os.environ and os.path.isfile(usual):
        return usual
    return os.path.join(folder(), name)


def read(key: str) -> Ruleset | None:
    """Return the ruleset under a key, or None on a miss. The caller compares its sources with the files."""
    try:
        with open(entry_path(key), "rb") as file:
            digest = file.readline()
            body = file.read()
        if json.loads(digest) != stamp_of(body):
            return None
        *lines, head, index = body.split(b"\n")
        ruleset: Ruleset = decode(head)
        sections = json.loads(index)
        return ruleset._replace(**{name: Lazy(sections[name], lines) for name in LAZY})  # type: ignore[arg-type]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None


def _entry_body(ruleset: Ruleset) -> bytes:
    """Return all the lines of an entry but its first."""
    lines: list[str] = []
    index: dict[str, dict[str, int]] = {section: {} for section in LAZY}
    for section in LAZY:
        for name, rule in getattr(ruleset, section).items():
            index[section][name] = len(lines)
            lines.append(json.dumps(encode(rule), separators=(",", ":")))
    head = encode(ruleset._replace(**dict.fromkeys(LAZY)))  # type: ignore[arg-type]
    return "\n".join([*lines, json.dumps(head), json.dumps(index)]).encode()


def write(key: str, ruleset: Ruleset) -> None:
    """Store a ruleset under a key, or do nothing if that fails."""
    with suppress(OSError, ValueError, RecursionError):
        body = _entry_body(ruleset)
        path = entry_path(key)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        temporary = f"{path}.{os.getpid()}.tmp"
        with open(temporary, "wb") as file:
            file.write(json.dumps(stamp_of(body)).encode() + b"\n" + body)
        os.replace(temporary, path)
        _trim(os.path.dirname(path))


def _is_entry(file_name: str) -> bool:
    """Return whether a file is one of the cache's own, finished or temporary: two stamps, and then `.jsonl`."""
    return file_name[:32].isalnum() and file_name[32:].startswith(".jsonl")


def _trim(cache: str) -> None:
    """Remove the oldest entries past the cap, and touch no file that is not an entry."""
    ours = [entry for entry in os.scandir(cache) if _is_entry(entry.name)]
    size = 0
    for entry in sorted(ours, key=lambda entry: -entry.stat().st_mtime):
        size += entry.stat().st_size
        if size > MOST_BYTES:
            os.remove(entry.path)

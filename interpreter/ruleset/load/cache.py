"""Checked rulesets, kept as JSON so that a command need not import a parser at all.

An entry is named by its main file and the interpreter, and holds a stamp of every file involved, so it is used only
while all of them read the same. Anything wrong with the cache is a miss.

The first line of an entry is a stamp of the rest. A ruleset then has a line for each rule of the LAZY sections, a
line with the ruleset without those sections, and last an index of the line that each of their rules is on.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from ...expressions import syntax, tree, types
from ...expressions.nodes import Node
from ...files.locations import PACKAGE, data_folder
from ...files.text import stamp_of
from ..model import records
from ..model.records import Ruleset

T = TypeVar("T")
MOST_BYTES = 32_000_000
MOST_REMEMBERED = 8
"""Entries. A server loads the same game for its pages, its campaigns and its files of sheets."""


def _builder_of(kind: type) -> Callable[[list[Any]], Any]:
    """Return the function that builds a record from the list of its parts."""
    if issubclass(kind, tuple):
        return partial(tuple.__new__, kind)  # A named tuple's own constructor takes twice as long.
    return lambda parts: kind(*parts)


BUILDERS = {
    name: _builder_of(value)
    for module in (syntax, tree, types, records)
    for name, value in vars(module).items()
    if isinstance(value, type) and issubclass(value, tuple | Node)
}
BUILDERS |= {"tuple": tuple, "dict": dict, "Fraction": _builder_of(Fraction)}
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


def line_of(record: Any) -> str:
    return json.dumps(encode(record), separators=(",", ":"), check_circular=False)


def _build_record(encoded: dict[str, list[Any]]) -> Any:
    class_name, parts = encoded.popitem()
    return BUILDERS[class_name](parts)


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


@cache
def _stamp_of_the_checker() -> str:
    """Return a stamp of all the source that decides what a rule file is checked into.

    It goes by each file's size and times, which is quicker than reading them. Some builds fix the time of the last
    change, so the time at which a file was put in place counts too.
    """
    folders = [os.path.join(PACKAGE, name) for name in ("messages", "files", "expressions", "ruleset")]
    folders.append(data_folder("schemas"))
    marks = []
    while folders:
        for entry in os.scandir(folders.pop()):
            if entry.is_file():
                status = entry.stat()
                marks.append(f"{entry.path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")
            elif entry.is_dir() and entry.name != "__pycache__":
                folders.append(entry.path)
    return stamp_of("\n".join(sorted(marks)).encode(errors="replace"))


def entry_path(key: str) -> str:
    """Return the path of the file that holds the entry under a key, whether or not it exists."""
    name = _stamp_of_the_checker() + stamp_of(key.encode(errors="replace")) + ".jsonl"
    # Where platformdirs puts it on Linux. Finding it there spares the import, which is a tenth of a warm call.
    usual = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "arbitro", name)
    if "RULES_CACHE" not in os.environ and os.path.isfile(usual):
        return usual
    return os.path.join(folder(), name)


def read(key: str) -> Ruleset | None:
    """Return the ruleset under a key, or None on a miss. The caller compares its sources with the files."""
    return read_entry(key, _ruleset_in)


def read_entry(key: str, interpret: Callable[[list[bytes]], T]) -> T | None:
    """Return what a function makes of the lines of the entry under a key, or None on a miss."""
    try:
        path = entry_path(key)
        with open(path, "rb") as file:
            stamp = json.loads(file.readline())
        interpreted: T = _interpreted(path, stamp, interpret)
        return interpreted
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None


@lru_cache(maxsize=MOST_REMEMBERED)
def _interpreted(path: str, stamp: str, interpret: Callable[[list[bytes]], Any]) -> Any:
    with open(path, "rb") as file:
        file.readline()
        body = file.read()
    if stamp_of(body) != stamp:
        raise ValueError("the entry is damaged")
    return interpret(body.split(b"\n"))


def _ruleset_in(lines: list[bytes]) -> Ruleset:
    *rules, head, index = lines
    ruleset: Ruleset = decode(head)
    sections = json.loads(index)
    return ruleset._replace(**{name: Lazy(sections[name], rules) for name in LAZY})  # type: ignore[arg-type]


def _lines_of(ruleset: Ruleset) -> list[str]:
    lines: list[str] = []
    index: dict[str, dict[str, int]] = {section: {} for section in LAZY}
    for section in LAZY:
        for name, rule in getattr(ruleset, section).items():
            index[section][name] = len(lines)
            lines.append(line_of(rule))
    head = line_of(ruleset._replace(**dict.fromkeys(LAZY)))  # type: ignore[arg-type]
    return [*lines, head, json.dumps(index)]


def write(key: str, ruleset: Ruleset) -> None:
    """Store a ruleset under a key, or do nothing if that fails."""
    write_entry(key, lambda: _lines_of(ruleset))


def write_entry(key: str, make_lines: Callable[[], list[str]]) -> None:
    """Store some lines under a key, or do nothing if they cannot be made or written."""
    with suppress(OSError, ValueError, RecursionError):
        body = "\n".join(make_lines()).encode()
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

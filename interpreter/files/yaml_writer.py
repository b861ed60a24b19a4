"""Writes YAML in which text stays text, and adds to a file without touching what is there."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

from ..messages import BadFile, M
from .text import normalise
from .yaml_reader import Reader

SAFE = re.compile(r"(?!null$)[\w+(](?:[^:#\x00-\x1f\x7f-\x9f]|:(?=\S)|(?<=\S)#)*(?<!\s)")


def scalar(text: str, in_flow: bool = False) -> str:
    is_safe = SAFE.fullmatch(text) and not (in_flow and re.search(r"[,\[\]{}:?]", text))
    return text if is_safe else json.dumps(text, ensure_ascii=False)


def block(value: Mapping[str, Any], step: str = "  ") -> Iterator[str]:
    """The lines of a mapping of texts, lists and mappings."""
    for key, each in value.items():
        if isinstance(each, str) or not each or (isinstance(each, dict) and list(each) == ["text"]):
            yield f"{scalar(key)}: {_inline(each)}"
        else:
            yield f"{scalar(key)}:"
            inner = block(each, step) if isinstance(each, dict) else (f"- {_inline(item)}" for item in each)
            yield from (step + line for line in inner)


def _inline(value: Any) -> str:
    if isinstance(value, str):
        return scalar(value)
    return "{" + ", ".join(f"{key}: {scalar(each, True)}" for key, each in dict(value).items()) + "}"


def with_entries(name: str, text: str, section: str, entries: Mapping[str, Any]) -> str:
    """A file's text with more entries at the end of one of its top sections, in its own indent and line ends."""
    root, lines = Reader().read(name, normalise(text)), re.split("\r\n|\r|\n", text.rstrip("\r\n\x1a"))
    margin = " " * next((each.key.column for each in root.mapping.values()), 0)
    node = root.get(section)
    if node is None:
        at = next(
            (at for at, line in enumerate(lines) if at > root.line and re.match(r"(\.\.\.|---|```)\s*$", line)),
            len(lines),
        )
        lines[at:at] = ["", *(margin + line for line in block({section: entries}))]
    else:
        if node.value == {}:
            lines[node.line] = lines[node.line][: node.column].rstrip() + lines[node.line].partition("}")[2]
        elif node.value is not None and (not node.mapping or lines[node.line][node.column] in "{*"):
            raise BadFile(
                [
                    node.key.problem(
                        M("nothing can be added to a section that is written on one line"),
                        M("give each of its entries a line"),
                    )
                ]
            )
        indent = " " * next((each.key.column for each in node.mapping.values()), len(margin) + 2)
        at = node.key.line + 1
        for after, line in enumerate(lines[at:], at + 1):
            if line[len(margin) :][:1].isspace() and line.strip():
                at = after
            elif line.strip() and not line.lstrip().startswith("#"):
                break
        lines[at:at] = [indent + line for line in block(entries, indent[len(margin) :])]
    return ("\r\n" if "\r\n" in text else "\n").join([*lines, ""])


def replace_file(path: str, text: str) -> None:
    """Whole, or not at all."""
    real = os.path.realpath(path)
    draft = f"{real}.{os.getpid()}.draft"
    try:
        if os.path.exists(real):
            open(real, "r+b").close()  # A rename would get past a file's being read-only.
        with open(draft, "w", encoding="utf-8", newline="") as file:
            file.write(text)
        if os.path.exists(real):
            os.chmod(draft, os.stat(real).st_mode)
        os.replace(draft, real)
    except OSError as error:
        if os.path.exists(draft):
            os.remove(draft)
        raise BadFile.whole(path, M("{file} cannot be written: {reason}", file=path, reason=error.strerror)) from None

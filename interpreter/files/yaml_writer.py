"""Writes YAML in which text stays text, and files that appear whole or not at all."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..messages import BadFile, M
from .yaml_tree import Yaml

SAFE = re.compile(r"(?!null$)(?:[\w+(]|-(?=[\w(]))(?:[^:#\x00-\x1f\x7f-\x9f]|:(?=\S)|(?<=\S)#)*(?<!\s)")
Data = Any
"""A text, None, or a list or a mapping of these."""


def data_of(node: Yaml) -> Data:
    if isinstance(node.value, dict):
        return {key: data_of(each) for key, each in node.value.items()}
    return [*map(data_of, node.value)] if isinstance(node.value, list) else node.value


def scalar(text: str, in_flow: bool = False) -> str:
    is_safe = SAFE.fullmatch(text) and not (in_flow and re.search(r"[,\[\]{}:?]", text))
    return text if is_safe else json.dumps(text, ensure_ascii=False)


def takes_lines(value: Data) -> bool:
    return bool(value) and not isinstance(value, str) and not (isinstance(value, dict) and list(value) == ["text"])


def block(value: Data, step: str = "  ") -> Iterator[str]:
    """The lines of a mapping or a list."""
    if isinstance(value, list):
        yield from (f"- {inline(item)}" for item in value)
        return
    for key, each in value.items():
        if takes_lines(each):
            yield f"{scalar(key)}:"
            yield from (step + line for line in block(each, step))
        else:
            yield f"{scalar(key)}: {inline(each)}"


def inline(value: Data, in_flow: bool = False) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{scalar(key, True)}: {inline(each, True)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(inline(each, True) for each in value) + "]"
    return "null" if value is None else scalar(value, in_flow)


def create_file(path: str, text: str) -> bool:
    """Never in place of another: it says whether the name was free."""
    try:
        open(path, "x").close()
    except FileExistsError:
        return False
    except OSError as error:
        raise unwritable(path, error) from None
    try:
        replace_file(path, text)
    except BadFile:
        with suppress(OSError):
            os.remove(path)
        raise
    return True


def unwritable(path: str, error: OSError) -> BadFile:
    return BadFile.whole(path, M("{file} cannot be written: {reason}", file=path, reason=error.strerror))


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
        raise unwritable(path, error) from None

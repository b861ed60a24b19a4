"""Writes YAML in which text stays text."""

import json
import re
from collections.abc import Iterator
from typing import Any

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

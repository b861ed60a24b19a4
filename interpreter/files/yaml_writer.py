"""Writes YAML in which text stays text."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .yaml_tree import Yaml

SAFE = re.compile(r"(?!null$)(?:[\w+(]|-(?=[\w(]))(?:[^:#\x00-\x1f\x7f-\x9f]|:(?=\S)|(?<=\S)#)*(?<!\s)")
"""A text that reads back as itself without quotes."""
Data = Any
"""A text, None, or a list or a mapping of these."""


def data_of(node: Yaml) -> Data:
    """Return a node's content, without its positions."""
    if isinstance(node.value, dict):
        return {key: data_of(child) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [data_of(item) for item in node.value]
    return node.value


def scalar(text: str, in_flow: bool = False) -> str:
    """Return a text as YAML, in quotes if it needs them. Inside brackets (`in_flow`), more texts do."""
    is_safe = SAFE.fullmatch(text) and not (in_flow and re.search(r"[,\[\]{}:?]", text))
    return text if is_safe else json.dumps(text, ensure_ascii=False)


def takes_lines(value: Data) -> bool:
    """Return whether a value is written on lines of its own, and not after its key."""
    if not value or isinstance(value, str):
        return False
    is_only_text = isinstance(value, dict) and list(value) == ["text"]
    return not is_only_text


def block(value: Data, step: str = "  ") -> Iterator[str]:
    """Yield the lines of a mapping or a list. Each level is indented by one more `step`."""
    if isinstance(value, list):
        yield from (f"- {inline(item)}" for item in value)
        return
    for key, child in value.items():
        if takes_lines(child):
            yield f"{scalar(key)}:"
            yield from (step + line for line in block(child, step))
        else:
            yield f"{scalar(key)}: {inline(child)}"


def inline(value: Data, in_flow: bool = False) -> str:
    """Return a value as YAML on one line."""
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{scalar(key, in_flow=True)}: {inline(child, in_flow=True)}" for key, child in value.items())
            + "}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(inline(item, in_flow=True) for item in value) + "]"
    return "null" if value is None else scalar(value, in_flow)

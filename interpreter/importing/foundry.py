"""Reads the RollTables that Foundry exports."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from ..files.yaml_tree import File
from ..messages import BadFile, Json, M, Problem
from .numbers import NAMED_DIE
from .source import CellLine, line_of, without_tags


def foundry_lines(file: File) -> Iterator[CellLine]:
    try:
        document = json.loads(text := "\n".join(file.lines))
    except ValueError as error:
        place = file.position(getattr(error, "lineno", 1) - 1, getattr(error, "colno", 1) - 1)
        raise BadFile([Problem(place, M("this is not valid JSON"), M("export the table again"))]) from None
    places = (at for at, line in enumerate(text.split("\n")) for _ in re.findall(r'"range"\s*:', line))
    for table in document if isinstance(document, list) else [document]:
        results = table.get("results") if isinstance(table, dict) else None
        if not isinstance(results, list) or not all(isinstance(each, dict) for each in results):
            raise BadFile.whole(file.name, M("this is not a RollTable of Foundry"), M("export the table again"))
        yield line_of(0, [_words(table.get("name"))], "title")
        yield line_of(
            0, [named if NAMED_DIE.search(named := _words(table.get("formula"))) else "#", "result"], "header"
        )
        rows: dict[str, tuple[int, list[str]]] = {}
        for key, result in zip(_keys(results), results, strict=True):
            # Foundry draws all the results that have the same numbers.
            rows.setdefault(key, (next(places, 0), []))[1].append(_text(result))
        yield from (line_of(at, [key, "; ".join(said)], "row") for key, (at, said) in rows.items())


def _keys(results: list[Json]) -> Iterator[str]:
    """By their weights, if the ranges have never been worked out from those."""
    is_weighed, reach = len({str(each.get("range")) for each in results}) == 1, 0
    for result in results:
        span, weight = result.get("range"), result.get("weight")
        if (is_weighed and span == [1, 1]) or not span:
            span = [reach + 1, reach := reach + (weight if isinstance(weight, int) else 1)]
        yield "-".join(map(str, span)) if isinstance(span, list) else str(span)


def _text(result: Json) -> str:
    said = ": ".join(
        dict.fromkeys(filter(None, (_words(result.get(each)) for each in ("name", "text", "description"))))
    )
    links = (str(result.get(each)) for each in ("collection", "documentCollection", "documentUuid"))
    return f"[[{said}]]" if any("RollTable" in each for each in links) else said


def _words(value: Any) -> str:
    linked = re.sub(r"@\w+\[[^\]]*\]\{([^}]*)\}", r"\1", value if isinstance(value, str) else "")
    return html.unescape(without_tags(linked)).strip()

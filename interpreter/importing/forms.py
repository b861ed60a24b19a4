"""Reads CSV, Markdown, pasted text and Foundry's exports as lines of cells, each with its place in the file."""

import csv
import html
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from ..files.yaml_tree import File, Yaml
from ..messages import BadFile, M, Problem
from .numbers import LEADING_KEY, read_key

RULE = re.compile(r"^ *\|? *:?-+:? *(\| *:?-+:? *)+\|? *$|^ *\| *:?-+:? *\| *$", re.M)
"""The line below the headings of a Markdown table."""


class Line(NamedTuple):
    number: int
    """From 0."""
    cells: tuple[str, ...]
    part: Literal["", "title", "header", "row"] = ""
    """What it is, in a form that tells."""


class Source(NamedTuple):
    file: File
    form: Literal["cells", "text", "foundry"]
    lines: list[Line]

    def node(self, line: Line, cell: str) -> Yaml:
        """A cell as YAML that stands where the cell does, so that the usual checks point into this file."""
        column = max(0, self.file.lines[line.number].find(cell))
        return Yaml(
            cell,
            self.file if column or cell in self.file.lines[line.number] else self._bare(line, cell),
            line.number,
            column,
        )

    def _bare(self, line: Line, cell: str) -> File:
        """For a cell that the file spells another way."""
        return File(self.file.name, "\n" * line.number + cell)


def read_source(name: str, text: str) -> Source:
    file, ending = File(name, text), name.lower().rpartition(".")[2]
    if ending == "json" or re.match(r'\s*(\[\s*)?\{\s*"', text):
        return Source(file, "foundry", list(_foundry(file, text)))
    if (ending in ("md", "markdown") or RULE.search(text)) and (lines := _markdown(file, text)):
        return Source(file, "cells", lines)
    if lines := _delimited(file, ending in ("csv", "tsv")):
        return Source(file, "cells", lines)
    return Source(file, "text", [_pasted(at, line) for at, line in enumerate(file.lines)])


def _line(number: int, cells: Sequence[str], part: Any = "") -> Line:
    tidy = [" ".join(re.sub("[\x00-\x1f\x7f-\x9f]", " ", cell).split()) for cell in cells]
    while tidy and not tidy[-1]:
        tidy.pop()
    return Line(number, tuple(tidy), part)


def _pasted(number: int, text: str, part: Any = "") -> Line:
    text = re.sub(r"^\s*[•*·▪-]\s+", "", text).strip()
    if heading := re.fullmatch(r"#+ +(.*)", text):
        return _line(number, [heading[1]], "title")
    found = LEADING_KEY.match(text)
    return _line(number, [found[1], text[found.end() :]] if found else [text], part)


def _delimited(file: File, is_spreadsheet: bool) -> list[Line]:
    """Nothing, if this is plain text. The right delimiter sets apart the rows' numbers, or splits most lines."""

    def shares(lines: list[Line]) -> tuple[float, float]:
        filled = [line.cells for line in lines if line.cells]
        numbered = sum(len(cells) > 1 and read_key(cells[0]) is not None for cells in filled)
        split = sum(len(cells) > 1 for cells in filled)
        return numbered / max(1, len(filled)), split / max(1, len(filled))

    declared = re.fullmatch(r'"?sep=(.)"?\s*', file.lines[0])
    delimiters = declared[1] if declared else "\t;,|"
    readings = {each: list(_records(file.lines, each, bool(declared))) for each in delimiters}
    delimiter = max(readings, key=lambda each: (round(shares(readings[each])[0], 1), shares(readings[each])[1]))
    numbered, split = shares(readings[delimiter])
    if numbered > 0.3 or (split > 0.6 and (is_spreadsheet or delimiter == "\t")):
        return readings[delimiter]
    return [_line(line.number, [", ".join(line.cells)]) for line in readings.get(",", []) if is_spreadsheet]


def _records(lines: list[str], delimiter: str, start: int) -> Iterator[Line]:
    while start < len(lines):
        rest = (lines[at] + "\n" for at in range(start, min(len(lines), start + 50)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:  # Typed by hand, with quotes that are part of the text.
            cells, length = lines[start].split(delimiter), 1
        yield _line(start, cells)
        start += length


def _markdown(file: File, text: str) -> list[Line]:
    """Its tables and numbered lists, or failing those its other lists, under their headings."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    def words(node: SyntaxTreeNode) -> str:
        if node.type in ("text", "code_inline", "html_inline", "softbreak", "hardbreak"):
            return " " if node.type.endswith("break") else _without_tags(node.content)
        return (
            ""
            if node.is_nested and node.type not in ("list_item", "bullet_list", "ordered_list") or node.type == "inline"
            else " "
        ).join(map(words, node.children))

    def start(node: SyntaxTreeNode) -> int:
        return node.map[0] if node.map else 0

    def blocks(node: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
        for child in node.children:
            yield from blocks(child) if child.type == "blockquote" else [child]

    page = list(blocks(SyntaxTreeNode(MarkdownIt().enable("table").parse(text))))
    wanted = {each.type for each in page} & {"table", "ordered_list"} or {"bullet_list"}
    lines, title = list[Line](), Line(0, (), "title")
    for block in page:
        if block.type == "heading" or (
            block.type == "paragraph" and len(words(block)) < 60 and words(block)[-1:] != "."
        ):
            title = _line(start(block), [words(block)], "title")
        if block.type not in wanted:
            continue
        lines.append(title)
        title = Line(start(block), (), "title")
        if block.type == "table":
            for at, row in enumerate(row for part in block.children for row in part.children):
                # markdown-it drops the cells that have no heading.
                if any(
                    each.strip()
                    for each in re.split(r"(?<!\\)\|", file.lines[start(row)].strip(" >").removeprefix("|"))[
                        len(row.children) :
                    ]
                ):
                    problem = (
                        M("this row has more cells than the table has headings"),
                        M("write a | in the text as \\|"),
                    )
                    raise BadFile([Problem(file.position(start(row), 0), *problem)])
                lines.append(_line(start(row), [*map(words, row.children)], "row" if at else "header"))
        elif len({item.info for item in block.children}) > 1:
            lines += [_line(start(item), [item.info, words(item)], "row") for item in block.children]
        elif block.type == "bullet_list" and all(LEADING_KEY.match(words(item)) for item in block.children):
            lines += [_pasted(start(item), words(item), "row") for item in block.children]
        else:
            lines += [_line(start(item), [words(item)], "row") for item in block.children]
    return lines


def _without_tags(text: str) -> str:
    return re.sub(
        r"</?(?:a|b|i|u|em|strong|span)\b[^>]*>",
        "",
        re.sub(r"</?(?:p|br|div|li|[ou]l|h\d|hr|img|t[dhr]|table|tbody|thead|section|blockquote)\b[^>]*>", " ", text),
    )


def _foundry(file: File, text: str) -> Iterator[Line]:
    def words(value: Any) -> str:
        linked = re.sub(r"@\w+\[[^\]]*\]\{([^}]*)\}", r"\1", value if isinstance(value, str) else "")
        return html.unescape(_without_tags(linked)).strip()

    try:
        document = json.loads(text)
    except ValueError as error:
        place = file.position(getattr(error, "lineno", 1) - 1, getattr(error, "colno", 1) - 1)
        raise BadFile([Problem(place, M("this is not valid JSON"), M("export the table again"))]) from None
    places = (text.count("\n", 0, found.start()) for found in re.finditer(r'"range"\s*:', text))
    for table in document if isinstance(document, list) else [document]:
        results = table.get("results") if isinstance(table, dict) else None
        if not isinstance(results, list) or not all(isinstance(each, dict) for each in results):
            raise BadFile.whole(file.name, M("this is not a RollTable of Foundry"), M("export the table again"))
        yield _line(0, [words(table.get("name"))], "title")
        yield _line(0, [words(table.get("formula")) or "#", "result"], "header")
        rows: dict[str, tuple[int, list[str]]] = {}
        is_weighed = len({str(each.get("range")) for each in results}) == 1 < len(results) and not table.get("formula")
        reach = 0
        for result in results:
            span, weight = result.get("range"), result.get("weight")
            if is_weighed or not span:
                span = [reach + 1, reach := reach + (weight if isinstance(weight, int) else 1)]
            key = "-".join(map(str, span)) if isinstance(span, list) else str(span)
            said = dict.fromkeys(filter(None, (words(result.get(each)) for each in ("name", "text", "description"))))
            # Foundry draws all the results that have the same numbers.
            rows.setdefault(key, (next(places, 0), []))[1].append(": ".join(said))
        yield from (_line(at, [key, "; ".join(said)], "row") for key, (at, said) in rows.items())

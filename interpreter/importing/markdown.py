"""Reads a Markdown page's tables and numbered lists, or failing those its other lists, under their headings."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ..files.yaml_tree import File
from ..messages import BadFile, M, Problem
from .numbers import LEADING_KEY
from .source import CellLine, line_of, pasted, without_tags

LISTS = ("bullet_list", "ordered_list")
NOT_MARKUP = re.compile(r"(?<=[\d)])\*(?=[\d(])|(?<!\\)\|(?=[^\[\]|]*\]\])")
"""The sign of `1d6*10`, and the bar of a wiki's `[[page|words]]`."""
STYLE = re.compile(r"\{[.:#][^}]*\}")


def markdown_lines(file: File) -> Iterator[CellLine]:
    lines = [NOT_MARKUP.sub(r"\\\g<0>", STYLE.sub("", line)) for line in file.lines]
    page = list(_blocks(SyntaxTreeNode(MarkdownIt().enable("table").parse("\n".join(lines)))))
    wanted, title = {each.type for each in page} & {"table", "ordered_list"} or {"bullet_list"}, ""
    for block in page:
        if block.type == "heading" or (_is_a_label(block) and not title):
            title = _words(block)
        elif block.type in wanted:
            yield line_of(_start(block), [title], "title")
            yield from _rows(block, file, lines) if block.type == "table" else _items(block)
            title = ""
        elif block.type in LISTS:
            yield CellLine(_start(block), (), "other")


def _blocks(node: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    for child in node.children:
        yield from _blocks(child) if child.type == "blockquote" else [child]


def _start(node: SyntaxTreeNode) -> int:
    return node.map[0] if node.map else 0


def _is_a_label(block: SyntaxTreeNode) -> bool:
    return block.type == "paragraph" and len(words := _words(block)) < 60 and not words.endswith(".")


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("text", "code_inline", "html_inline"):
        return without_tags(node.content)
    if node.type in ("softbreak", "hardbreak"):
        return " "
    return (" " if node.type in ("list_item", *LISTS) else "").join(map(_words, node.children))


def _rows(table: SyntaxTreeNode, file: File, lines: list[str]) -> Iterator[CellLine]:
    for at, row in enumerate(row for part in table.children for row in part.children):
        # markdown-it drops the cells that have no heading.
        written = re.split(r"(?<!\\)\|", lines[_start(row)].strip(" >").removeprefix("|"))
        if "".join(written[len(row.children) :]).strip():
            problem = M("this row has more cells than the table has headings"), M("write a | in the text as \\|")
            raise BadFile([Problem(file.position(_start(row), 0), *problem)])
        yield line_of(_start(row), [*map(_words, row.children)], "row" if at else "header")


def _items(block: SyntaxTreeNode) -> list[CellLine]:
    items = [(_start(item), item.info, _words(item)) for item in block.children]
    if len({number for _, number, _ in items}) > 1:
        return [line_of(at, [number, text], "row") for at, number, text in items]
    if block.type == "bullet_list" and all(LEADING_KEY.match(text) for _, _, text in items):
        return [pasted(at, text, "row") for at, _, text in items]
    return [line_of(at, [text], "row") for at, _, text in items]

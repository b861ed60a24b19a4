"""Reads a Markdown page: its tables and lists, and the HTML tables and drawn tables that stand in it."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ..files.yaml_tree import File
from ..messages import M
from .drawn import FoundTable, drawn_tables
from .html_page import html_tables, html_words, raised
from .numbers import LEADING_KEY
from .other_files import without_front_matter
from .page import ListItem, PageContents, rows_left_out
from .source import CellLine, SourceFile, line_of, refusal

LISTS = ("bullet_list", "ordered_list")
NOT_MARKUP = re.compile(r"(?<=[\d)])\*(?=[\d(])|(?<!\\)\|(?=[^\[\]|]*\]\])")
"""The sign of `1d6*10`, and the bar of a wiki's `[[page|words]]`."""
STYLE = re.compile(r"\{[.:#][^}]*\}")
HIGHLIGHT = re.compile(r"(?<![=\w])==([^\s=|](?:[^=|]*[^\s=|])?)==(?![=\w])")
FOOTNOTE = re.compile(r"<sup>(\d+)</sup>")
BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|[ou]l|h\d|hr|img|section|blockquote)\b[^>]*>", re.I)
INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|sup|sub|small|font|mark|code|center)\b[^>]*>", re.I)
ORG_TITLE = re.compile(r"^(#\+(caption|name|title):|\*{2,}(?= )) *", re.I)
OTHER_UNDERLINE = re.compile(r"^[~^]{4,} *$")
"""Below a title in reStructuredText. Markdown would take it for the start of code."""
ROLLER = re.compile(r"dice(?:[-+]|-mod)?: *(.*)")
"""The code that Obsidian's Dice Roller rolls."""
ROLLER_LINK = re.compile(r"(.*?)d? *(?:\[\[(.*?)\]\]|\[[^\]]*\]\((.*?)\))(.*)")


def markdown_source(file: File) -> SourceFile:
    others = sorted([*html_tables(file), *drawn_tables(file)], key=lambda table: table.place.start)
    taken = {number for table in others for number in table.place}
    texts = ["" if at in taken else _prepared(text) for at, text in enumerate(without_front_matter(file.lines))]
    page = PageContents(file)
    for block in _blocks(SyntaxTreeNode(MarkdownIt().enable("table").parse("\n".join(texts)))):
        while others and others[0].place.start < _start(block):
            page.add_table(others.pop(0))
        if block.type == "heading":
            page.add_heading(_words(block))
        elif block.type == "html_block" and re.match(r"\s*<h\d", block.content):
            page.add_heading(html_words(block.content))
        elif block.type == "table":
            page.add_table(_table(block, file, texts))
        elif block.type in LISTS:
            items = [ListItem(_start(item), item.info, _words(item)) for item in block.children]
            page.add_list(items, is_numbered=block.type == "ordered_list")
        elif _has_loose_rows(block, texts):
            page.notes.append(rows_left_out(_start(block)))
        elif block.type == "paragraph":
            page.add_paragraph(_words(block))
    for table in others:
        page.add_table(table)
    return page.source()


def _prepared(text: str) -> str:
    """Return a line without what markdown-it would misread."""
    text = ORG_TITLE.sub("# ", STYLE.sub("", text))
    text = OTHER_UNDERLINE.sub("----", text)
    text = HIGHLIGHT.sub(r"\1", text)
    text = FOOTNOTE.sub(lambda found: raised(found[1]), text)
    return NOT_MARKUP.sub(r"\\\g<0>", text)


def _blocks(node: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    """Yield the blocks of a page, with those in its quotations, and the tables in its lists."""
    for child in node.children:
        if child.type == "blockquote":
            yield from _blocks(child)
        else:
            yield child
            yield from (inner for inner in child.walk(include_self=False) if inner.type == "table")


def _start(node: SyntaxTreeNode) -> int:
    return node.map[0] if node.map else 0


def _has_loose_rows(block: SyntaxTreeNode, texts: list[str]) -> bool:
    """Return whether lines that Markdown takes for running text start with numbers, as rows do."""
    lines = texts[slice(*block.map)] if block.map else []
    return sum(bool(LEADING_KEY.match(line.lstrip("|> "))) for line in lines) > 1


def _words(node: SyntaxTreeNode) -> str:
    if node.type == "code_inline":
        return _code(node.content.replace("\\*", "*").replace("\\|", "|"))
    if node.type in ("text", "html_inline"):
        return INLINE_TAG.sub("", BLOCK_TAG.sub(" ", node.content))
    if node.type in ("softbreak", "hardbreak", "table"):
        return " "
    between = " " if node.type in ("list_item", *LISTS) else ""
    return between.join(map(_words, node.children))


def _code(code: str) -> str:
    """Return code as text, with what the Dice Roller would roll in double brackets."""
    roller = ROLLER.fullmatch(code)
    if not roller:
        return code
    link = ROLLER_LINK.fullmatch(roller[1])
    if not link:
        return f"[[{roller[1].partition('|')[0].strip()}]]"
    times, target, column = link[1].strip(), link[2] or link[3], link[4].strip("| ")
    rolled = f"[[{times}#{target}]]" if times else f"[[{target}]]"
    return f"{rolled} ({column})" if column else rolled


def _table(table: SyntaxTreeNode, file: File, texts: list[str]) -> FoundTable:
    lines: list[CellLine] = []
    for row in (row for part in table.children for row in part.children):
        # markdown-it drops the cells that have no heading.
        written = re.split(r"(?<!\\)\|", texts[_start(row)].strip(" >").removeprefix("|"))
        beyond = "".join(written[len(row.children) :]).strip()
        cells = [_words(cell) for cell in row.children]
        if re.fullmatch(r"\^[\w-]+", beyond):
            cells.append(beyond)
        elif beyond:
            message = M("this row has more cells than the table has headings")
            raise refusal(file, _start(row), message, M("write a | in the text as \\|"))
        if not lines:
            cells = [re.sub(r"^dice: *|^\[\[(?=\d*d[\d%])|(?<=[\d%])\]\]$", "", cell) for cell in cells]
        if not lines or not all(re.fullmatch(r":?-{3,}:?", cell) for cell in cells):
            lines.append(line_of(_start(row), cells, "row" if lines else "header"))
    return FoundTable(range(0), lines)

"""Tells which form a file has, and hands it to the reader of that form."""

import re

from ..files.yaml_reader import FENCE
from ..files.yaml_tree import File
from ..messages import BadFile, M
from .callouts import without_callouts
from .comments import without_comments
from .delimited import delimited_lines
from .drawn import has_drawn_table
from .foundry import is_foundry_yaml, json_source, yaml_source
from .other_files import refuse_other_kinds
from .pasted import pasted_source
from .source import SourceFile

JSON_START = re.compile(r'\s*(\[\s*)*\{\s*"|\s*(\[\s*)+("[^"\n]*"|\d+)\s*,(?!\d+\] )')
HTML_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)\b", re.I)
HTML_FRAGMENT = re.compile(r"\s*<(body|div|h\d|meta|[ou]l|p|section|table|tbody|thead|tr)\b", re.I)
HTML_TABLE = re.compile(r"<table\b", re.I)
MARKDOWN_RULE = re.compile(r"^[ >]*\|? *:?-+:? *(\| *:?-+:? *)+\|? *$|^ *\| *:?-+:? *\| *$", re.M)
"""The line below the headings of a Markdown table."""
MARKDOWN_BLOCK = re.compile(r"^(#+|1\.) ", re.M)
SPREADSHEETS = ("csv", "tsv")


def read_source(name: str, written: str, *, is_for_tables: bool = False) -> SourceFile:
    """Return a file's lines of cells. Its text decides the form, helped by the ending of its name if it has one.

    Players may read a table, so what is read for tables loses the callouts that are not for them.
    """
    if "\0" in written:
        message = M("this has NUL characters: it is UTF-16 without its mark, or it is not text")
        raise BadFile.whole(name, message, M("save it as UTF-8"))
    text = FENCE.sub("", written)
    file = File(name, text)
    ending = name.lower().rpartition(".")[2] if "." in name else ""
    if ending == "json" or JSON_START.match(text):
        return json_source(file)
    if is_foundry_yaml(text):
        return yaml_source(file)
    if _is_html(text, ending):
        from .html_page import html_source

        return html_source(file)
    has_table = MARKDOWN_RULE.search(text) or HTML_TABLE.search(text) or has_drawn_table(file.lines)
    if ending in SPREADSHEETS and not has_table:
        return _plain_source(file, ending)
    uncommented, notes = without_comments(name, written)
    shown, notes_on_callouts = without_callouts(uncommented) if is_for_tables else (uncommented, [])
    file = File(name, FENCE.sub("", shown))
    is_markdown = has_table or ending in ("md", "markdown")
    source = _page_source(file, ending) if is_markdown else _plain_source(file, ending)
    return source._replace(notes=[*notes, *notes_on_callouts, *source.notes])


def _page_source(file: File, ending: str) -> SourceFile:
    """Return the tables and lists of a Markdown page; or, if it has none, its plain text."""
    from .markdown import markdown_source

    page = markdown_source(file)
    return page if page.lines else _plain_source(file, ending)


def _plain_source(file: File, ending: str) -> SourceFile:
    """Return the lines of a spreadsheet, or of text that was pasted."""
    refuse_other_kinds(file)
    lines = delimited_lines(file, is_spreadsheet=ending in SPREADSHEETS)
    if lines:
        return SourceFile(file, "cells", lines)
    return pasted_source(file)


def _is_html(text: str, ending: str) -> bool:
    if HTML_PAGE.match(text) or (ending in ("html", "htm") and re.search(r"</\w+>", text)):
        return True
    return bool(HTML_FRAGMENT.match(text)) and not (MARKDOWN_RULE.search(text) or MARKDOWN_BLOCK.search(text))

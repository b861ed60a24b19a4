"""Reads the tables of HTML, and a page's numbered lists, or failing those its other lists."""

import re
from collections.abc import Iterator
from itertools import count

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from ..files.yaml_tree import File
from ..messages import M
from .comments import unclosed_comment
from .drawn import FoundTable
from .numbers import is_key
from .page import ListItem, PageContents
from .source import CellLine, SourceFile, left_out, line_of, refusal

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
CELLS = ["td", "th"]
BLOCKS = [*HEADINGS, *CELLS, "blockquote", "br", "dd", "div", "dt", "hr", "img", "li", "p", "section"]
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
MOST_SPANNED = 100


def html_source(file: File) -> SourceFile:
    html = "\n".join(file.lines)
    last_comment = html.rfind("<!--")
    if last_comment > html.rfind("-->"):
        raise unclosed_comment(file, html.count("\n", 0, last_comment), "<!--")
    soup = _parsed(html)
    page = PageContents(file)
    if not soup.find("table") and soup.find("tr"):
        page.add_table(_table(soup, file, range(0)))
    for tag in soup.find_all([*HEADINGS, "p", "table", "ol", "ul"]):
        if tag.name == "table":
            if not _is_a_frame(tag, file):
                page.add_table(_table(tag, file, range(0)))
        elif tag.find_parent(["table", "li", "nav", "header", "footer"]) and tag.name not in HEADINGS:
            continue
        elif tag.name in HEADINGS:
            page.add_heading(_own_words(tag, ["table"]))
        elif tag.name == "p":
            page.add_paragraph(_own_words(tag, ["p", "table", "ol", "ul"]))
        elif tag.name == "ol" or not _is_a_menu(tag):
            page.add_list(_items(tag), is_numbered=tag.name == "ol")
    return page.source()


def html_tables(file: File) -> Iterator[FoundTable]:
    """Yield the HTML tables that stand in a text of another kind."""
    text = "\n".join(file.lines)
    depth = start = 0
    for found in re.finditer(r"<(/?)table\b[^>]*>|\Z", text, re.I):
        if found[0] and not found[1]:
            start = start if depth else found.start()
            depth += 1
        elif depth > 1 and found[0]:
            depth -= 1
        elif depth:
            depth = 0
            place = range(text.count("\n", 0, start), text.count("\n", 0, found.end()) + 1)
            soup = _parsed("\n" * place.start + text[start : found.end()])
            for table in soup.find_all("table"):
                if table.find("tr") and not _is_a_frame(table, file):
                    yield _table(table, file, place)


def html_words(html: str) -> str:
    """Return the words of a piece of HTML."""
    return " ".join(_parsed(html).get_text().split())


def words_without(selector: str, html: str) -> tuple[str, list[str]]:
    """Return the words of a piece of HTML but for the parts that a CSS selector finds, and the words of each part."""
    soup = _parsed(html)
    parts = [part.replace_with(" ").get_text().strip() for part in soup.select(selector)]
    return " ".join(soup.get_text().split()), list(filter(None, parts))


def raised(digits: str) -> str:
    """Return the mark of a footnote in digits that cannot run into the number before it."""
    return digits.translate(RAISED)


def _parsed(html: str) -> Tag:
    # Inside an element, so that Beautiful Soup does not warn of text that looks like a file's name or like XML.
    soup = BeautifulSoup(f"<div>{html}", "html.parser")
    for tag in soup.find_all(["script", "style", "template"]):
        tag.extract()
    for tag in soup.find_all("sup"):
        if tag.string:
            tag.string = raised(tag.string)
    for tag in soup.find_all(BLOCKS):
        tag.insert_before(" ")
        tag.append(" ")
    return soup


def _line(tag: Tag) -> int:
    return (tag.sourceline or 1) - 1


def _own_words(tag: Tag, stops: list[str]) -> str:
    """Return a tag's text up to the first of `stops`: where end tags are left out, the next one is parsed as inside."""
    words = []
    for element in tag.descendants:
        if isinstance(element, Tag) and element.name in stops:
            break
        if type(element) is NavigableString:
            words.append(str(element))
    return " ".join("".join(words).split())


def _number(tag: Tag, attribute: str, default: int = 1) -> int:
    written = str(tag.get(attribute, "")).strip()
    return int(written) if re.fullmatch(r"[0-9]{1,6}", written) else default


def _items(tag: Tag) -> list[ListItem]:
    items = []
    number = _number(tag, "start")
    for item in tag.find_all("li"):
        if item.find_parent(["ol", "ul"]) is tag:
            number = _number(item, "value", number)
            words = item.get_text() if item.find(["ol", "ul"]) else _own_words(item, ["li", "table"])
            items.append(ListItem(_line(item), str(number) if tag.name == "ol" else "", words))
            number += 1
    return items


def _is_a_menu(tag: Tag) -> bool:
    """Return whether a list has nothing but links."""
    return all(words.find_parent("a") for words in tag.find_all(string=True) if words.strip())


def _is_a_frame(table: Tag, file: File) -> bool:
    """Return whether a table only lays out a page that has other tables in it."""
    inner = table.find("table")
    if inner is None:
        return False
    own_cells = [cell for cell in table.find_all(CELLS) if cell.find_parent("table") is table]
    if any(is_key(_own_words(cell, [*CELLS, "table"])) for cell in own_cells):
        raise refusal(file, _line(inner), M("this table is inside another"), M("move it out, below the other"))
    return True


def _table(table: Tag, file: File, place: range) -> FoundTable:
    rows = [row for row in table.find_all("tr") if _cells(row)]
    lines: list[CellLine] = []
    notes = []
    caption = table.find("caption")
    if caption:
        lines.append(line_of(_line(caption), [_own_words(caption, ["tr"])], "title"))
    spread = _spread(rows)
    width = max(map(len, spread), default=0)
    header: list[list[Tag | None]] = []
    body: list[CellLine] = []
    for row, cells in zip(rows, spread, strict=True):
        runs_across = width > 1 and len(cells) == width and all(cell is cells[0] for cell in cells)
        is_heading = _part(row) == "thead" or all(cell.name == "th" for cell in _cells(row))
        if runs_across and not body and not header:
            lines.append(line_of(_line(row), [_words(cells[0])], "title"))
        elif _part(row) == "tfoot" or (runs_across and (row is rows[-1] or not body)):
            notes.append(left_out(_line(row)))
        elif is_heading and not body and not (header and is_key(_words(cells[0]))):
            header.append(cells)
        else:
            body.append(line_of(_line(row), _once_each(cells), "row"))
    if header:
        columns = [[_words(cells[at]) for cells in header if at < len(cells)] for at in range(width)]
        lines.append(line_of(_line(rows[0]), [" ".join(dict.fromkeys(column)) for column in columns], "header"))
    return FoundTable(place, [*lines, *body], notes)


def _part(row: Tag) -> str:
    part = row.find_parent(["thead", "tbody", "tfoot", "table"])
    return part.name if part else ""


def _cells(row: Tag) -> list[Tag]:
    cells = []
    for element in row.descendants:
        if isinstance(element, Tag) and element.name == "tr":
            break
        if isinstance(element, Tag) and element.name in CELLS:
            cells.append(element)
    return cells


def _words(cell: Tag | None) -> str:
    return _own_words(cell, [*CELLS, "tr"]) if cell else ""


def _spread(rows: list[Tag]) -> list[list[Tag | None]]:
    """Return the cell at each place of each row. One that spans several places is at each of them."""
    places: list[dict[int, Tag]] = [{} for _ in rows]
    for at, row in enumerate(rows):
        for cell in _cells(row):
            start = next(column for column in count() if column not in places[at])
            columns = range(start, start + min(_number(cell, "colspan") or 1, MOST_SPANNED))
            for below in places[at : at + (_number(cell, "rowspan") or len(rows))]:
                below.update(dict.fromkeys(columns, cell))
    return [[row.get(column) for column in range(max(row) + 1)] for row in places]


def _once_each(cells: list[Tag | None]) -> list[str]:
    """Return a row's texts. Words that span columns are said once, and numbers count for each column."""
    texts = []
    for at, cell in enumerate(cells):
        is_repeated = at > 0 and cell is cells[at - 1] and not (is_key(_words(cell)) and cell is not cells[0])
        texts.append("" if is_repeated else _words(cell))
    return texts

"""Tells whether lines that have no numbers plainly are a list, and if not what they look like."""

import re
from collections.abc import Sequence

from ..messages import BadFile, M
from .pasted import BULLET
from .source import CellLine, SourceFile

LABEL = r"[^\W\d][^\d:=]{0,24}"
FIELD = re.compile(
    rf"{LABEL}(:|\.{{3,}}) *([-+−]?\d.*|\S+( \S+)?)"
    r"|[^\W\d]+\.?( [^\W\d]+){0,2} \d[\dd+/.,½-]*( *[(\[,;].*| \w{1,2}\.?)?"
)
"""A line such as "Armor Class: 13", "Alignment: chaotic" or "Hit Points 9 (2d8)"."""
SHORT_FIELD = re.compile(r"\b[A-Z][A-Za-z]?[A-Z]\w{0,2}:? [-+−]?\d")
"""Such as "AC 13", of which a stat block in one line has several."""
TURNED_FIELD = re.compile(r"\b\d+ [A-Z]{2,3}\b")
"""Such as "4 HP". Two in a line may still be coins."""
CODE = re.compile(r"[{}]\s*[,;]?$|\);$|\w\s*[-+=!:]?= ?\S|</?\w+>|^(//|/\*|\\\w)|^[\])}]|\w\((?![aeos]{1,2}\))\S*\):?$")
SENTENCE_END = re.compile(r"[.!?…][\"”')]?$")
NEXT_SENTENCE = re.compile(r"[^\W\d]{3}[.!?] [A-ZÀ-Ý]")
NUMBER_IT = M("if it is a table, start each row with its number, as in 1. or 2-3")


def check_is_a_list(rows: Sequence[CellLine], source: SourceFile) -> None:
    """Raise an error that says what the lines look like, unless they are a list."""
    texts = [" ".join(row.cells) for row in rows]
    is_marked = all(row.part == "row" or BULLET.match(source.file.lines[row.number]) for row in rows)
    if 3 * sum(bool(CODE.search(text)) for text in texts) > len(texts):
        raise BadFile([source.problem(rows[0], M("this looks like a program or its settings, not a table"), NUMBER_IT)])
    check_is_no_stat_block(rows, source)
    if not is_marked and source.form == "text" and _is_prose(texts):
        raise BadFile([source.problem(rows[0], M("this looks like running text, not a table"), NUMBER_IT)])
    if len(rows) == 1:
        raise BadFile([source.problem(rows[0], M("a single line is not a table"), M("give each row a line"))])


def check_is_no_stat_block(lines: Sequence[CellLine], source: SourceFile) -> None:
    """Raise an error if a fair share of the lines are names with their values."""
    fields = []
    count = 0
    for line in lines:
        text = " ".join(line.cells).replace("*", "")
        turned_fields = len(TURNED_FIELD.findall(text))
        short_fields = turned_fields if turned_fields > 2 else len(SHORT_FIELD.findall(text))
        if short_fields > 1 or FIELD.fullmatch(text):
            fields.append(line)
            count += max(1, short_fields)
    labels = {re.sub(r"\d+$", "", " ".join(line.cells)) for line in fields}
    is_a_series = len(fields) > 1 and len(labels) == 1  # Room 1, Room 2.
    if count > 1 and 4 * count >= len(lines) and not is_a_series:
        message = M("this looks like a stat block, or other names with their values, not a table")
        hint = M("put creatures in a spreadsheet, one on each line; for a table, start each row with its number")
        raise BadFile([source.problem(fields[0], message, hint)])


def _is_prose(texts: Sequence[str]) -> bool:
    """Return whether sentences run on from line to line, or the lines are paragraphs."""
    finished = [text for text in texts if SENTENCE_END.search(text)]
    run_on = [
        text
        for text, following in zip(texts, texts[1:], strict=False)
        if len(text) > 30 and not SENTENCE_END.search(text) and not text.endswith(";") and following[0].islower()
    ]
    paragraphs = [text for text in texts if len(text) > 80 and NEXT_SENTENCE.search(text)]
    if finished and texts[0][0].isupper() and 5 * len(run_on) >= len(texts):
        return True
    return (len(finished) > 1 and _are_headings_and_text(texts)) or 3 * len(paragraphs) >= len(texts)


def _are_headings_and_text(texts: Sequence[str]) -> bool:
    """Return whether short lines with no full stop stand among long sentences, and open no list."""
    short = [text for text in texts if not SENTENCE_END.search(text) and not text.endswith(":")]
    long = [text for text in texts if SENTENCE_END.search(text) and len(text) > 80]
    return bool(long) and len(short) > 1 and all(len(text) < 40 for text in short) and 4 * len(short) >= len(texts)

"""Tells whether lines that have no numbers plainly are a list, and if not what they look like."""

import re
from collections.abc import Sequence

from ..messages import BadFile, M
from .pasted import BULLET
from .source import CellLine, SourceFile

LABEL = r"[^\W\d][^\d:=]{0,24}"
BARE_NUMBER = r"[^\W\d]+\.?( [^\W\d]+){0,2} \d[\dd+/.,½-]*"
FIELD = re.compile(rf"{LABEL}(:|\.{{3,}}) *[-+−]?\d.*|{BARE_NUMBER}( *[(\[,;].*|( [-+]?\d\S*)+)?")
"""A line such as "Speed: 30" or "Hit Points 9 (2d8)"."""
LOOSE_FIELD = re.compile(rf"{LABEL}: *\S+( \S+)?|{BARE_NUMBER} \w{{1,2}}\.?")
"""Such as "Alignment: chaotic" or "Rope 1 gp", which a list may have too."""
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
    """Raise an error if a fair share of the lines are names with their values, unlike "Room 1", "Room 2"."""
    texts = [" ".join(line.cells).replace("*", "") for line in lines]
    fields = [text for text in texts if _fields_in(text) or LOOSE_FIELD.fullmatch(text)]
    total = sum(map(_fields_in, fields))
    labelled = [text for text in texts if re.match(f"{LABEL}: ", text)]
    is_a_series = len(fields) > 1 and len({text.rstrip("0123456789") for text in fields}) == 1
    has_many = total > 1 and 4 * max(total, len(fields)) >= len(lines)
    has_little_else = len(fields) > 1 and 4 * max(len(fields), len(labelled)) >= 3 * len(lines)
    if (has_many or has_little_else) and not is_a_series:
        message = M("this looks like a stat block, or other names with their values, not a table")
        hint = M("put creatures in a spreadsheet, one on each line; for a table, start each row with its number")
        raise BadFile([source.problem(lines[texts.index(fields[0])], message, hint)])


def _fields_in(text: str) -> int:
    """Return how many names with their numbers a line has. Those in brackets only describe a row."""
    outside = re.sub(r"\([^)]*\)", "", text)
    turned, short = len(TURNED_FIELD.findall(outside)), len(SHORT_FIELD.findall(outside))
    if turned > 2 or short > 1:
        return max(turned, short)
    return 1 if FIELD.fullmatch(text) else 0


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

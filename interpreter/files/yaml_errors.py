"""Says what a YAML syntax error is in a referee's terms, by looking at the line where the parser stopped."""

import re
from typing import Any

from ..messages import M, Problem
from .yaml_tree import File


def explain(error: Any, file: File) -> Problem:
    mark = getattr(error, "problem_mark", None)
    opening = getattr(error, "context_mark", None) or mark
    said = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
    line, column = (min(mark.line, len(file.lines) - 1), mark.column) if mark else (0, 0)
    text = file.lines[line]
    here = file.position(line, column)
    start = file.position(opening.line, opening.column) if opening else here
    if text[column : column + 1] == "\t":
        return Problem(here, M("YAML does not allow a tab here"), M("replace tabs with spaces"))
    if "quoted scalar" in said and "escape" in said:
        return Problem(here, M("a backslash inside double quotes starts an escape"), M("use single quotes"))
    if "quoted scalar" in said:
        return Problem(start, M("this quote is never closed"), M("add the closing quote"))
    if "flow" in said and text[column : column + 1] in ("[", ":", "?") and opening and opening.line == line:
        return Problem(here, M("inside { } or [ ] this character ends the value"), M("put the whole value in quotes"))
    if "flow" in said:
        return Problem(start, M("a bracket is not closed, or a comma is missing"), M("check each { } and [ ] here"))
    if "mapping values" in said and re.search(r":\s", text[:column]):
        return Problem(here, M("a colon in plain text starts a new entry"), M("put the whole value in quotes"))
    if "simple key" in said:
        return Problem(start, M("this line needs a colon, with a space after it"), M("write name: value"))
    if "mapping values" in said and line and re.fullmatch(r"\s*[^\s#:]+:\S.*", file.lines[line - 1]):
        position = file.position(line - 1, file.lines[line - 1].index(":"))
        return Problem(position, M("a colon needs a space after it"), M("write name: value"))
    if "mapping values" in said or not text[:column].strip():
        hint = M("line it up with its neighbours, and check the colon on the line above")
        return Problem(here, M("the indentation of this line does not fit"), hint)
    return Problem(here, M("YAML cannot read this as it stands"), M("put the whole value in quotes"))

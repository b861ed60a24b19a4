"""Says what a YAML syntax error is in a referee's terms, by looking at the line where the parser stopped."""

import re
from typing import Any

from ..messages import M, Problem
from .yaml_tree import File

NO_SPACE_AFTER_COLON = re.compile(r"\s*[^\s#:]+:\S.*")


def explain(error: Any, file: File) -> Problem:
    """Return the problem to show for one of ruamel.yaml's errors. The first guess that fits is taken."""
    stopped_at = getattr(error, "problem_mark", None)
    opened_at = getattr(error, "context_mark", None) or stopped_at
    complaint = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
    line = min(stopped_at.line, len(file.lines) - 1) if stopped_at else 0
    column = stopped_at.column if stopped_at else 0
    here = file.position(line, column)
    start = file.position(opened_at.line, opened_at.column) if opened_at else here
    character = file.lines[line][column : column + 1]
    if character == "\t":
        return Problem(here, M("YAML does not allow a tab here"), M("replace tabs with spaces"))
    if "quoted scalar" in complaint:
        if "escape" in complaint:
            return Problem(here, M("a backslash inside double quotes starts an escape"), M("use single quotes"))
        return Problem(start, M("this quote is never closed"), M("add the closing quote"))
    if "flow" in complaint:
        if character in ("[", ":", "?") and opened_at and opened_at.line == line:
            message = M("inside { } or [ ] this character ends the value")
            return Problem(here, message, M("put the whole value in quotes"))
        return Problem(start, M("a bracket is not closed, or a comma is missing"), M("check each { } and [ ] here"))
    is_stray_colon = "mapping values" in complaint
    text_before = file.lines[line][:column]
    if is_stray_colon and re.search(r":\s", text_before):
        is_curly = re.search(r":\s+[“‘]", text_before)
        hint = M('YAML takes only straight quotes: "') if is_curly else M("put the whole value in quotes")
        return Problem(here, M("a colon in plain text starts a new entry"), hint)
    if "simple key" in complaint:
        return Problem(start, M("this line needs a colon, with a space after it"), M("write name: value"))
    if is_stray_colon and line > 0 and NO_SPACE_AFTER_COLON.fullmatch(file.lines[line - 1]):
        position = file.position(line - 1, file.lines[line - 1].index(":"))
        return Problem(position, M("a colon needs a space after it"), M("write name: value"))
    if is_stray_colon or not text_before.strip():
        hint = M("line it up with its neighbours, and check the colon on the line above")
        return Problem(here, M("the indentation of this line does not fit"), hint)
    return Problem(here, M("YAML cannot read this as it stands"), M("put the whole value in quotes"))

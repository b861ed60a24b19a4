"""Every error that arbitro raises, and how each is shown."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self

from .text import Json, M, Wording, printable, say

EXCERPT_WIDTH = 100


class Position(NamedTuple):
    """A stretch of one line of a file. Lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1
    width: int = 1
    excerpt: str = ""


class Problem(NamedTuple):
    """An error or a warning at a place in a file."""

    position: Position
    message: Wording
    hint: Wording | None = None
    severity: str = "error"
    insists: bool = False
    """For a warning: whether every command tells of it, since something is probably being misread."""

    def text(self, lang: str = "en") -> str:
        file, line, column, width, excerpt = self.position
        severity = say(M("error") if self.severity == "error" else M("warning"), lang)
        if not excerpt:
            return printable(f"{file}:{line}:{column}: {severity}: {one_line(self.message, self.hint, lang)}")
        shown, carets = underline(excerpt, column - 1, width, self.hint, lang)
        head = f"{file}:{line}:{column}: {severity}: {say(self.message, lang)}"
        return printable(f"{head}\n  {line} | {shown}\n  {' ' * len(str(line))} | {carets}")

    def brief(self) -> M:
        """Return the problem on one line, in whichever language is wanted later."""
        problem = M("{message}; {hint}", message=self.message, hint=self.hint) if self.hint else self.message
        return M("{name}: {problem}", name=f"{self.position.file}:{self.position.line}", problem=problem)

    def json(self, lang: str = "en") -> Json:
        file, line, column, *_ = self.position
        message = one_line(self.message, self.hint, lang)
        return {"file": file, "line": line, "column": column, "severity": self.severity, "message": message}


def one_line(message: Wording, hint: Wording | None, lang: str) -> str:
    return say(message, lang) + (f"; {say(hint, lang)}" if hint else "")


def underline(line: str, start: int, width: int, hint: Wording | None, lang: str) -> tuple[str, str]:
    """Return the part of a line around a fault, and the carets and hint that go below it."""
    skip = max(0, start - EXCERPT_WIDTH // 2) if len(line) > EXCERPT_WIDTH else 0
    shown = line[skip : skip + EXCERPT_WIDTH].replace("\t", " ").replace("\n", " ")
    carets = "^" * max(1, min(width, len(shown) - (start - skip)))
    return shown, f"{' ' * (start - skip)}{carets} {say(hint or '', lang)}".rstrip()


class Remedy(StrEnum):
    """A way out of an error, which a shell may offer as a button."""

    FORCE = "force"
    USE_NAME = "use_name"
    """Say one of the error's `meant` names instead."""
    NEXT = "next"
    END = "end"
    FIGHT = "fight"
    ADD = "add"


class Error(Exception):
    """The base of every error that arbitro raises."""

    exit_status = 2
    usual_code = "error"
    input: str | None = None
    """The name of the input or field at fault, if one is."""
    remedies: tuple[Remedy, ...] = ()
    meant: tuple[str, ...] = ()
    """The game's names that a word looks like."""

    def __init__(self, message: Wording, hint: Wording | None = None) -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint
        self.place = ""
        """The file and line of the rule that was running, if any."""

    @property
    def code(self) -> str:
        """A name for what went wrong, which does not change with the wording or the language."""
        return (self.message.code if isinstance(self.message, M) else "") or self.usual_code

    def offering(self, *remedies: Remedy, meant: Sequence[str] = ()) -> Self:
        """Add ways out to the error, and return it."""
        self.remedies += (*remedies, Remedy.USE_NAME) if meant else remedies
        self.meant = tuple(meant)
        return self

    def text(self, lang: str = "en") -> str:
        """Return what went wrong and how to mend it, in English (`en`) or Portuguese (`pt`)."""
        return printable((f"{self.place}: " if self.place else "") + one_line(self.message, self.hint, lang))

    def __str__(self) -> str:
        return self.text()

    def __reduce__(self) -> tuple[Any, ...]:
        # Subclasses take other arguments, and errors cross from worker processes.
        return Exception.__new__, (type(self),), self.__dict__


class BadCall(Error):
    """A wrong action, input or die, or a calculation that cannot be done."""

    usual_code = "bad_call"

    def __init__(self, message: Wording, hint: Wording | None = None, input: str | None = None) -> None:
        super().__init__(message, hint)
        self.input = input


def blame(error: BadCall, place: str) -> None:
    """Give a failed calculation the line of the innermost rule. A wrong input is the caller's fault, and gets none."""
    if not error.input:
        error.place = error.place or place


def check_text(words: Iterable[str]) -> None:
    """Refuse words that cannot be stored. Bytes that were no text come from the system as lone surrogates."""
    for word in words:
        if any("\ud800" <= letter <= "\udfff" for letter in word):
            hint = M("retype its accented letters, or set the terminal to UTF-8")
            raise BadCall(M('"{word}" is not valid text', word=printable(word[:60])), hint)


class BadExpression(BadCall):
    """A fault between two offsets of an expression."""

    def __init__(self, message: Wording, start: int, end: int, hint: Wording | None = None) -> None:
        super().__init__(message, hint)
        self.start = start
        self.end = end
        self.source = ""

    def text(self, lang: str = "en") -> str:
        if not self.source:
            return super().text(lang)
        shown, carets = underline(self.source, self.start, self.end - self.start, self.hint, lang)
        return printable(f"{say(self.message, lang)}\n  {shown}\n  {carets}")


class BadFile(Error):
    """A file that cannot be used, with all the problems that were found in it."""

    exit_status = 1
    usual_code = "bad_file"

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems[0].message, self.problems[0].hint)

    @classmethod
    def whole(cls, file: str, message: Wording, hint: Wording | None = None) -> "BadFile":
        return cls([Problem(Position(file), message, hint)])

    def text(self, lang: str = "en") -> str:
        return "\n".join(problem.text(lang) for problem in self.problems)


class LimitExceeded(Error):
    """A call needs more than one of its limits allows. `limit` names the field of `Limits`."""

    usual_code = "limit_exceeded"

    def __init__(self, limit: str, message: Wording, hint: Wording | None = None) -> None:
        super().__init__(message, hint)
        self.limit = limit


class Refused(Error):
    """The rules forbid the action."""

    exit_status = 3
    usual_code = "refused"
    remedies: tuple[Remedy, ...] = (Remedy.FORCE,)

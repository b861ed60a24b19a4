"""What a roll or an action came to."""

from collections.abc import Sequence
from typing import Any, Protocol

from ..messages import Json
from ..ruleset.names.glossary import Glossary
from ..ruleset.names.values import plain
from ..runtime.records import CallRecord, FaceRecord
from ..runtime.run import Run, dice_json, replay


class Retraceable(Protocol):
    """An expression or an action that can be run again on the same faces, to write its trace."""

    glossary: Glossary

    def retrace(self, run: Run, given: Sequence[Any]) -> CallRecord: ...


class Result:
    """What a roll or an action came to. `outcome` is a name, or None; `results` maps names to exact values.

    Rolling only notes the faces. The trace is written when it is first read, by running the rules again on them.
    """

    __slots__ = ("_call", "_given", "_rule", "_run", "_traced", "outcome", "results")

    outcome: str | None
    results: dict[str, Any]
    _run: Run
    _rule: Retraceable
    _given: Sequence[Any]
    _traced: bool
    _call: CallRecord

    @property
    def dice(self) -> list[FaceRecord]:
        """Every die in the order rolled: its `sides`, its `face`, and whether the face was `given`."""
        return dice_json(self._run)

    @property
    def unused(self) -> list[int]:
        """The given faces that no die needed."""
        return list(self._run.faces or ())

    @property
    def trace(self) -> list[Json]:
        """Each step, with its dice and modifiers. Empty after `trace=False`."""
        return [*map(dict, self._record()["trace"])] if self._traced else []

    def _record(self) -> CallRecord:
        if not hasattr(self, "_call"):
            self._call = self._rule.retrace(replay(self._run), self._given)
        return self._call

    def json(self) -> Json:
        """Return what the command prints with --json."""
        results = {name: plain(value) for name, value in self.results.items()}
        rest = {"dice": self.dice, "unused": self.unused, "trace": self.trace, "changes": []}
        return {"outcome": self.outcome, "results": results, **rest}

    def text(self, lang: str = "en", explain: bool = False) -> str:
        """Return what the command prints."""
        from ..report.results.trace import TraceWriter

        writer = TraceWriter(self._rule.glossary, lang, explain)
        lines = writer.call(self._record() if self._traced else self._record() | {"trace": []})
        return "\n".join(lines + writer.dice_notes(self.dice, self.unused))

    def __repr__(self) -> str:
        return f"Result(outcome={self.outcome!r}, results={self.results!r})"

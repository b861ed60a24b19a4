"""Compiles the steps that change the state."""

from collections.abc import Callable

from ..messages import BadCall, M
from ..ruleset.model import RUN, Duration, Effect, Step
from .closures import Compiler
from .run import Closure, Frame
from .state import ABSENT, Span


def span_of(duration: Duration | None, compile: Compiler) -> Callable[[Frame], Span | None]:
    if duration is None or duration.amount is None:
        fixed = duration and (duration.style, duration.rounds)
        return lambda f: fixed
    amount = compile(duration.amount)

    def span(f: Frame) -> Span:
        if (count := amount(f)) < 0:
            raise BadCall(M("time cannot go backwards"))
        return duration.style, count * duration.rounds

    return span


def compile_effect(step: Step, compile: Compiler) -> Closure:
    """The step's value becomes true once it has run."""
    assert step.effect
    effect, slot = step.effect, step.slot
    if effect.target is None:
        span, (passed, left) = span_of(effect.until[0], compile), effect.tallies

        def pass_time(f: Frame) -> None:
            f[passed], f[left] = f[RUN].wait(span(f), effect.now)
            f[slot] = not f[left]

        return pass_time
    return BUILDERS[step.verb](effect, compile(effect.target), slot, compile)


def _set(effect: Effect, target: Closure, slot: int, compile: Compiler) -> Closure:
    key, value, span = effect.keys[0], compile(effect.values[0][1]), span_of(effect.until[0], compile)
    lasting = effect.until[0] is not None

    def set_field(f: Frame) -> None:
        if (thing := target(f)) is not None:
            f[RUN].state.put(thing, key, value(f), span(f) if lasting else None)
            f[slot] = True

    return set_field


def _give(effect: Effect, target: Closure, slot: int, compile: Compiler) -> Closure:
    conditions = [(key, span_of(until, compile)) for key, until in zip(effect.keys, effect.until, strict=True)]
    giver = effect.giver and compile(effect.giver)

    def give(f: Frame) -> None:
        if (thing := target(f)) is not None:
            for key, span in conditions:
                f[RUN].state.put(thing, f"{key}/{giver(f).id}" if giver else key, True, span(f))
            f[slot] = True

    return give


def _clear(effect: Effect, target: Closure, slot: int, compile: Compiler) -> Closure:
    giver = effect.giver and compile(effect.giver)

    def clear(f: Frame) -> None:
        if (thing := target(f)) is not None:
            for key in (*effect.keys, f"{effect.keys[0]}/{giver(f).id}") if giver else effect.keys:
                if key in thing.values:
                    f[RUN].state.put(thing, key, ABSENT)
            f[slot] = True

    return clear


def _make(effect: Effect, target: Closure, slot: int, compile: Compiler) -> Closure:
    assert compile.ruleset
    usual = compile.ruleset.sheets["item"].kinds[effect.keys[1]]
    values = {name: compile(node) for name, node in effect.values}

    def make(f: Frame) -> None:
        if (owner := target(f)) is not None:
            f[RUN].state.make(owner, *effect.keys, {**usual, **{name: value(f) for name, value in values.items()}})
            f[slot] = True

    return make


def _discard(effect: Effect, target: Closure, slot: int, compile: Compiler) -> Closure:
    def discard(f: Frame) -> None:
        if (item := target(f)) is not None:
            f[RUN].state.discard(item)
            f[slot] = True

    return discard


BUILDERS = {"set": _set, "give": _give, "clear": _clear, "make": _make, "discard": _discard}

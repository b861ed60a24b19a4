"""Counts as chances and means, each with its 95% interval."""

from collections.abc import Mapping
from typing import Any

from ..messages import Json
from ..play.world import full_name
from .batches import Arena, Counts

Z = 1.959964
ENDS = ("win", "rout", "wiped_out")


def interval(hits: int, trials: int) -> list[float]:
    """Wilson's, which stays honest near 0 and 1."""
    middle = (hits + Z * Z / 2) / (trials + Z * Z)
    half = Z * (hits * (trials - hits) / trials + Z * Z / 4) ** 0.5 / (trials + Z * Z)
    return [middle - half if hits else 0.0, middle + half if hits < trials else 1.0]


def margin(hits: int, trials: int) -> float:
    low, high = interval(hits, trials)
    return float(max(hits / trials - low, high - hits / trials))


def _chance(hits: int, trials: int) -> tuple[float, list[float]]:
    return hits / trials, interval(hits, trials)


def _mean(seen: Mapping[Any, int], trials: int) -> tuple[float, list[float]]:
    """The trials that `seen` leaves out came to 0."""
    mean = float(sum(value * times for value, times in seen.items()) / trials)
    squares = float(sum(value * value * times for value, times in seen.items()) / trials)
    half = Z * (max(0, squares - mean * mean) / max(1, trials - 1)) ** 0.5
    return mean, [mean - half, mean + half]


def _with_intervals(figures: Mapping[str, tuple[float, list[float]]]) -> Json:
    return {name: value for name, (value, _) in figures.items()} | {
        "intervals": {name: ends for name, (_, ends) in figures.items()}
    }


def figures(arena: Arena, counts: Counts) -> Json:
    fights, has_health = counts["fights",], "health" in arena.battle.rules.asks
    healths: dict[Any, dict[Any, int]] = {}
    for (what, *rest), times in counts.items():
        if what == "health":
            healths.setdefault(rest[0], {})[rest[1]] = times

    def present(of: Any) -> int:
        """A creature's figures are of the fights that it was in."""
        return max(1, fights - counts["absent", of])

    def health(of: Any) -> dict[str, tuple[float, list[float]]]:
        return {"health": _mean(healths.get(of, {}), present(of))} if has_health else {}

    sides = {}
    for place, force in enumerate(arena.encounter.sides):
        creatures = {
            str(each): _with_intervals({"death": _chance(counts["death", each.id], present(each.id))} | health(each.id))
            for each in arena.battle.members[place]
        }
        tactics = [
            {"name": each.name, "action": each.action, "target": each.target or None, "about": each.about}
            for each in force.tactics
        ]
        sides[force.name] = _with_intervals(
            {end: _chance(counts[end, place], fights) for end in ENDS} | health(place)
        ) | {"creatures": creatures, "tactics": tactics}
    rounds = dict(sorted((key[1], times) for key, times in counts.items() if key[0] == "rounds"))
    overall = _with_intervals({"undecided": _chance(counts["undecided",], fights), "rounds": _mean(rounds, fights)})
    lengths = {str(length): times / fights for length, times in rounds.items()}
    refused = sorted((-times, key[1]) for key, times in counts.items() if key[0] == "refusal")
    return {
        "fights": fights,
        "sides": sides,
        **overall,
        "lengths": lengths,
        "round_limit": arena.encounter.round_limit,
        "exempt": [{"name": full_name(thing), "reason": reason} for (thing, _), reason in arena.battle.exempt.items()],
        "refusals": [each.json() | {"count": -times, "fights": counts["refusing", each]} for times, each in refused],
    }


def differences(before: Json, after: Json) -> Json:
    """After less before, for every figure that has an interval. The two intervals combine by Newcombe's method."""
    pairs = {}
    for name in before["intervals"].keys() & after["intervals"].keys():
        (old, (old_low, old_high)), (new, (new_low, new_high)) = (
            (each[name], each["intervals"][name]) for each in (before, after)
        )
        down, up = abs(complex(new - new_low, old_high - old)), abs(complex(new_high - new, old - old_low))
        pairs[name] = new - old, [new - old - down, new - old + up]
    inner = {
        key: {name: differences(each, after[key][name]) for name, each in before[key].items() if name in after[key]}
        for key in ("sides", "creatures")
        if key in before
    }
    return _with_intervals(dict(sorted(pairs.items()))) | inner

"""Counts as chances and means, each with its 95% interval."""

from collections.abc import Mapping
from typing import Any

from ..messages import Json
from ..play.world import full_name
from .batches import Arena, Counts

Z = 1.959964
"""The standard deviations on either side of a mean that hold 95%."""
ENDS = ("win", "rout", "wiped_out")


def interval(hits: int, trials: int) -> list[float]:
    """Return the ends of Wilson's interval for a chance, which stays honest near 0 and 1."""
    middle = (hits + Z * Z / 2) / (trials + Z * Z)
    half = Z * (hits * (trials - hits) / trials + Z * Z / 4) ** 0.5 / (trials + Z * Z)
    return [middle - half if hits else 0.0, middle + half if hits < trials else 1.0]


def margin(hits: int, trials: int) -> float:
    """Return how far a counted chance is from the further end of its interval."""
    low, high = interval(hits, trials)
    return float(max(hits / trials - low, high - hits / trials))


def _chance(hits: int, trials: int) -> tuple[float, list[float]]:
    return hits / trials, interval(hits, trials)


def _mean(seen: Mapping[Any, int], trials: int) -> tuple[float, list[float]]:
    """Return a mean and its interval, from how often each value was `seen`. The other trials came to 0."""
    mean = float(sum(value * times for value, times in seen.items()) / trials)
    squares = float(sum(value * value * times for value, times in seen.items()) / trials)
    half = Z * (max(0, squares - mean * mean) / max(1, trials - 1)) ** 0.5
    return mean, [mean - half, mean + half]


def _with_intervals(figures: Mapping[str, tuple[float, list[float]]]) -> Json:
    """Return the JSON of some figures, with their intervals together under a key of their own."""
    return {name: value for name, (value, _) in figures.items()} | {
        "intervals": {name: ends for name, (_, ends) in figures.items()}
    }


def figures(arena: Arena, counts: Counts) -> Json:
    """Return the JSON report of some fights."""
    fights = counts["fights",]
    has_health = "health" in arena.battle.rules.asks
    healths: dict[Any, dict[Any, int]] = {}
    for (what, *rest), times in counts.items():
        if what == "health":
            whose, amount = rest
            healths.setdefault(whose, {})[amount] = times

    def present(whose: Any) -> int:
        """Return the number of fights that a creature was in, since its figures are of those."""
        return max(1, fights - counts["absent", whose])

    def health(whose: Any) -> dict[str, tuple[float, list[float]]]:
        return {"health": _mean(healths.get(whose, {}), present(whose))} if has_health else {}

    sides = {}
    for place, force in enumerate(arena.encounter.sides):
        creatures = {}
        for creature in arena.battle.members[place]:
            death = _chance(counts["death", creature.id], present(creature.id))
            creatures[str(creature)] = _with_intervals({"death": death} | health(creature.id))
        tactics = [
            {"name": tactic.name, "action": tactic.action, "target": tactic.target or None, "about": tactic.about}
            for tactic in force.tactics
        ]
        ends = {end: _chance(counts[end, place], fights) for end in ENDS}
        sides[force.name] = _with_intervals(ends | health(place)) | {"creatures": creatures, "tactics": tactics}
    rounds = dict(sorted((key[1], times) for key, times in counts.items() if key[0] == "rounds"))
    overall = _with_intervals({"undecided": _chance(counts["undecided",], fights), "rounds": _mean(rounds, fights)})
    lengths = {str(length): times / fights for length, times in rounds.items()}
    refused = [key[1] for key in counts if key[0] == "refusal"]
    refused.sort(key=lambda lost: (-counts["refusal", lost], lost))
    return {
        "fights": fights,
        "sides": sides,
        **overall,
        "lengths": lengths,
        "round_limit": arena.encounter.round_limit,
        "exempt": [{"name": full_name(thing), "reason": reason} for (thing, _), reason in arena.battle.exempt.items()],
        "refusals": [
            lost.json() | {"count": counts["refusal", lost], "fights": counts["refusing", lost]} for lost in refused
        ],
    }


def differences(before: Json, after: Json) -> Json:
    """Return after less before, for every figure that has an interval. Two intervals combine by Newcombe's method."""
    pairs = {}
    for name in before["intervals"].keys() & after["intervals"].keys():
        old = before[name]
        new = after[name]
        old_low, old_high = before["intervals"][name]
        new_low, new_high = after["intervals"][name]
        # The size of a complex number is the root of the sum of its two squares.
        down = abs(complex(new - new_low, old_high - old))
        up = abs(complex(new_high - new, old - old_low))
        pairs[name] = new - old, [new - old - down, new - old + up]
    inner = {
        key: {name: differences(part, after[key][name]) for name, part in before[key].items() if name in after[key]}
        for key in ("sides", "creatures")
        if key in before
    }
    return _with_intervals(dict(sorted(pairs.items()))) | inner

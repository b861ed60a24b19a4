"""Exact odds beside icepool and dyce.

Usage: python benchmarks/odds.py

Every timing is one call in a process of its own, after some unrelated sums in each library, so the code is warm and no
result is cached. Each call ends with every chance as a Fraction, and the three means must agree.
"""

import gc
import itertools
import os
import pickle
import signal
import statistics
import sys
import warnings
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

import arbitro
import icepool
from dyce import H, P
from timing import best_in_turn, machine, run_measured, seconds, shown, table

PATIENCE = 10
"""Seconds after which a peer is given up on."""
RESUMAO, HORA = arbitro.load("resumao"), arbitro.load("hora-do-combate")
Chances = dict[int, Fraction]


def ours(text: str) -> Chances:
    return arbitro.odds(text).results["total"].distribution


def our_action(game: arbitro.Game, action: str, **inputs: int) -> Chances:
    return [each.distribution for each in game.odds(action, inputs).results.values()][-1]


def exact(*dice: icepool.Die | H) -> Chances:
    """Work out the chances of each die, and return those of the last."""
    for die in dice:
        total = die.total if isinstance(die, H) else die.denominator()
        chances = {value: Fraction(weight, total) for value, weight in die.items()}
    return chances


def icepool_attack() -> Chances:
    total = icepool.d20 + 1
    hits = total >= 14
    return exact(hits, total, hits.if_else(icepool.d6 + 1, 0))


def dyce_attack() -> Chances:
    total = H(20) + 1
    hits = total.ge(14)
    return exact(hits, total, hits * (H(6) + 1))


def icepool_bleeding() -> Chances:
    """Each round stabilises on 15 or more, or loses a point; 100 lost is death."""
    stops, ending = icepool.d20 >= 15, icepool.Die([(False, -100, 100)])
    for lost in range(99, -1, -1):
        ending = stops.if_else((True, -lost, lost + 1), ending)
    return exact(*(ending.marginals[place] for place in range(3)))


def dyce_bleeding() -> Chances:
    stops, failures = H(20).ge(15), H({0: 1})
    for _ in range(100):
        failures = stops.eq(False) * (failures + 1)
    return exact(failures.lt(100), -failures, failures.apply(lambda lost: min(lost + 1, 100)))


@cache
def compounded() -> dict[int, int]:
    """Return the weights of a d10 that compounds, as deep as arbitro follows it here."""
    return {10 * tens + face: 10 ** (10 - tens) for tens in range(11) for face in range(1, 10 + (tens == 10))}


d = icepool.d
ROWS: dict[str, list[Callable[[], Chances]]] = {
    "`3d6`": [partial(ours, "3d6"), lambda: exact(3 @ d(6)), lambda: exact(3 @ H(6))],
    "`4d6kh3`": [
        partial(ours, "4d6kh3"),
        lambda: exact(d(6).highest(4, 3)),
        lambda: exact((4 @ P(6)).at(slice(-3, None))),
    ],
    "`100d6`": [partial(ours, "100d6"), lambda: exact(100 @ d(6)), lambda: exact(100 @ H(6))],
    "`20d10kh5`": [
        partial(ours, "20d10kh5"),
        lambda: exact(d(10).highest(20, 5)),
        lambda: exact((20 @ P(10)).at(slice(-5, None))),
    ],
    "`50d20kh10`": [
        partial(ours, "50d20kh10"),
        lambda: exact(d(20).highest(50, 10)),
        lambda: exact((50 @ P(20)).at(slice(-10, None))),
    ],
    "`30d10cs>=8`": [partial(ours, "30d10cs>=8"), lambda: exact(30 @ (d(10) >= 8)), lambda: exact(30 @ H(10).ge(8))],
    "`8d10!!kh3`": [
        partial(ours, "8d10!!kh3"),
        lambda: exact(d(10).explode(depth=10).highest(8, 3)),
        lambda: exact((8 @ P(H(compounded()))).at(slice(-3, None))),
    ],
    "an attack with damage": [partial(our_action, RESUMAO, "attack", ac=14, str=1), icepool_attack, dyce_attack],
    "`bleed_out`, 200 hit points": [
        partial(our_action, HORA, "bleed_out", hp=0, max_hp=200),
        icepool_bleeding,
        dyce_bleeding,
    ],
}


def forked(work: Callable[[], Chances], means: list[float]) -> float:
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        warm_up()
        gc.disable()
        signal.alarm(PATIENCE)
        answers: list[Chances] = []
        duration = seconds(lambda: answers.append(work()))
        os.write(writing, pickle.dumps((duration, float(sum(value * chance for value, chance in answers[0].items())))))
        os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    if os.waitpid(child, 0)[1] == signal.SIGALRM:
        return PATIENCE
    duration, mean = pickle.loads(answer)
    means.append(mean)
    return duration


def warm_up() -> None:
    """Run each library's code, and touch the pages that a fork has to copy, with sums that no row shares."""
    for count, sides in itertools.product((2, 3, 5), (2, 3, 4, 8, 12)):
        for suffix in ("", "kh2", "cs>=2"):
            ours(f"{count}d{sides}{suffix}")
        exact(
            count @ d(sides), d(sides).highest(count, 2), count @ (d(sides) >= 2), (d(sides) >= 2).if_else(d(4) + 2, 0)
        )
        exact(
            count @ H(sides),
            (count @ P(sides)).at(slice(-2, None)),
            count @ H(sides).ge(2),
            H(sides).ge(2) * (H(4) + 2),
        )
    for number in range(2, 12):
        our_action(RESUMAO, "attack", ac=number, str=number), our_action(HORA, "bleed_out", hp=0, max_hp=number)


def main() -> None:
    warnings.simplefilter("ignore")
    machine()
    ours("2d2")
    # Compiling an action is to arbitro what importing its script is to a peer. It holds no results.
    compiling = [
        seconds(partial(our_action, RESUMAO, "attack", ac=3, str=0)),
        seconds(partial(our_action, HORA, "bleed_out", hp=0, max_hp=2)),
    ]
    rows, ratios = [], []
    for name, rivals in ROWS.items():
        means: list[float] = []
        times = [forked(rival, means) for rival in rivals]
        quick = [place for place, duration in enumerate(times) if duration < 1]
        for place, duration in zip(
            quick,
            best_in_turn([partial(forked, rivals[place], means) for place in quick], 40 if max(times) < 0.01 else 10),
            strict=True,
        ):
            times[place] = duration
        assert max(means) - min(means) < 1e-6, (name, means)
        ratios.append(times[1] / times[0])
        over = ["over " * (each == PATIENCE) for each in times]
        rows.append(
            [
                name,
                *(prefix + shown(each) for prefix, each in zip(over, times, strict=True)),
                *(f"{over[at]}{times[at] / times[0]:.1f}" for at in (1, 2)),
            ]
        )
    table(["Odds of", "arbitro", "icepool", "dyce", "icepool ÷ arbitro", "dyce ÷ arbitro"], rows)
    print(f"Geometric mean against icepool: {statistics.geometric_mean(ratios):.1f}")
    print(f"The first call of the two actions, which compiles them: {', '.join(map(shown, compiling))}")
    duration, peak = run_measured([sys.executable, "-m", "arbitro", "odds", "1000d6", "--json"])
    print(f"`rules odds 1000d6 --json`: {shown(duration)}, {peak:.0f} MB")


if __name__ == "__main__":
    main()

"""Exact odds of pools beside icepool.

Usage: python benchmarks/pools.py

Timed as in odds.py. icepool is written in every good way that we know, and its best time counts. Each answer needs all
the counts of one roll together, and every way must give the same chances.
"""

import functools
import operator
import statistics
from collections.abc import Callable
from functools import partial

import arbitro
import icepool
from icepool import Die, MultisetEvaluator, Order, Vector, d10
from odds import Chances, exact, forked, our_action
from timing import ROOT, best_in_turn, machine, shown, table

FACES = {
    line.split(":")[0].strip(): line.partition("[")[2].rstrip("]").split(", ")
    for line in (ROOT / "examples/games/far-signal.yaml").read_text(encoding="utf-8").splitlines()
    if "[blank" in line
}
GAME = arbitro.loads(f"""
name: Pools
dice: {FACES}
actions:
  counts:
    inputs: {{size: integer}}
    steps:
      pool: {{roll: (size)d10}}
      hits: {{count: it >= 6, over: pool}}
      tens: {{count: it == 10, over: pool}}
      ones: {{count: it == 1, over: pool}}
    results: {{net: "max(0, hits - ones) + 2 * floor(tens / 2)"}}
  symbols:
    inputs: {{most: integer, some: integer}}
    steps:
      pool:
        roll: (most)d(skill) + (some)d(mastery) + (some)d(help)
          + (most)d(difficulty) + (some)d(peril) + (some)d(hindrance)
    results:
      gain: if pool.success > pool.failure then pool.advantage - pool.threat + pool.triumph else -pool.despair
  widest:
    inputs: {{size: integer}}
    steps:
      pool: {{roll: (size)d10}}
      width: {{highest: it.size, over: sets(pool)}}
    results: {{width: width}}
""")
NUMBERS = {"skill": 3, "mastery": 2, "help": 2, "difficulty": 3, "peril": 2, "hindrance": 2}


def net(hits: int, tens: int, ones: int) -> int:
    return max(0, hits - ones) + 2 * (tens // 2)


def counts_by_vectors() -> Chances:
    return exact(
        (30 @ d10.map(lambda face: Vector((int(face >= 6), int(face == 10), int(face == 1))))).map(net, star=True)
    )


class Counts(MultisetEvaluator):
    def initial_state(self, order: Order, outcomes: object, size: int) -> tuple[int, int]:
        return 0, 0

    def next_state(self, state: tuple[int, int], order: Order, face: int, count: int) -> tuple[int, int]:
        return state[0] + count * ((face >= 6) - (face == 1)), state[1] + count // 2 * (face == 10)

    def final_outcome(self, state: tuple[int, int], order: Order, outcomes: object, size: int) -> int:
        return max(0, state[0]) + 2 * state[1]


def counts_by_evaluator() -> Chances:
    return exact(Counts().evaluate(Die({1: 1, 2: 4, 6: 4, 10: 1}).pool(30)))


def tallies(face: str) -> tuple[int, int, int]:
    def count(symbol: str) -> int:
        return 2 if f"2 {symbol}" in face else face.count(symbol)

    return (
        count("success") - count("failure"),
        count("advantage") - count("threat") + count("triumph"),
        count("despair"),
    )


def gain(successes: int, edge: int, despair: int) -> int:
    return edge if successes > 0 else -despair


def symbols_by_vectors() -> Chances:
    dice = (number @ Die([Vector(tallies(face)) for face in FACES[name]]) for name, number in NUMBERS.items())
    return exact(functools.reduce(operator.add, dice).map(gain, star=True))


def symbols_die_by_die() -> Chances:
    dice = (
        Die([Vector(tallies(face)) for face in FACES[name]]) for name, number in NUMBERS.items() for _ in range(number)
    )
    return exact(functools.reduce(operator.add, dice).map(gain, star=True))


ROWS: dict[str, list[Callable[[], Chances]]] = {
    "30d10, three counts": [partial(our_action, GAME, "counts", size=30), counts_by_vectors, counts_by_evaluator],
    "14 symbol dice of six kinds": [
        partial(our_action, GAME, "symbols", most=3, some=2),
        symbols_by_vectors,
        symbols_die_by_die,
    ],
    "the widest set of 12d10": [
        partial(our_action, GAME, "widest", size=12),
        lambda: exact(d10.pool(12).largest_count()),
    ],
}


def main() -> None:
    machine()
    # Compiling is as in odds.py, and icepool's evaluators are run once too.
    our_action(GAME, "counts", size=2), our_action(GAME, "symbols", most=1, some=0), our_action(GAME, "widest", size=2)
    icepool.d4.pool(3).largest_count(), Counts().evaluate(icepool.d4.pool(2)), 2 @ Die([Vector((0, 1)), Vector((1, 0))])
    rows, ratios = [], []
    for name, rivals in ROWS.items():
        ours, *others = best_in_turn([partial(forked, rival, []) for rival in rivals], 5)
        ratios.append(min(others) / ours)
        rows.append([name, shown(ours), shown(min(others)), f"{ratios[-1]:.1f}"])
    for name, (first, *others) in ROWS.items():
        assert all(rival() == first() for rival in others), name
    table(["Odds of", "arbitro", "icepool", "icepool ÷ arbitro"], rows)
    print(f"Geometric mean against icepool: {statistics.geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()

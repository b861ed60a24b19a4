"""Large jobs beside small ones, and hopeless ones beside their budgets.

Usage: python benchmarks/budgets.py
"""

import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import arbitro
from timing import best_in_turn, machine, run_measured, seconds, shown, table

RULES = str(Path(sys.executable).with_name("rules"))
HOPELESS = ["+".join(["1/d20"] * 8), "d100/d100*d100/d100*d100"]


def table_times(rows: int) -> list[float]:
    lines = "".join(f"      {number}: find number {number}\n" for number in range(1, rows + 1))
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "hoard.yaml")
        game.write_text(f"name: Hoard\ntables:\n  loot:\n    roll: 1d{rows}\n    rows:\n{lines}", encoding="utf-8")
        verbs = ("eval", "eval", "odds")
        return [run_measured([RULES, verb, str(game), "loot"], {"RULES_CACHE": folder})[0] for verb in verbs]


def refuse(text: str, limits: arbitro.Limits) -> None:
    with suppress(arbitro.LimitExceeded):
        arbitro.odds(text, limits=limits)
        raise AssertionError(text)


def main() -> None:
    machine()
    runs = [(table_times(1000), table_times(10_000)) for _ in range(5)]
    rows = []
    for place, name in enumerate(["first `eval`", "second `eval`", "`odds`"]):
        small, large = (min(run[size][place] for run in runs) for size in (0, 1))
        rows.append((name, shown(small), shown(large), f"{large / small:.1f}"))
    table(["A table, best of 5", "1,000 rows", "10,000 rows", "ratio"], rows)
    rows = []
    for text in HOPELESS:
        budgets = arbitro.Limits(), arbitro.CHAT_LIMITS
        times = best_in_turn([partial(seconds, partial(refuse, text, each)) for each in budgets], 3)
        cells = [f"{shown(time)} ({time / each.work * 1e6:.2f})" for time, each in zip(times, budgets, strict=True)]
        rows.append((f"`{text}`", *cells))
    table(["Refused after (µs for each unit of the budget)", "usual limits", "`CHAT_LIMITS`"], rows)
    small, large = (run_measured([RULES, "odds", text])[1] for text in ("d6", "d1000000"))
    print(f"`rules odds d1000000` takes {large:.0f} MB, {large / small:.1f} times what `rules odds d6` does.")


if __name__ == "__main__":
    main()

"""What the benchmarks share. Rivals take turns, so that a busy moment hurts them alike."""

import os
import platform
import time
from collections.abc import Callable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def seconds(work: Callable[[], object], times: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(times):
        work()
    return (time.perf_counter() - start) / times


def best_in_turn(rivals: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    """Each rival times itself."""
    return [min(column) for column in zip(*([rival() for rival in rivals] for _ in range(rounds)), strict=True)]


def shown(duration: float) -> str:
    scale, unit = (1, "s") if duration >= 1 else (1e3, "ms") if duration >= 1e-3 else (1e6, "µs")
    return f"{duration * scale:.3g} {unit}"


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(row) + " |")
    print()


def machine() -> None:
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")


def run_measured(command: Sequence[str], env: dict[str, str] | None = None) -> tuple[float, float]:
    """Return the seconds and the peak megabytes of a whole command. It needs Linux."""
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    _, status, usage = os.wait4(
        os.posix_spawn(command[0], command, {**os.environ, **(env or {})}, file_actions=quiet), 0
    )
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / 1024

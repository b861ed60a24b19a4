"""Runs batches until there are enough. They are added up in order, so the number of workers changes nothing."""

import json
import os
import signal
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing
from functools import lru_cache
from itertools import count
from multiprocessing import get_context
from typing import Any, NamedTuple

from ..ruleset import loader
from ..ruleset.encounters import Encounter, read_encounter
from .batches import BATCH, Arena, Counts
from .figures import margin
from .staging import Parties, varied

WITHIN = 0.01
FEWEST = 10 * BATCH
Progress = Callable[[int, int], None]
"""Is told the fights so far, and how many there will be by the present reckoning."""


class Job(NamedTuple):
    """All that a worker needs to set up an encounter, as plain data."""

    path: str
    parties: Parties
    ruleset: str | None = None
    sweep: tuple[str, Any] | None = None
    cached: bool = False

    def encounter(self) -> Encounter:
        encounter = read_encounter(
            self.path, loader.load(self.ruleset, self.cached) if self.ruleset else None, self.cached
        )
        return varied(encounter, *self.sweep) if self.sweep else encounter


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@lru_cache(maxsize=1)
def _arena(job: str) -> Arena:
    decoded = Job(*json.loads(job))
    return Arena(decoded.encounter(), decoded.parties)


def _work(job: str, seed: int, number: int, size: int) -> Counts:
    return _arena(job).batch(seed, number, size)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


class Runner:
    """This process is one of the workers. It plays on while the others start, which a short run may outlast."""

    def __init__(self, workers: int, progress: Progress | None = None) -> None:
        self.helpers = min(workers, 61) - 1
        self.progress = progress
        self.interrupted = False
        self._pool: ProcessPoolExecutor | None = None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def run(self, job: Job, arena: Arena, seed: int, fights: int | None) -> Counts:
        """With no number of fights, until each side's chance to win is within one point."""
        total: Counts = Counter()
        try:
            with closing(self._batches(job, arena, seed, fights)) as batches:
                for counts in batches:
                    total = total + counts
                    done = total["fights",]
                    widest = max(margin(total["win", side], done) for side in range(len(arena.encounter.sides)))
                    if self.progress:
                        self.progress(done, fights or max(FEWEST, done, round(done * (widest / WITHIN) ** 2)))
                    if not fights and done >= FEWEST and widest <= WITHIN:
                        break
        except KeyboardInterrupt:
            self.interrupted = True
        return total

    def _batches(self, job: Job, arena: Arena, seed: int, fights: int | None) -> Any:
        sizes: Iterator[tuple[int, int]] = (
            ((number, BATCH) for number in count())
            if not fights
            else enumerate(min(BATCH, fights - at) for at in range(0, fights, BATCH))
        )
        queue: deque[Counts | tuple[Future[Counts], int, int]] = deque()
        text = json.dumps(job)
        for number, size in sizes:
            busy = sum(isinstance(each, tuple) and not each[0].done() for each in queue)
            if number > 2 and busy < 2 * self.helpers:
                queue.append((self._helpers().submit(_work, text, seed, number, size), number, size))
            else:
                queue.append(arena.batch(seed, number, size))
            while queue and (
                not isinstance(queue[0], tuple) or queue[0][0].done() or len(queue) > 64 * (1 + self.helpers)
            ):
                yield _result(queue.popleft())
        yield from map(_result, queue)

    def _helpers(self) -> ProcessPoolExecutor:
        # Forking a process that has threads is unsafe, and Windows cannot fork at all.
        self._pool = self._pool or ProcessPoolExecutor(self.helpers, get_context("spawn"), _ignore_interrupts)
        return self._pool


def _result(entry: Any) -> Counts:
    counts: Counts = entry[0].result() if isinstance(entry, tuple) else entry
    return counts

"""Plays simulated fights in a process of its own, so that play is not held up and they can be stopped at once."""

import signal
import threading
import time
from contextlib import suppress
from multiprocessing import get_context
from typing import Any

from ...api.deadliness import Matchup, weighed
from ...messages import Error, Json

PAUSE = 0.2
"""Seconds between two reports."""


class BackgroundSimulation:
    def __init__(self, fight: Matchup, stamp: str) -> None:
        """`stamp` is that of the table and the rules that it is about."""
        self.title, self.stamp, self.is_running = fight.title, stamp, True
        self.report: Json | None = None
        self.error: Error | None = None
        context = get_context("spawn")
        reader, writer = context.Pipe(duplex=False)
        self._process = context.Process(target=_play, args=(fight, writer), daemon=True)
        self._process.start()
        writer.close()
        threading.Thread(target=self._listen, args=[reader], daemon=True).start()

    def _listen(self, reader: Any) -> None:
        with suppress(EOFError, OSError), reader:
            while isinstance(news := reader.recv(), dict):
                self.report = news
            self.error = news
        self._process.join()
        self.is_running = False

    def stop(self) -> None:
        self._process.terminate()
        self.is_running = False

    @property
    def progress(self) -> float:
        return float(self.report["progress"]) if self.report else 0


def _play(fight: Matchup, writer: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError):  # The server has gone.
        try:
            last = 0.0
            for report in weighed(fight):
                if time.monotonic() > last + PAUSE or report["progress"] == 1:
                    writer.send(report)
                    last = time.monotonic()
        except Error as error:
            writer.send(error)

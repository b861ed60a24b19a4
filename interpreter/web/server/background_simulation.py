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
    """A simulation that starts at once. `report` has its figures so far, and `error` what stopped it.

    `stamp` is that of the table and the rules that it is about.
    """

    def __init__(self, fight: Matchup, stamp: str) -> None:
        self.title = fight.title
        self.stamp = stamp
        self.is_running = True
        self.report: Json | None = None
        self.error: Error | None = None
        context = get_context("spawn")
        reader, writer = context.Pipe(duplex=False)
        self._process = context.Process(target=_play, args=(fight, writer), daemon=True)
        self._process.start()
        writer.close()
        threading.Thread(target=self._listen, args=[reader], daemon=True).start()

    def _listen(self, reader: Any) -> None:
        """Keep the latest report from the process, until it sends an error or ends."""
        with suppress(EOFError, OSError), reader:
            news = reader.recv()
            while isinstance(news, dict):
                self.report = news
                news = reader.recv()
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
    """Play the fights in the other process, and send a report every PAUSE and at the end, or else an error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError):  # The server has gone.
        try:
            last_sent = 0.0
            for report in weighed(fight):
                if time.monotonic() > last_sent + PAUSE or report["progress"] == 1:
                    writer.send(report)
                    last_sent = time.monotonic()
        except Error as error:
            writer.send(error)

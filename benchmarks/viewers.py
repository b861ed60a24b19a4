"""A referee's command while players watch, beside the same with nobody watching.

Usage: python benchmarks/viewers.py
"""

import json
import multiprocessing
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.client import HTTPConnection
from pathlib import Path

import arbitro
from timing import ROOT, machine, seconds, shown, table

VIEWERS, TURNS, COMMANDS = 20, 6, 30
POLL, BETWEEN_COMMANDS = 0.6, 0.15
"""Seconds. The first is what players.js waits."""


def ask(connection: HTTPConnection, path: str, body: object = None) -> bytes:
    connection.request("POST" if body else "GET", path, body and json.dumps(body), {"Content-Type": "application/json"})
    response = connection.getresponse()
    assert response.status in (200, 204), path
    return response.read()


def watch(port: int, characters: list[str]) -> None:
    """Each viewer has a character's own link."""

    def follow(number: int) -> None:
        connection, mark = HTTPConnection("127.0.0.1", port), ""
        time.sleep(POLL * number / VIEWERS)
        while True:
            if answer := ask(connection, f"/players/table?who={characters[number % len(characters)]}&seen={mark}"):
                mark = json.loads(answer)["mark"]
            time.sleep(POLL)

    for number in range(VIEWERS):
        threading.Thread(target=follow, args=[number]).start()
    threading.Event().wait()


def commands(port: int) -> list[float]:
    """As the page does: it sends the command, and fetches itself again."""
    connection, times = HTTPConnection("127.0.0.1", port), []

    def play(request: dict[str, object]) -> None:
        assert json.loads(ask(connection, "/part/send", request))["done"]
        ask(connection, "/")

    for number in range(COMMANDS):
        revision = json.loads(ask(connection, "/api/state"))["revision"]
        line = "heal ogre 2" if number % 2 else "attack ana ogre --dice 19,1"
        request = {"form": "line", "fields": {"line": line}, "revision": revision}
        times.append(seconds(lambda: play(request)))  # noqa: B023
        time.sleep(BETWEEN_COMMANDS)
    return times


def main() -> None:
    machine()
    with tempfile.TemporaryDirectory() as folder:
        campaign = arbitro.Campaign.new(path := Path(folder, "watched.campaign"), "resumao")
        campaign.run(["load", str(ROOT / "examples/sheets/resumao-party.yaml")])
        characters = [each["id"] for each in campaign.run("status").json()["sides"][0]["creatures"]]
        for line in ("add 6 goblin hp=4 ac=12", "add ogre hp=20 ac=14"):
            campaign.run(line)
        call = [sys.executable, "-m", "arbitro", "serve", str(path), "--port", "0", "--no-browser"]
        with subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as server:
            port, alone, watched = int(re.search(r":(\d+)/", server.stdout.readline())[1]), [], []
            commands(port)
            for _ in range(TURNS):
                alone += commands(port)
                (viewers := multiprocessing.Process(target=watch, args=(port, characters))).start()
                time.sleep(2 * POLL)
                watched += commands(port)
                assert viewers.is_alive()
                viewers.kill()
            server.kill()
    rows = [
        (name, shown(figure(alone)), shown(figure(watched)), f"{figure(watched) / figure(alone):.2f}")
        for name, figure in (("median", statistics.median), ("mean", statistics.mean))
    ]
    table([f"Of {TURNS * COMMANDS} commands", "alone", f"with {VIEWERS} viewers", "ratio"], rows)


if __name__ == "__main__":
    main()

import os
import re
import select
import subprocess
import sys

import pytest
from arbitro.api.gateway import Gateway
from arbitro.cli.prompt import offers
from conftest import Table, rules, write

PARTY = "load examples/sheets/resumao-party.yaml"
pytestmark = pytest.mark.usefixtures("folder")


def test_the_commands_of_the_shell():
    assert rules("campaign new my.campaign --ruleset hora-do-combate").status == 0
    assert (
        rules("campaign add my.campaign orc hp=9").status == rules("campaign note my.campaign 'two words'").status == 0
    )
    assert rules("campaign hurt my.campaign orc --amount 9 --json").json["outcome"] == "bleeding"
    assert rules("campaign attack my.campaign orc orc").status == 3
    assert rules("campaign undo my.campaign --lang pt").out.startswith("Desfeito")
    assert [entry["number"] for entry in rules("campaign log my.campaign --json").json["entries"]] == [1, 2]
    assert "first-aid" in rules("campaign help my.campaign").out
    write("my.yaml", rules("campaign export my.campaign").out)
    assert (
        rules("campaign import copy.campaign my.yaml").status == 0 and rules("campaign redo copy.campaign").status == 0
    )


@pytest.mark.parametrize(
    ("words", "start", "offered"),
    [
        ([], "att", ["attack"]),
        (["attack"], "b", ["Bento"]),
        (["att", "ana", "gob1"], "nonl", ["nonlethal"]),
        (["give", "ana"], "inv", ["invisible"]),
        (["pass", "2"], "t", ["turn"]),
        (["set"], "place=w", ["place=wilderness"]),
    ],
)
def test_completion(words, start, offered):
    Table("resumao", PARTY)
    assert offers(Gateway("test.campaign", cache=True).view(), words, start, "en") == offered


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_prompt():
    table = Table("hora-do-combate", "add orc hp=9")
    ours, theirs = os.openpty()
    environment = os.environ | {"PROMPT_TOOLKIT_NO_CPR": "1", "TERM": "xterm"}
    command = [sys.executable, "-m", "arbitro", "play", "test.campaign"]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment)
    try:
        for keys, answer in ((b"", b"quit"), (b"hurt orc 2\r", b"7 HP"), (b"\x1b[A\r", b"5 HP")):
            os.write(ours, keys)
            seen = b""
            # The prompt turns bracketed paste on when it is ready for keys.
            while not re.search(re.escape(answer) + rb".*\?2004h", seen, re.S):
                assert select.select([ours], [], [], 30)[0], seen
                seen += os.read(ours, 4096)
        os.write(ours, b"quit\r")
        while process.poll() is None and select.select([ours], [], [], 3)[0]:
            os.read(ours, 4096)
        assert process.wait(30) == 0
    finally:
        process.kill()
    assert table.sheet("orc")["hp"] == 5

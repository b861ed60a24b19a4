import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress

import arbitro
import pytest
from conftest import EXAMPLES, ROOT, Table, cases, rules, write
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule
from ruamel.yaml import YAML

pytestmark = pytest.mark.usefixtures("folder")
WRITER = """
import sys, arbitro
campaign = arbitro.Campaign("test.campaign", cache=True)
if len(sys.argv) > 2:
    import resource, signal
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
for _ in range(int(sys.argv[1])):
    try:
        print(campaign.run("hurt foes 1").json()["number"], flush=True)
    except arbitro.Error as error:
        sys.exit(str(error))
"""
LINES = {
    "resumao": "attack party|attack foes|shoot clara foes|charge ana|parry bento|incant davi|cast davi|"
    "kindle torches|explore|rest|pass 2 turn|pass day|camp|"
    "encounter|set place=wilderness|travel|forage bento|"
    "remove bento.backpack|set tent owner=ana|add 2 rat hp=1d4 ac=9 morale=5|order foes",
    "hora-do-combate": "attack party|attack foes|feint joca troll|mount iara horse|move|hurt lia 13|hurt horse 9|"
    "heal lia 3|first-aid joca lia|pass 3 round|"
    "remove horse|add rat hp=1d4|order lia|order troll after joca|set joca side=foes|surprise joca",
}
COMMON = (
    "fight|next|next|next|end|amend mod=2|note olá|give party blessed 2 round|timer bell 1 round|roll 2d6|remove foes"
)


def two_giants():
    return Table("hora-do-combate", "add 2 giant hp=100000")


def writer(*arguments):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def whole_commands(table):
    """Each command hurts both giants and is logged, or does none of that."""
    count = len(table.play("log 100000").json()["entries"]) - 1
    assert table.sheet("giant1")["hp"] == table.sheet("giant2")["hp"] == 100_000 - count
    return count


def test_a_kill_at_any_moment():
    table, delays = two_giants(), random.Random(1)
    for _ in range(12):
        with writer(100_000) as process:
            first = process.stdout.readline()
            time.sleep(delays.uniform(0, 0.05))
            process.kill()
            acknowledged = int((first + process.stdout.read()).split()[-1]) - 1
        assert whole_commands(table) in (acknowledged, acknowledged + 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk():
    table = two_giants()
    out, err = writer(1000, os.path.getsize("test.campaign") + 30_000).communicate()
    assert "nothing was changed" in err and "Traceback" not in err
    assert whole_commands(table) == len(out.split()) > 0
    table.play("hurt foes 1")
    assert whole_commands(table) == len(out.split()) + 1


def test_two_writers():
    table = two_giants()
    numbers = [int(word) for process in [writer(60), writer(60)] for word in process.communicate()[0].split()]
    assert sorted(numbers) == list(range(2, 122)) and whole_commands(table) == 120


class Undoing(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(list(LINES)))
    def start(self, game):
        self.folder, self.lines = tempfile.mkdtemp(), f"{LINES[game]}|{COMMON}".split("|")
        sheets = [
            ["load", str(EXAMPLES / f"sheets/{game.split('-')[0]}-{side}.yaml"), "--seed", "1"]
            for side in ("party", "foes")
        ]
        self.table = Table(game, *sheets, path=f"{self.folder}/a.campaign")
        self.past, self.future = [self.table.state], []

    @rule(data=st.data(), seed=st.integers(0, 9), force=st.sampled_from(["", " --force"]))
    def play(self, data, seed, force):
        with suppress(arbitro.Error):
            assert self.table.play(f"{data.draw(st.sampled_from(self.lines))} --seed {seed}{force}").text()
            self.past.append(self.table.state)
            self.future = []
        assert self.table.state == self.past[-1] and self.table.play("status").text("pt")

    @precondition(lambda self: len(self.past) > 4)
    @rule(count=st.integers(1, 3))
    def undo(self, count):
        self.table.play(f"undo {count}")
        self.future += [self.past.pop() for _ in range(count)]
        assert self.table.state == self.past[-1]

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.table.play("redo")
        self.past.append(self.future.pop())
        assert self.table.state == self.past[-1]

    def teardown(self):
        if hasattr(self, "table"):
            lines = [*self.table.campaign.export()]
            copy = arbitro.Campaign.from_export(
                f"{self.folder}/b.campaign", write(f"{self.folder}/a.yaml", "\n".join(lines)), cache=True
            )
            assert [*copy.export()] == lines and copy.run("log 99").text() == self.table.play("log 99").text()
            shutil.rmtree(self.folder)


TestUndoing = Undoing.TestCase
TestUndoing.settings = settings(max_examples=cases(12, 30), stateful_step_count=40)


def test_an_export_is_yaml_in_any_layout_or_encoding(folder):
    table = Table(
        "hora-do-combate", "add Zé hp=9 speed=4,5", ["note", 'a: #b \x7f\x85\u2028 "c" e\u0301'], "hurt ze 1", "undo"
    )
    lines = [*table.campaign.export()]
    (folder / "wide.yaml").write_bytes("\r\n".join(lines).encode("utf-16"))
    with (folder / "tidied.yaml").open("wb") as tidied:
        YAML(typ="safe").dump(YAML(typ="safe").load("\n".join(lines)), tidied)
    assert [*arbitro.Campaign.from_export("wide.campaign", "wide.yaml").export()] == lines
    tidied = arbitro.Campaign.from_export("tidied.campaign", "tidied.yaml")
    assert tidied.run("log").json()["entries"] == table.play("log").json()["entries"] and tidied.run("redo")


def test_an_export_larger_than_any_rule_file():
    table = two_giants()
    for _ in range(120):
        table.play(["note", "x" * 19_000])
    lines = [*table.campaign.export()]
    assert os.path.getsize(write("big.yaml", "\n".join(lines))) > 4_000_000
    assert [*arbitro.Campaign.from_export("copy.campaign", "big.yaml").export()] == lines


@pytest.mark.parametrize(
    "spoil",
    [
        lambda lines: lines[:-2],
        lambda lines: lines[:-3] + lines[-2:],
        lambda lines: ["name: x"],
        lambda lines: ["format: 99"],
        lambda lines: ["["],
    ],
)
def test_a_spoilt_export_makes_no_file(spoil):
    table = two_giants()
    table.play("hurt foes 1", "hurt foes 2")
    ran = rules("campaign import copy.campaign", write("a.yaml", "\n".join(spoil([*table.campaign.export()]))))
    assert ran.status == 1 and not [name for name in os.listdir() if "copy" in name or "draft" in name]


def test_other_files_are_refused_untouched(folder):
    write("a.yaml", "\n".join(two_giants().campaign.export()))
    with (
        closing(sqlite3.connect("other.db")) as other,
        closing(sqlite3.connect(shutil.copy("test.campaign", "newer.campaign"))) as newer,
    ):
        other.execute("CREATE TABLE log (x)")
        newer.execute("PRAGMA user_version = 99")
    for name, said in (
        ("other.db", "not a campaign"),
        ("a.yaml", "not a campaign"),
        (write("empty", ""), "not a campaign"),
        ("newer.campaign", "update arbitro"),
    ):
        before = (folder / name).read_bytes()
        assert said in rules("campaign note", name, "hello").err
        assert "already there" in rules("campaign new", name, "--ruleset", "resumao").err
        assert "already there" in rules("campaign import", f"./{name}", "a.yaml").err
        assert (folder / name).read_bytes() == before


def test_a_campaign_of_format_1(folder):
    """The fixture stops in mid-round, under a house rule whose file is gone, with one command undone."""
    campaign = arbitro.Campaign(shutil.copy(ROOT / "tests/fixtures/format-1.campaign", folder))
    assert "Round 1 · party · melee" in campaign.run("status").text() and "d20 [20]" in campaign.run("log").text()
    assert campaign.run("attack bento gob2 --dice 20,1").results["damage"] == 6
    campaign.run("undo 99")
    assert campaign.run("status").json()["sides"] == []


ZAP = """
name: Zap
actions:
  zap:
    inputs: {mod: {type: integer, default: 0}}
    steps: {total: {roll: 1d20 + mod}}
    outcomes:
      crit: {when: total >= 20, steps: {damage: {roll: 2 * 1d6}}}
      hit: {when: total >= 10, steps: {damage: {roll: 1d6}}}
      miss: otherwise
    results: {damage: damage}
"""


def test_a_die_follows_its_roll_into_another_outcome_and_no_further(folder):
    table = Table(write("zap.yaml", ZAP), "zap --dice 19,5")
    assert table.play("amend mod=1 --seed 1").results == {"damage": 10}
    amended = table.play("zap mod=1d6 --dice 6,2", "amend mod=10 --dice 3")
    assert amended.results == {"damage": 3} and "unused dice: 6" in amended.text()

import os
import re
import select
import subprocess
import sys

import arbitro
import pytest
from arbitro.commands.prompt import offers
from conftest import EXAMPLES, Table, rules, write

PARTY = "load examples/sheets/resumao-party.yaml"
GOBLINS = "add 6 goblin hp=4 ac=12 damage=1d6 morale=7 side=goblins"
pytestmark = pytest.mark.usefixtures("folder")


def evening(game):
    """The table, and each line with its reply. No die is left to chance, and none is left over."""
    table, replies = Table(game), []
    for line in (EXAMPLES / f"evenings/{game}.txt").read_text(encoding="utf-8").splitlines():
        if line and line[0] != "#":
            replies.append((line, table.play(line)))
            report = replies[-1][1].json()
            assert all(die["given"] for die in report.get("dice", ())) and not report.get("unused"), line
    return table, replies


def test_an_evening_of_the_resumao():
    table, replies = evening("resumao")
    said = dict(replies)
    assert said["explore"].results == {"metres": 27}  # Three times Ana's 9 m: mail, sword and shield are 4 slots.
    assert "One Turn of light is left" in said["pass 2 turn"].text() and "goes out" in said["rest --dice 6"].text()
    assert said["pass 3 turn --dice 1"].json()["clock"]["rounds"] == 8 * 60
    assert said["encounter --dice 4,5,2,3,1,1"].results == {"metres": 15, "reaction": "attacks"}
    assert said["next --dice 3,3,2,5"].text().endswith("Ana · move  (then goblins; Bento, Clara, Davi)")
    outcomes = [reply.outcome for line, reply in replies if line.split()[0] in ("attack", "shoot", "cast")]
    assert outcomes == ["hit", "hit", "hit", "miss", "hit", "spell_lost", "hit", "hit", "miss", "miss"]
    assert "holds" in said["next --dice 3,4"].text() and "breaks" in said["next --dice 4,4"].text()
    assert said["end"].json()["clock"]["rounds"] == 9 * 60
    assert said["travel --dice 5,6"].results["hexes"] == 2
    # Ana took 3 and 1, Davi took 2, and the night heals 1.
    assert [table.sheet(name)["hp"] for name in ("ana", "bento", "clara", "davi")] == [5, 7, 5, 3]
    assert (
        table.sheet("party")["rations"],
        table.sheet("torches")["quantity"],
        table.status["clock"]["parts"]["day"],
    ) == (8 + 3 - 4, 2, 2)


def test_an_evening_of_hora_do_combate():
    table, replies = evening("hora-do-combate")
    said = dict(replies)
    assert [go["name"] for go in said["fight --dice 15,14,2,10,5"].json()["fight"]["order"]] == [
        "Joca",
        "Iara, horse",
        "troll",
        "bandit",
        "Lia",
    ]
    assert said["move"].results == {"metres": 15}
    assert (said["attack troll --dice 2,4"].outcome, said["attack iara --dice 9"].outcome) == ("hit", "miss")
    # Lia: 12 - 11 - 4, two rounds of bleeding, 6 healed, and 2 for her level. Iara: 24 - 4, 2 from the fall, and 3.
    assert [table.sheet(name)["hp"] for name in ("lia", "iara")] == [12 - 15 - 2 + 6 + 2, 24 - 6 + 3]
    assert (table.sheet("lia")["has"], table.sheet("iara")["mount"], table.sheet("bandit")["has"]) == (
        set(),
        None,
        {"dead"},
    )


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("attack ana gob", "could be goblin1, goblin2"),
        ("s ana", "could be"),
        ("atack ana gob1", 'did you mean "attack"?'),
        ("attack anna gob1", 'did you mean "Ana"?'),
        ("attack ana gob1 --dice 20,9", "d8, which has no 9"),
        ("attack ana gob1 mod=x", "whole number"),
        ("add orc hp=3", "needs AC"),
        ("add Ana hp=1 ac=1", "already"),
        ("set ana hpp=3", 'did you mean "hp"?'),
        ("set ana bruises-=1", "at least 0"),
        ("give ana invisable", 'did you mean "invisible"?'),
        ("gear ana pike class=two_handed held", "two hands"),
        ("pass 3 weeks", "no unit of time"),
        ("next", "no fight"),
        ("amend mod=1", "nothing to amend"),
        ("redo", "nothing to redo"),
        ("load nowhere.yaml", "no such file"),
        ("", "something is missing"),
        ("ana attack gob1", "put the action first"),
        ("attack ana", "needs target"),
        ("attack ana gob1 15", "after --dice"),
        ("clear ana hp", "no default"),
    ],
)
def test_a_bad_line_commits_nothing(line, said):
    table = Table("resumao", PARTY, GOBLINS)
    before = [*table.campaign.export()]
    with pytest.raises(arbitro.Error, match=re.escape(said)):
        table.play(line)
    assert [*table.campaign.export()] == before


def test_names_can_be_cut_short_or_translated():
    table = Table(
        "resumao",
        PARTY,
        "add 12 goblin hp=9 ac=12",
        "att an gob2 --dice 19,1",
        "ataque BENTO goblin12 --dados 19,1",
        "ferir g1 1",
    )
    assert [table.sheet(name)["hp"] for name in ("goblin2", "goblin12", "goblin1")] == [7, 6, 8]
    table.play("add 2 goblin hp=1d6 ac=12 --dice 2,5")
    assert table.sheet("goblin14")["max_hp"] == 5


def test_the_referee_is_always_right():
    table = Table(
        "resumao", PARTY, "set ana hp-=1d4 speed=3 --dice 3", "give ana blessed 2 turn", "timer the roof falls 1 turn"
    )
    assert (table.sheet("ana")["hp"], table.sheet("party")["speed"]) == (5, 3)
    assert "Time is up: the roof falls" in table.play("pass hour").text() and table.sheet("ana")["has"] == {"blessed"}
    table.play(
        "pass hour --dice 6",
        "clear ana speed",
        "gear ana pike class=two_handed held --force",
        "set tent owner=davi",
        "note Ana's pike is --dice cursed",
    )
    assert (table.sheet("ana")["has"], table.sheet("ana")["holding"], table.sheet("davi")["has_tent"]) == (
        set(),
        4,
        True,
    )
    log = table.play("log").text()
    assert "note Ana's pike is --dice cursed" in log and "Forced" in log and "[secret]" in log


def test_amend_keeps_the_dice():
    table = Table("resumao", PARTY, "add ogre hp=20 ac=14", "attack ana ogre --dice 13,5", "note wait")
    assert table.play("amend mod=-1").outcome == "miss" and table.sheet("ogre")["hp"] == 20
    assert table.play("amend mod=0 charge").results == {"total": 16, "damage": 6} and table.sheet("ogre")["hp"] == 14
    table.play("undo")
    assert table.sheet("ogre")["hp"] == 20


def test_a_group_attacks_the_same_foes_when_amended():
    table = Table("resumao", "add 9 knight hp=50 ac=30 side=party", GOBLINS)
    first, again = (
        [each["who"] for each in table.play(line).json()["trace"]] for line in ("attack goblins", "amend mod=1")
    )
    assert first == again and len(first) == 6


def test_acting_out_of_turn_needs_force():
    table = Table("hora-do-combate", "add 3 orc hp=9", "add hero hp=9 side=party", "fight --dice 20,15,10,5")
    with pytest.raises(arbitro.Refused, match="not their go"):
        table.play("attack hero orc1")
    table.play("attack hero orc1 --force --dice 1")
    assert table.turn == (1, "orc1", "go")
    assert len(table.play("attack foes --dice 1,1,1").json()["dice"]) == 3
    table.play("next")
    assert table.turn == (1, "hero", "go")


@pytest.mark.parametrize(
    ("edit", "rest"),
    [
        ("order d", "d c"),
        ("order a after d", "c d"),
        ("order b after c", "c d"),
        ("order d before a", "d c"),
        ("remove b", "c d"),
        ("remove a c", "d"),
        ("add e hp=5 --dice 20", "e c d"),
        ("add e hp=5 --dice 8", "c e d"),
        ("set c side=party", "c d"),
    ],
)
def test_an_edit_in_mid_round_skips_nobody_and_repeats_nothing(edit, rest):
    write(
        "counted.yaml",
        "extends: hora-do-combate\nadd:\n  events.count: {at: start of go, set: actor.mana, to: actor.mana + 1}",
    )
    table = Table("counted.yaml", *(f"add {name} hp=5" for name in "abcd"), "fight --dice 19,15,10,5", "next", edit)
    for name in rest.split():
        table.play("next")
        assert table.turn == (1, name, "go")
    assert {table.sheet(each["name"])["mana"] for side in table.status["sides"] for each in side["creatures"]} == {1}
    table.play("next")
    assert table.turn[0] == 2


def test_a_fight_resumes_from_a_copy():
    table = Table("resumao", PARTY, GOBLINS, "fight", "next --dice 1,6", "attack gob1 ana --dice 2")
    os.rename("test.campaign", "later.campaign")
    assert sorted(name for name in os.listdir() if "campaign" in name) == ["later.campaign"]
    table.campaign = arbitro.Campaign("later.campaign", cache=True)
    assert table.turn == (1, "goblins", "melee") and table.play("status").text().count("\n") < 24
    with pytest.raises(arbitro.Refused, match="already attacked"):
        table.play("attack gob1 ana")


def test_odds_read_the_sheets():
    table = Table("resumao", PARTY, GOBLINS, "set ambient=low")
    assert table.play("odds attack ana gob1").json()["odds"]["outcomes"]["hit"] == "2/5"
    assert table.sheet("gob1")["hp"] == 4


HOUSE = "extends: resumao\nadd:\n  sheets.creature.fields.luck: {type: integer, default: 0}\n"
HOUSE += "  actions.attack.steps.total.modifiers.luck: actor.luck\n"


def test_edited_rules_apply_from_now_on():
    table = Table(write("casa.yaml", HOUSE), PARTY, GOBLINS, "set ana luck=1", "attack ana gob1 --dice 2")
    write("casa.yaml", HOUSE.replace("actor.luck", "2 * actor.luck"))
    assert table.play("attack ana gob1 --dice 2").results["total"] == 5
    assert [entry["results"]["total"] for entry in table.play("log 2").json()["entries"]] == [4, 5]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (None, "no such file"),
        ("extends: [", "casa.yaml:1"),
        ("extends: resumao", "no longer fit the stored luck"),
        (HOUSE.split("add")[0] + "add: {sheets.creature.fields.luck: flag}", "luck"),
    ],
    ids=["moved", "broken", "dropped", "retyped"],
)
def test_play_goes_on_under_the_last_good_rules(text, warning):
    table = Table(write("casa.yaml", HOUSE), PARTY, GOBLINS, "set ana luck=3")
    write("casa.yaml", text) if text else os.remove("casa.yaml")
    table.campaign = arbitro.Campaign("test.campaign", cache=True)
    reply = table.play("attack ana gob1 --dice 2")
    assert reply.results["total"] == 6 and warning in reply.json()["warnings"][0]
    with pytest.raises(arbitro.Refused):
        table.play("ruleset resumao")
    table.play("ruleset resumao --force")
    assert table.play("attack ana gob1 --dice 2").results["total"] == 3 and table.status["warnings"] == []
    table.play("undo 2")
    assert table.sheet("ana")["luck"] == 3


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
    with Table("resumao", PARTY).campaign._opened() as session:
        assert offers(session, words, start, "en") == offered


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


def test_amend_corrects_dice_and_keeps_new_rules():
    table = Table("resumao", PARTY, "add ogre hp=50 ac=10", "attack ana ogre --dice 2")
    assert table.play("amend --dice 20 3").results["damage"] == 4
    table.play("ruleset examples/house-rules/critical.yaml")
    assert (
        table.play("amend mod=1").results["damage"] == table.play("attack ana ogre --dice 20,3").results["damage"] == 8
    )


def test_what_a_referee_types_without_looking_it_up():
    table = Table(
        "resumao",
        PARTY,
        "add Big Wolf hp=9 ac=12",
        "hurt ana 1d6 --dice 4",
        "ir pra cima bento big",
        "set ana.bedroll inside=ana.backpack",
        "clear ana max_hp",
    )
    assert (table.sheet("ana")["max_hp"], table.sheet("bento")["charging_at"]) == (4, "Big Wolf")
    assert table.play("1d6/2 --dice 3").results == {"total": "3/2"}
    assert table.play("odds 2d6").json()["odds"]["results"]["total"]["mean"] == "7"
    assert "Still to pass" in table.play("camp --dice 4,4,1").text()


POTIONS = """
name: Potions
sheets:
  creature: {fields: {life: {type: integer, default: 1}, gear: list of item, last: item}}
actions:
  drink:
    roles: [actor, item]
    steps:
      gone: {discard: item}
      note: {set: actor.last, to: item}
      luck: {roll: "max(5-in-6, 0)"}
      gain: {set: actor.life, to: luck}
  poke:
    roles: [actor]
    phase: go
    steps: {lose: {set: actor.life, to: actor.life - 1}}
    outcomes: {dies: actor.life <= 0, lives: otherwise}
fight:
  order: {of: sides, each: fight, roll: 1d6}
  out: it.life < -9
"""


def test_a_rule_may_store_what_it_discarded():
    table = Table(write("potions.yaml", POTIONS), "add ana", "gear ana potion", "drink ana potion --dice 1", "ruleset")
    assert (table.sheet("ana")["last"], repr(table.sheet("ana")["life"])) == (None, "1")


def test_odds_follow_an_actions_own_changes():
    odds = Table(write("potions.yaml", POTIONS), "add ana").play("odds poke ana").json()["odds"]
    assert odds["outcomes"]["dies"] == "1" and odds["samples"]


def test_a_turncoat_goes_with_the_new_side():
    table = Table(
        write("potions.yaml", POTIONS),
        "add ana side=a",
        "add bo side=a",
        "add cy side=b",
        "fight --dice 6,1",
        "set bo side=b",
        "next",
    )
    assert table.turn == (1, "cy", "go")
    table.play("next", "next", "poke bo")
    assert table.turn == (2, "b", "go")


def test_a_slow_reader_of_an_export_holds_nobody_up():
    table = Table("hora-do-combate")
    lines = table.campaign.export()
    next(lines)
    assert table.play("note meanwhile").json()["number"] == 1 and "meanwhile" not in "".join(lines)

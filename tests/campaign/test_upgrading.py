import gzip
from pathlib import Path

import pytest
from arbitro.api.simulations import parties_of
from arbitro.play.world import World
from arbitro.ruleset.load import loader
from arbitro.ruleset.load.encounters import read_encounter
from arbitro.simulation.setup import stage
from conftest import Table, refused, rules, write

BOTH = """\
name: Duel
time: {turn: 10 rounds}
fight: {order: {of: sides, each: fight, roll: 1d6}, out: it.hp <= 0}
actions:
  bleed: {roles: [target], steps: {die: {roll: 1d4}, wound: {set: target.hp, to: target.hp - die}}}
"""
FIRST = (
    BOTH
    + """\
sheets:
  creature:
    fields:
      hp: {type: integer, default: 6}
      attacks: {type: integer, default: 0, until: end of turn}
      parried: {type: flag, until: end of round}
      guard: {type: integer, default: 0}
conditions: {winded: {}}
events:
  alarm: {every: round, when: actor.hp < 3, once_per: campaign, say: Help!}
"""
)
SECOND = (
    BOTH
    + """\
edition: 2
sheets:
  creature:
    fields:
      hp: {type: integer, default: 6}
      max_hp: {type: integer, from: hp}
      first_hp: {type: integer, from: hp}
      spent: {type: integer, default: 0}
      alarms: {type: integer, default: 0}
conditions: {busy: {}, tired: {}}
upgrade:
  formerly:
    creature: {attacks: [spent, busy], parried: spent, guard: nothing, winded: tired, alarm: alarms}
  filled: {creature: [max_hp]}
"""
)
ANA = {"name": "Ana", "hp": 2, "max_hp": 2, "spent": 3, "alarms": 1, "+busy": True, "+tired": True}


@pytest.fixture
def table(tmp_path, monkeypatch):
    """Return a campaign that was played on the first edition, whose game has since become the second."""
    monkeypatch.chdir(tmp_path)
    write("duel.yaml", FIRST)
    write("first.yaml", FIRST)
    table = Table("duel.yaml", "add Ana hp=2", "add Bia hp=9", "pass 1 round", "give Ana winded 3 rounds")
    table.play("set Ana attacks=2 parried=true guard=4", "set Bia parried=false attacks=0", "bleed Bia --dice 1")
    write("duel.yaml", SECOND)
    return table


def stored(table, name):
    (row,) = (row for row in table.state.values() if row.get("values", {}).get("name") == name)
    return {key: value for key, value in row["values"].items() if key != "side"}, row.get("timers", {})


def test_looking_shows_the_new_state_and_stores_nothing(table):
    before = table.state
    sheet = table.sheet("Ana")
    assert (sheet["spent"], sheet["alarms"], sheet["max_hp"], sheet["has"]) == (3, 1, 2, {"busy", "tired"})
    assert not table.status.get("warnings") and table.state == before


def test_the_next_command_stores_it_and_tells_only_its_own_changes(table):
    changes = table.play("bleed Bia --dice 2").json()["changes"]
    assert [(change["name"], change["field"]) for change in changes] == [("Bia", "hp")]
    assert stored(table, "Ana") == (ANA, {"spent": 10, "+busy": 10, "+tired": 4})
    assert stored(table, "Bia")[0] == {"name": "Bia", "hp": 6, "max_hp": 8, "spent": 0}
    assert table.state["rules"]["edition"] == 2


def test_undo_and_redo_cross_the_move(table):
    before = table.state
    table.play("bleed Bia --dice 2")
    after = table.state
    table.play("undo")
    assert table.state == before and table.sheet("Ana")["spent"] == 3
    table.play("undo")
    assert table.sheet("Bia")["max_hp"] == 9
    table.play("redo", "redo")
    assert table.state == after


def test_an_entry_from_before_the_move_is_amended(table):
    table.play("note The new edition.")
    changes = table.play("amend --dice 4").json()["changes"]
    assert {change["field"] for change in changes} == {"hp"}
    assert stored(table, "Ana")[0] == ANA and table.sheet("Bia")["hp"] == 5


def test_an_export_moves_on(table):
    write("saved.yaml", rules("campaign export test.campaign").out)
    assert rules("campaign import copy.campaign saved.yaml").status == 0
    assert Table.at("copy.campaign").sheet("Ana")["spent"] == 3


def test_the_ruleset_command_moves_on(table):
    write("duel.yaml", FIRST)
    assert table.play("ruleset " + write("second.yaml", SECOND)).json()["changes"] == []
    assert stored(table, "Ana")[0] == ANA


def test_a_field_is_filled_only_from_an_earlier_edition(table):
    table.play("note Moved.")
    write("duel.yaml", SECOND.replace("[max_hp]", "[max_hp, first_hp]"))
    table.play("note Edited.")
    assert stored(table, "Ana")[0] == ANA


def test_a_name_that_the_rules_still_have_is_left(table):
    write("duel.yaml", SECOND.replace("      spent:", "      guard: {type: integer, default: 0}\n      spent:"))
    assert table.sheet("Ana")["guard"] == 4


def test_what_has_no_heir_keeps_the_old_rules_in_force(table):
    write("duel.yaml", SECOND.replace("guard: nothing, ", ""))
    assert table.sheet("Ana")["attacks"] == 2 and refused(table, "ruleset duel.yaml")
    table.play("ruleset duel.yaml --force")
    assert stored(table, "Ana")[0] == ANA


def test_a_campaign_whose_house_rule_stays_has_the_very_same_rules(table):
    write("duel.yaml", FIRST)
    table.play(
        "ruleset " + write("house.yaml", "extends: duel.yaml\nchange: {sheets.creature.fields.guard.default: 1}")
    )
    before = table.state
    write("duel.yaml", SECOND)
    Path("duel").mkdir()
    Path("duel/edition-1.yaml.gz").write_bytes(gzip.compress(FIRST.encode()))
    table.play("note Still here.")
    assert table.state == before and table.sheet("Ana")["guard"] == 4


def test_a_simulation_takes_creatures_as_they_are_now(table):
    side = table.status["sides"][0]["name"]
    sides = f"{{{side}: {{campaign: test.campaign}}, rats: {{creatures: {{Rat: {{hp: 1}}}}}}}}"
    encounter = read_encounter(write("fight.yaml", f"ruleset: duel.yaml\nsides: {sides}"))
    world = World()
    stage(encounter, parties_of(encounter), world)
    ana = world.all("creature")[0].values
    assert (ana["name"], ana["spent"], ana["max_hp"], ana["+tired"]) == ("Ana", 3, 2, True)


def test_heirs_are_checked(table):
    write("house.yaml", "extends: duel.yaml\nremove: conditions.busy")
    assert loader.load("house.yaml").upgrade.formerly["creature"]["attacks"] == ("spent",)
    write("duel.yaml", SECOND.replace("winded: tired", "winded: tried").replace("[max_hp]", "[hp]"))
    problems = rules("validate duel.yaml --json").json["problems"]
    assert [(problem["line"], problem["severity"]) for problem in problems] == [(18, "error"), (19, "error")]
    assert 'did you mean "tired"' in problems[0]["message"]

"""House rules that are written with standing rules, on the bundled games, alone and together."""

import shutil
from pathlib import Path

import pytest
from arbitro.ruleset.load import loader
from conftest import ROOT, Table, refused, rules, write

pytestmark = pytest.mark.usefixtures("folder")
EXAMPLES = ROOT / "examples/house-rules"
ANA = "add Ana player hp=8 doom=12 side=party"
CLING = """
  actions.hurt.steps.cling before now:
    when: target.player and hp > 0 and left <= 0
    do: save
    with: {actor: target, kind: doom}
  actions.hurt.steps.now.then.spared: 1 if cling == success
"""


def house(added, game="resumao", name="casa.yaml"):
    return write(name, f"extends: {game}\nedition: 2\nadd:\n{added}")


def test_a_save_instead_of_death_comes_after_temporary_hit_points():
    shutil.copy(EXAMPLES / "temporary-hit-points.yaml", "temporary.yaml")
    table = Table(write("both.yaml", f"extends: [{house(CLING)}, temporary.yaml]"), f"{ANA} temporary_hp=5")
    assert table.play("hurt ana 9 --dice 15").json()["dice"] == [] and table.sheet("ana")["hp"] == 4
    assert table.play("hurt ana 9 --dice 15").outcome == "standing" and table.sheet("ana")["hp"] == 1


def test_an_event_can_roll_for_someone_who_has_just_died():
    added = """
  actions.last_breath:
    roles: [actor]
    uses: [involuntary]
    steps: {total: {roll: 1d20}, up: {set: actor.hp, to: 1, when: total >= 11}}
  events.last_breath: {becomes: actor has dead, do: last_breath}
"""
    table = Table(house(added), ANA, "hurt ana 9 --dice 11")
    assert (table.sheet("ana")["hp"], table.sheet("ana")["has"]) == (1, set())


@pytest.mark.parametrize("line", ["flee ana", "retreat ana flee"])
def test_forbidden_flight_is_refused_by_either_name(line):
    table = Table(house("  conditions.berserk: {forbids: [flee]}"), ANA, "give ana berserk")
    assert refused(table, line) and table.play("retreat ana").results["metres"] == 6


def test_a_magic_weapon_adds_only_to_its_own_blows():
    kind = (
        "  sheets.item.kinds.flame: {class: one_handed, damage: 1d8, modifies: {attack.total: +1 if wielded == self}}"
    )
    table = Table(house(kind), ANA, "add orc hp=50 ac=30", "gear ana flame held", "gear ana dagger held")
    totals = [table.play(f"attack ana orc hand={hand} --dice 10").results["total"] for hand in ("main", "off")]
    assert totals == [10 - 2 + 1, 10 - 4]


def test_an_item_comes_under_a_kind_that_the_rules_gain():
    table = Table("resumao", ANA, "gear ana talisman --force")
    table.play(f"rules {house('  sheets.item.kinds.talisman: {modifies: {ac: +2}}')}")
    assert table.sheet("ana")["ac"] == 12


def test_a_step_of_a_block_is_reached_in_every_action_that_uses_it():
    file = house("  conditions.mighty: {modifies: {duel.total: +3}}", "hora-do-combate")
    totals = [
        rules(f"eval {file} {name} --mighty --dice 5,9 --json").json["results"]["total"] for name in ("trip", "overrun")
    ]
    assert totals == [8, 8]


def test_a_path_leads_to_a_standing_rule_whose_name_has_a_dot():
    house("  conditions.lucky: {modifies: {attack.total: +1}}")
    file = write("more.yaml", "extends: casa.yaml\nchange: {conditions.lucky.modifies.attack.total: +4}")
    assert rules(f"eval {file} attack --ac 30 --lucky --dice 5 --json").json["results"]["total"] == 9


def test_the_unconscious_are_no_loss_to_morale_unless_a_house_rule_says_so():
    house = write("house.yaml", "extends: resumao\nedition: 2\nchange: {functions.is_dead.value: hp <= -10}")
    table = Table(house, ANA, "add 3 gob hp=3 morale=7", "fight", "hurt gob1 3")
    assert table.sheet("foes")["morale_checks"] == 0
    table.play("hurt gob1 10")
    assert table.sheet("foes")["morale_checks"] == 1


def test_a_condition_that_was_given_and_also_follows_is_cleared_as_far_as_it_can_be():
    table = Table("resumao", ANA, "give ana dead", "set ana hp=0")
    assert "whenever" in table.play("clear ana dead").text()
    table.play("set ana hp=1")
    assert table.sheet("ana")["has"] == set()


def test_replies_tell_what_an_allowance_and_a_worked_out_field_came_to():
    table = Table("resumao", f"{ANA} spells_a_day=3")
    assert "AC 10 → 15" in table.play("set ana ac=15").text()
    assert "spells 3 → 1" in table.play("set ana spells=1").text()


def test_a_maximum_is_asked_for_where_no_sheet_gives_it():
    assert "--max-hp" in rules("eval resumao heal --hp 3").err


def test_a_secret_round_does_not_move_the_clock():
    table = Table("hora-do-combate", "add Ana hp=9 side=party", "add orc hp=9", "secretly attack orc ana --dice 1")
    assert table.status["clock"]["rounds"] == 0
    assert table.play("attack orc ana --dice 1").json()["clock"]["rounds"] == 1


@pytest.mark.parametrize(
    ("portuguese", "english"),
    [
        ("conditions.x: {until: 3 rodadas}", "conditions.x: {until: 3 round}"),
        ("conditions.x: {until: fim da próxima rodada}", "conditions.x: {until: end of next round}"),
        ("conditions.x: {until: fim do combate}", "conditions.x: {until: end of fight}"),
        ("conditions.x: {until: 2 vezes}", "conditions.x: {until: 2 go}"),
        ("events.x: {at: início da vez, say: hi}", "events.x: {at: start of go, say: hi}"),
        ("events.x: {at: fim da rodada, say: hi}", "events.x: {at: end of round, say: hi}"),
    ],
)
def test_time_is_written_in_portuguese_too(portuguese, english):
    def meaning(line, name):
        ruleset = loader.load(house(f"  {line}", name=name))
        return ruleset.events["x"].at if "x" in ruleset.events else ruleset.conditions["x"].until[:3]

    assert meaning(portuguese, "pt.yaml") == meaning(english, "en.yaml")


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("edition: 2\nadd: {conditions.x: {}}", "as in extends: GAME"),
        ("extends: resumao\nchange: {conditions.tipsy: {}}", "put it under add:"),
        ("extends: resumao\nadd: {conditions.x: {}}\nadd: {conditions.y: {}}", "under the first"),
        ("extends: resumao\nadd:\n  conditions.x:\n    say: “No: never”", "straight quotes"),
        ("extends: resumao\nadd:\n  conditions.x:\n  modifies: {ac: 1}", "indent it under"),
        ("extends: resumao\nadd:\n  conditions.x: {proíbe: [flee]}", "write forbids:"),
        ("extends: resumao\nadd:\n  conditions.x: {modifies: {dano: isso * 2}}", "`it` is known under"),
        ("extends: resumao\nedition: 2\nchange: {actions.hurt.outcomes.dead.when: left < 9}", "written for edition 1"),
    ],
)
def test_a_slip_is_told_with_its_fix(text, hint):
    assert hint in rules("validate", write("casa.yaml", text)).err


def test_a_file_that_notepad_renamed_is_pointed_out():
    write("casa.yaml.txt", "extends: resumao")
    assert "take .txt off" in rules("validate casa.yaml").err


def test_a_stored_house_rule_keeps_a_name_that_the_game_has_taken_since():
    file = write("casa.yaml", "extends: resumao\nadd: {sheets.creature.fields.strikes: {type: integer, default: 5}}")
    assert "stay on edition 1" in rules("validate", file).err


def test_a_copy_of_the_rule_file_alone_differs_only_by_its_edits():
    text = (ROOT / "rulesets/resumao.yaml").read_text("utf-8")
    Path("copy.yaml").write_text(text.replace("back_rank: -2 if", "back_rank: -3 if"), "utf-8")
    difference = rules("diff --json resumao copy.yaml").json
    paths = [change["path"] for change in difference["changes"] if change["path"].startswith(("actions", "rulings"))]
    assert (paths, difference["reaches"]) == (["actions.attack.steps.total.modifiers.back_rank"], ["attack"])

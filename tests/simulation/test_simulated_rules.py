"""Simulation and odds obey every rule that play does, or say which they could not."""

from fractions import Fraction

import arbitro
import pytest
from conftest import Table, rules, write

pytestmark = pytest.mark.usefixtures("folder")
LAST_GASP = """
extends: resumao
add:
  actions.hurt.steps.gasp: {do: save, when: left <= 0, with: {kind: doom, actor: target}}
change:
  actions.hurt.outcomes.dead.when: left <= 0 and gasp != success
"""
SPARRING = "extends: resumao\nadd:\n  sheets.creature.limits.sparring: {when: hp <= 0, say: Only to first blood.}\n"
FOLLOW_THROUGH = """
extends: {game}
add:
  events.cleave: {{after: attack.hit, when: target.hp <= 0, set: actor.attacks_made, to: actor.attacks_made - 1}}
"""
TRUCE = "extends: resumao\nadd:\n  actions.attack.refuse.truce: {when: actor.player, say: A truce holds.}\n"
LUCK = """
extends: resumao
add:
  sheets.creature.fields.luck: {type: integer, default: 0}
  conditions.blessed: {}
  actions.attack.steps.total.modifiers.luck: actor.luck
"""
DUEL = """
ruleset: house.yaml
round_limit: 3
sides:
  party: {creatures: {ana: {player: true, hp: 900, ac: 12, damage: 1d8}}}
  rats: {creatures: {rat: {count: 3, hp: 4, ac: 10, damage: 1}}}
"""


def simulated(house, encounter=DUEL, more=""):
    write("house.yaml", house)
    return rules(f"simulate {write('fight.yaml', encounter)} --fights 100 --seed 1 --workers 1 {more}")


def test_the_bundled_fights_lose_no_action():
    for name in ("goblins", "ambush"):
        assert arbitro.simulate(f"examples/{name}.yaml", fights=200, seed=1).json()["refusals"] == []


@pytest.mark.parametrize("house, reason", [(LAST_GASP, "save"), (SPARRING, "Only to first blood.")])
def test_a_blow_that_is_refused_part_way_is_undone_and_reported(house, reason):
    report = simulated(house, more="--json").json
    (refusal,) = report["refusals"]
    assert refusal["action"] == "attack" and refusal["part_way"] and reason in refusal["reason"]["en"]
    assert refusal["count"] > refusal["fights"] > 50
    rats = report["sides"]["rats"]["creatures"].values()
    assert all(each["death"] == 0 and each["health"] > 3 for each in rats)
    assert simulated(house).out.splitlines()[2].startswith("REFUSED part-way and undone: attack")
    told = [simulated(house, more=f"--json --show-fight {number}").json["refusals"] for number in range(1, 101, 33)]
    assert {each["reason"]["en"] for fight in told for each in fight} == {refusal["reason"]["en"]}


def test_a_creature_that_may_do_nothing_is_reported():
    (refusal,) = simulated(TRUCE, more="--json").json["refusals"]
    assert (refusal["reason"]["en"], refusal["part_way"], refusal["count"]) == ("A truce holds.", False, 300)


def test_a_limit_that_was_already_broken_binds_nobody():
    house = "extends: resumao\nadd:\n  sheets.creature.limits.giant: {when: hp > 100, say: Too tough.}\n"
    report, plain = (simulated(each, more="--json").json for each in (house, "extends: resumao"))
    assert report == plain | {"exempt": [{"name": "ana", "reason": {"en": "Too tough."}}]}
    assert "ana starts outside a limit" in simulated(house).out


def test_a_tactic_that_never_ends_is_named():
    house = "extends: resumao\nadd:\n  events.again: {after: attack, set: actor.attacks_made, to: 0}\n"
    assert 'the tactic "strike" never ends' in simulated(house, DUEL.replace("hp: 4,", "hp: 99999,")).err
    table = Table("house.yaml", "add rat hp=99999 ac=10 side=rats", "add ana hp=9 ac=10 side=party", "fight")
    with pytest.raises(arbitro.LimitExceeded, match="never ends"):
        table.play("attack party rats --force")


@pytest.mark.parametrize("game", ["resumao", "hora-do-combate"])
def test_an_attack_earned_in_mid_go_is_taken(game):
    fight = """
    ruleset: house.yaml
    round_limit: 1
    sides:
      party: {creatures: {ana: {hp: 900, ac: 12, str: 40}}}
      rats: {creatures: {rat: {count: 3, hp: 1, ac: 10}}}
    """
    wins = [
        simulated(house, fight, "--json").json["sides"]["party"]["win"]
        for house in (f"extends: {game}", FOLLOW_THROUGH.format(game=game))
    ]
    assert wins[0] == 0 and wins[1] > 0.75


def test_a_group_takes_the_attacks_that_it_earns():
    house = FOLLOW_THROUGH.format(game="resumao")
    table = Table(write("house.yaml", house), "add 3 rat hp=1 ac=10 side=rats")
    table.play("add ana hp=9 ac=10 damage=1d8 side=party", "fight", "next --dice 1,6", "order party rats")
    assert len(table.play("attack party rats --dice 15,3,15,3,2 --force").json()["dice"]) == 5


def test_odds_in_a_campaign_obey_the_limits():
    table = Table(write("house.yaml", SPARRING), "add ana hp=9 ac=10 damage=1d8", "add rat hp=4 ac=11 side=rats")
    odds = table.play("odds attack ana rat").json()["odds"]
    assert odds["samples"] is None and odds["refusals"][0]["reason"]["en"] == "Only to first blood."
    assert Fraction(odds["outcomes"]["refused"]) == Fraction(10, 20) * Fraction(5, 8)
    assert "Only to first blood." in table.play("odds attack ana rat").text()
    assert "refused" not in table.play("odds attack ana rat --force").json()["odds"]["outcomes"]
    many = table.play("odds attack ana rat weapon=9d6 --seed 1").json()["odds"]
    assert many["samples"] and 0.4 < Fraction(many["outcomes"]["refused"]) < 0.6


def test_odds_give_the_reason_of_a_refusal_on_the_way():
    table = Table(write("house.yaml", LAST_GASP), "add ana hp=9 ac=10 damage=1d8", "add rat hp=4 ac=11 side=rats")
    assert "It can be refused part-way" in table.play("odds attack ana rat").text()


def test_a_step_that_lacks_its_role_is_said_to_be_skipped():
    house = "extends: resumao\nadd:\n  actions.hurt.steps.grit: {value: target.con}\nchange:\n"
    write("house.yaml", house + "  actions.hurt.outcomes.dead.when: left + grit <= 0\n")
    for verb in ("eval", "odds"):
        assert "grit is skipped" in rules(f"{verb} house.yaml hurt --hp 3 --amount 4").out
    assert rules("odds house.yaml hurt --hp 3 --amount 4 --json").json["skipped"] == ["actions.hurt.steps.grit"]


@pytest.mark.parametrize("game", ["resumao", "hora-do-combate"])
def test_the_bundled_games_skip_nothing_that_matters(game):
    from arbitro.compiler.unplayed import skipped_steps
    from arbitro.ruleset.load import loader

    ruleset = loader.load(game, True)
    actions = [each for each in ruleset.actions.values() if each.examples]
    assert {path for each in actions for path in skipped_steps(ruleset, each, [False] * (1 + len(each.roles)))} == set()


@pytest.mark.parametrize("own, rival", [("house.yaml", "resumao"), ("resumao", "house.yaml")])
def test_a_comparison_leaves_out_what_only_one_side_knows(own, rival):
    fight = DUEL.replace("house.yaml", own).replace("ac: 12", "ac: 12, luck: 9, has: [blessed]")
    report = simulated(LUCK, fight, f"--json --against {rival}").json
    runs = {each["ruleset"]: each for each in (report, report["against"])}
    assert (runs["house.yaml"]["left_out"], runs["resumao.yaml"]["left_out"]) == ([], ["blessed", "luck"])
    assert runs["house.yaml"]["sides"]["party"]["win"] > runs["resumao.yaml"]["sides"]["party"]["win"]
    assert "resumao.yaml: Left out" in simulated(LUCK, fight, f"--against {rival}").out
    assert "lukc" in simulated(LUCK, fight.replace("luck", "lukc"), f"--against {rival}").err


GRAB = """
name: Grab
sheets: {creature: {fields: {load: {type: integer, default: 0}}, limits: {laden: {when: load > 5, say: Too heavy.}}}}
actions:
  grab:
    roles: [actor]
    steps:
      haul: {roll: 12d6}
      keep: {set: actor.load, to: 9, when: haul == 72}
    outcomes: {done: otherwise}
"""


def test_odds_that_may_have_missed_a_limit_are_not_called_exact():
    assert Table(write("game.yaml", GRAB), "add bob").play("odds grab bob --seed 1").json()["odds"]["samples"]


BLAST = """
name: Blast
sheets: {creature: {fields: {hp: integer, shield: {type: integer, default: 0, until: 3 round}}}}
actions:
  hit: {roles: [actor, target], steps: {harm: {roll: 1d6}}, results: {harm: harm}}
  blast:
    roles: [actor]
    steps:
      each: {for_each: scene.creatures, where: it != actor, do: hit, with: {target: it}}
"""


def test_an_action_on_many_targets_shows_the_roll_for_each():
    table = Table(write("game.yaml", BLAST), "add ann hp=9", "add 2 orc hp=9")
    rows = [line.split()[:2] for line in table.play("blast ann --dice 4,5").text().splitlines()]
    assert rows[-2:] == [["orc1", "4"], ["orc2", "5"]]


def test_a_change_that_lasts_some_rounds_is_told_and_so_is_its_end():
    table = Table(write("game.yaml", BLAST), "add ann hp=9")
    assert "shield 0 → 5" in table.play("set ann shield=5").text()
    assert "shield 5 → 0" in table.play("pass 3 round").text()

"""Actions that take time, and what comes of them when something stops the clock."""

import arbitro
import pytest
from conftest import Table, rules, write
from screens import Screen

pytestmark = pytest.mark.usefixtures("folder")
ERRANDS = """
name: Errands
time: {hour: 6 round}
sheets: {creature: {fields: {hp: integer}}}
screen: {players: {actions: {trip: []}}}
actions:
  trip:
    roles: [actor]
    steps:
      out: {pass: 2 hour, now: true}
      back: {pass: 2 hour, now: true}
  two_trips:
    roles: [actor]
    steps: {first: {do: trip}, second: {do: trip}}
  pack_and_go:
    roles: [actor]
    steps: {pack: {pass: 1 hour}, go: {pass: 2 hour, now: true}, unpack: {pass: 1 hour}}
  stroll:
    roles: [actor]
    steps: {out: {pass: 1 hour}, back: {pass: 2 hour}}
  study:
    roles: [actor]
    steps:
      reading: {pass: actor.hp hour, now: true}
      notes: {pass: 1 hour, now: true}
      count: {set: actor.hp, to: reading.passed + notes.passed}
  brew:
    inputs: {patient: {type: flag, default: true}}
    steps:
      wait: {pass: 1 hour, now: true, when: patient}
      pot: {roll: 2d6, when: wait}
    outcomes: {good: pot >= 7, poor: wait, spoilt: otherwise}
    results: {rounds: wait.passed}
"""


def errands(*lines):
    return Table(write("errands.yaml", ERRANDS), "add Ana hp=5 side=party", *lines)


def heading(reply, lang="en"):
    return reply.text(lang).splitlines()[0]


@pytest.mark.parametrize(("action", "hours"), [("trip", 4), ("two_trips", 8), ("pack_and_go", 4)])
@pytest.mark.parametrize("who", ["ana", "party"])
def test_no_time_passes_once_the_clock_has_stopped(action, hours, who):
    table = errands("add Bia hp=5 side=party", "timer bell 1 hour")
    stopped = table.play(f"{action} {who}")
    assert table.status["clock"]["rounds"] == 6
    assert heading(stopped).endswith(": cut short") and heading(stopped, "pt").endswith(": interrompido")
    assert stopped.text().count("Still to pass") == 1 and f"Still to pass: {hours - 1} hours." in stopped.text()
    assert heading(table.play(f"{action} {who}")).endswith(": done")
    assert table.status["clock"]["rounds"] == 6 + 6 * hours


def test_an_alarm_that_has_rung_is_over():
    rung = errands("timer sino 1 hour").play("pass 1 hour")
    assert "sino is over" in rung.text() and "sino terminou" in rung.text("pt")


def test_a_group_takes_as_long_as_one_of_them():
    table = errands("add Bia hp=5 side=party", "stroll party")
    assert table.status["clock"]["rounds"] == 18


def test_each_of_a_stopped_group_has_had_the_time_that_passed():
    table = errands("add Bia hp=1 side=party", "add Caio hp=2 side=party", "add Davi hp=4 side=party")
    table.play("timer bell 15 round")
    told = table.play("study party").text()
    assert [table.sheet(name)["hp"] for name in ("ana", "bia", "caio", "davi")] == [15, 12, 15, 15]
    assert told.count("cut short") == 3 and told.count("Still to pass") == 1
    assert table.status["clock"]["rounds"] == 15


def test_a_player_is_told_that_their_action_was_cut_short():
    table = errands("timer bell 1 hour")
    stopped = table.campaign.run("trip", player="Ana")
    assert heading(stopped) == "Ana, trip: CUT SHORT" and stopped.json()["rolls"][0]["cut_short"]
    assert "<strong>cut short</strong>" in Screen().players_page()
    assert heading(table.campaign.run("trip", player="Ana")) == "Ana, trip"


def test_an_action_with_a_result_says_that_it_was_cut_short():
    table = Table("resumao", "add Ana hp=5 side=party", "timer bell 1 turn")
    assert heading(table.play("rest party turns=3")).endswith(": cut short, 10 minutes")


def test_time_that_passes_in_a_fight_is_shown_and_its_rounds_are_not():
    rules = ERRANDS + "fight: {order: {of: creatures, each: fight, roll: 1d6}, out: it.hp <= 0}"
    table = Table(write("errands.yaml", rules), "add Ana hp=5 side=party", "add orc hp=5", "fight ana=2 orc=1")
    assert "Time: hour 5" in table.play("trip ana").text()
    assert "Time" not in table.play("next").text() + table.play("next").text()


def test_outside_a_campaign_all_the_time_passes():
    game = arbitro.loads(ERRANDS)
    brewed = game.eval("brew", dice=[6, 6])
    assert (brewed.outcome, brewed.results) == ("good", {"rounds": 6})
    assert game.odds("brew").outcomes["good"] * 12 == 7
    assert game.eval("brew", {"patient": False}).outcome == "spoilt"


def test_a_broken_night_in_hora_heals_nothing():
    table = Table("hora-do-combate", "add Iara hp=12 level=3 side=party", "hurt iara 8", "timer ambush 1 round")
    assert (table.play("rest iara infirmary").outcome, table.sheet("iara")["hp"]) == ("no_recovery", 4)
    assert (table.play("rest iara infirmary").outcome, table.sheet("iara")["hp"]) == ("healed", 7)


HORA_WARD = ["add Iara hp=20 level=3 side=party", "add Joca hp=20 level=3 side=party", "hurt party 10", "hurt joca 10"]


@pytest.mark.parametrize("who", ["iara,joca", "joca,iara", "iara"])
def test_in_hora_one_who_bleeds_gets_no_rest_and_wakes_nobody(who):
    table = Table("hora-do-combate", *HORA_WARD, f"rest {who} infirmary --dice 1,17")
    assert (table.sheet("iara")["hp"], table.sheet("joca")["hp"]) == (13, -1)
    assert "bleeding" not in table.sheet("joca")["has"] and table.status["clock"]["rounds"] == 8 * 600


def test_in_hora_nobody_bleeds_in_a_night_that_has_not_passed():
    table = Table("hora-do-combate", *HORA_WARD, "timer bell 2 round")
    before = table.status["clock"]["rounds"]
    assert table.play("rest iara infirmary --dice 1,1").outcome == "no_recovery"
    assert (table.sheet("joca")["hp"], table.status["clock"]["rounds"]) == (-2, before + 2)
    assert "The clock stops here" in table.play("pass 1 hour --dice 20").text()


def test_what_is_lost_overnight_in_hora_stays_lost():
    fever = "extends: hora-do-combate\nadd: {events.fever: {every: 3 hour, set: actor.hp, to: actor.hp - 1}}"
    table = Table(write("casa.yaml", fever), "add Iara hp=12 level=3 side=party", "hurt iara 4", "rest iara infirmary")
    assert table.sheet("iara")["hp"] == 8 - 2 + 3


@pytest.mark.parametrize(("line", "ending"), [("rest", "rested"), ("camp --dice 6", "morning")])
def test_a_broken_rest_in_old_dragon_ends_no_exhaustion(line, ending):
    table = Table("old-dragon", "add Rui hp=5 side=party", "give rui exhausted", "timer noise 1 round")
    assert table.play(line).outcome == "interrupted" and "exhausted" in table.sheet("rui")["has"]
    assert table.play(line).outcome == ending and "exhausted" not in table.sheet("rui")["has"]


def test_a_broken_night_in_the_resumao_counts_only_the_hours_that_were_watched():
    table = Table("resumao", "add 4 hero hp=5 ac=10 side=party", "set scene place=settlement", "timer bell 3 hour")
    assert table.play("camp party --seed 1").results["watched"] == 3
    assert table.play("camp party --seed 1").results["watched"] == 8


LOOK = "  look: {steps: {noise: {roll: 1-in-6}}, outcomes: {met: noise, quiet: otherwise}}\n"
PROWLED = ERRANDS + LOOK + "events: {prowler: {every: 3 hour, do: look, stop_on: met}}"


def prowled(*lines):
    return Table(write("errands.yaml", PROWLED), "add Ana hp=5 side=party", *lines)


@pytest.mark.parametrize(
    ("stopped", "carried_on"),
    [("pass 4 hour", "pass 1 hour"), ("trip ana", "trip ana --dice 6"), ("trip party", "pass 1 hour")],
)
def test_time_does_not_pass_twice_when_a_stop_is_amended_away(stopped, carried_on):
    table = prowled(f"{stopped} --dice 1", "set ana hp=4", carried_on)
    before = table.status["clock"]["rounds"]
    with pytest.raises(arbitro.Refused, match=r"Entry 4 .* where entry 2 stopped"):
        table.campaign.run("amend --entry 2 --dice 6")
    assert table.status["clock"]["rounds"] == before
    table.play("amend --entry 2 --dice 6 --force")
    assert table.status["clock"]["rounds"] == before + 6


@pytest.mark.parametrize("between", ["note boars", "search ana --dice 6"])
def test_a_night_does_not_pass_twice_when_its_encounter_is_amended_away(between):
    table = Table("resumao", "add Ana hp=5 side=party", "set place=wilderness")
    assert table.play("camp gatherers=0 --dice 1").outcome == "interrupted"
    table.play(between)
    table.play("camp gatherers=0 --dice 4,6")
    with pytest.raises(arbitro.Refused, match="where entry 3 stopped"):
        table.campaign.run("amend --entry 3 --dice 4,4,6")


@pytest.mark.parametrize(
    ("later", "amendment", "hours"),
    [
        (["pass 1 hour"], "--dice 1", 4),
        (["brew --dice 1,1", "pass 1 round"], "--dice 6", 5),
        (["brew", "trip ana --dice 6,6"], "--dice 6", 9),
    ],
)
def test_a_stop_that_stays_or_was_not_carried_on_from_is_amended_freely(later, amendment, hours):
    table = prowled("trip ana --dice 1", *later)
    table.play(f"amend --entry 2 {amendment}")
    assert table.status["clock"]["rounds"] // 6 == hours


def test_time_does_not_pass_twice_when_a_stop_is_amended_to_a_later_one():
    table = prowled("pass 7 hour --dice 1", "pass 4 hour --dice 6")
    with pytest.raises(arbitro.Refused, match=r"where entry 2 stopped.* Undo it first"):
        table.campaign.run("amend --entry 2 --dice 6,1")


def test_a_pass_carries_on_for_as_long_as_any_of_the_time_is_left():
    table = prowled("pass 5 hour --dice 1", "brew", "pass 1 hour")
    with pytest.raises(arbitro.Refused, match=r"Entry 4 .* where entry 2 stopped"):
        table.campaign.run("amend --entry 2 --dice 6")


def test_the_same_action_of_another_creature_is_no_carrying_on():
    table = prowled("add Bia hp=5 side=party", "trip ana --dice 1", "trip bia --dice 6", "amend --entry 3 --dice 6")
    assert table.status["clock"]["rounds"] == 8 * 6


@pytest.mark.parametrize(("given", "is_warned"), [("", True), (", with: {side: actor.side}", False)])
@pytest.mark.parametrize("action", ["rest", "sit"])
def test_a_rest_that_a_rule_calls_for_nobody_is_warned_of(action, given, is_warned):
    sit = "actions.sit: {roles: [side], steps: {down: {do: rest}}}"
    write("casa.yaml", f"extends: resumao\nadd: {{{sit}, events.pause: {{after: search, do: {action}{given}}}}}")
    said = rules("validate casa.yaml")
    assert ('nobody plays "side" here' in said.out + said.err) == is_warned


def test_an_attack_that_a_rule_calls_with_no_attacker_is_not_warned_of():
    write("casa.yaml", "extends: resumao\nadd: {actions.dart: {roles: [target], steps: {hit: {do: attack}}}}")
    said = rules("validate casa.yaml")
    assert (said.out + said.err).strip() == "casa.yaml is valid"


def test_an_action_that_ended_is_not_taken_again_for_the_time_of_its_event():
    game = ERRANDS + "events: {unpack: {after: trip, pass: 2 hour}}"
    Table(write("errands.yaml", game), "add Ana hp=5 side=party", "timer bell 5 hour", "trip ana")
    assert Screen().text(within="strip").endswith("Still to pass: 1 hour. Carry on")


def test_odds_from_a_sample_are_never_called_certain():
    Table(write("errands.yaml", ERRANDS + LOOK + "events: {draught: {every: round, do: look}}"), "timer bell 2 round")
    told = Screen().send("action", "brew", {}, "preview")["html"]
    assert "Estimated from" in told and "100%" in told and "Certain" not in told

"""What each key of the standing rules does, in rolls, odds, a campaign and a simulation."""

import json
from fractions import Fraction

import arbitro
import pytest
from conftest import ROOT, Table, faces, refused, rules, write
from ruamel.yaml import YAML

pytestmark = pytest.mark.usefixtures("folder")

KEEP = """\
name: Keep
time: {hour: 60 round, day: 24 hour}
shared:
  aim:
    inputs: {mod: {type: integer, default: 0}}
    modifiers: {mod: mod}
sheets:
  creature:
    fields:
      grit: integer
      blows: {type: integer, default: 1}
      falls: {type: integer, default: 0}
      slept: {type: integer, default: 0}
      gear: list of item
    derived: {guard: 7}
    allowances:
      strikes: {each: round, most: blows}
      prayers: {each: day, most: 2, say: The gods are deaf.}
  item:
    fields:
      held: {type: flag, default: true}
      place: {one_of: [nowhere, body]}
      pieces: {type: integer, default: 1}
    in_use: held
    worn: place
    stacks: {by: pieces, when: pieces > 1}
    kinds:
      shield: {modifies: {guard: +2}}
      mail: {place: body, modifies: {guard: +3}, forbids: [run]}
      ring: {modifies: {guard: {add: pieces, kind: magic}}}
      cloak: {against: {aim: -1}}
      coin: {pieces: 5}
  scene:
    fields: {alarms: integer}
conditions:
  down: {whenever: grit <= 0, forbids: anything, except: [groan]}
  dead: {whenever: grit <= -5}
  bleeding: {while: grit <= 0 and not self has dead}
  prone: {forbids: [run], say: Stand up first., against: {aim: +2}}
  blessed: {modifies: {aim: +1d4}}
  warded: {modifies: {guard: {add: 2, kind: magic}}}
  blind: {forbids: [aim]}
  hasted: {modifies: {strikes: +1, run.far: +3}}
  inspired: {of: side, modifies: {aim: +1}}
  dark: {of: scene, modifies: {guard: -1}}
events:
  fall: {becomes: actor.grit <= 0, set: actor.falls, to: actor.falls + 1}
  wound: {becomes: actor.grit <= 0, give: bleeding, to: actor}
  blood: {every: round, when: actor has bleeding, set: actor.grit, to: actor.grit - 1}
actions:
  strike:
    roles: [actor, target]
    phase: go
    spends: strikes
    inputs: {guard: target.guard}
    steps:
      total: {roll: 2d6, uses: [aim]}
    outcomes:
      hit:
        when: total >= guard
        steps: {lose: {set: target.grit, to: target.grit - 1}}
      miss: otherwise
    results: {total: total}
  pray: {roles: [actor], spends: prayers, steps: {grace: {give: blessed, to: actor, until: 1 hour}}}
  rest: {roles: [actor], regain: prayers}
  run: {roles: [actor], steps: {far: {roll: 2d6}}, results: {metres: far}}
  groan: {roles: [actor], steps: {sound: {say: Ow.}}}
fight:
  order: {of: creatures, each: fight, roll: 1d1 + actor.blows, ties: {again: reroll}}
  out: it has down
  health: it.grit
tactics:
  swing: {do: strike, target: foes, times: 5}
"""


def keep(name="game.yaml", **sections):
    """Write the game, with more entries in some of its sections, and return the file's name."""
    game = YAML(typ="safe").load(KEEP)
    for section, entries in sections.items():
        game[section] |= YAML(typ="safe").load(entries)
    return write(name, json.dumps(game, indent=1))


def table_of(*lines, **sections):
    return Table(keep(**sections), "add ana grit=5 side=party", "add orc grit=5", *lines)


def result(reply, name="total"):
    return reply.json()["results"][name]


def simulated(sides, fights=1, **sections):
    keep(**sections)
    forces = {side: {"creatures": creatures} for side, creatures in sides.items()}
    write("fight.yaml", json.dumps({"ruleset": "game.yaml", "round_limit": 2, "sides": forces}))
    report = rules(f"simulate fight.yaml --seed 1 --json --workers 1 --fights {fights}").json
    return {name: each["health"] for side in report["sides"].values() for name, each in side["creatures"].items()}


def test_whenever_follows_the_sheet_and_cannot_be_cleared():
    table = table_of("set ana grit=-5")
    assert table.sheet("ana")["has"] == {"down", "dead"}
    with pytest.raises(arbitro.BadCall, match="whenever grit <= 0"):
        table.play("clear ana down")
    table.play("set ana grit=1", "give orc down")
    assert (table.sheet("ana")["has"], table.sheet("orc")["has"]) == (set(), {"down"})


def test_while_ends_a_condition_by_the_clock_and_by_hand():
    table = table_of("set ana grit=0", "set orc grit=0", "set orc grit=2", "pass 1 hour")
    assert (table.sheet("ana")["grit"], table.sheet("ana")["has"]) == (-5, {"down", "dead"})
    assert (table.sheet("orc")["grit"], table.sheet("orc")["has"]) == (2, set())
    with pytest.raises(arbitro.BadCall, match="lasts only while"):
        table.play("give orc bleeding")


def test_while_holds_during_an_event_that_takes_time():
    table = table_of("set orc grit=-4", "set ana blows=2", events="nap: {becomes: actor.blows == 2, pass: 3 round}")
    assert table.sheet("orc")["grit"] == -5


def test_while_catches_up_with_new_rules():
    table = table_of("set ana grit=0")
    table.play(["ruleset", keep("other.yaml", conditions="bleeding: {while: grit < -2}")], "note Later.")
    assert (table.sheet("ana")["has"], table.sheet("ana")["falls"]) == ({"down"}, 1)


def test_becomes_fires_once_for_each_turn_and_never_for_undo():
    table = table_of("set ana grit=0", "set ana grit=-1", "set ana grit=3", "undo", "redo")
    assert table.sheet("ana")["falls"] == 1
    table.play("set ana grit=0", "add ghoul grit=0")
    assert (table.sheet("ana")["falls"], table.sheet("ghoul")["falls"]) == (2, 1)


def test_becomes_sees_a_turn_between_two_events():
    events = """
    shed: {becomes: actor.blows == 2, set: actor.blows, to: 3}
    grow: {becomes: actor.blows == 3, set: actor.blows, to: 2, once_per: day}
    """
    assert table_of("set ana blows=2", events=events).sheet("ana")["blows"] == 3


def test_becomes_is_skipped_if_an_earlier_event_has_made_its_test_false():
    events = """
    mend: {becomes: actor.blows == 0, set: actor.blows, to: 1}
    wilt: {becomes: actor.blows == 0, set: actor.grit, to: 1}
    """
    assert table_of("set ana blows=0", events=events).sheet("ana")["grit"] == 5


def test_becomes_sees_items_join():
    events = "rich: {becomes: item.pieces >= 8, give: blessed, to: item.owner}"
    table = table_of("gear ana 5 coin", "gear orc 5 coin", "hand orc.coin ana", events=events)
    assert table.sheet("ana")["has"] == {"blessed"}


def test_events_without_end_are_refused_by_name():
    events = """
    tick: {becomes: actor.blows == 2, set: actor.blows, to: 3}
    tock: {becomes: actor.blows == 3, set: actor.blows, to: 2}
    """
    table = table_of(events=events)
    with pytest.raises(arbitro.Refused, match=r"without end: events.tick .* events.tock"):
        table.play("set ana blows=2")
    assert table.sheet("ana")["blows"] == 1


@pytest.mark.parametrize(
    ("cause", "line", "said"),
    [
        ("set ana grit=0", "pray ana", r"\(down\)"),
        ("give ana prone", "run ana", "Stand up first"),
        ("give ana blind", "strike ana orc", r"\(blind\)"),
        ("gear ana mail", "run ana", r"\(mail\)"),
    ],
)
def test_forbids_names_its_cause_and_yields_to_force(cause, line, said):
    table = table_of(cause, "groan ana", "strike orc ana")
    with pytest.raises(arbitro.Refused, match=said):
        table.play(line)
    table.play(f"{line} --force")


def test_modifiers_reach_rolls_with_their_dice_last():
    table = table_of("give ana blessed", "give party inspired", "give orc prone", "gear orc cloak", "give ana hasted")
    reply = table.play("strike ana orc --dice 1,2,4")
    assert (faces(reply), result(reply)) == ([1, 2, 4], 1 + 2 + 4 + 1 + 2 - 1)
    assert result(table.play("strike orc ana --dice 1,2")) == 3
    assert result(table.play("run ana --dice 1,2"), "metres") == 6
    assert table.play("odds strike ana orc").json()["odds"]["outcomes"]["miss"] == "1/36"


def test_a_condition_is_a_flag_with_nobody_in_the_role():
    game, inputs = arbitro.loads(KEEP), {"guard": 7, "blessed": True, "target_prone": True}
    assert game.eval("strike", inputs, dice=[1, 2, 4]).results["total"] == 9
    assert game.odds("strike", inputs).outcomes["miss"] == Fraction(1, 36)
    assert game.odds("strike", {"guard": 7}).outcomes["miss"] == Fraction(15, 36)


@pytest.mark.parametrize(
    ("lines", "guard"),
    [
        (["gear ana shield", "gear ana targe like=shield"], 11),
        (["gear ana shield held=false"], 7),
        (["gear ana shield", "hand shield orc"], 7),
        (["gear ana mail", "gear ana hauberk like=mail"], 10),
        (["gear ana mail held=false", "gear ana hauberk like=mail"], 10),
        (["gear ana ring", "give ana warded"], 9),
        (["gear ana ring pieces=3", "give ana warded"], 10),
        (["give scene dark"], 6),
        (["gear ana shield", "set ana guard=4", "set ana guard+=1"], 7),
    ],
)
def test_modifiers_reach_a_derived_field(lines, guard):
    assert table_of(*lines).sheet("ana")["guard"] == guard


def test_an_allowance_runs_out_and_comes_back():
    table = table_of("pray ana", "pray ana")
    with pytest.raises(arbitro.Refused, match="The gods are deaf"):
        table.play("pray ana")
    left = []
    for line in ("rest ana", "rest ana", "rest ana", "pray ana", "pass 23 hour", "pass 1 hour"):
        table.play(line)
        left.append(table.sheet("ana")["prayers"])
    assert left == [1, 2, 2, 1, 1, 2]


def test_an_allowance_for_a_round_binds_only_in_a_fight():
    miss = "strike ana orc --dice 1,1"
    table = table_of(miss, miss, "give ana hasted", "set orc blows=0", "fight", miss, miss)
    assert refused(table, miss)
    table.play("next", "next")
    assert table.sheet("ana")["strikes"] == 2


def test_what_is_left_can_be_set():
    table = table_of("add elf strikes=1 blows=3 grit=2", "set orc prayers=-2", "rest orc")
    assert "prayers 2 → 5" in table.play("set ana prayers=5").text()
    table.play("rest ana")
    assert (table.sheet("elf")["strikes"], table.sheet("orc")["prayers"], table.sheet("ana")["prayers"]) == (1, 1, 5)


@pytest.mark.parametrize(
    ("action", "left"),
    [
        ("spends: {target.prayers: 1 + 0}", 0),
        ("spends: {target.prayers: 2 if actor has prone}", 1),
        ("steps: {drain: {spend: target.prayers, amount: 5}}", 0),
        ("steps: {drain: {spend: target.prayers, amount: -3}}", 1),
        ("steps: {gift: {regain: target.prayers, amount: 5}}", 2),
        ("steps: {gift: {regain: target.prayers, amount: -1}}", 1),
    ],
)
def test_amounts_are_spent_and_regained(action, left):
    table = table_of("pray orc", "touch ana orc", actions=f"touch: {{roles: [actor, target], {action}}}")
    assert table.sheet("orc")["prayers"] == left


def test_an_allowance_that_is_named_in_two_languages_is_spent_once():
    write("house.yaml", "extends: resumao\nchange: {shared.one_attack.spends: golpes_restantes}")
    assert rules("diff --json resumao house.yaml").json["reaches"] == []


def test_dice_change_what_a_roll_counts_as_before_its_modifiers():
    smash = """
    smash:
      inputs: {sure: flag}
      with: {mod: 10}
      steps: {total: {roll: 1d4 + 1, uses: [aim], dice: {most: maximum(it) if sure, twice: 2 * it}}}
      results: {total: total}
    """
    game = arbitro.load(keep(actions=smash))
    assert [game.eval("smash", {"sure": sure}, dice=[2]).results["total"] for sure in (False, True)] == [16, 20]
    assert [game.odds("smash", {"sure": sure}).results["total"].mean for sure in (False, True)] == [17, 20]
    with pytest.raises(arbitro.BadCall):
        game.eval("smash", {"mod": 1})


def test_dice_can_read_their_own_natural_roll():
    keep(actions="smite: {steps: {harm: {roll: 1d8 + 1, dice: {twice: it + natural(harm)}}}, results: {harm: harm}}")
    assert rules("eval game.yaml smite --dice 5 --json").json["results"] == {"harm": 11}


def test_do_with_times_adds_up_results():
    game = arbitro.load(keep(actions="relay: {steps: {legs: {do: run, times: 3}}, results: {metres: legs.metres}}"))
    assert game.eval("relay", dice=[1, 2, 3, 4, 5, 6]).results["metres"] == 21
    assert game.odds("relay").results["metres"].mean == 21


def test_time_that_was_cut_short_goes_on():
    table = table_of(
        "sleep ana",
        actions="sleep: {roles: [actor], steps: {night: {pass: 3 hour, now: true, so_far: actor.slept}}}",
        events="owl: {every: 2 hour, say: Hoo., stop_on: anything}",
    )
    assert table.sheet("ana")["slept"] == 120
    table.play("sleep ana")
    assert table.sheet("ana")["slept"] == 180


def test_a_refusal_is_told_for_an_event_and_for_a_member_of_a_list():
    table = table_of(
        "give orc prone",
        actions="stampede: {steps: {all: {do: run, for_each: scene.creatures, with: {actor: it}}}}",
        events="bolt: {becomes: actor.blows == 0, do: run}",
    )
    assert "orc: Stand up first." in table.play("stampede").text()
    assert "it does not happen. Stand up first." in table.play("set orc blows=0").text()


def test_a_simulation_keeps_to_allowances_and_items():
    ana = {"grit": 20, "blows": 3, "guard": 11, "gear": {"shield": {}}}
    assert simulated({"party": {"ana": ana}, "foes": {"orc": {"grit": 20, "guard": 0}}}, 20) == {"ana": 20, "orc": 14}


def test_a_simulation_rolls_what_is_left_for_each_fight():
    sides = {"party": {"ana": {"grit": 9, "blows": 2, "guard": 13, "strikes": "1d2 - 1"}}}
    assert 6.3 < simulated(sides | {"foes": {"orc": {"grit": 9, "guard": 0}}}, 200)["orc"] < 6.7


UNTOUCHABLE = {"party": {"ana": {"grit": 9, "blows": 2, "guard": 13}}, "foes": {"orc": {"grit": 9, "guard": 13}}}


@pytest.mark.parametrize(
    ("test", "grit"),
    [("scene.alarms == 0", 9), ("scene.fighting", 8), ("not scene.fighting or scene.round == 1", 8)],
)
def test_the_scene_turns_in_a_simulation_as_in_a_campaign(test, grit):
    events = f"chill: {{becomes: {test}, for_each: scene.creatures, set: it.grit, to: it.grit - 1}}"
    assert simulated(UNTOUCHABLE, 3, events=events)["ana"] == grit
    assert table_of("set ana grit=9 blows=2", "fight", events=events).sheet("ana")["grit"] == grit


def test_only_those_who_turn_up_set_anything_off():
    events = "stench: {becomes: actor.blows == 0, for_each: scene.creatures, set: it.grit, to: it.grit - 1}"
    rats = {"rat": {"count": "1d2", "grit": 9, "blows": 0, "guard": 13}}
    sides = {"party": UNTOUCHABLE["party"], "foes": rats}
    keep_order = "order: {of: sides, each: fight, roll: 1d6}"
    assert 7.3 < simulated(sides, 200, events=events, fight=keep_order)["ana"] < 7.7


def test_a_player_is_not_shown_what_a_foes_items_do():
    table = table_of("gear orc cloak", "give ana hasted", "strike ana orc --dice 3,3")
    seen = table.campaign.run("log", player="ana").text()
    assert "strike" in seen and "cloak" not in seen and "-1" not in seen


def test_each_problem_is_told_in_portuguese_too():
    path = ROOT / "tests/cases/errors/standing.yaml"
    english, portuguese = (rules(f"validate --json --lang {lang}", path).json["problems"] for lang in ("en", "pt"))
    for one, other in zip(english, portuguese, strict=True):
        assert (one["line"], one["column"]) == (other["line"], other["column"])
        assert one["message"] != other["message"]

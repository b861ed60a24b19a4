"""A group's members act at the same time, and each fares as they would alone."""

from random import Random

import arbitro
import pytest
from conftest import Table, rules, write
from screens import Screen, id_of

pytestmark = pytest.mark.usefixtures("folder")
SMITHY = """
name: Smithy
time: {hour: 6 round}
sheets: {creature: {fields: {hp: integer, ore: {type: integer, default: 1}, scars: {type: integer, default: 0}}}}
conditions: {hot: {}, tired: {}, aimed: {}}
actions:
  forge:
    roles: [actor]
    refuse: {weak: {when: actor.hp < 3, say: Too weak.}}
    steps:
      stoke: {pass: 1 hour, now: true}
      glow: {give: hot, to: actor, until: 1 hour}
      hammer: {pass: 2 hour, now: true}
  haul:
    roles: [actor]
    steps: {walk: {pass: 2 hour}}
  smelt:
    roles: [actor]
    refuse: {empty: {when: actor.ore == 0, say: No ore.}}
    steps: {use: {set: actor.ore, to: actor.ore - 1}}
  wait_and_smelt:
    roles: [actor]
    steps: {wait: {pass: 1 hour, now: true}, work: {do: smelt}}
  set_all_to_work:
    roles: [actor]
    steps: {each: {do: wait_and_smelt, for_each: scene.creatures, where: it == actor, with: {actor: it}}}
  temper:
    roles: [actor]
    steps:
      heat: {roll: 1d6}
      wait: {pass: heat hour, now: true}
      edge: {roll: 1d8}
      keep: {set: actor.ore, to: 10 * heat + edge}
  jab:
    roles: [actor]
    steps:
      hit: {set: actor.ore, to: actor.ore + (if actor has aimed then 10 else 1)}
      time: {pass: 1 round}
events:
  fumes: {every: hour, set: actor.hp, to: actor.hp - 1}
  burn: {every: round, when: actor has hot, set: actor.scars, to: actor.scars + 1}
  ache: {after: haul, give: tired, to: actor, until: 1 hour}
  aim_spent: {after: jab, clear: aimed, from: actor}
"""


def smithy(*lines, rules=SMITHY):
    return Table(write("smithy.yaml", rules), "add Ada hp=9 side=party", "add Bo hp=3 side=party", *lines)


def state_of(table, name):
    sheet = table.sheet(name)
    return sheet["hp"], sheet["ore"], sheet["scars"], sheet["has"]


@pytest.mark.parametrize("who", ["party", "ada,bo", "bo,ada"])
def test_all_begin_before_the_time_passes_and_a_condition_lasts_as_long_on_each(who):
    table = smithy(f"forge {who}")
    assert [state_of(table, name)[:3] for name in ("ada", "bo")] == [(6, 1, 6), (0, 1, 6)]
    assert "hot" not in table.sheet("ada")["has"] and "hot" not in table.sheet("bo")["has"]
    assert table.status["clock"]["rounds"] == 18


def test_what_comes_after_a_long_action_comes_after_its_time():
    table = smithy("haul party")
    assert "tired" in table.sheet("ada")["has"] and "tired" in table.sheet("bo")["has"]
    assert table.status["clock"]["rounds"] == 12


def test_what_follows_an_action_of_one_round_comes_before_the_next_attempt():
    rules = SMITHY + "tactics: {flurry: {do: jab, times: 2}}"
    table = smithy("give ada aimed", "jab party", rules=rules)
    assert (table.sheet("ada")["ore"], table.sheet("bo")["ore"], table.status["clock"]["rounds"]) == (12, 3, 1)


def test_nobody_tries_again_once_the_clock_has_stopped():
    rules = SMITHY + "tactics: {toil: {do: forge, times: 2}}"
    told = smithy("timer bell 2 round", rules=rules).play("forge party").text()
    assert told.count("cut short") == 2 and told.count("makes no further attempt") == 2


def test_a_stop_in_a_later_attempt_is_told_with_its_reason():
    rules = SMITHY + "tactics: {toil: {do: forge, times: 2}}"
    told = smithy("set bo hp=9", "timer bell 20 round", rules=rules).play("forge party").text().splitlines()
    assert told[:4] == ["Ada, forge: done", "Bo, forge: done", "Ada, forge: cut short", "Bo, forge: cut short"]
    assert "Time is up: bell" in told


@pytest.mark.parametrize("action", ["wait_and_smelt", "set_all_to_work"])
@pytest.mark.parametrize("who", ["ada,bo", "bo,ada"])
def test_a_refusal_after_the_shared_time_undoes_all_and_names_who_it_was(action, who):
    table = smithy("set bo ore=0")
    with pytest.raises(arbitro.Refused, match="Bo, part of the way through: No ore") as refusal:
        table.campaign.run(f"{action} {who}")
    assert "without Bo" in str(refusal.value.hint)
    assert (table.sheet("ada")["ore"], table.sheet("ada")["hp"], table.status["clock"]["rounds"]) == (1, 9, 0)


def test_dice_are_taken_in_the_order_of_time_and_keep_their_owners_when_amended():
    table = smithy("add Cy hp=9 side=party")
    told = table.play("temper ada,bo --dice 4,2,7,3").text().splitlines()
    assert (table.sheet("ada")["ore"], table.sheet("bo")["ore"]) == (43, 27)
    assert [line.split(",")[0] for line in told if ", temper" in line] == ["Ada", "Bo"]
    table.play("amend actor=bo,cy,ada")
    assert [table.sheet(name)["ore"] for name in ("ada", "bo")] == [43, 27] and table.sheet("cy")["ore"] > 10


def test_each_attempt_is_told_with_its_own_dice_and_a_hidden_members_stay_hidden():
    table = smithy("secretly add Spy hp=9 side=party", rules=SMITHY + "tactics: {toil: {do: temper, times: 2}}")
    trace = table.play("temper ada,spy --dice 1,1,3,4,2,2,7,8").json()["trace"]
    told = [(call["who"]["actor"], [step["value"] for step in call["trace"]]) for call in trace]
    assert told == [("Ada", [1, 3]), ("Spy", [1, 4]), ("Ada", [2, 7]), ("Spy", [2, 8])]


STRAIN = SMITHY.replace("      stoke:", "      strain: {set: actor.ore, to: actor.ore - 1}\n      stoke:")


@pytest.mark.parametrize("who", ["ada", "ada,bo", "bo,ada"])
def test_a_standing_rule_that_stops_the_clock_cuts_a_group_short(who):
    rules = STRAIN + "  spent: {becomes: actor.ore == 0, give: tired, to: actor, stop_on: [anything]}"
    table = smithy("set bo ore=5", rules=rules)
    assert ": done" not in table.play(f"forge {who}").text() and table.status["clock"]["rounds"] == 0


@pytest.mark.parametrize("who", ["ada", "ada,bo", "bo,ada"])
def test_a_standing_rule_that_takes_time_holds_nobody_up(who):
    table = smithy("set bo ore=5", f"forge {who}", rules=STRAIN + "  spent: {becomes: actor.ore == 0, pass: 3 round}")
    assert table.status["clock"]["rounds"] == 18


@pytest.mark.parametrize(("first", "then"), [("ada", "ada,bo"), ("ada,bo", "ada")])
def test_the_clocks_dice_stay_when_one_is_amended_to_a_group_or_back(first, then):
    rules = SMITHY + "  luck: {every: hour, when: actor.hp > 3, roll: 1d100}"
    table = smithy(f"haul {first} --dice 11,22", rules=rules)
    assert [die["face"] for die in table.play(f"amend actor={then}").json()["dice"]] == [11, 22]


def test_the_screen_says_who_is_left_out_before_the_dice_are_thrown():
    rules = SMITHY.replace("use: {set: actor.ore, to: actor.ore - 1}", "die: {roll: 1d6}")
    table = smithy("set ada ore=0", rules=rules)
    preview = Screen().send("action", "smelt", {"role:actor": f"#{id_of(table, 'party')}"}, "preview")
    assert "Ada: No ore." in preview["html"]


def test_an_event_that_waits_in_its_midst_is_not_stopped_and_does_not_happen_inside_itself():
    rules = SMITHY + "  nap: {every: round, when: actor has tired, do: wait_and_smelt}\n"
    table = smithy("set ada ore=5", "give ada tired", "timer bell 2 round", "pass 1 round", rules=rules)
    assert (table.sheet("ada")["ore"], table.status["clock"]["rounds"]) == (4, 6)


def random_steps(random):
    choices = [
        "{pass: actor.ore round, now: true}",
        "{pass: 1 hour, now: true}",
        "{pass: end of hour, now: true}",
        "{pass: actor.ore hour}",
        "{pass: 2 round}",
        "{give: hot, to: actor, until: 4 round}",
        '{set: actor.ore, to: "max(1, actor.hp - 90)"}',
        "{do: haul}",
        "{do: forge}",
    ]
    return ", ".join(f"step_{number}: {random.choice(choices)}" for number in range(5))


@pytest.mark.parametrize("seed", range(12))
def test_each_of_a_group_fares_as_they_would_alone(seed):
    random = Random(seed)
    task = f"  task: {{roles: [actor], steps: {{{random_steps(random)}}}}}\nevents:"
    rules = SMITHY.replace("events:", task)
    bell = ["timer bell 9 round"] if seed % 3 == 0 else []
    if seed % 3 == 1:
        rules += f"  breather: {{after: task, {random.choice(['pass: actor.ore round', 'do: wait_and_smelt'])}}}"
    table = smithy("set ada hp=99 ore=3", "set bo hp=95", *bell, rules=rules)
    table.play("task party")
    ended = table.status["clock"]["rounds"]
    together = {name: state_of(table, name) for name in ("ada", "bo")}
    times_alone = []
    for name, state in together.items():
        table.play("undo")
        table.play(f"task {name}")
        times_alone.append(table.status["clock"]["rounds"])
        if rest := ended - times_alone[-1]:
            table.play(f"pass {rest} round")
        assert state_of(table, name) == state
        if rest:
            table.play("undo")
    assert ended == max(times_alone)


@pytest.mark.parametrize(
    ("event", "line", "rounds"),
    [
        ("{after: haul, pass: 1 hour}", "haul", 18),
        ("{after: haul, pass: 1 round}", "haul", 13),
        ("{after: haul, do: wait_and_smelt}", "haul", 18),
        ("{after: haul, do: haul}", "haul", 24),
        ("{after: forge, pass: 1 hour}", "forge", 24),
        ("{after: jab, pass: 1 hour}", "jab", 7),
        ("{after: jab, do: wait_and_smelt}", "jab", 7),
        ("{after: jab, pass: end of hour}", "jab", 6),
        ("{after: smelt, pass: 1 round}", "smelt", 1),
    ],
)
@pytest.mark.parametrize("who", ["ada", "party"])
def test_a_group_shares_the_time_of_what_comes_after_its_action(event, line, rounds, who):
    table = smithy(f"{line} {who}", rules=f"{SMITHY}  breather: {event}")
    assert table.status["clock"]["rounds"] == rounds


@pytest.mark.parametrize("event", ["pass: 1 hour", "do: wait_and_smelt"])
@pytest.mark.parametrize(("action", "rounds"), [("haul", 18), ("forge", 24), ("jab", 7)])
@pytest.mark.parametrize("left", [3, 6, 16])
@pytest.mark.parametrize("who", ["ada", "party"])
def test_a_bell_stops_the_time_of_an_action_and_of_the_event_after_it(event, action, rounds, left, who):
    bell = max(1, rounds - left)
    table = smithy(f"timer bell {bell} round", rules=f"{SMITHY}  breather: {{after: {action}, {event}}}")
    trace = table.play(f"{action} {who}").json()["trace"]
    assert table.status["clock"]["rounds"] == bell
    assert [record["until"] for record in trace if "until" in record] == [rounds]


def test_an_event_of_no_length_leaves_both_attempts_in_the_one_round():
    rules = SMITHY + "  breather: {after: jab, pass: 0 round}\ntactics: {flurry: {do: jab, times: 2}}"
    assert smithy("jab party", rules=rules).status["clock"]["rounds"] == 1


def test_a_refusal_while_another_waits_in_an_event_undoes_all():
    table = smithy("set bo ore=0", rules=SMITHY + "  breather: {after: wait_and_smelt, pass: 1 hour}")
    with pytest.raises(arbitro.Refused, match="Bo, part of the way through: No ore"):
        table.campaign.run("wait_and_smelt ada,bo")
    table.play("wait_and_smelt ada")
    assert table.status["clock"]["rounds"] == 12


def test_an_event_once_per_campaign_happens_once_though_it_waits():
    feast = "  feast: {steps: {cook: {pass: 1 hour, now: true}, pot: {roll: 1d6}}}\nevents:"
    game = SMITHY.replace("events:", feast) + "  supper: {after: haul, once_per: campaign, do: feast}"
    assert len(smithy(rules=game).play("haul party").json()["dice"]) == 1


@pytest.mark.parametrize(("bell", "rounds"), [([], 24), (["timer bell 3 round"], 3)])
@pytest.mark.parametrize("who", ["ada", "party"])
def test_an_event_after_a_called_action_has_its_time_after_the_callers(bell, rounds, who):
    errand = "  errand: {roles: [actor], steps: {a: {do: smelt}, b: {do: forge}}}\nevents:"
    game = SMITHY.replace("events:", errand) + "  breather: {after: smelt, pass: 1 hour}"
    assert smithy(*bell, f"errand {who}", rules=game).status["clock"]["rounds"] == rounds


def test_an_event_that_is_cut_short_is_told():
    table = smithy("timer bell 15 round", rules=SMITHY + "  nap: {after: haul, do: wait_and_smelt}")
    assert "cut short" in table.play("haul ada").text()


def test_an_events_refusal_after_shared_time_names_it_and_offers_no_force():
    smithy("set bo ore=0", rules=SMITHY + "  nap: {after: haul, do: wait_and_smelt}")
    said = rules("campaign do test.campaign haul party")
    assert "Bo, part of the way through: nap: No ore" in said.out + said.err and "--force" not in said.out + said.err


@pytest.mark.parametrize(("first", "then"), [("ada --dice 11,22,33", "ada,bo"), ("ada,bo --dice 11,22,33,44", "ada")])
def test_the_clock_and_an_event_that_call_one_action_keep_their_dice_when_amended(first, then):
    game = SMITHY.replace("events:", "  look: {steps: {luck: {roll: 1d100}}}\nevents:")
    game += "  watch: {every: hour, do: look}\n  glance: {after: haul, do: look}"
    faces = [die["face"] for die in smithy(f"haul {first}", rules=game).play(f"amend actor={then}").json()["dice"]]
    assert faces[:3] == [11, 22, 33]

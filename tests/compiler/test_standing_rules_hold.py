"""Random play of generated games, held after every command to what their standing rules say."""

import json
from collections import Counter
from random import Random

import arbitro
import pytest
from arbitro.play.rows import world_of
from conftest import Table
from generated_games import FALSE, TRUE, generated, setting
from standing_oracle import Sheet

pytestmark = pytest.mark.usefixtures("folder")
SEEDS = range(1, 17, 2)
COMMANDS = 50
ACTIONS = ("nudge", "shove", "smite")


def sheets_at(table, game):
    world = world_of(table.state)
    return [Sheet(game, world, thing) for thing in world.present()]


def random_line(random, sheets, number):
    creatures = [sheet for sheet in sheets if sheet.thing.kind == "creature"]
    one, other = random.sample([creature.name for creature in creatures], 2)
    action, condition = random.choice(ACTIONS), random.choice(["dazed", "bold", "weak"])
    lines = [
        *[f"{action} {one} {other} --seed {number}"] * 3,
        f"{action} {one} {other} --force --seed {number}",
        f"{action} {random.choice(['reds', 'blues'])} {other} --seed {number}",
        f"amend amount={random.randint(0, 3)} --seed {number}",
        *[f"set {one} {random.choice(['life', 'grit', 'luck', 'guard'])}={random.randint(0, 5)}"] * 3,
        f"set {one} side={random.choice(['reds', 'blues'])}",
        f"give {one} {condition}",
        f"give {one} {condition} 2 round",
        f"clear {one} {condition}",
        *[f"gear {one} thing{number} like={random.choice(['charm', 'torc'])} power={random.randint(0, 3)}"] * 2,
        f"add new{number} side=reds life={random.randint(1, 6)}",
        f"remove {one}" if len(creatures) > 4 else "redo",
        f"pass {random.randint(1, 5)} round --seed {number}",
        *[f"{'next' if sheets[0].fighting else 'fight'} --seed {number}"] * 3,
        "end",
        "undo" if number > 10 else "redo",
    ]
    if items := [sheet for sheet in sheets if sheet.thing.kind == "item"]:
        item = random.choice(items)
        name = f"{item.owner.name}.{item.name}"
        lines += [f"hand {name} {one}", f"set {name} held={not item.held}", f"give {name} glowing", f"remove {name}"]
    return random.choice(lines)


def assert_rules_hold(sheet):
    game, kind = sheet.game, sheet.thing.kind
    for name, rules in game["conditions"].items():
        if "while" in rules and rules.get("of", "creature") == kind and sheet.was_given(name):
            assert sheet.value(rules["while"]), name
    # The pair of events that keep `seen` leave a third value there if either fires twice running.
    holds = sheet.value(game["events"][f"{'actor' if kind == 'creature' else kind}_rises"]["becomes"])
    has_never_turned = kind == "scene" and not holds and sheet.seen == 0
    assert has_never_turned or sheet.seen == (TRUE if holds else FALSE)
    for name, allowance in sheet.declared.get("allowances", {}).items():
        spent = sheet.thing.values.get(f"{name}_spent", 0)
        assert spent >= 0, name
        if allowance.get("each") in ("round", "fight") and not sheet["scene"].fighting:
            assert spent == 0, name


def assert_is_shown_as_it_is(table, creature):
    shown = table.sheet(creature.name)
    assert (shown["guard"], shown["tries"]) == (creature.guard, creature.tries)
    assert shown["has"] == {name for name in ("dazed", "bold", "weak") if creature.has(name)}


@pytest.mark.parametrize("seed", SEEDS)
def test_no_command_escapes_a_standing_rule(seed):
    game, random, played = json.loads(generated(seed)[0]), Random(seed), Counter()
    table = Table("game.yaml", *([*line, "--seed", "1"] for line in setting(seed)))
    sheets = sheets_at(table, game)
    for number in range(COMMANDS):
        line = random_line(random, sheets, number)
        verb, *words = line.split()
        try:
            table.play(line)
        except (arbitro.Refused, arbitro.BadCall):
            continue
        print(line)  # So that a failure shows the play that led to it.
        played[verb] += 1
        # In a fight, the go may first move on, and so end what forbade the action.
        if verb in ACTIONS and "--force" not in words and not sheets[0].fighting:
            for actor in sheets:
                if actor.thing.kind == "creature" and actor.name == words[0]:
                    assert not actor.is_forbidden(verb)
        sheets = sheets_at(table, game)
        for sheet in sheets:
            assert_rules_hold(sheet)
        assert_is_shown_as_it_is(table, random.choice([sheet for sheet in sheets if sheet.thing.kind == "creature"]))
    assert played.total() > COMMANDS / 2 and len(played) > 6

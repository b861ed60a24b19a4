"""Two campaigns that differ only in secrets give a player the same bytes, errors and hints included.

Both get the same open play, on the same dice. One also gets secret commands at random, and its foes have other
numbers wherever that changes nothing that can be seen.
"""

import json
from contextlib import suppress
from random import Random

import arbitro
import pytest
from arbitro.api import rates
from arbitro.campaign.verbs import VERBS
from arbitro.web.players import showing
from chats import Channel
from conftest import Table, cases, with_the_same_luck, write
from phones import Phone
from screens import Screen

pytestmark = pytest.mark.usefixtures("folder")
HOUSE = """
add:
  tables.omen: {roll: 1d2, rows: {1: a raven, 2: a comet}}
"""
FOES = {
    "resumao": ["hp=9000 ac=-50 bonus=-70 morale=12 notes=one", "hp=7000 ac=-90 bonus=-40 morale=12 notes=two"],
    "hora-do-combate": ["hp=9000 ac=-50 bonus=-70 will=3 notes=one", "hp=7000 ac=-90 bonus=-40 will=8 notes=two"],
}
"""Either is always hit, always misses, and outlasts the test."""
OPEN = [
    *("attack orc1 ana", "attack orc2 bia --force", "attack bia orc2 --force", "attack foes party --force", "roll 2d6"),
    *("fight", "next", "next", "next", "next", "end", "heal ana 1", "hurt bia 1", "heal bia 1", "give ana dizzy"),
    *("gear ana pebble --force", "gear bia gem --force", "clear ana dizzy"),
]
SECRET = [
    *(
        "note the well",
        "omen",
        "secretly roll 3d6",
        "secretly give ana cursed",
        "clear ana cursed",
        "give orc1 zealous",
    ),
    *("gear orc1 amulet --force", "set ana notes=heir", "timer ambush 900 day"),
]
SECRET_OUT_OF_A_FIGHT = [
    *(
        "secretly add Strahd hp=30 ac=12 side=crypt",
        "secretly add 2 orca hp=3 ac=9",
        "secretly add Anabel hp=3 ac=9 side=party",
    ),
    *("secretly attack orc1 orc2", "attack Strahd orc1", "morale crypt", "morale foes", "reaction", "hurt Strahd 1"),
]
NAMES = ["orc1", "orc2", "orc", "orca", "Strah", "Strahd", "Strand", "An", "Anab", "bia", "foes", "crypt", "party"]
NAMES += [
    "amulet",
    "letter",
    "bia.letter",
    "bia.gem",
    "pebble",
    "#creature4",
    "#creature7",
    "scene",
    "side.crypt",
    "ac=1",
    "--force",
]


def what_a_phone_gets(phone, tap, seed):
    """Return an action's form, the answer to a tap, and each page until no more dice are asked for."""
    with with_the_same_luck(seed):
        got = [phone.form(tap["about"], tap["item"]), phone.send(**tap), phone.html()]
        while phone.asks():
            got += [phone.throw("30"), phone.throw("4" if len(got) < 7 else None), phone.html()]
    return got


def what_a_chat_gets(channel, command, seed):
    """Return Ana's suggestions, the answers to a command and to her clicks, and all that her channel is shown."""
    random = Random(seed)
    got = [channel.update(), channel.suggestions(*command[:2])]
    with with_the_same_luck(seed):
        got += [channel.looks(command[1]), channel.act(*command)]
    for click in range(2):
        with with_the_same_luck(seed + click):
            got.append(channel.throw("30") or channel.click_any(random))
        with with_the_same_luck(seed + click):
            while channel.is_asked():
                got.append(channel.throw("4" if len(got) < 12 else None))
    return [*got, channel.update()]


def a_players_slash_command(random, actions):
    action = random.choice(["attack", "attack", "done", random.choice(actions), random.choice([*VERBS])])
    return action, random.choice(["orc1", "orc1", *random.sample(NAMES, 2)]), random.choice(["", "", *NAMES[-2:]])


def a_players_tap(random, actions):
    name = random.choice(["orc1", "orc1", "orc2", "Bia", "Strahd", "Anabel", "orca1", "#creature7"])
    return {
        "form": random.choice(["action"] * 6 + ["done", "hand", "place", "create"]),
        "about": random.choice(["attack", random.choice(actions)]),
        "item": random.choice(["", "", "", "pebble#1", "amulet#1", "letter#1"]),
        "fields": {"role:target": name, "to": name, "name": name},
        "by_hand": random.random() < 0.7,
    }


def what_a_player_gets(table, line, seed):
    """Return all of a reply or an error."""
    with with_the_same_luck(seed):
        try:
            reply = table.campaign.run(line, player="Ana")
        except arbitro.Error as error:
            return "error", type(error), error.text("en"), error.text("pt"), error.code, error.input, error.remedies
    return "reply", json.dumps(reply.json()), reply.text("en"), reply.text("pt"), reply.outcome, reply.results


def remove_the_hidden(table):
    hidden = [creature for side in table.status["sides"] for creature in side["creatures"] if "hidden" in creature]
    for creature in hidden:
        table.play(f"remove #{creature['id']}")


def a_players_line(random, actions):
    first = random.choice(random.choice([["attack"], ["status", "log", "sheet", "help"], actions, [*VERBS], NAMES]))
    return " ".join([first, *random.sample(NAMES, random.choice([0, 1, 1, 2]))])


def two_tables(game, more_rules=""):
    """Return the plain campaign and the secretive one."""
    rules = write("casa.yaml", f"extends: {game}{HOUSE}{more_rules}")
    party = [f"add {name} hp=5000 ac=10 damage=1d6 side=party" for name in ("Ana", "Bia")]
    plain, secretive = tables = [
        Table(rules, *party, f"add 2 orc {numbers}", path=f"{place}.campaign")
        for place, numbers in enumerate(FOES[game])
    ]
    plain.play("gear bia map", "hurt foes 1")
    secretive.play("gear bia letter", "hurt foes 2")
    return tables


def play_the_referees_part(tables, random, step):
    """Try a secret line on the secretive table, and an open one on both. Return whether the first was played."""
    plain, secretive = tables
    has_a_new_secret = False
    with suppress(arbitro.Error):
        secretive.play(random.choice(SECRET if plain.status["fight"] else SECRET + SECRET_OUT_OF_A_FIGHT))
        has_a_new_secret = True
    line = f"{random.choice(OPEN)} --seed {step}"
    if line.startswith(("fight", "attack foes")):  # Someone hidden who fights takes goes, and strikes in the open.
        remove_the_hidden(secretive)
    for table in tables:
        with suppress(arbitro.Error):
            table.play(line)
    return has_a_new_secret


@pytest.mark.parametrize("game", FOES)
@pytest.mark.parametrize("seed", range(cases(1, 3)))
def test_secrets_change_nothing_that_a_player_gets(game, seed, monkeypatch):
    monkeypatch.setattr(showing, "FRESH", -1)
    monkeypatch.setattr(rates.Rates, "spend", lambda *_: None)
    tables, random = two_tables(game), Random(seed)
    screens = [Screen(f"{place}.campaign") for place in range(2)]
    for screen in screens:
        screen.send("acting", fields={"acting": "at once"}, route="sharing")
    phones = [Phone.of(screen, table, "ana") for screen, table in zip(screens, tables, strict=True)]
    actions = [*screens[0].web.get("/api/actions").json["actions"]]
    secrets_kept, actions_taken, dice_asked = 0, 0, 0
    for step in range(120):
        secrets_kept += play_the_referees_part(tables, random, step)
        for line in (
            a_players_line(random, actions),
            a_players_line(random, actions),
            random.choice(["attack orc1", "log"]),
        ):
            one, other = (what_a_player_gets(table, line, step) for table in tables)
            assert one == other, line
            actions_taken += one[0] == "reply" and line.startswith("attack")
        tap = a_players_tap(random, actions)
        one, other = (what_a_phone_gets(phone, tap, step) for phone in phones)
        assert one == other, tap
        dice_asked += "Your dice are wanted" in str(one)
    assert secrets_kept > 50 and actions_taken > 5 and dice_asked > 2


@pytest.mark.parametrize("game", FOES)
@pytest.mark.parametrize("seed", range(cases(1, 2)))
def test_secrets_change_nothing_that_a_channel_or_its_player_gets(game, seed, monkeypatch):
    monkeypatch.setattr(rates.Rates, "spend", lambda *_: None)
    # A secret blow at an orc that Ana was riding would rightly have her roll to stay on.
    on_foot = "remove: [screen.players.actions.mount]" if game == "hora-do-combate" else ""
    tables, random = two_tables(game, on_foot), Random(seed)
    channels = Channel.of_each([f"{place}.campaign" for place in range(2)], "Ana")
    actions = arbitro.load("casa.yaml", cache=True).actions
    secrets_kept, hits_shown, dice_asked, calls = 0, 0, 0, 0
    for step in range(70):
        secrets_kept += play_the_referees_part(tables, random, step)
        command = a_players_slash_command(random, actions)
        one, other = (what_a_chat_gets(channel, command, step) for channel in channels)
        assert one == other, command
        hits_shown += "attack: HIT" in str(one)
        dice_asked += "Your dice are wanted" in str(one)
        calls += bool(one[0].to_notify)
    assert secrets_kept > 30 and hits_shown > 2 and dice_asked > 2 and calls > 0


def test_a_hidden_creature_in_a_fight_is_not_in_the_order():
    seen = []
    for place, lurker in enumerate(([], ["secretly add Strahd hp=9 initiative=-99"])):
        table = Table("hora-do-combate", "add Ana hp=9 side=party", "add orc hp=9", *lurker, path=f"{place}.campaign")
        table.play("fight ana=9 orc=5")
        seen.append([what_a_player_gets(table, line, 1) for line in ("status", "attack Strahd", "attack foes", "log")])
    assert seen[0] == seen[1]


def log_of(table, player="Ana"):
    return table.campaign.run("log", player=player).text()


@pytest.mark.parametrize("roll", ["morale cult --dice 6,5", "reaction --dice 6,5", "encounter --dice 6,5,6,5"])
def test_a_sides_rolls_are_the_referees_until_shown(roll):
    table = Table("resumao", "add Ana hp=8 ac=14 side=party", "secretly add 2 cultist hp=5 ac=10 morale=7 side=cult")
    before = log_of(table)
    number = table.play(roll).json()["number"]
    table.play("reveal cultist1")
    assert log_of(table) == before
    table.play(f"reveal {number}")
    assert "[6" in log_of(table) and "cultist2" not in log_of(table)


def test_a_made_up_condition_can_be_secret():
    table = Table("resumao", "add Ana hp=8 ac=14 side=party", "secretly give ana cursed 2 round", "give ana muddy")
    for line in ("status", "sheet", "log"):
        told = table.campaign.run(line, player="Ana").text()
        assert "muddy" in told and "cursed" not in told
    assert "cursed (2 Rounds, secret)" in table.play("status").text()
    table.play("pass 3 round")
    assert "cursed" not in log_of(table)


def test_a_player_understands_their_own_roll():
    table = Table("resumao", "add Ana hp=8 ac=14 str=2 side=party", "force_door ana --dice 2")
    told = " ".join(log_of(table).split())
    assert told.startswith("Ana, force door: ") and "d6 [2] +2 ability = 4" in told


@pytest.mark.parametrize(
    "line",
    [
        "load examples/goblins.yaml",
        "ruleset resumao",
        "note x",
        "odds attack orc",
        "deadly",
        "undo",
        "next",
        "hurt orc 1",
    ]
    + ["secretly roll d6", "attack bia orc", "attack party orc", "attack orc mod=9", "attack orc str+=9", "sheet bia"]
    + ["attack orc --force", "attack orc --seed 1", "attack orc --explain", "amend mod=1", "kindle bia.torches"],
)
def test_all_else_is_an_error_and_changes_nothing(line):
    table = Table("resumao", *(f"add {name} hp=8 ac=14 side=party" for name in ("Ana", "Bia")), "add orc hp=9 ac=9")
    before = table.play("gear bia torches").json()["revision"]
    with pytest.raises(arbitro.BadCall):
        table.campaign.run(line, player="Ana")
    assert table.status["revision"] == before


def test_the_game_says_which_actions_a_player_may_take():
    rules = write(
        "casa.yaml",
        "extends: resumao\nremove: [screen.players.actions.attack]\nadd: {screen.players.actions.heal: [amount]}",
    )
    table = Table(rules, "add Ana hp=8 ac=14 side=party", "add orc hp=9 ac=9", "hurt ana 5")
    table.campaign.run("heal 2", player="Ana")
    assert table.sheet("ana")["hp"] == 5
    with pytest.raises(arbitro.BadCall, match="only for the referee"):
        table.campaign.run("attack orc", player="Ana")


@pytest.mark.parametrize("player", ["orc", "An", "", "nobody"])
def test_only_one_of_the_party_by_their_whole_name_has_a_player(player):
    table = Table("resumao", "add Ana hp=8 ac=14 side=party", "add orc hp=9 ac=9")
    with pytest.raises(arbitro.BadCall, match="the party has no character"):
        table.campaign.run("status", player=player)
    assert (
        Screen().web.post("/api/command", json={"command": "status", "player": player}).json["code"] == "no_such_player"
    )


PRYING = """extends: resumao
add:
  actions.probe: {roles: [actor, target], steps: {r: {roll: 1d(target.hp)}, own: {roll: 1d6}}}
  actions.swarm: {roles: [actor, target], steps: {r: {roll: 1d6, times: target.ac}}}
  actions.relay: {roles: [actor, target], steps: {r: {do: spin, with: {size: target.hp}}}}
  actions.spin: {roles: [actor], inputs: {size: integer}, steps: {r: {roll: 1d(size)}}}
  actions.ask: {roles: [actor, target], steps: {r: {roll: 1d6}}, results: {said: target.notes}}
  screen.players.actions.probe: []
  screen.players.actions.swarm: []
  screen.players.actions.relay: []
  screen.players.actions.ask: []
"""


@pytest.mark.parametrize(
    "line",
    [
        "probe orc --dice 15",
        "probe orc --dice 4",
        "swarm orc --dice 1,1,1,1",
        "relay orc --dice 15",
        "ask bia --dice 1",
    ],
)
def test_a_players_own_dice_find_out_nothing(line):
    told = []
    for place, (numbers, notes) in enumerate((("hp=17 ac=2", "traitor"), ("hp=9 ac=3", "heir"))):
        party = "add Ana hp=8 ac=9 side=party", f"add Bia hp=8 ac=9 side=party notes={notes}"
        table = Table(write("casa.yaml", PRYING), *party, f"add orc {numbers}", path=f"{place}.campaign")
        told.append(what_a_player_gets(table, line, 1))
    assert told[0] == told[1]


def test_a_shown_roll_follows_its_amendments():
    table = Table("resumao", "add Ana hp=8 ac=14 side=party", "reaction --dice 1,1", "reveal", "amend --dice 6,6")
    assert "[6, 6]" in log_of(table) and "[1, 1]" not in log_of(table)
    assert "[5, 6]" in table.play("amend --dice 5").text() and log_of(table).count("reaction") == 1
    table.play("undo 2")
    assert "[1, 1]" in log_of(table)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("attack gr", "not all of it"),
        ("listen orc", "only one of the party"),
        ("swap", "needs item"),
        ("roll 99999d6", "limit"),
        ("jump metres=99999d6", "limit"),
        ("unpack tent", "10 slots equipped"),
    ],
)
def test_a_player_is_told_what_is_wrong(line, told):
    table = Table("resumao", *(f"add {name} hp=8 ac=14 side=party" for name in ("Ana", "Bia")), "add orc hp=9 ac=9")
    table.play(
        "gear ana backpack", "gear ana 10 rope inside=backpack", "remove rope", "gear ana 9 rope", "gear ana 2 tent"
    )
    with pytest.raises(arbitro.Error, match=told):
        table.campaign.run(line, player="Ana")


def test_a_player_is_told_who_rolled_how_far_they_move_and_the_time():
    table = Table("resumao", "add Ana hp=8 ac=14 side=party", "gear ana sword")
    assert table.campaign.run("roll d20 --dice 3", player="Ana").text().startswith("Ana: Dice")
    assert "roll d20 --dice 3  (Ana)" in table.play("log 1").text()
    assert "12" in table.campaign.run("move", player="Ana").text()
    assert "Turn 2" in table.campaign.run("search", player="Ana").text()
    assert "em combate" in table.campaign.run("ficha", player="Ana").text("pt")

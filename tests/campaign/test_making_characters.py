"""Making a character by a game's steps, at the prompt and on the screen."""

import arbitro
import pytest
from conftest import Table, write
from screens import Screen, boxes, id_of

pytestmark = pytest.mark.usefixtures("folder")

GUILD = """\
name: Guild
tables:
  trades:
    rows:
      none: {needs: 99}
      smith: {needs: 1}
      scribe: {needs: 7}
  tools: {rows: {saw: {price: 2}, anvil: {price: 50}}}
sheets:
  creature:
    fields:
      wits: {type: integer, default: 0}
      trade: {row_of: trades}
      kit: {rows_of: tools}
      apprentice: flag
actions:
  roll_up: {roles: [actor], steps: {die: {roll: 1d6}, note: {set: actor.wits, to: die}}}
  join:
    roles: [actor]
    inputs: {trade: {row_of: trades, required: true}}
    refuse: {dull: {when: actor.wits < trade.needs, say: Too dull.}}
    steps: {note: {set: actor.trade, to: trade}}
  buy:
    roles: [actor]
    inputs: {tool: {row_of: tools, required: true}}
    refuse: {dear: {when: tool.price > 9, say: Too dear.}}
    steps: {get: {add: tool, to: actor.kit}}
making:
  with: {apprentice: true}
  characters: trade != none
  steps:
    roll_up: apprentice and wits == 0
    join: apprentice and trade == none
    buy: trade != none and size(kit) < 2
screen:
  players: {actions: {join: [trade]}}
  catalogues: {tools: [price]}
  sheets: {creature: {work: [wits, trade, kit], secrets: [apprentice]}}
  shown_if: {secrets: wits > 6}
"""


@pytest.fixture
def table():
    return Table(write("guild.yaml", GUILD))


def due(reply):
    return [(step["action"], step["choices"]) for step in reply.json().get("due", ())]


def test_each_reply_has_the_steps_that_are_due_and_allowed(table):
    assert due(table.play("create Ivo")) == [("roll_up", [])]
    assert due(table.play("roll_up Ivo --dice 3")) == [("join", ["smith"])]
    assert due(table.play("set Ivo wits=8")) == []
    assert due(table.play("sheet Ivo")) == [("join", ["smith", "scribe"])]
    assert "buy Ivo  saw" in table.play("join Ivo scribe").text()


def test_at_random_only_allowed_choices_are_taken_and_one_undo_takes_all_back(table):
    before = table.play("status").json()["sides"]
    reply = table.play("create Ivo Reis --random --force")
    sheet = table.sheet("Ivo Reis")
    assert (sheet["trade"], sheet["kit"]) == ("smith", ["saw", "saw"]) and "Trade smith" in reply.text()
    table.play("undo")
    assert table.play("status").json()["sides"] == before


def test_the_rest_is_done_at_random(table):
    table.play("create Ivo wits=9 trade=scribe", "create ivo --random")
    assert [table.sheet("Ivo")[name] for name in ("wits", "trade", "kit")] == [9, "scribe", ["saw", "saw"]]
    for line, said in (("create Ivo --random", "nothing left"), ("create Ivo", "already")):
        with pytest.raises(arbitro.BadCall, match=said):
            table.play(line)


def test_random_choices_stay_when_an_earlier_entry_is_amended():
    table = Table("old-dragon", "add Ana class=thief", "test Ana --dice 3", "create Rui --random")
    made = table.sheet("Rui")
    table.play("amend --entry 2 --dice 4")
    assert table.sheet("Rui") == made


def test_steps_that_never_end_are_named():
    table = Table(
        write("guild.yaml", GUILD.replace(" and size(kit) < 2", "").replace("add: tool, to: actor.kit", "say: Hm"))
    )
    with pytest.raises(arbitro.BadCall, match="always due: buy"):
        table.play("create Ivo --random")


def test_a_step_that_no_choice_allows_is_told():
    table = Table(write("guild.yaml", GUILD.replace("smith: {needs: 1}", "smith: {needs: 7}")))
    assert "join is still to do. Too dull." in table.play("create Ivo --random").text()
    with pytest.raises(arbitro.BadCall, match="Too dull"):
        table.play("create Ivo --random")


def test_only_a_character_with_no_side_joins_the_party(table):
    table.play("add Zed trade=smith side=cult", "add Orc trade=smith side=foes", "add rat")
    assert "taken for a player's character" in table.play("add Ana trade=smith").text()
    table.play("create Ivo")
    sides = {side["name"]: [member["name"] for member in side["creatures"]] for side in table.status["sides"]}
    assert sides == {"cult": ["Zed"], "foes": ["Orc", "rat"], "party": ["Ana", "Ivo"]}


def test_a_player_takes_a_step_only_while_it_is_due(table):
    table.play("create Ivo wits=9")
    table.campaign.run("join smith", player="Ivo")
    with pytest.raises(arbitro.BadCall, match="not due"):
        table.campaign.run("join scribe", player="Ivo")


def test_a_step_can_ask_for_only_one_choice():
    write("guild.yaml", GUILD.replace("inputs: {tool:", "inputs: {count: integer, tool:"))
    with pytest.raises(arbitro.BadFile, match="cannot be a step"):
        arbitro.load("guild.yaml")


def test_a_game_without_steps_keeps_an_action_called_create():
    game = "name: Forge\nactions: {create: {steps: {die: {roll: 1d6}}, results: {total: die}}}"
    assert Table(write("forge.yaml", game)).play("create --dice 4").results == {"total": 4}


def test_a_printed_sheet_has_only_what_is_shown_and_known(table):
    table.play("create Ivo wits=3", "secretly give Ivo cursed")
    printed = table.play("sheet Ivo --print").text()
    assert "Wits 3" in printed and "pprentice" not in printed and "cursed" not in printed
    assert "Wits 3" in Screen().text(f"show=print:{id_of(table, 'Ivo')}")
    table.play("set Ivo wits=7")
    assert "Apprentice" in table.play("sheet Ivo --print").text()


def test_on_the_screen_real_dice_are_asked_for_only_step_by_step(table):
    screen = Screen()
    screen.set_real_dice("everyone")
    assert screen.send("create", fields={"random": "true"})["done"]
    assert table.sheet("Character 1")["trade"] == "smith"
    assert screen.send("create", fields={"name": "Ivo"})["done"]
    ivo = id_of(table, "Ivo")
    assert "Still to do Roll up The rest at random" in screen.text(f"who={ivo}")
    asked = screen.send("action", "roll_up", {"role:actor": f"#{ivo}"})
    assert "Ivo" in boxes(asked)[0] and screen.throw(asked, "5")["done"]
    assert screen.send("finish", ivo)["done"] and table.sheet("Ivo")["wits"] == 5


def test_a_menu_has_prices_and_sets_apart_what_is_refused(table):
    table.play("create Ivo")
    panel = Screen().panel(f"show=rule:buy&who={id_of(table, 'Ivo')}")
    allowed, _, refused = panel.partition("<optgroup")
    assert "saw: price 2" in allowed and "anvil" not in allowed and "anvil: price 50" in refused


def test_a_sheet_keeps_a_row_that_is_there_twice(table):
    table.play("create Ivo --random")
    screen, ivo = Screen(), id_of(table, "Ivo")
    assert 'value="saw, saw"' in screen.panel(f"show=sheet:{ivo}")
    assert screen.send("sheet", ivo, {"field:kit": "saw, anvil, saw"})["done"]
    assert table.sheet("Ivo")["kit"] == ["saw", "saw", "anvil"]


@pytest.mark.parametrize("calling", ["warden", "wrecker", "tide_singer"])
def test_the_module_makes_characters_for_the_resumao(calling):
    table = Table("examples/module/crypt.yaml", "create Ivo", "roll_up Ivo --dice " + ",".join(["4"] * 21))
    table.play(f"choose_calling Ivo {calling}", "gain_level Ivo --dice 3", "buy Ivo sword")
    if calling == "tide_singer":
        table.play("prepare Ivo bell_song")
    table.play("award 500", "gain_level Ivo --dice 2")
    sheet = table.sheet("Ivo")
    assert [sheet[name] for name in ("level", "hp", "silver", "weapon")] == [2, 5, 108, "sword"]
    assert (sheet["bonus"], sheet["ac"]) == (calling == "warden", 10 + (calling == "wrecker"))
    assert len(sheet["known_spells"]) == (calling == "tide_singer")

"""Rows as values: fields and inputs that hold a row, its columns, and the steps that take what was chosen."""

from fractions import Fraction

import pytest
from conftest import Table, refused, rules, write

GUILD = """\
name: Guild
tables:
  classes:
    defaults: {casts: false}
    rows:
      fighter: {hit_die: 1d10, levels: fighter_levels, motto: {en: Steel first, pt: Aço primeiro}}
      mage: {hit_die: d4, levels: mage_levels, casts: true, motto: {text: Words first}}
  fighter_levels:
    rows: {1: {xp: 0, attack: 1}, 2 or more: {xp: 2000, attack: 2}}
  mage_levels:
    rows: {1: {xp: 0, attack: 0}, 2 or more: {xp: 2500, attack: 1}}
  spells:
    defaults: {effect: narrate}
    rows:
      spark: {circle: 1, effect: burn}
      charm: {circle: 1, effect: win_over}
      light: {circle: 2}
  hexes:
    rows: {0710: {land: marsh, finds: reeds}, 0810: {land: hills, finds: stones}}
  reeds: {rows: [a frog, a heron]}
  stones: {rows: [a goat, a flint]}
sheets:
  creature:
    card: [hp]
    fields:
      hp: {type: integer, default: 5}
      class: {row_of: classes, binds: true}
      rival: {row_of: classes}
      level: {type: integer, default: 1}
      xp: {type: integer, default: 0}
      coins: {type: integer, default: 10}
      prepared: {rows_of: spells, binds: true}
      tongues: {any_of: [common, elvish, orcish]}
      gear: list of item
    derived:
      attack: class.levels(level).attack
      hit_die: class.hit_die
      next_xp: fighter_levels(level + 1, xp)
      circles: {sum: it.circle, over: prepared}
  item:
    fields: {price: {type: integer, default: 1}}
    kinds: {rope: {}, sword: {price: 8}}
actions:
  toughen:
    inputs: {class: {row_of: classes}}
    steps: {gain: {roll: class.hit_die}}
    results: {gain: gain, casts: class.casts, motto: class.motto}
  buy:
    roles: [actor]
    inputs: {ware: {row_of: kinds}}
    refuse: {poor: {when: actor.coins < ware.price, say: Too dear.}}
    steps:
      pay: {set: actor.coins, to: actor.coins - ware.price}
      get: {make: ware, to: actor.gear}
  prepare:
    roles: [actor]
    inputs: {spell: {row_of: spells}}
    steps: {learn: {add: spell, to: actor.prepared}}
  study: {roles: [actor], steps: {learn: {add: elvish, to: actor.tongues}}}
  cast:
    roles: [actor, target]
    inputs: {spell: {row_of: spells}}
    refuse: {unprepared: {when: not spell in actor.prepared, say: It is not prepared.}}
    steps:
      spend: {take: spell, from: actor.prepared}
      works: {do: spell.effect}
    results: {damage: works.damage}
  burn:
    roles: [target]
    steps: {damage: {roll: 1d4}, wound: {set: target.hp, to: target.hp - damage}}
    results: {damage: damage}
  win_over: {roles: [actor, target], steps: {turn: {set: target.side, to: actor.side}}}
  narrate: {steps: {tell: {say: The referee says what happens.}}}
  steal: {roles: [actor, item], steps: {lift: {set: item.owner, to: actor}}}
  forage:
    inputs: {hex: {row_of: hexes}}
    steps: {find: {table: hex.finds}}
    results: {land: hex.land, find: find}
"""


@pytest.fixture(autouse=True)
def guild(folder):
    write("guild.yaml", GUILD)


@pytest.fixture
def table():
    return Table("guild.yaml", "add Ivo class=mage level=2 side=party", "add orc")


def test_a_column_may_name_a_table_which_is_then_looked_up(table):
    assert [table.sheet(name)["attack"] for name in ("ivo", "orc")] == [1, 1]
    table.play("set orc level=3", "set ivo level=1")
    assert [table.sheet(name)["attack"] for name in ("ivo", "orc")] == [0, 2]


def test_a_column_that_is_named_like_a_field_is_looked_up(table):
    assert table.sheet("orc")["next_xp"] == 2000


def test_a_column_of_dice_is_a_value_and_is_rolled_exactly(table):
    assert table.sheet("ivo")["hit_die"] == "d4"
    odds = rules("odds guild.yaml toughen --class mage --json").json["results"]["gain"]
    assert {int(face): Fraction(chance) for face, chance in odds["distribution"].items()} == dict.fromkeys(
        (1, 2, 3, 4), Fraction(1, 4)
    )


def test_columns_hold_flags_and_texts_and_take_defaults():
    results = rules("eval guild.yaml toughen --dice 7 --json").json["results"]
    assert results == {"gain": 7, "casts": False, "motto": "Steel first"}
    assert "Aço primeiro" in rules("eval guild.yaml toughen --dice 7 --lang pt").out


def test_one_action_buys_any_kind_of_item(table):
    table.play("buy ivo sword", "buy ivo rope")
    assert table.sheet("ivo")["coins"] == 1 and table.sheet("sword")["price"] == 8
    assert refused(table, "buy ivo sword")


def test_a_spell_is_prepared_twice_and_spent_once(table):
    table.play("prepare ivo spark", "prepare ivo light", "prepare ivo spark")
    assert table.sheet("ivo")["circles"] == 4
    assert table.play("cast ivo orc spark --dice 3").results == {"damage": 3} and table.sheet("orc")["hp"] == 2
    assert table.sheet("ivo")["prepared"] == ["spark", "light"]
    assert "The referee says" in table.play("cast ivo orc light").text() and refused(table, "cast ivo orc light")
    table.play("undo")
    assert table.sheet("ivo")["prepared"] == ["spark", "light"]


def test_rows_are_typed_with_repeats_and_an_any_of_takes_a_word_once(table):
    table.play("set ivo prepared=light,spark,spark tongues=orcish", "study ivo", "study ivo")
    sheet = table.sheet("ivo")
    assert (sheet["prepared"], sheet["tongues"]) == (["spark", "spark", "light"], ["elvish", "orcish"])
    table.play("set ivo prepared-=spark", "set ivo prepared+=light")
    assert table.sheet("ivo")["prepared"] == ["spark", "light", "light"]


def test_the_odds_of_a_chosen_action_are_those_of_that_action(table):
    table.play("prepare ivo spark")
    odds = table.play("odds cast ivo orc spark").json()["odds"]["results"]["damage"]
    assert odds["distribution"] == dict.fromkeys("1234", "1/4")


def test_a_rule_changes_a_side_and_hands_over_an_item(table):
    table.play("gear orc sword", "steal ivo sword", "prepare ivo charm", "cast ivo orc charm")
    (party,) = [side for side in table.status["sides"] if side["creatures"]]
    assert [creature["name"] for creature in party["creatures"]] == ["Ivo", "orc"]
    assert table.sheet("ivo.sword")["price"] == 8


def test_keys_like_those_of_hexes_are_names():
    results = rules("eval guild.yaml forage --hex 0810 --dice 2 --json").json["results"]
    assert results == {"land": "hills", "find": "a flint"}


def test_a_chosen_step_is_shown_once():
    page = rules("show guild.yaml cast").out.partition("To change it")[0]
    assert page.count("works") == 2 and "do spell's effect" in page and "take spell from actor's prepared" in page
    assert rules("show guild.yaml --markdown").status == rules("show guild.yaml attack --lang pt").status == 0


def test_a_roll_for_a_field_that_is_not_on_the_card_is_told(table):
    assert "coins (3d6): [1, 2, 4] → 7" in table.play("add Bruna coins=3d6 --dice 1,2,4").text()


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("rival: {row_of: classes}", "rival: {row_of: clases}", 'did you mean "classes"'),
        ("prepared: {rows_of: spells, binds: true}", "prepared: {rows_of: reeds}", "have no names"),
        ("hit_die: class.hit_die", "hit_die: class.hit_dice", 'did you mean "hit_die"'),
        ("levels: mage_levels", "levels: mage_level", '"mage_level", which is no table'),
        ("class.levels(level).attack", "class.levels(level)", "a column is needed"),
        ("effect: burn", "effect: bern", 'did you mean "burn"'),
        ("do: spell.effect", "do: spell.circle", "a choice of names"),
        ("add: spell, to: actor.prepared", "add: 1, to: actor.coins", "use set:"),
        ("add: elvish", "add: dwarvish", "not one of the choices"),
    ],
)
def test_a_fault_is_told_with_its_fix(old, new, told):
    assert old in GUILD
    assert told in rules("validate", write("broken.yaml", GUILD.replace(old, new))).err


def with_standing_rules(rules_of_the_mage):
    write("guild.yaml", GUILD.replace("mage: {hit_die: d4,", f"mage: {{{rules_of_the_mage}, hit_die: d4,"))
    return Table("guild.yaml", "add Ivo class=mage side=party", "add orc rival=mage")


def test_a_row_modifies_its_holder_while_its_test_is_true():
    table = with_standing_rules("modifies: {attack: +3}, while: level >= 2")
    assert table.sheet("ivo")["attack"] == 0
    table.play("set ivo level=2", "set orc level=2")
    assert [table.sheet(name)["attack"] for name in ("ivo", "orc")] == [1 + 3, 2]
    assert "attack 4 (+3 mage)" in table.play("sheet ivo").text()
    assert "all that only while level" in rules("show guild.yaml classes").out


def test_a_row_forbids_its_holder():
    table = with_standing_rules("forbids: [buy], say: Mages beg.")
    assert refused(table, "buy ivo rope") and not refused(table, "buy orc rope")
    assert "Mages beg." in rules("show guild.yaml buy").out


def test_a_row_in_a_list_binds_its_holder():
    write("guild.yaml", GUILD.replace("light: {circle: 2}", "light: {circle: 2, modifies: {attack: +5}}"))
    table = Table("guild.yaml", "add Ivo prepared=spark,light", "add orc prepared=spark")
    assert [table.sheet(name)["attack"] for name in ("ivo", "orc")] == [6, 1]


def test_the_default_row_does_not_bind_an_empty_role():
    write("guild.yaml", GUILD.replace("fighter: {hit_die", "fighter: {modifies: {burn.damage: +9}, hit_die"))
    assert rules("eval guild.yaml burn --dice 2 --json").json["results"] == {"damage": 2}


def test_standing_rules_in_a_table_that_nobody_holds_are_an_error():
    write("guild.yaml", GUILD.replace("0710: {", "0710: {modifies: {attack: +1}, "))
    assert "this reaches nobody" in rules("validate guild.yaml").err


@pytest.mark.parametrize(("written", "name"), [("{text: Sword of Kas +1}", "Sword of Kas +1"), ("actor.class", "mage")])
def test_a_new_item_gets_a_name(written, name):
    write("guild.yaml", GUILD.replace("to: actor.gear}", f"to: actor.gear, with: {{name: {written}}}}}"))
    table = Table("guild.yaml", "add Ivo class=mage", "buy Ivo sword")
    assert [item["name"] for item in table.play("sheet Ivo").json()["sheet"]["items"]] == [name]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("to: actor.gear}", "to: actor.gear, with: {name: wear}}", 'did you mean "ware"'),
        ("casts: true", "cast: true", 'only this row has "cast"'),
        ("steps: {find: {table: hex.finds}}", "steps: {reeds: {value: hex.finds}, find: {table: reeds}}", "the choice"),
    ],
)
def test_a_slip_is_pointed_out(old, new, said):
    write("guild.yaml", GUILD.replace(old, new))
    assert said in rules("validate guild.yaml").err


def test_a_table_can_say_that_its_keys_are_words():
    write("guild.yaml", GUILD.replace("rows: {0710", "keys: words\n    rows: {1010").replace("0810", "1011"))
    assert rules("eval guild.yaml forage --hex 1011 --json").json["results"]["land"] == "hills"


CHOSEN_EFFECTS = """
name: Hedge
tables:
  spells:
    rows: {ember: {effect: scorch, power: 4}, hush: {effect: quieten, power: 0}}
actions:
  scorch: {inputs: {power: integer}, results: {harm: power}}
  quieten: {results: {harm: 0}}
  cast:
    inputs: {spell: {row_of: spells}}
    steps: {works: {do: spell.effect, with: {%s: spell.power}}}
"""


def test_each_chosen_action_takes_what_it_has_a_use_for():
    assert "4 harm" in rules(f"eval {write('hedge.yaml', CHOSEN_EFFECTS % 'power')} cast --spell ember --explain").out
    assert 'nothing here is called "powr"' in rules(f"validate {write('slip.yaml', CHOSEN_EFFECTS % 'powr')}").err


def test_the_odds_of_an_action_with_no_results_say_so():
    assert "nothing to give the odds of" in rules(f"odds {write('hedge.yaml', CHOSEN_EFFECTS % 'power')} cast").out

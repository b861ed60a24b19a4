"""What the screen shows and takes, without a browser."""

import ast
import html
import re
from pathlib import Path

import arbitro
import pytest
import translations
from arbitro.report.rulebook.search import Index
from arbitro.ruleset.house.topics import Topics
from arbitro.ruleset.load import loader
from arbitro.ruleset.names.glossary import Glossary
from arbitro.web.play import log
from arbitro.web.play.form_commands import FORMS
from arbitro.web.server.controls import NOBODY
from arbitro.web.server.wording import ONLY_FOR_THE_PROMPT, REWORDED
from conftest import ROOT, Table, faces, rules, write
from hypothesis import given, settings
from hypothesis import strategies as st
from screens import PARTY, Screen, boxes, id_of

pytestmark = pytest.mark.usefixtures("folder")


GAMES = ["resumao", "hora-do-combate", "examples/dice-pool.yaml", "examples/module/crypt.yaml", "old-dragon"]


@pytest.mark.parametrize(
    "game",
    GAMES
    + sorted(f"examples/games/{each.name}" for each in ROOT.glob("examples/games/*.yaml") if "fight" not in each.name),
)
def test_every_page_of_a_game_is_drawn(game):
    table, ruleset = Table(game), loader.load(game, cached=True)
    needed = [
        f"{name}=3" for name, field in ruleset.sheets["creature"].fields.items() if field.required or name == "hp"
    ]
    table.play(["add", "Ana", "side=party", *needed], ["add", "orc", *needed])
    pages = ["", "rules", "rulings", "changes", "tools", "time", "fight", "dice:2d6", "search:x", "amend", "nonsense"]
    pages += [
        "add",
        "add:monster",
        "add:character",
        "sheet:scene",
        "sheet:creature2",
        "inventory:creature2",
        "sheet:side1",
    ]
    pages += ["deadly", "players", "paste", "handout", *(f"grid:{name}" for name in ruleset.tables)]
    for screen in (Screen(game), Screen()):
        for page in pages:
            assert screen.web.get(f"/?show={page}&lang=pt&who=creature2").status_code == 200, page
        for name in (*ruleset.actions, *ruleset.tables):
            page = screen.panel(f"show=rule:{name}")
            assert f'data-about="{name}"' in page or (name in ruleset.tables and 'class="grid"' in page)
            assert "html" in screen.send(
                "action", name, {"role:actor": "#creature2", "role:target": "#creature4"}, "preview"
            )


def test_the_routes_answer_while_the_home_page_is_shown():
    home = Screen("resumao", at_home=True)
    assert "Start a campaign" in home.text() and "attack" in home.web.get("/api/actions").json["actions"]


def test_the_language_is_the_browsers_unless_it_was_chosen():
    web, brazil = Screen("resumao").web, {"Accept-Language": "fr;q=1, pt-BR;q=0.9, en;q=0.5"}
    assert 'lang="pt-BR"' in web.get("/", headers=brazil).text
    assert "HIT" in web.post("/api/eval", json={"action": "attack", "inputs": {"ac": 1}}, headers=brazil).json["text"]
    web.set_cookie("arbitro_lang", "en")
    assert '<html lang="en"' in web.get("/", headers=brazil).text


def test_what_is_offered_follows_the_place_the_phase_and_the_creature():
    table, screen = Table("resumao", PARTY, "add orc hp=5 ac=10"), Screen()
    assert screen.text(within="offers").startswith("Explore Listen Search")
    table.play("set place=wilderness")
    assert screen.text(within="offers").startswith("Travel Camp Forage")
    table.play("fight")
    assert screen.text(within="offers") == "Charge Parry Declare a spell Retreat Flee"
    table.play("next --dice 6,1")
    assert screen.text(within="offers") == "Shoot Throw a flask" and screen.text(within="panel").startswith("Clara")
    table.play("next")
    assert screen.text(within="offers") == "Attack Push"
    assert "Attack It is not their go" not in screen.text(f"who={id_of(table, 'ana')}")
    table.play("attack ana orc --dice 1")
    assert "Attack They have already attacked" in screen.text(f"who={id_of(table, 'ana')}")
    assert not re.search("Bundle size|Initiative die|Correct hit points", screen.text())


def test_a_house_rule_is_offered_unasked_and_may_take_away_what_the_screen_names():
    write(
        "casa.yaml",
        "extends: resumao\nremove: [actions.parry, sheets.creature.fields.xp, actions.heal.examples]\n"
        "add: {actions.pray: {roles: [actor], results: {n: 1}},"
        " sheets.creature.fields.piety: {type: integer, default: 0}}",
    )
    table, screen = Table("casa.yaml", PARTY), Screen()
    assert screen.text(within="offers").endswith("Pray")
    assert "Piety" in screen.text(f"show=sheet:{id_of(table, 'ana')}").partition("Book-keeping")[0]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("add: {screen.offers.atack: true}", 'did you mean "attack"'),
        ("change: {screen.offers.attack: lancher != nothing}", '"launcher"'),
        ("change: {screen.offers.attack: 3}", "true or false is needed"),
        ("change: {screen.health.harm: convert}", "does not take a creature and an amount"),
        ("change: {screen.monster.asks: [hitpoints]}", '"hitpoints"'),
        ("change: {screen.arrivals: [wandering.monster]}", '"monster"'),
        ("change: {screen.headlines.no_fire.lacks: [fyre]}", 'did you mean "fire"'),
    ],
)
def test_a_fault_in_the_screen_is_placed(line, fault):
    ran = rules("validate", write("casa.yaml", f"extends: resumao\n{line}\n"))
    assert ran.status == 1 and "casa.yaml:2:" in ran.err + ran.out and fault in ran.err + ran.out


@pytest.mark.parametrize(
    ("game", "before", "typed", "after"),
    [
        ("resumao", 0, "hp=12", (12, 12, set())),
        ("resumao", 0, "max_hp=5", (5, 5, set())),
        ("resumao", 0, "hp=0", (0, 8, {"dead"})),
        ("resumao", 9, "hp=3", (3, 8, set())),
        ("resumao", 9, "max_hp=10", (-1, 10, {"dead"})),
        ("examples/house-rules/deaths-door.yaml", 20, "hp=-2", (-2, 8, {"unconscious"})),
        ("hora-do-combate", 0, "hp=-1", (-1, 8, {"unconscious", "bleeding"})),
        ("hora-do-combate", 0, "hp=-4", (-4, 8, {"dead"})),
        ("hora-do-combate", 9, "hp=2", (2, 8, set())),
        ("hora-do-combate", 12, "max_hp=20", (-4, 20, {"unconscious", "bleeding"})),
    ],
)
def test_correcting_hit_points(game, before, typed, after):
    table = Table(game, "add orc hp=8 ac=10", f"hurt orc {before}")
    assert Screen().send("sheet", id_of(table, "orc"), [f"field:{typed}".split("=")])["done"]
    assert tuple(map(table.sheet("orc").get, ("hp", "max_hp", "has"))) == after


def test_an_emptied_field_goes_back_to_its_default():
    table, screen = Table("hora-do-combate", "add orc hp=8 ac=17 str=2", "add elf hp=8"), Screen()
    assert screen.send("sheet", id_of(table, "orc"), {"field:ac": "", "field:str": ""})["done"]
    assert (table.sheet("orc")["ac"], table.sheet("orc")["str"]) == (10, 0)
    table.play("attack orc elf ac=30 --dice 15,1")
    players = {f"role:{role}": f"#{id_of(table, name)}" for role, name in (("actor", "orc"), ("target", "elf"))}
    assert screen.send("amend", "4", players | {"field:ac": ""})["done"] and table.sheet("elf")["hp"] == 7


def test_a_target_picked_at_random_stays_from_one_die_to_the_next():
    table, screen = Table("hora-do-combate", "add Ana hp=8 side=party", "add 30 orc hp=8"), Screen()
    fields = {"role:actor": f"#{id_of(table, 'ana')}", "role:target": f"#{id_of(table, 'foes')}"}
    asked = screen.send("action", "attack", fields)
    target = re.search(r"→ (orc\d+)", boxes(asked)[0])[1]
    asked = screen.throw(asked, "19")
    assert re.fullmatch(rf"Ana → {target}, attack d20 19 d\d damage", boxes(asked)[0])
    assert screen.throw(asked, "19 2")["done"] and table.sheet(target)["hp"] == 6


def test_a_broken_rest_starts_again_as_it_was_taken():
    ward = [f"add {name} hp=20 level=3 side=party" for name in ("Iara", "Joca", "Lia")]
    table, screen = Table("hora-do-combate", *ward, "timer bell 2 hour", "rest iara,lia infirmary hours=9"), Screen()
    assert screen.text(within="strip").endswith("Still to pass: 7 hours. Start again")
    table.play("note a false alarm")
    assert "show=again" in screen.web.get("/").text
    panel = screen.panel("show=again")
    ticked = re.findall(r"<label[^>]*><input[^>]* checked>\s*(?:<\w+>)?(\w+)", panel)
    assert sorted(ticked) == ["Iara", "Infirmary", "Lia"] and re.search(r':hours"[^>]* value="9"', panel)
    table.play("pass 1 round")
    assert screen.text("show=again", within="panel") == screen.text(within="panel")


def test_what_stops_the_clock():
    table, screen = Table("resumao", PARTY, "timer guards 1 turn", "pass 3 turn"), Screen()
    assert screen.text(within="strip").endswith("Time is up: guards Still to pass: 2 Turns. Carry on")
    table.play("note they hide")
    assert screen.text(within="strip").endswith("Time Still to pass: 2 Turns. Carry on")
    table.play("pass 1 round")
    assert "Carry on" not in screen.text()
    table.play("set place=wilderness", "camp gatherers=0 --dice 4,4,1")
    assert screen.text(within="strip").endswith("encounter Camp was cut short. Bring them in Carry on")
    table.play("note boars")
    assert "Bring them in" in screen.text(within="strip")
    table.play("add boar hp=5 ac=9")
    assert "Bring them in" not in screen.text(within="strip")


@pytest.mark.parametrize("game", ["resumao", "hora-do-combate", "old-dragon"])
def test_each_game_has_a_sample_party(game):
    assert Screen(game).send(route="start", fields={"name": "friday", "game": game, "party": "sample"}).get("done")
    assert len(Table.at("friday.campaign").status["sides"][0]["creatures"]) > 1


def test_a_row_that_names_a_sample_fills_in_the_form():
    Table("examples/house-rules/wandering-monsters.yaml", PARTY, "wandering --dice 1,4,3")
    link = html.unescape(re.search(r'href="/\?([^"]+)">Bring them in', Screen().web.get("/").text)[1])
    assert re.search(r'value="wolf".*name="count"[^>]* value="3"', Screen().web.get(f"/?{link}").text, re.S)


def test_no_message_of_play_names_a_command():
    """But for those that only someone who has typed one can get."""
    only_typed = re.compile(r"`help`|^write |INPUT|FIELD|NAME|add 6 wolf|Nobody is here|rules (campaign|show)|`export`")
    sources = [*(ROOT / "interpreter/campaign").rglob("*.py"), *(ROOT / "interpreter/play").glob("*.py")]
    trees = [ast.parse(path.read_text("utf-8")) for path in (*sources, ROOT / "interpreter/report/results/play.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    codes = {call.func.value: call.args[0].value for call in calls if getattr(call.func, "attr", "") == "coded"}
    messages = [call for call in calls if getattr(call.func, "id", "") == "M"]
    commanding = {
        call.args[0].value: codes.get(call) for call in messages if re.search(r"`|--\w|\w=", call.args[0].value)
    }
    reworded = {*REWORDED, ONLY_FOR_THE_PROMPT}
    assert [text for text, code in commanding.items() if code not in reworded and not only_typed.search(text)] == []
    everything = " ".join(path.read_text("utf-8") for path in translations.SOURCE.rglob("*.py"))
    assert (
        len(commanding) > 20 and [code for code in REWORDED if not re.search(rf'coded\(\s*"{code}"', everything)] == []
    )


def test_starting_a_campaign_overwrites_nothing():
    Table("resumao", "note mine")
    write("broken.yaml", "extends: nonsense")
    screen, before = Screen("resumao", at_home=True), sorted(Path().iterdir())
    for fields, field in (
        ({"name": "test", "game": "resumao"}, "name"),
        ({"name": "../up", "game": "resumao"}, "name"),
        ({"name": "CON", "game": "resumao"}, "name"),
        ({"name": "new", "game": "broken.yaml"}, "game"),
        ({"name": "new", "game": "examples/dice-pool.yaml", "party": "sample"}, "party"),
    ):
        assert [*screen.send("start", fields=fields, route="start")["problems"]] == [field]
    assert sorted(Path().iterdir()) == before and "mine" in screen.text("open=test.campaign")


def test_only_what_is_in_the_folder_is_opened(tmp_path_factory):
    far = tmp_path_factory.mktemp("far")
    Table("resumao", "note secret", path=far / "far.campaign")
    Table("resumao")
    screen, sheets = Screen(), write(far / "a.yaml", "creatures: {rat: {hp: 1, ac: 1}}")
    assert screen.web.get("/", query_string={"open": far / "far.campaign"}).status_code == 400
    assert "browser" in screen.send("load", fields={"file": sheets})["dialog"]
    assert "browser" in screen.line(f'load "{sheets}"')["dialog"]


def test_files_of_sheets_are_offered_however_they_were_saved():
    Path("meus.yaml").write_text("side: foes\ncreatures: {saci: {hp: 3, ac: 15}}", encoding="utf-16")
    table, screen = Table("resumao"), Screen()
    assert "meus.yaml" in screen.text("show=add") and "saci" in screen.text("show=add:monster")
    assert screen.send("add", "monster:saci", {"name": "Pererê", "count": "2", "side": "foes", "field:ac": "9"})["done"]
    assert (table.sheet("Pererê2")["hp"], table.sheet("Pererê2")["ac"]) == (3, 9)


def one_of(words):
    return st.sampled_from(words.split())


def test_nothing_that_is_sent_gives_a_500():
    Table("resumao", PARTY, "add orc hp=9 ac=9", "hurt orc 1")
    texts = st.sampled_from(
        [
            "",
            "1",
            "-1",
            "1d0",
            "2d6",
            "#creature2",
            "#item3",
            "#side1",
            "turn",
            "a=b",
            "--force",
            "\0",
            "\ud800",
            "-",
            "Zé",
        ]
    )
    names = one_of(
        "place sign moved anchor correct name count unit side text roll to amount how day "
        "month year file line condition role:actor role:target role:item field:hp field:damage"
    )
    forms = one_of(" ".join([*FORMS, "line", "x"]))
    abouts = st.sampled_from(
        ["", "1", "3", "attack", "kindle", "creature2", "item3", "side1", "scene", "monster:", "monster:wolf", "\ud800"]
    )
    webs = [Screen().web, Screen("resumao").web]

    @settings(max_examples=600)
    @given(
        st.sampled_from(webs),
        st.sampled_from(["send", "send", "preview", "found", "start"]),
        forms,
        abouts,
        st.dictionaries(names, texts, max_size=8),
        texts,
        st.booleans(),
    )
    def send(web, route, form, about, fields, dice, rest):
        revision = web.get("/api/state").json["revision"]
        body = {"form": form, "about": about, "fields": fields, "rest": rest, "revision": revision}
        if dice:
            body |= {"boxes": {'[0, "", "", 0, 0]' if rest else dice: dice}, "look": dice == "1"}
        assert web.post(f"/part/{route}", json=body).status_code in (200, 400)

    send()


@pytest.mark.parametrize(
    ("game", "words", "best"),
    [
        ("resumao", "attack", "attack"),
        ("resumao", "atacar", "attack"),
        ("resumao", "teste de moral", "morale"),
        ("resumao", "dano de queda", "fall"),
        ("resumao", "falling damage", "fall"),
        ("resumao", "ARCOS", "bow"),
        ("resumao", "porta trancada", "break_door"),
        ("hora-do-combate", "ataque de toque", "touch"),
        ("hora-do-combate", "classe de armadura", "armor_class"),
    ],
)
def test_search(game, words, best):
    ruleset = loader.load(game, cached=True)
    assert Index(Topics(ruleset), Glossary(ruleset.words)).find(words)[0].name == best


def test_a_touch_need_not_be_opposed():
    game = arbitro.loads("extends: hora-do-combate\nrulings: {touch_is_opposed: false}")
    assert [game.eval("touch", {"reflex": 2}, dice=[face]).outcome for face in (12, 13)] == ["miss", "hit"]
    assert faces(game.eval("touch", dice=[12])) == [12]


def test_no_reading_is_left_in_a_comment():
    assert not any(re.search("#.*our reading", each.read_text("utf-8"), re.I) for each in ROOT.glob("rulesets/*.yaml"))
    assert "Our reading\n" in rules("show hora-do-combate touch").out


def test_a_stale_amendment_or_undo_is_not_offered_again():
    Table("resumao", "add orc hp=9 ac=9", "hurt orc 1")
    screen = Screen()
    assert "Do it now" in screen.send("pass", fields={"count": "1", "unit": "turn"}, revision=1)["dialog"]
    for asked in (screen.send("undo", "1", revision=1), screen.line("amend mod=1", revision=1)):
        assert "has changed" in asked["dialog"] and "Do it now" not in asked["dialog"]


def test_a_backslash_does_not_lead_out_of_the_folder(folder):
    write(folder.parent / "outside.yaml", "extends: resumao")
    Table("resumao")
    assert "browser" in Screen().send("ruleset", fields={"ruleset": "..\\outside.yaml"})["dialog"]


def test_a_newcomer_is_as_the_form_showed():
    write("ours.yaml", "creatures: {porter: {hp: 4, ac: 10, player: false}}")
    write("theirs.yaml", "side: foes\ncreatures: {vermin: {hp: 1, ac: 10, count: 2d4}}")
    table, screen = Table("resumao"), Screen()
    assert screen.send("add", "character:porter", {"name": "porter", "side": "party"})["done"]
    assert not table.sheet("porter")["player"]
    assert screen.send("add", "monster:vermin", {"name": "vermin", "new_side": "Part", "count": ""})["done"]
    assert [(side["name"], len(side["creatures"])) for side in table.status["sides"]] == [("party", 1), ("Part", 1)]


@pytest.mark.parametrize("name", ["D6", "2nd Guard", "hp=3", "--force", "Zé, o 'Feio'", "of"])
def test_a_name_on_a_form_is_never_read_as_anything_else(name):
    table = Table("resumao")
    assert Screen().send("add", "monster:", {"name": name, "side": "foes", "field:hp": "1", "field:ac": "1"})["done"]
    assert [creature["name"] for creature in table.status["sides"][0]["creatures"]] == [name]


def test_an_alarm_that_is_set_again_says_that_it_moves():
    assert "moves the alarm" in Table("resumao", "timer guard 2 turn").play("timer guard 5 turn").text()


def test_one_save_takes_hit_points_and_the_rest():
    table = Table("resumao", "add orc hp=8 ac=10")
    assert Screen().send("sheet", id_of(table, "orc"), {"field:hp": "9", "field:wis": "2"})["done"]
    assert [*map(table.sheet("orc").get, ("hp", "max_hp", "wis"))] == [9, 9, 2]


def test_a_first_weapon_is_held_and_what_does_not_fit_is_stowed():
    table, screen = Table("resumao", "add Ana hp=8 ac=10 side=party"), Screen()
    for name, count in (("bow", ""), ("sword", ""), ("backpack", ""), ("rope", "7"), ("tent", "")):
        assert screen.send("gear", id_of(table, "ana"), {"name": name, "count": count})["done"]
    assert [table.sheet(name)["held"] for name in ("bow", "sword")] == [True, False]
    assert [table.sheet(name)["inside"] for name in ("rope", "tent")] == [None, "backpack"]
    assert "Change to this Hold it too" in screen.text(f"show=inventory:{id_of(table, 'ana')}")
    asked = screen.send("remove", id_of(table, "party"))["dialog"]
    assert "This goes too: bow, sword, backpack, rope, tent." in asked


def test_a_shield_counts_and_spare_armour_does_not():
    table = Table("hora-do-combate", "add Ana hp=8 side=party", "add orc hp=8", "gear ana escudo", "gear ana leather")
    table.play("gear ana mail not_worn")
    assert table.sheet("ana")["ac"] == 14


def test_the_one_likely_target_is_chosen():
    def chosen(action, actor):
        page = Screen().panel(f"show=rule:{action}&who={id_of(table, actor)}")
        return re.findall(r'value="#(\w+)" [^>]*name="role:target"[^>]* checked', page)

    table = Table("resumao", PARTY, "add 3 orc hp=9 ac=9", "fight", "charge ana orc2")
    assert (chosen("attack", "ana"), chosen("attack", "bento")) == ([id_of(table, "orc2")], [])
    Path("test.campaign").unlink()
    table = Table("hora-do-combate", "add 3 elf hp=9 side=party", "hurt elf3 9")
    assert chosen("first_aid", "elf1") == [id_of(table, "elf3")]
    table.play("add 2 orc hp=9 side=foes", "add horse hp=9 side=animals", "set elf1 mount=horse")
    assert chosen("attack", "elf1") == []


def test_each_of_a_groups_damage_is_listed_though_the_first_blow_could_kill():
    Table("resumao", "add 3 elf hp=5 ac=9 damage=1d8 side=party", "add orc hp=1 ac=12")
    listed = boxes(Screen().line("attack party orc"))
    assert listed == [f"Elf{number} → orc, attack d20 d8 damage if it comes to that" for number in "123"]


@pytest.mark.parametrize(
    ("typed", "rest", "rolls"),
    [
        (["6 4", "16 5", "14 2"], False, [[6], [16, 5], [14, 2]]),
        (["15 1 9 9", "2", "3 6"], False, [[15, 1], [2], [3]]),
        (["6", "", "14 2"], True, [[6], None, [14, 2]]),
        (["", "", "14 2"], True, [None, None, [14, 2]]),
    ],
)
def test_a_die_that_one_does_not_need_goes_to_no_other(typed, rest, rolls):
    table, screen = Table("resumao", "add Ana hp=50 ac=10 side=party", "add 3 orc hp=5 ac=10 damage=1d6"), Screen()
    asked = screen.throw(screen.line("attack foes ana"), typed[0])
    assert "Your dice" in asked["dialog"]
    assert screen.throw(asked, *typed, rest=rest)["done"]
    for call, expected in zip(table.play("log 1").json()["entries"][0]["trace"], rolls, strict=True):
        terms = [part for step in call["trace"] for part in step.get("roll", ()) if isinstance(part, dict)]
        assert expected in (None, [die["faces"][0] for term in terms for die in term["dice"]])


def test_what_was_given_is_up_front_in_an_amendment():
    Table("hora-do-combate", "add Ana hp=9", "correct_hit_points ana hp=4")
    assert 'name="field:hp"' in Screen().panel("show=amend").partition("More options")[0]


@pytest.mark.parametrize("seed", range(5))
def test_a_group_strikes_those_whom_the_dice_box_named(seed):
    table = Table("resumao", "add 4 elf hp=7 ac=10 side=party", "add 12 rat hp=3 ac=12 damage=1d8")
    screen = Screen()
    asked = screen.line("attack foes party", picks=seed)
    named = [re.match(r"Rat\d+ → (elf\d)", box)[1] for box in boxes(asked)]
    assert len(named) == 12
    assert screen.throw(asked, *["19 1"] * 12)["done"]
    assert [7 - table.sheet(f"elf{n}")["hp"] for n in "1234"] == [named.count(f"elf{n}") for n in "1234"]


def test_one_whose_target_has_fallen_turns_to_another():
    table = Table("resumao", "add 2 elf hp=1 ac=10 side=party", "add 2 rat hp=3 ac=12 damage=1d8")
    told = []
    for seed in range(6):
        told.append(table.play(f"attack foes party --seed {seed} --dice 19,8,19,8").text())
        assert [table.sheet(each)["hp"] for each in ("elf1", "elf2")] == [-7, -7]
        table.play("undo")
    assert 0 < sum("rat2 turns from elf" in each for each in told) < 6


def test_an_amendment_has_the_dice_that_one_of_a_group_did_not_need():
    table, screen = Table("resumao", "add Ana hp=50 ac=10 side=party", "add 2 orc hp=5 ac=10 damage=1d6"), Screen()
    assert screen.throw(screen.line("attack foes ana"), "9 4", "9 5")["done"]
    roles = {"role:actor": f"#{id_of(table, 'foes')}", "role:target": f"#{id_of(table, 'ana')}"}
    assert 'value="9 5 "' in screen.send("amend", "3", {**roles, "correct": "true"})["dialog"]
    assert screen.send("amend", "3", {**roles, "field:mod": "2"})["done"] and table.sheet("ana")["hp"] == 41


def test_those_of_one_kind_are_offered_together():
    table = Table("resumao", "add Ana hp=9 ac=10 side=party", "add 2 orc hp=5 ac=10", "add 2 wolf hp=5 ac=10")
    wolves = ",".join(f"#{id_of(table, each)}" for each in ("wolf1", "wolf2"))
    assert f'value="{wolves}"' in Screen().panel("show=rule:attack")


@pytest.mark.parametrize(
    ("field", "text", "hint"),
    [("damage", "1d4/1d4/1d8", "for several in a row"), ("hp", "1.250", "1250 or 1.25"), ("hp", "2,000", "2000 or 2")],
)
def test_a_slip_on_a_sheet_is_told_how_to_mend(field, text, hint):
    Table("resumao")
    fields = {"name": "bear", "side": "foes", "field:hp": "9", "field:ac": "9", f"field:{field}": text}
    problem = Screen().send("add", "monster", fields)["problems"][f"field:{field}"]
    assert re.search(rf"{hint}(?!\.?\d)", problem)


def test_a_side_acts_with_those_who_have_yet_to():
    foes = "add 6 orc hp=5 ac=10", "add 2 wolf hp=5 ac=10"
    table = Table("resumao", "add Ana hp=500 ac=10 side=party", *foes, "fight", "next --dice 1,6")
    table.play("attack orc1,orc2,orc3,orc4,orc5,orc6 ana")
    screen, side = Screen(), id_of(table, "foes")
    assert "Attack" in screen.text(f"who={side}", within="offers")
    form = screen.panel(f"show=rule:attack&who={side}")
    ticked = re.findall(r'value="#(\w+)" name="role:actor"[^>]* checked', form)
    assert ticked == [id_of(table, "wolf1"), id_of(table, "wolf2")]


def test_whoever_needs_help_is_the_first_offered():
    table = Table("hora-do-combate", "add 3 elf hp=5 side=party", "add orc hp=5", "hurt elf3 7")
    form = Screen().panel("show=rule:first_aid")
    assert re.search(r'value="#(\w+)" name="role:target"', form)[1] == id_of(table, "elf3")


def test_an_amendment_says_that_the_dice_stay():
    table, screen = Table("resumao", "add Ana hp=50 ac=10 side=party", "add orc hp=5 ac=10"), Screen()
    table.play("attack orc ana --dice 9")
    fields = {"role:actor": f"#{id_of(table, 'orc')}", "role:target": f"#{id_of(table, 'ana')}", "field:mod": "2"}
    assert "rolled stay" in screen.send("amend", "3", fields)["dialog"]
    assert "rolled stay" not in screen.send("amend", "3", fields | {"correct": "true"})["dialog"]


def test_a_mixed_band_is_told_who_breaks():
    table = Table("resumao", "add Ana hp=5 ac=9 side=party", "add 2 lobo hp=4 ac=9 morale=6", "fight")
    assert "Not all" not in table.play("morale foes --dice 3,4").text()
    table.play("undo", "add 2 orc hp=4 ac=9 morale=8")
    told = table.play("morale foes --dice 3,4").text("pt")
    assert "Nem todos debandam" in told and "(moral 6, sucessos 0)" in told


def test_an_item_may_keep_its_name_and_be_what_it_looks_like():
    table, screen = Table("hora-do-combate", "add Ana hp=9"), Screen()
    gear = {"form": "gear", "about": id_of(table, "ana"), "route": "send?lang=pt"}
    assert 'name="meant" value="espada"' in screen.send(**gear, fields={"name": "espada longa"})["dialog"]
    assert screen.send(**gear, fields={"name": "espada longa", "meant": "espada"})["done"]
    table.play("gear ana sword")
    assert table.sheet("espada longa")["damage"] == table.sheet("sword")["damage"]


def test_what_is_added_to_a_sheets_dice_is_shown():
    table, words = Table("resumao"), ["add", "2", "orc", "hp=1d6+1", "ac=10"]
    assert "d6 orc2: HP (1d6+1)" in boxes(Screen().line(" ".join(words)))[0]
    assert "HP (1d6+1): [3] → 4, [6] → 7" in table.play([*words, "--dice=3,6"]).text()
    assert "→" not in table.play("add elf hp=1d6 ac=10").text()


def test_an_event_names_its_dice_and_no_result_is_told_twice():
    table = Table("hora-do-combate", "add Ana hp=30 side=party", "add orc hp=9 damage=1d8", "hurt ana 30")
    assert boxes(Screen().line("pass 1 round", route="send?lang=pt"))[0].startswith("Ana, sangramento fora do combate ")
    assert table.play("attack orc ana --dice 19,3").text("pt").count("3 de dano") == 1


def test_a_sheet_is_saved_as_one_entry():
    table = Table("hora-do-combate", "add Ana hp=9")
    before = table.state
    assert Screen().send("sheet", id_of(table, "ana"), {"field:hp": "0", "field:str": "4"})["done"]
    assert (table.sheet("ana")["str"], table.sheet("ana")["has"]) == (4, {"unconscious", "bleeding"})
    table.play("undo")
    assert table.state == before


def test_in_a_fight_a_weapon_is_drawn_and_healing_is_given_with_an_action():
    table = Table("hora-do-combate", "add Ana hp=9 side=party", "add Bia hp=9 side=party", "add orc hp=9")
    table.play("gear ana sword held=false", "hurt bia 10", "fight ana=9 orc=5 bia=1")
    assert "Draw it" in Screen().text(f"show=inventory:{id_of(table, 'ana')}")
    assert "Give healing" in Screen().text(within="panel").partition("Other actions")[0]
    form = Screen().text(f"show=rule:give_healing&who={id_of(table, 'ana')}")
    assert re.search(r"Target Bia\b", form)
    assert table.play("give_healing ana bia 4").results == {"hp": 3}
    assert table.sheet("ana")["has"] == {"moved"} and not table.sheet("bia")["has"]


def test_whoever_bleeds_does_so_to_the_end_before_a_night_of_rest():
    table = Table("hora-do-combate", "add Ana hp=9 side=party", "add orc hp=9", "give ana prone", "hurt orc 10")
    assert "Bleed out" in Screen().text(f"who={id_of(table, 'orc')}", "panel").partition("Other actions")[0]
    table.play("rest ana infirmary --dice 1,15")
    assert (table.sheet("ana")["has"], table.sheet("orc")["has"], table.sheet("orc")["hp"]) == (
        set(),
        {"unconscious"},
        -2,
    )


def test_those_who_act_together_are_not_told_as_actor_and_target():
    assert "Ana + Bento, listen" in Table("resumao", PARTY).play("listen ana bento").text()


def test_a_rule_in_words_is_not_taken_for_a_label():
    assert "1d6 [fire]" in rules("roll", "1d6 fire").err and "[" not in rules("roll", "1d10 a cada 3 metros").err


def test_with_nobody_in_a_role_its_numbers_are_asked_for():
    Table("hora-do-combate", "add Ana hp=9")
    answer = Screen().send("action", "rest", {"role:target": NOBODY})
    assert answer["problems"].keys() == {"field:level", "field:hp", "field:max_hp"}


def test_a_throw_that_is_repeated_is_counted_before_those_that_follow_it():
    table = Table("resumao", "add Ana hp=5 ac=9 player side=party", "set place=dungeon")
    screen = Screen()
    asked = screen.line("camp party")
    assert [re.match(r".*?d6", box)[0] for box in boxes(asked)] == [
        "Wandering monsters 23 × d6",
        "Ana, night (sleep) d6",
    ]
    assert screen.throw(asked, "4 " * 24, "6")["done"]
    assert "d6 [6]" in table.play("log 1").text()


def test_a_tie_says_that_its_dice_are_rolled_again():
    Table("resumao", "add Ana hp=5 ac=9 side=party", "add orc hp=5 ac=9", "fight")
    screen = Screen()
    asked = screen.send("next")
    assert ">again<" not in asked["dialog"] and screen.throw(asked, "3", "3")["dialog"].count(">again<") == 2


def test_an_action_that_asks_for_a_number_is_not_offered_when_any_would_be_refused():
    table = Table("hora-do-combate", "add Ana hp=9 side=party", "add Bia hp=9 side=party", "add orc hp=9")
    table.play("hurt bia 5", "fight ana=9 orc=5 bia=1", "give_healing ana bia 1")
    panel = Screen().text(f"who={id_of(table, 'ana')}", within="panel")
    offered, _, others = panel.partition("Other actions")
    assert "Give healing" not in offered and re.search("Not now .*Give healing", others)


def test_the_table_is_offered_what_only_one_of_the_fallen_can_do():
    table = Table("hora-do-combate", "add Ana hp=9 side=party", "add orc hp=9")
    assert "Bleed out" not in Screen().text(within="panel").partition("Other actions")[0]
    table.play("hurt orc 10")
    assert "Bleed out: orc" in Screen().text(within="panel").partition("Other actions")[0]


def test_what_the_form_works_out_from_its_own_fields_stays_in_view():
    table = Table("hora-do-combate", "add Ana hp=9 side=party", "add orc hp=9")
    form = Screen().text(f"show=rule:shoot&who={id_of(table, 'ana')}", "panel")
    in_view, _, folded = form.partition("More")
    assert "Engaged automatic" in in_view and "Moving mount" in folded


def test_a_very_long_roll_is_cut_short_on_the_page_and_whole_in_the_log():
    table = Table("resumao", "roll 99999d6")
    assert "too long to show whole" in Screen().text() and len(Screen().web.get("/").text) < 50_000
    assert len(table.play("log 1").json()["entries"][0]["dice"]) == 99999


def test_a_search_of_the_log_holds_no_lock(monkeypatch):
    table, meanwhile = Table("resumao", "note a basilisk", *["roll d6"] * 50), []
    monkeypatch.setattr("arbitro.campaign.store.database.PATIENCE", 0.1)
    mentions = log._mentions

    def mentions_while_someone_plays(story, words):
        meanwhile.append(table.play("note meanwhile"))
        return mentions(story, words)

    monkeypatch.setattr(log, "_mentions", mentions_while_someone_plays)
    assert "a basilisk" in Screen().text("find=basilisk") and len(meanwhile) == 51


def test_an_entry_that_takes_the_number_of_another_is_told_afresh():
    Table("resumao", "note apples", "note last")
    screen = Screen()
    assert "apples" in screen.text()
    Path("test.campaign").unlink()
    Table("resumao", "note pears", "note last")
    assert "pears" in screen.text() and "apples" not in screen.text()

"""The players' view shows the table, and nothing that is secret."""

import html
import re
import socket
from contextlib import suppress
from random import Random
from types import SimpleNamespace
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

import arbitro
import pytest
from arbitro.api import rates
from arbitro.web.players import phones, showing
from arbitro.web.players.phones import OwnAddress
from conftest import Table, cases, write
from phones import Phone, link_of
from screens import PARTY, Screen, id_of

pytestmark = pytest.mark.usefixtures("folder")
TOKEN = "of-the-referee"


@pytest.fixture(autouse=True)
def always_afresh(monkeypatch):
    monkeypatch.setattr(showing, "FRESH", -1)


def seen(screen, query=""):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", screen.players_page(query))).split())


def test_what_is_shown():
    table = Table("resumao", PARTY, "add 3 orc hp=9 ac=13 damage=1d6", "kindle torches", "date 3 mid_spring 7", "fight")
    table.play(
        "next --dice 6,1", "hurt orc2 1", "hurt orc3 9", "attack ana orc1 --force --dice 15,4", "roll 2d6 --dice 1,2"
    )
    table.play("attack orc1 ana --force --dice 19,2")
    text = seen(Screen())
    for told in (
        "Round 1 · party",
        "3 mid spring, year 7, 06:00",
        "Turns left 6",
        "Ana HP 6/8 AC 15",
        "orc1 bad wounds orc2 some wounds orc3 out of the fight",
        "Orc1 → Ana, attack : hit total d20 [19] Dice 2d6 [1, 2] = 3",
        "Ana → orc1, attack : hit total d20 [15] +1 strength = 16 damage d8 [4] +1 strength = 5",
    ):
        assert told in text
    assert "Sword" not in text and "Sword in the hand" in seen(Screen(), f"who={id_of(table, 'ana')}")


def test_hiding_and_revealing():
    table, screen = (
        Table("hora-do-combate", "add Ana hp=9 side=party", "secretly add 2 ghost hp=9", "add orc hp=9"),
        Screen(),
    )
    link = link_of(screen)
    mark = screen.web.get(f"/players/table?{link}").json["mark"]
    table.play(
        "attack ghost1 orc --dice 1", "secreto rolar d20", "secretly attack ana orc --dice 1", "amend mod=1", "note x"
    )
    assert screen.web.get(f"/players/table?{link}&seen={mark}").status_code == 204
    assert "ghost1  HP 9  AC 10, hidden" in table.play("status").text()
    table.play("fight ghost1=20 ana=10 orc=5 ghost2=1")
    assert "Round 1 next: Ana Hour 1 Ana orc " in seen(screen)
    table.play("reveal foes", "conceal orc")
    assert "Round 1 · ghost1 Hour 1 ghost1 Ana ghost2" in seen(screen) and "orc" not in seen(screen)
    table.play("undo")
    assert "orc" in seen(screen) and "attack" not in seen(screen)


def test_where_no_side_is_known_as_the_players_all_are_foes():
    Table("hora-do-combate", "add orc hp=7351 side=orcs")
    assert "7351" not in seen(Screen()) + seen(Screen(), "who=creature2")


MARKED = {
    "resumao": "hp=73510 ac=6173 bonus=4243 str=5381 dex=2719 damage=1d977 morale=8867 hold=3391 speed=9151",
    "hora-do-combate": "hp=73510 other=6173 bonus=4243 str=5381 dex=2719 damage=1d977 initiative=8867 reflex=3391",
}
CASA = """
add:
  tables.omen: {roll: 1d2, rows: {1: SECRET one, 2: SECRET two}}
  sheets.creature.derived.dread: {highest: it.hp, over: scene.creatures}
  actions.wrestle:
    roles: [actor, target]
    inputs: {theirs: {type: integer, default: 0}}
    steps:
      grip: {value: target.str}
      total: {roll: 1d20, modifiers: {theirs: -theirs}}
      back: {roll: 1d20 + grip}
      worst: {value: {highest: it.hp, over: scene.creatures}}
      more: {roll: 1d6, then: {scaled: it + worst}}
      dread: {roll: 1d4, modifiers: {dread: actor.dread}}
      inner: {do: flail, with: {power: target.dex}}
  actions.flail:
    roles: [actor]
    inputs: {power: {type: integer, from: actor.str}}
    steps: {total: {roll: 1d6 + power}, omen: {roll: 1d991, secret: true, when: power < 5}}
"""


@pytest.mark.parametrize("game", MARKED)
@pytest.mark.parametrize("seed", range(cases(1, 2)))
def test_no_marked_value_leaves_the_server_in_random_play(game, seed):
    table = Table(write("casa.yaml", f"extends: {game}{CASA}"), "add Ana hp=5 ac=10 side=party notes=SECRET")
    table.play("add Bia hp=5 ac=10 side=party", "gear ana sword held", f"add 2 orc {MARKED[game]} notes=SECRET")
    table.play(f"secretly add SECRETghost {MARKED[game]}", "gear orc1 SECRETgem --force")
    screen, random, rolls = Screen(), Random(seed), set()
    actions, names = [*screen.web.get("/api/actions").json["actions"]], ["ana", "bia", "orc1", "orc2", "SECRETghost"]
    others = ["next", "next", "fight", "end", "note SECRET", "omen", "timer SECRET 2 round", "pass 1 round", "undo"]
    others += [
        "give orc1 SECRETcurse",
        "secretly roll 1d983",
        "set ana mount=SECRETghost",
        "amend mod=4441",
        "amend theirs=7717",
    ]
    table.play("wrestle ana orc1 theirs=7717")
    screen.send("acting", fields={"acting": "at once"}, route="sharing")
    phone = Phone.of(screen, table, "ana")
    for step in range(130):
        actor, target = random.sample(names, 2)
        action = random.choice(["attack", "wrestle", "flail", *random.sample(actions, 3)])
        roles = f"{actor} {target}" if random.random() < 0.7 else actor
        with suppress(arbitro.Error):
            table.play(
                (random.choice(others) if random.random() < 0.3 else f"{action} {roles} --force") + f" --seed {step}"
            )
        for name in ("ana", "bia"):  # Their own wounds are theirs to see.
            if table.sheet(name)["hp"] != 5:
                table.play(
                    f"correct_hit_points {name} hp=5 max_hp=5",
                    f"set {name} " + ("bruises=0" if game == "resumao" else "mana=0"),
                )
        sent = re.sub(r'id="latest-changes">.*', "", phone.html())  # What became of their own hit points is theirs.
        assert not re.search(r"SECRET|\d{4}|d9\d\d|needs|→ -?\d+ *<", sent), table.play("log 3").text()
        rolls.update(re.findall(r"<p><b>(.*?)</b>", sent))
    assert any(re.search("→ orc., wrestle", each) for each in rolls) and len(rolls) > 8


def test_the_players_token_opens_nothing_else():
    table = Table("resumao", PARTY, "add orc hp=9 ac=9")
    own = link_of(Screen(), id_of(table, "ana"))
    web, token = Screen(host="0.0.0.0", token=TOKEN).web, own.partition("token=")[2]
    assert "Inventory" in web.get(f"/players?{own}").text
    web.set_cookie("arbitro_token", token)
    for rule in (each for each in web.application.url_map.iter_rules() if not each.rule.startswith("/players")):
        path, method = re.sub("<.*>", "screen.js", rule.rule), "POST" if "POST" in rule.methods else "GET"
        assert web.open(f"{path}?{own}", method=method, headers={"Authorization": f"Bearer {token}"}).status_code == 403
    for wrong in ("/players", "/players/table", f"/players?who={id_of(table, 'ana')}", f"/players?token={TOKEN}"):
        assert web.get(wrong).status_code == 403


def test_two_servers_on_one_machine_share_no_cookie():
    Table("resumao")
    cookies = []
    for port in (8420, 8421):
        answer = Screen(host="0.0.0.0", token=TOKEN).web.get(f"/?token={TOKEN}", base_url=f"http://localhost:{port}")
        page = Screen().web.get("/", base_url=f"http://localhost:{port}").text
        cookies.append({*re.findall(r"arbitro_\w+", answer.headers["Set-Cookie"] + page)})
    assert len(cookies[0]) == 4 and not cookies[0] & cookies[1]


def test_each_link_has_its_own_rate(monkeypatch):
    table, screen, clock = Table("resumao", PARTY), Screen(), SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(rates, "time", clock)
    ana, bento = Phone.of(screen, table, "ana"), Phone.of(screen, table, "bento")

    def statuses(phone, count):
        return [phone.post("send", form="done", request="x").status_code for _ in range(count)]

    assert statuses(ana, 21) == [200] * 20 + [429] and statuses(bento, 1) == [200] and "Ana" in ana.html()
    clock.monotonic = lambda: 1
    assert statuses(ana, 3) == [200, 200, 429]


def status_of(address):
    try:
        with urlopen(address) as answer:
            return answer.status
    except HTTPError as error:
        return error.code
    except URLError:
        return None


def test_a_switch_opens_only_the_players_page_to_phones(monkeypatch):
    own = [OwnAddress("203.0.113.9", "A VPN that is down"), OwnAddress("127.0.0.1", "Wi-Fi")]
    monkeypatch.setattr(phones, "own_addresses", lambda: own)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    table, screen, root = Table("resumao", PARTY), Screen(port=port), f"http://127.0.0.1:{port}"
    Table("resumao", path="other.campaign")
    link = f"{root}/players?{link_of(screen, id_of(table, 'ana'))}"
    assert status_of(link) is None and "<svg" not in screen.panel("show=players")
    assert "cannot listen" in screen.send("phones", fields={"address": "203.0.113.9"}, route="sharing")["error"].lower()
    screen.send("phones", fields={"address": "127.0.0.1"}, route="sharing")
    assert status_of(link) == 200 and html.escape(link) in screen.panel("show=players")
    closed = f"/players?{link_of(Screen('other.campaign'))}"
    assert {status_of(root + path) for path in ("/", "/api/status", "/players", "/part/stamp", closed)} == {403}
    screen.web.application.config["PHONES"].open_at("test.campaign", "")  # As if the server had stopped.
    assert status_of(link) is None
    restarted = Screen("resumao", port=port, at_home=True)
    assert status_of(link) == 200
    restarted.web.post("/part/sharing?open=test.campaign", json={"form": "phones", "fields": {"address": ""}})
    assert status_of(link) is None


def test_a_fault_tells_the_players_nothing():
    Table(write("casa.yaml", "extends: resumao"), PARTY)
    screen = Screen()
    write("casa.yaml", "extends: resumao\nSECRET: [")
    assert "Ana" in seen(screen) and "SECRET" not in seen(screen)
    link = link_of(screen)
    write("test.campaign", "SECRET")
    assert screen.web.get(f"/players?{link}").text == "There is nothing to show just now."


def test_a_character_who_changes_side_does_not_make_the_foes_the_party():
    table = Table("resumao", "add 2 orc hp=7351 ac=9", "add 2 hero hp=5 ac=9 player side=heroes", "set hero2 side=foes")
    assert "hero1 HP 5/5" in seen(Screen()) and "7351" not in seen(Screen())
    table.play("rename foes orcs")
    assert "7351" not in seen(Screen())


def test_a_fallen_foe_does_not_give_away_a_hidden_one():
    table = Table("resumao", PARTY, "add 2 orc hp=1 ac=9", "hurt orc1 5", "conceal orc2", "encounter --dice 6,6")
    table.play("fight", "next --dice 1,6")
    assert not re.search("foes|orc2|reaction", seen(Screen()), re.I)
    with pytest.raises(arbitro.BadCall, match="only rolls, newcomers and made-up conditions"):
        table.play("secretly set ana str=3")


def test_rolls_outlast_a_renaming_or_a_removal_and_typed_dice_are_shown():
    table = Table("resumao", PARTY, "add orc hp=9 ac=9", "attack ana orc --dice 2", "rename ana Lia", "remove orc")
    table.play("fall lia 6 --dice 1,2")
    assert re.search(r"Lia, fall.* 2d6 \[1, 2\].*Ana → orc, attack : miss total d20 \[2\] \+1", seen(Screen()))


def test_the_sum_of_several_dice_is_shown():
    Table("resumao", PARTY, "fall ana 7 --dice 3,2")
    assert "2d6 [3, 2] = 5" in seen(Screen())


@pytest.mark.parametrize("between", [[], ["note oops", "undo"], ["note oops"]])
def test_the_link_of_someone_who_was_undone_shows_nobody_else(between):
    table = Table("resumao", "add Eva player hp=5 ac=10 side=party")
    eva = id_of(table, "eva")
    phone = Phone.of(Screen(), table, "eva")
    assert phone.text("own").startswith("Eva")
    table.play("undo", *between, "add Fay player hp=5 ac=10 side=party")
    assert id_of(table, "fay") != eva
    assert phone.text("own") == "" and "no character" in phone.text() and "Fay" in phone.text("party")

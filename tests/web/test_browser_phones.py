"""A table plays from its phones, in real browsers."""

import pytest
from browsing import PlayersPhone, browser, visit  # noqa: F401
from conftest import Table
from playwright.sync_api import expect
from screens import PARTY
from servers import ServerProcess

pytestmark = pytest.mark.usefixtures("folder")


def test_two_players_and_the_referee_play_a_round(visit):  # noqa: F811
    table = Table("resumao", PARTY, "remove bento clara", "add 3 goblin hp=4 ac=10 damage=1d4")
    ref = visit("test.campaign")
    ref.menu("Players")
    ref.choose("act at once")
    ana, davi = PlayersPhone(ref, "Ana"), PlayersPhone(ref, "Davi")
    ref.inspect()
    ref.click("Close", "Start a fight")
    ana.tap("Parry")
    ref.inspect(ana.page)
    ana.tap("Cancel")
    ref.click(ref["#next"])
    expect(ref["#asked"]).to_contain_text("party")
    davi.throw("6")
    expect(ref["dialog [data-box]"].first).to_have_value("6 ")
    ref["dialog [data-box]"].last.fill("1")
    ref.click("Use these")
    expect(ana["#go h2"]).to_contain_text("Your go")
    ref.inspect(ana.page)
    assert ana["#rolls"].bounding_box()["y"] < 620
    ana.tap("goblin1")
    davi.tap("goblin2")
    ana.throw("18")
    ref.inspect(ana.page)
    ref.click("Throw them", within="#waiting li:has-text('Davi')")
    ref.dice("2")
    ana.throw("4")
    expect(davi["#rolls"]).to_contain_text("d20 [18]")
    expect(ref.card("goblin1")).to_have_class("card out")
    assert [entry["by"] for entry in table.play("log 2").json()["entries"]] == ["Davi", "Ana"]


def test_a_tap_whose_answer_is_lost_acts_once_and_a_link_outlasts_the_server(visit):  # noqa: F811
    table = Table("resumao", "add Ana hp=8 ac=10 side=party", "gear ana 5 rope")
    ref = visit("test.campaign", server=ServerProcess)
    ref.menu("Players")
    ref.choose("act at once")
    ana = PlayersPhone(ref, "Ana")
    ref.server.stop()
    expect(ana["#connection"]).to_contain_text("cannot be reached")
    ref.server.start()
    expect(ana["#connection"]).to_be_empty()
    ana.page.route("**/send?*", lambda route: (route.fetch(), route.abort()), times=1)
    ana["#own summary"].click()
    ana.tap("−1")
    assert table.sheet("rope")["quantity"] == 4
    ref.click("Withdraw: Ana")
    expect(ana["#connection"]).to_contain_text("does not open the table")
    expect(ana["#shown"]).to_be_empty()


def test_a_new_player_makes_a_character_with_the_referees_nod(visit):  # noqa: F811
    table = Table("old-dragon")
    ref = visit("test.campaign")
    ref.menu("Players")
    ref.choose("act after my nod")
    ref.wait()
    ref.click("A link for a new player")
    phone = PlayersPhone(ref, "New player 1")
    phone.tap("Make your character")
    phone["dialog"].get_by_label("Name").fill("<b>Zé</b>")
    phone.tap("Step by step")
    expect(phone["#go"]).to_contain_text("Waiting for the referee")
    expect(ref["#waiting"]).to_contain_text("<b>Zé</b>")
    ref.inspect()
    ref.click("Allow")
    expect(phone["#go h2"]).to_contain_text("<b>Zé</b>")
    phone["#by-hand-box"].uncheck()
    phone.tap("Roll abilities", "Confirm")
    ref.click("Allow")
    expect(phone["#go"]).not_to_contain_text("Waiting for the referee")  # Or the page may move under the next tap.
    phone.tap("Choose race", "Confirm")
    expect(phone["dialog"]).to_contain_text("Fill this in")
    phone["dialog select"].select_option("dwarf")
    ref.inspect(phone.page)
    phone.tap("Confirm")
    ref.click("Allow")
    expect(phone["#own"]).to_contain_text("dwarf")
    assert table.sheet("<b>Zé</b>")["race"] == "dwarf"


def test_a_fallen_foe_keeps_its_place_while_a_player_chooses(visit):  # noqa: F811
    table = Table("resumao", PARTY, "remove bento clara", "add 3 goblin hp=4 ac=10", "fight", "next --dice 6,1")
    ref = visit("test.campaign")
    ref.menu("Players")
    ref.choose("act at once")
    ana = PlayersPhone(ref, "Ana")
    place = ana["#blow-goblin2"].bounding_box()
    table.play("hurt goblin1 9")
    expect(ana["#blow-goblin1"]).to_be_disabled()
    assert ana["#blow-goblin2"].bounding_box() == place


def test_a_mage_made_at_random_fits_the_phone(visit):  # noqa: F811
    table = Table("old-dragon", "create Eve class=mage")
    ref = visit("test.campaign")
    ref.menu("Players")
    ref.choose("act at once")
    eve = PlayersPhone(ref, "Eve")
    eve["#by-hand-box"].uncheck()
    eve.page.on("dialog", lambda question: question.accept())
    eve.tap("The rest at random")
    assert len(table.sheet("eve")["spellbook"]) == 4
    ref.inspect(eve.page)

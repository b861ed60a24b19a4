"""What must hold when a referee is hasty, changes their mind, or is not alone at the campaign."""

import re

import pytest
from browsing import PHONE, expect
from conftest import Table, write
from screens import PARTY
from servers import ServerProcess


@pytest.fixture
def duel(folder):
    return Table(
        "hora-do-combate",
        "add Ana hp=30 damage=1d8 side=party",
        "add 2 orc hp=30 ac=10",
        "fight ana=20 orc1=10 orc2=5",
    )


def lines(table):
    return [each["line"] for each in table.play("log 999").json()["entries"]]


def last_dice(table):
    return [(die["face"], die["given"]) for die in table.play("log 1").json()["entries"][0]["dice"]]


def test_one_place_says_which_dice_it_wants_and_takes_them_one_by_one(visit, duel):
    ref, before = visit("test.campaign"), duel.state
    ref.click("Attack", "orc1", "Roll")
    expect(ref["#throws li"]).to_have_text(re.compile(r"Ana → orc1, attack\s+d20\s+d8 damage if it comes"))
    ref.dice("25")
    expect(ref["dialog .problem"]).to_contain_text("A d20 has no 25")
    expect(ref["dialog [data-box]"].first).to_have_value("25 ")
    ref.dice("15")
    expect(ref["#throws .wanted"]).to_contain_text("damage")
    assert duel.state == before
    ref.page.reload()
    expect(ref["dialog [data-box]"].first).to_have_value("15 ")
    ref.click("Roll the rest for me")
    assert [given for _, given in last_dice(duel)] == [True, False] and last_dice(duel)[0][0] == 15
    ref.click("Amend", "Correct the dice")
    ref.dice("2")
    expect(ref["#latest"]).to_contain_text("MISS")
    assert duel.sheet("orc1")["hp"] == 30
    ref.click("Amend")
    ref.choose("orc2")
    ref.click("Correct the dice")
    ref.dice("15 4")
    assert [duel.sheet(name)["hp"] for name in ("orc1", "orc2")] == [30, 26]


def test_dice_that_are_not_used_go_nowhere_else(visit):
    table = Table("resumao", "add Ana hp=5 ac=10 side=party", "add orc hp=5 ac=10", "fight")
    ref = visit("test.campaign")
    ref.click("Ana")
    ref.search("attack")
    ref.click("Roll")
    expect(ref["dialog"]).to_contain_text("The order has yet to be rolled.")
    ref.inspect()
    ref.click("Do it anyway")
    ref["dialog [data-box]"].first.fill("6 5")
    ref.click("Cancel", "Next")
    expect(ref["dialog [data-box]"].first).to_have_value("")
    ref.dice("1", "2")
    assert last_dice(table) == [(1, True), (2, True)] and table.sheet("orc")["hp"] == 5


@pytest.mark.parametrize("gap", [50, 200, 400])
def test_two_clicks_are_one(visit, gap):
    table = Table("resumao", "add Ana hp=50 ac=10 side=party")
    ref = visit("test.campaign")
    ref.set_real_dice("nobody's")
    ref.click_twice("+1 Turn", gap)
    ref.card("Ana").locator("summary").click()
    ref.fill({"Amount": "3"}, "#table")
    ref.click_twice("Damage", gap)
    ref.click("Dice")
    ref.fill({"Any dice": "d20"})
    ref.click_twice("Roll", gap)
    ref.set_real_dice("everyone's")
    ref.click_twice("Roll", gap)
    ref["dialog [data-box]"].first.fill("17")
    for _ in range(2):
        ref.page.keyboard.press("Enter")
        ref.page.wait_for_timeout(gap)
    ref.wait()
    expect(ref["dialog"]).to_be_hidden()
    assert [line.split()[0] for line in lines(table)] == ["add", "pass", "do", "roll", "roll"]
    assert last_dice(table) == [(17, True)]


@pytest.mark.parametrize("way_out", [["Roll", "Roll for me"], ["Cancel"], ["Close"]])
def test_nothing_stays_on_for_a_later_round(visit, duel, way_out):
    ref = visit("test.campaign")
    ref.click("Attack", "orc1")
    ref.fill({"Flanking": True, "Modifier": "3"})
    ref.click(*way_out, "Next", "Next", "Next", "Attack")
    expect(ref[".where .time"]).to_have_text("Round 2 · Ana")
    expect(ref.field("Flanking")).not_to_be_checked()
    expect(ref.field("Modifier")).to_have_value("")
    expect(ref["#panel :checked:not(option)"]).to_have_count(0)


def test_a_result_has_its_name_and_no_old_refusal(visit):
    ref = visit("resumao")
    ref.click("Speed")
    ref.fill({"Stowed": "17"})
    expect(ref[".preview .warning"]).to_contain_text("Nobody carries more")
    ref.click("Confirm", "Do it anyway")
    expect(ref["#results h3"]).to_contain_text("Speed:")
    expect(ref[".preview .warning"]).to_have_count(0)
    ref.click("Morale")
    expect(ref["#results h3"]).to_contain_text("Speed:")


def test_typing_is_never_lost(visit, duel):
    duel.play(*(f"note entry {number}" for number in range(30)))
    ref = visit("test.campaign")
    ref.click("Sheet: Ana")
    ref.fill({"Strength": "3", "New item": "rope", "Name": "Anabela"})
    ref.click("Rename", "Rules")
    ref.page.go_back()
    expect(ref.field("Strength")).to_have_value("3")
    ref.page.reload()
    ref["#settings summary"].click()
    ref.click("Português")
    expect(ref.field("Força")).to_have_value("3")
    ref.field("Item novo").click()
    ref.page.keyboard.press("Home")
    ref.page.keyboard.type("old ")
    entry = ref["#earlier .story"].filter(has_text="entry 12")
    entry.scroll_into_view_if_needed()
    place = entry.bounding_box()["y"]
    duel.play("hurt Anabela 4")
    expect(ref.field("PV")).to_have_value("26")
    ref.page.keyboard.type("thick ")
    expect(ref.field("Item novo")).to_have_value("old thick rope")
    assert abs(entry.bounding_box()["y"] - place) < 2
    ref.click("Salvar")
    assert (duel.sheet("Anabela")["str"], duel.sheet("Anabela")["hp"]) == (3, 26)


def test_clicking_the_attacker_again_cancels(visit, duel):
    ref, before = visit("test.campaign"), duel.state
    for way_out in (lambda: ref.click("Ana", within="#table"), lambda: ref.page.keyboard.press("Escape")):
        ref.click("Attack")
        way_out()
        expect(ref["#panel form.action"]).to_have_count(0)
        ref.wait()
    assert duel.state == before


def test_blanks_are_asked_for_and_a_flag_can_be_turned_off(visit):
    write("casa.yaml", "extends: resumao\nchange: {actions.explore.inputs.mapped: {type: flag, default: true}}")
    table = Table("casa.yaml", "load examples/sheets/resumao-party.yaml")
    ref, before = visit("test.campaign"), table.state
    for rule in ("kindle", "parry", "heal"):
        ref.search(rule)
        ref.click("Confirm")
        expect(ref[".problem:not(:empty)"]).to_have_text("Choose one.")
    assert table.state == before
    ref.click("Cancel", "Explore")
    expect(ref.field("Mapped")).to_be_checked()
    ref.fill({"Mapped": False})
    ref.click("Confirm")
    expect(ref["#latest"]).to_contain_text("27 metres")


def test_odds_are_drawn_for_dice_and_not_for_a_look_up(visit):
    ref = visit("resumao")
    ref.search("4d6kh3")
    expect(ref[".preview tr"]).to_have_count(16)
    expect(ref[".preview tr"].last).to_have_text(re.compile(r"18\s*1.62%"))
    ref.inspect()
    ref.search("equipped speed")
    expect(ref[".grid tr"].first).to_have_text(re.compile(r"Slots equipped\s*Speed \(m\)"))
    expect(ref["#panel"]).not_to_contain_text("%")
    ref.search("convert")
    ref.fill({"Feet": "40"})
    expect(ref["#panel .preview"]).to_contain_text("12 metres")
    expect(ref["#panel"]).not_to_contain_text("%")


def test_search_opens_the_best_and_says_when_there_is_none(visit):
    ref = visit("resumao", locale="pt-BR")
    for words, title in (
        ("attack", "Ataque"),
        ("teste de moral", "Moral"),
        ("dano de queda", "Queda"),
        ("arco", "Arco"),
    ):
        ref.search(words)
        expect(ref["#panel h2"]).to_have_text(re.compile(rf"^{title}\b"))
    ref["#search-text"].fill("escuridão")
    expect(ref["#search li"].filter(has_text="Ataque").first).to_be_visible()
    ref.inspect()
    ref.search("xilofone")
    expect(ref["#panel"]).to_contain_text('Nada nas regras fala de "xilofone"')


def test_every_fault_is_marked_at_its_field_and_stays(visit, duel):
    ref = visit("test.campaign")
    ref.click("Attack")
    ref.unfold("More options")
    ref.fill({"Weapon's dice": "1d0", "Modifier": "lots", "Distance (m)": "-1"})
    ref.click("Roll")
    duel.play("note from elsewhere")
    expect(ref["#latest"]).to_contain_text("from elsewhere")
    ref.page.wait_for_timeout(700)
    expect(ref[".problem:not(:empty)"]).to_have_text(
        ["Choose one.", re.compile("lots"), re.compile("at least 0"), re.compile(r"^(?!.*yaml).*one side")]
    )
    expect(ref.field("Weapon's dice")).to_have_attribute("aria-invalid", "true")
    ref.fill({"Modifier": "1"})
    expect(ref[".problem:not(:empty)"]).to_have_count(3)


def test_a_broken_rule_file_is_in_view(visit):
    Table(write("casa.yaml", "extends: resumao"), "add 30 rat hp=1 ac=9")
    ref = visit("test.campaign", viewport=PHONE)
    ref.card("rat30").scroll_into_view_if_needed()
    write("casa.yaml", "extends: resumao\nremove: [nonsense]")
    expect(ref["#troubles"]).to_contain_text("casa.yaml:2")
    expect(ref["#troubles"]).to_be_in_viewport(ratio=1)


def test_the_page_outlives_the_server(visit, duel):
    ref = visit(server=ServerProcess)
    ref.tile("test")
    ref.click("Attack", "orc1")
    ref.fill({"Modifier": "2"})
    ref.server.stop()
    ref.click("Roll")
    expect(ref["#connection"]).to_contain_text("Arbitro does not answer")
    duel.play("hurt orc2 5")
    ref.server.start()
    expect(ref.card("orc2")).to_contain_text("25/30")
    expect(ref["#connection"]).to_be_hidden()
    ref.click("Roll")
    ref.dice("9 1")
    expect(ref["#latest"]).to_contain_text("+2 modifier = 11")


def test_dice_for_a_table_that_has_changed_wait_for_a_second_word(visit, duel):
    ref = visit("test.campaign")
    ref.click("Attack", "orc1", "Roll")
    duel.play("hurt orc1 1")
    ref.dice("15 4")
    expect(ref["dialog"]).to_contain_text("The table has changed")
    assert duel.sheet("orc1")["hp"] == 29
    ref.click("Do it now")
    assert duel.sheet("orc1")["hp"] == 25


def test_the_log_goes_back_to_the_start_and_is_searched(visit, duel):
    duel.play(*(f"note poção {number}" for number in range(60)))
    ref = visit("test.campaign")
    ref.click("Earlier", "Earlier")
    expect(ref["#earlier"]).to_contain_text(re.compile(r"Ana\s*joins party.*The campaign starts here", re.S))
    ref.fill({"Search the log": "POCAO 17"}, "#log")
    ref.click("Find")
    expect(ref["#earlier .story"]).to_have_count(1)
    ref.click("Undo this, and all that came after it")
    expect(ref["dialog"]).to_contain_text("also takes back the 42 entries")
    ref.click("Do it anyway")
    expect(ref[".undone"]).to_contain_text("and 42 more")
    assert lines(duel)[-1] == "note poção 16"
    expect(ref["#earlier"]).to_contain_text("Nothing in the log mentions")
    ref.click("Redo")
    expect(ref["#latest"]).to_contain_text("poção 17")


def test_our_reading_is_on_the_form_and_with_the_rulings(visit):
    ref = visit("hora-do-combate")
    for page in ("Touch", "Rulings"):
        ref.click(page)
        expect(ref["#panel"].get_by_text("It is an opposed roll")).to_be_visible()
    expect(ref["#panel"]).to_contain_text("Touch is opposed")
    ref.inspect()


def test_each_of_a_group_has_their_own_dice_and_initiative_is_corrected(visit):
    table = Table("resumao", "add Ana hp=50 ac=10 side=party", "add 2 orc hp=5 ac=10 damage=1d6", "fight")
    ref = visit("test.campaign")
    ref.click("Next")
    ref.dice("6", "1")
    before = table.state
    ref.click("Amend", "Cancel")
    assert table.state == before and lines(table)[-1] == "next"
    ref.click("Amend")
    assert [box.input_value() for box in ref["dialog [data-box]"].all()] == ["6 ", "1 "]
    ref["dialog [data-box]"].last.fill("6")
    ref["dialog [data-box]"].first.focus()
    ref.dice("1")
    ref.click("Or all of foes together", "Attack", "Roll")
    ref.dice("3 4")
    ref.inspect()
    ref.dice("25")
    expect(ref["dialog .problem"]).to_contain_text("A d20 has no 25")
    expect(ref["#throws li"].filter(has=ref["[aria-invalid]"])).to_contain_text("Orc2 → Ana")
    ref.dice("18 5")
    assert table.sheet("Ana")["hp"] == 45
    ref.click("Amend", "Correct the dice")
    ref.page.reload()
    assert [each.input_value() for each in ref["dialog [data-box]"].all()] == ["3 4 ", "18 5 "]
    ref.dice("12 2")
    assert table.sheet("Ana")["hp"] == 43
    expect(ref["#latest"]).not_to_contain_text("unused")


def test_a_wrong_face_is_marked_only_while_it_stands_and_takes_no_box_away(visit):
    Table("resumao", "add Ana hp=6 ac=10 side=party", "add 4 orc hp=5 ac=10 damage=1d6", "fight", "next --dice 1,6")
    ref = visit("test.campaign")
    ref.click("Or all of foes together", "Attack", "Roll")
    boxes = ref["dialog [data-box]"]
    for place, faces in enumerate(["15 2", "15 8", "15 6", "4"]):
        boxes.nth(place).fill(faces)
    ref.click("Use these")
    expect(ref["dialog .problem"]).to_contain_text("A d6 has no 8")
    assert [each.input_value() for each in boxes.all()] == ["15 2 ", "15 8 ", "15 6 ", "4 "]
    boxes.nth(1).fill("15 1")
    expect(ref["dialog .problem"]).to_be_empty()
    expect(ref["dialog [aria-invalid=true]"]).to_have_count(0)


def test_monsters_with_places_of_their_own_can_go_together(visit, duel):
    ref = visit("test.campaign")
    duel.play("add Bia hp=9 side=party --dice 1")
    expect(ref.card("Bia")).to_be_visible()
    expect(ref["#panel"]).not_to_contain_text("together")
    ref.click("Next", "Or all of foes together", "Attack", "Ana", "Roll", "Roll for me")
    expect(ref["#latest"]).to_contain_text("ahead of their place in the order: orc2")


def test_a_name_that_is_suggested_can_be_taken(visit, duel):
    ref = visit("test.campaign")
    ref.unfold("Give a condition")
    ref.fill({"Condition": "unconscius"})
    ref.page.keyboard.press("Enter")
    ref.click("Yes: unconscious")
    assert duel.sheet("ana")["has"] == {"unconscious"}


def test_what_was_left_unsaved_on_a_sheet_is_seen_and_never_undoes_a_later_change(visit, duel):
    ref = visit("test.campaign")
    ref.click("Sheet")
    ref.fill({"HP": "3", "Strength": "4"})
    expect(ref[".unsaved"]).to_be_visible()
    ref.click("Inventory")
    duel.play("hurt ana 2")
    ref.click("Sheet")
    expect(ref.field("HP")).to_have_value("28")
    expect(ref.field("Strength")).to_have_value("4")
    ref.click("Discard")
    expect(ref.field("Strength")).to_have_value("0")
    expect(ref[".unsaved"]).to_be_hidden()
    ref.fill({"Strength": "4"})
    ref.click("Close", "Sheet")
    expect(ref.field("Strength")).to_have_value("4")
    expect(ref[".unsaved"]).to_be_visible()


def test_an_error_outlasts_the_polls_and_a_paste_of_any_size_gets_an_answer(visit):
    Table("resumao")
    referee = visit("test.campaign")
    referee.page.goto(referee.address + "?show=paste")
    referee.fill({"Name": "finds"})
    referee["textarea"].evaluate(
        "box => { box.value = 'x'.repeat(6e6); box.dispatchEvent(new Event('input', {bubbles: true})) }"
    )
    expect(referee["#panel .preview"]).to_contain_text("too large")
    referee.click(referee["#panel button.primary"])
    for _ in range(2):
        referee.page.wait_for_event("response", lambda response: "/part/stamp" in response.url)
    expect(referee["#failure"]).to_contain_text("too large")
    referee.menu("This campaign")
    expect(referee["#failure"]).to_be_hidden()


def test_a_campaign_that_is_damaged_in_mid_evening_is_restored_from_the_page(visit):
    Table("resumao", PARTY)
    referee = visit("test.campaign")
    with open("test.campaign", "r+b") as file:
        file.write(bytes(4096))
    expect(referee["main"]).to_contain_text("is damaged")
    referee.inspect()
    referee.click(referee["#backups button"].first, "Close")
    expect(referee.card("Ana")).to_be_visible()
    referee.menu("This campaign")
    with referee.page.expect_download() as download:
        referee.button("Export the whole campaign").click()
    assert download.value.suggested_filename == "test-export.yaml"


def test_a_broken_rest_is_taken_again_with_what_its_form_shows(visit):
    ward = ["add Iara hp=20 level=3 side=party", "hurt iara 6", "timer bell 1 hour"]
    table = Table("hora-do-combate", *ward, "rest iara infirmary hours=10")
    ref = visit("test.campaign")
    ref.click("Start again", "Confirm")
    assert (table.sheet("iara")["hp"], table.status["clock"]["rounds"]) == (17, 11 * 600)


def test_a_dialog_that_is_longer_than_the_window_can_be_closed(visit, duel):
    ref = visit("test.campaign")
    ref.page.evaluate("""() => {
        const dialog = document.querySelector("dialog");
        dialog.innerHTML = "<p>a note</p>".repeat(99) + "<button>Close</button>";
        dialog.showModal();
        dialog.scrollTop = dialog.scrollHeight;
    }""")
    expect(ref.button("Close")).to_be_in_viewport(ratio=1)

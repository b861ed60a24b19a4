"""An ordinary round of four against six: in ten clicks, by keyboard, and on a phone."""

import re

import pytest
from browsing import expect
from conftest import Table
from screens import PARTY

PHONE = {"width": 390, "height": 720}
HEROES = ["Ana", "Bento", "Clara", "Davi"]
ORCS = [f"orc{number}" for number in range(1, 7)]
GAMES = ["resumao", "hora-do-combate", "old-dragon"]


def four_against_six(game):
    """Return a fight at the start of its first round. Where each has a place, two heroes go after the orcs."""
    if game == "resumao":
        return Table(game, PARTY, "add 6 orc hp=30 ac=12 damage=1d6", "fight")
    heroes = [f"add {name} hp=30 damage=1d8 side=party" for name in HEROES]
    places = " ".join(f"{name}={20 - place}" for place, name in enumerate([*HEROES[:2], *ORCS, *HEROES[2:]]))
    return Table(game, *heroes, "add 6 orc hp=30 ac=12 damage=1d6 side=foes", f"fight {places}")


def attackers(ref):
    """Return everyone whose attack the log tells of."""
    return set(re.findall(r"(\w+) → \w+, (?:attack|shoot)", ref["#log"].text_content().lower()))


def throw_whatever_is_asked(ref):
    """Type faces by which the party wins the initiative, and every attack misses."""
    faces = iter(["6", *["2"] * 20] if "nitiative" in ref["dialog"].text_content() else ["2"] * 20)
    while ref["dialog[open]"].count():
        ref.page.keyboard.type(next(faces) + "\n")
        ref.wait()


def play_a_round(ref, press):
    """Press what the page puts forward until the second round has begun, and return how many presses that took."""
    presses = 0
    while "Round 2" not in ref[".where .time"].inner_text():
        assert presses < 20
        ways = [ref["#whom-else button"], ref[".card.aimed .name"], ref["#next.primary"]]
        press(next(way.first for way in ways if way.count()))
        presses += 1
        ref.wait()
        throw_whatever_is_asked(ref)
    assert attackers(ref) == {name.lower() for name in HEROES + ORCS}
    return presses


@pytest.mark.parametrize(("game", "clicks"), list(zip(GAMES, [7, 6, 6], strict=True)))
def test_a_round_takes_at_most_ten_clicks(visit, game, clicks):
    four_against_six(game)
    ref = visit("test.campaign")
    assert play_a_round(ref, lambda button: button.click()) == clicks


@pytest.mark.parametrize("game", GAMES)
def test_a_round_by_keyboard_alone(visit, game):
    four_against_six(game)
    ref = visit("test.campaign")
    play_a_round(ref, lambda button: ref.page.keyboard.press(button.locator("kbd").inner_text()))


@pytest.mark.parametrize("game", GAMES)
def test_a_phone_keeps_the_creatures_and_the_next_step_in_view(visit, game):
    four_against_six(game)
    ref = visit("test.campaign", viewport=PHONE, has_touch=True)

    def look_and_tap(button):
        for shown in (button, ref["#next"]):
            expect(shown).to_be_in_viewport(ratio=0.99)
        last_card = ref[".card"].last.bounding_box()
        assert last_card["y"] + last_card["height"] <= ref["#fresh"].bounding_box()["y"]
        button.tap()

    play_a_round(ref, look_and_tap)
    ref.inspect()
    ref["#earlier .story"].last.scroll_into_view_if_needed()
    expect(ref["#next"]).to_be_in_viewport(ratio=0.99)


def test_two_faces_on_a_keypad_with_no_space(visit):
    table = four_against_six("hora-do-combate")
    ref = visit("test.campaign", viewport=PHONE, has_touch=True)
    ref.click("orc2")
    ref.page.keyboard.type("15")
    ref.button("Next die").tap()
    ref.page.keyboard.type("4")
    ref.click("Use these", "Attack")
    assert table.sheet("orc2")["hp"] == 26
    expect(ref["#panel .chips label"].filter(has_text="orc2")).to_contain_text("26/30")
    expect(ref["#next"]).to_be_in_viewport()


def test_a_second_enter_neither_skips_a_side_nor_attacks_for_the_next(visit):
    table = four_against_six("resumao")
    ref = visit("test.campaign")
    for button, faces in (("Next", ["1", "6"]), ("Ana", ["2"])):
        ref.button(button).focus()
        ref.page.keyboard.press("Enter")
        ref.wait()
        ref.dice(*faces)
        before = table.state
        ref.page.keyboard.press("Enter")
        ref.wait()
        expect(ref["dialog"]).to_be_hidden()
        assert table.state == before and table.turn == (1, "foes", "melee")
    expect(ref["#next"]).to_have_accessible_description("skips orc2, orc3 and 3 more")
    ref.inspect()


def test_a_foe_can_still_be_looked_at_and_acted_with(visit):
    four_against_six("hora-do-combate")
    ref = visit("test.campaign")
    ref.click("Sheet: orc3")
    ref.page.keyboard.press("1")
    ref.click("Actions")
    expect(ref["#panel h2"]).to_have_text("Orc3")
    expect(ref["dialog"]).to_be_hidden()


@pytest.mark.parametrize("way_out", ["#panel .close", "header h1 a"])
def test_a_modifier_does_not_survive_closing_its_form(visit, way_out):
    four_against_six("hora-do-combate")
    ref = visit("test.campaign")
    ref.click("Attack")
    ref.fill({"Modifier": "3"})
    ref.click(ref[way_out])
    ref.click("Attack")
    expect(ref.field("Modifier")).to_have_value("")


AS_IN_2021 = """
for (const [kind, names] of [
  [HTMLDialogElement, ["showModal", "close", "open"]], [HTMLFormElement, ["requestSubmit"]],
  [SubmitEvent, ["submitter"]], [Element, ["ariaBusy", "ariaInvalid", "moveBefore"]], [Array, ["at"]],
]) for (const name of names) delete kind.prototype[name];
delete window.reportError;
"""


def test_a_browser_that_has_no_dialogs_and_names_no_submitter(visit):
    table = four_against_six("hora-do-combate")
    ref = visit("test.campaign")
    ref.page.add_init_script(AS_IN_2021)
    ref.page.reload()
    ref.click("orc1")
    expect(ref["dialog"]).to_be_in_viewport(ratio=1)
    ref["#next"].click()
    ref.page.keyboard.press("Escape")
    expect(ref["dialog"]).to_be_hidden()
    ref.wait()
    assert table.turn[1] == "Ana"
    ref.click("orc1")
    ref.dice("15 4")
    ref.wound("orc1", "1", "Heal")
    assert table.sheet("orc1")["hp"] == 27

import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import Table, write
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CHARGE = "extends: resumao\nchange:\n  actions.attack.steps.total.modifiers.charge: "
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("ARBITRO_NEEDS_BROWSER") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, folder):
    servers, pages, troubles = [], [], []

    def open_page(target, **context):
        servers.append(
            subprocess.Popen(
                [sys.executable, "-m", "arbitro", "serve", target, "--port", "0", "--no-browser"],
                stdout=subprocess.PIPE,
                text=True,
            )
        )
        address = re.search(r"http://127.0.0.1:\d+/", servers[-1].stdout.readline())[0]
        pages.append(page := browser.new_page(**context))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on(
            "response",
            lambda each: troubles.extend([each.url] * (each.status >= 500 or not each.url.startswith(address))),
        )
        page.goto(address)
        return page

    yield open_page
    for page, server in zip(pages, servers, strict=True):
        page.close()
        server.kill()
        server.communicate()
    assert troubles == []


def card(page, name):
    return page.locator(".who", has_text=name)


def press(page, selector, dice=""):
    """Clicks something that changes the campaign, and waits until the page is ready for more."""
    if dice:
        page.fill("#table-dice", dice)
    revision = page.get_attribute("#table", "data-revision")
    (page.locator(selector) if isinstance(selector, str) else selector).click()
    expect(page.locator("#table")).not_to_have_attribute("data-revision", revision)
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def attack(page, who, whom, dice):
    card(page, who).click()
    page.click("#what-attack")
    press(page, card(page, whom), dice)


def test_lists_of_targets_and_of_words_are_ticked(visit):
    table = Table(
        "examples/games/torchlight.yaml", "add iara hp=9 armour=9 spells=1 side=party", "add 3 gob hp=9 armour=9"
    )
    page = visit("test.campaign")
    page.click("nav a[href='#rule:fireball']")
    page.select_option("#role-actor", label="iara")
    for name in ("gob1", "gob3"):
        page.locator("#role-targets").get_by_label(name).check()
    page.fill("#own-dice", "1,1,1,1,1,1")
    press(page, "#action button.primary")
    assert [table.sheet(f"gob{number}")["hp"] for number in (1, 2, 3)] == [5, 9, 5]
    page.click("nav a[href='#rule:hurt']")
    page.select_option("#role-target", label="gob2")
    page.fill("#input-amount", "8")
    page.click("#more summary")
    page.locator("#input-resists").get_by_label("steel").check()
    press(page, "#action button.primary")
    assert table.sheet("gob2")["hp"] == 5


def test_a_fight_in_the_resumao(visit):
    table = Table(
        "resumao",
        "load examples/sheets/resumao-party.yaml",
        "kindle torches",
        "add 2 goblin hp=4 ac=12 morale=7 side=goblins",
    )
    before, page = table.state, visit("test.campaign")
    expect(page.locator(".lit")).to_contain_text("turns left 6")
    press(page, "#fight")
    press(page, "#next", "6,1")
    expect(page.locator(".order .now")).to_contain_text("party")
    attack(page, "Ana", "goblin1", "11,3")
    expect(page.locator("#result")).to_contain_text("HIT, 4 damage")
    expect(card(page, "goblin1")).to_contain_text("dead")
    attack(page, "goblins", "Davi", "10,2")
    expect(card(page, "Davi")).to_contain_text("HP 2")
    press(page, "#next", "4,4")
    expect(card(page, "goblin2")).to_contain_text("fled")
    press(page, "#end")
    for _ in range(6):
        press(page, "#undo")
    assert table.state == before
    press(page, "#redo")
    expect(page.locator(".time")).to_contain_text("Round 1")


def test_a_fight_in_hora_do_combate_on_a_phone(visit):
    table = Table("hora-do-combate", "load examples/sheets/hora-party.yaml joca")
    page = visit("test.campaign", viewport={"width": 360, "height": 740}, color_scheme="dark")
    page.click("#language")
    page.get_by_role("link", name="Incluir, anotar, mais").click()
    page.fill("#add-name", "orc")
    page.fill("#new-hp", "4")
    press(page, "#add button")
    before = table.state
    press(page, "#fight", "15,3")
    attack(page, "Joca", "orc", "12,4")
    expect(card(page, "orc")).to_contain_text("sangrando")
    press(page, "#next", "2")
    expect(card(page, "orc")).to_contain_text("PV -1")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for _ in range(3):
        press(page, "#undo")
    assert table.state == before


def test_the_terminal_and_the_sheet(visit):
    table = Table("hora-do-combate", "add orc hp=9")
    page = visit("test.campaign")
    table.play("hurt orc 2")
    expect(card(page, "orc")).to_contain_text("HP 7")
    page.get_by_label("sheet: orc").click()
    page.fill("#set-dex", "3")
    press(page, "#set button")
    page.fill("#line-text", "give orc prone")
    press(page, "#line button")
    press(page, page.get_by_label("Clear: prone"))
    assert (table.sheet("orc")["ac"], table.sheet("orc")["has"]) == (13, set())


def test_a_house_rule_edited_live(visit):
    page = visit(write("casa.yaml", CHARGE + "+3 if charge"))
    page.get_by_role("link", name="attack", exact=True).click()
    page.get_by_label("AC *").fill("14")
    page.get_by_label("charge", exact=True).check()
    hit = page.locator("#odds tr", has_text="hit")
    expect(hit).to_contain_text(re.compile(r"50%\s*45%"))
    write("casa.yaml", CHARGE + "+5 if charge")
    expect(hit).to_contain_text(re.compile(r"60%\s*45%"))
    write("casa.yaml", CHARGE + "+9 if charg")
    expect(page.locator("#troubles")).to_contain_text("casa.yaml:3:54")
    page.fill("#own-dice", "9,1")
    page.click("#action button.primary")
    expect(page.locator("#result")).to_contain_text("+5 charge = 14")
    write("casa.yaml", CHARGE + "+1 if charge")
    expect(page.locator("#troubles")).to_be_hidden()
    page.get_by_role("link", name="What the house rule changes").click()
    expect(page.locator("#panel")).to_contain_text("and is now +1 if charge")


def test_by_keyboard_alone(visit):
    page = visit("resumao")
    page.keyboard.type("/morale")
    expect(page.locator("#index li:visible", has_text="jump")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator("#panel h2")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.type("seven\n")
    expect(page.locator("#input-morale-note")).to_contain_text("takes a whole number")
    page.keyboard.press("Control+a")
    page.keyboard.type("12\n")
    expect(page.locator("#result")).to_contain_text("HOLDS")
    assert (
        page.evaluate("[...document.querySelectorAll('input, select')].filter((each) => !each.labels.length).length")
        == 0
    )

"""The steps of the referee's guide, in a browser, by the labels that it gives in either language."""

import re
from pathlib import Path

import pytest
from browsing import expect
from conftest import ROOT, Table, rules
from firefox import FIREFOX, GECKODRIVER, firefox_at_home_page
from screens import PARTY
from servers import ServerProcess


def steps(page):
    """For each numbered step: what is in italics, and what is to be typed."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    found = re.findall(r"^\d\. \*\*.*?\*\*(.*(?:\n   .*)*)|^\d\. (.*)", text, re.M)
    return [(re.findall(r"\*(.+?)\*", re.sub("`.*?`", "", a or b)), re.findall("`(.*?)`", a or b)) for a, b in found]


@pytest.mark.parametrize(("page", "locale"), [("first-evening.md", "en-US"), ("pt/primeira-noite.md", "pt-BR")])
def test_the_first_evening(visit, page, locale):
    start, light, explore, meet, fight, shoot, amend, end = steps(page)
    ref = visit(locale=locale, server=ServerProcess)
    ref["#start-name"].fill("one")
    ref.fill({start[0][0]: True}, "main")
    ref.click(start[0][1], *light[0], *explore[0], *explore[0])
    ref.dice(explore[1][0])
    bring, goblin, how_many, add = meet[0]
    ref.click(bring, goblin)
    ref.fill({how_many: meet[1][0]})
    ref.click(add)
    ref.dice("")
    ref.click(*fight[0])
    ref.dice(*fight[1])
    ref.click("goblin1")
    ref.dice(shoot[1][0])
    ref.click(amend[0][0], "goblin2")
    ref.click(amend[0][1], within="#panel")
    expect(ref["#latest"]).to_contain_text("Clara → goblin2")
    ref.click(end[0][-1])
    assert goblins_wounds() == [0, 4]


def goblins_wounds():
    return [sheet["max_hp"] - sheet["hp"] for sheet in map(Table.at("one.campaign").sheet, ("goblin1", "goblin2"))]


@pytest.mark.browser
@pytest.mark.skipif(not (FIREFOX and GECKODRIVER), reason="firefox and geckodriver are not both on PATH")
def test_the_first_evening_in_firefox(folder):
    start, light, explore, meet, fight, shoot, amend, end = steps("first-evening.md")
    with firefox_at_home_page() as ref:
        ref.type('//*[@id="start-name"]', "one")
        ref.click(*start[0], *light[0], *explore[0], *explore[0])
        ref.dice(explore[1][0])
        bring, goblin, how_many, add = meet[0]
        ref.click(bring, goblin)
        ref.type(f'//input[@id=//label[.="{how_many}"]/@for]', "\ue003" * 9 + meet[1][0])
        ref.click(add)
        ref.dice("")
        ref.click(*fight[0])
        ref.dice(*fight[1])
        ref.click("goblin1")
        ref.dice(shoot[1][0])
        ref.click(amend[0][0], within='//*[@id="latest"]')
        ref.click("goblin2", within='//*[@id="table"]')
        ref.click(amend[0][1], within='//*[@id="panel"]')
        ref.click(end[0][-1])
    assert goblins_wounds() == [0, 4]


@pytest.mark.parametrize(("page", "locale"), [("house-rules.md", "en-US"), ("pt/regras-da-casa.md", "pt-BR")])
def test_house_rules(visit, page, locale):
    ruling, line, modifier, condition, shared, *_ = steps(page)
    Table("resumao", PARTY)
    ref = visit("test.campaign", locale=locale)

    def save():
        ref.click(ref["#panel .send .primary"], ref["dialog button"])

    def add(name, amount, test=""):
        for control, text in (("name", name), ("amount", amount), ("test", test)):
            ref[f"#panel [name={control}]"].fill(text)

    ref.menu(ruling[0][0])
    ref.click(ruling[0][1])
    ref.click(ref.field(ruling[0][2]), ref["dialog button"])
    ref.search(line[1][0])
    ref.click(line[0][0])
    ref.click(ref[".rule li"].filter(has_text=line[1][1]).get_by_text(line[0][1], exact=True))
    ref["#panel .rule input"].fill(ref["#panel .rule input"].input_value().replace("2", "3"))
    save()
    plus = ref[".rule li"].filter(has=ref.page.get_by_text(modifier[0][0], exact=True)).get_by_text(modifier[0][1])
    ref.click(plus)
    add(*modifier[1][:2])
    ref.fill({modifier[0][2]: True})
    save()
    ref.click(plus)
    add(*condition[1][:3])
    ref["#panel .preview input"].check()
    save()
    uses, damage, another, replaces = shared[0]
    ref.click(ref[f"h3:text-is('{uses}') + ul a"].filter(has_text=re.compile(f"^{damage} ")).first, another)
    ref.fill({replaces: True})
    add(shared[1][2], *shared[1][:2])
    save()
    (file,) = Path().glob("test-*.yaml")
    ran = rules(f"eval {file} attack --ac 30 --charge --dice 20,4 --json", "--" + modifier[1][0].replace(" ", "-"))
    assert (ran.json["outcome"], ran.json["results"]) == ("hit", {"total": 24, "damage": 8})

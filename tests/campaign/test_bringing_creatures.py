"""`bring` acts only on what a row surely says, and the page offers the rest."""

import html
import re

import arbitro
import pytest
from arbitro.campaign.commands.mentions import MentionFinder
from arbitro.ruleset.load import loader
from arbitro.ruleset.names.glossary import Glossary
from conftest import Table, refused, write
from screens import Screen

NAMES = ["wolf", "dire wolf", "ghoul", "lobo", "mula sem cabeça", "homem-lagarto"]
SURE = {
    "2 wolves": [("wolf", "2")],
    "Wolf": [("wolf", "")],
    "a wolf.": [("wolf", "1")],
    "2 wolves and 1d4 ghouls": [("wolf", "2"), ("ghoul", "1d4")],
    "a ghoul, 2d4+1 wolves, and three dire wolves": [("ghoul", "1"), ("wolf", "2d4+1"), ("dire wolf", "3")],
    "2 lobos e uma mula sem cabeça": [("lobo", "2"), ("mula sem cabeça", "1")],
    "3 homens-lagarto": [("homem-lagarto", "3")],
    "meia dúzia de lobos": [("lobo", "6")],
    "two dozen wolves": [("wolf", "24")],
    "a pair of wolves": [("wolf", "2")],
    "Wolves (5) gnaw a bone.": [("wolf", "5")],
    "Wolf, dire (2)": [("dire wolf", "2")],
    "Wolves x4": [("wolf", "4")],
    "Lobos × 1d6": [("lobo", "1d6")],
    "4x wolf": [("wolf", "4")],
    "Wolves, 2d4": [("wolf", "2d4")],
    "Lobos: 3; ghouls - 2": [("lobo", "3"), ("ghoul", "2")],
    "Wolves 2d4": [("wolf", "2d4")],
    "2 ghouls, gnawing a bone": [("ghoul", "2")],
    "2 lobos, escondendo-se": [("lobo", "2")],
    "2 wolves, hungry": [("wolf", "2")],
    "2 lobos, uivando": [("lobo", "2")],
    "2 wolves (7 HP each).": [("wolf", "2")],
    "a wolf, and no ghouls": [("wolf", "1")],
    "2 wolves; Mood: sad": [("wolf", "2")],
}
DOUBTFUL = [
    "A chest of 200 wolf pelts.",
    "200 wolf pelts",
    "A statue of a wolf king.",
    "Tracks of 2 wolves",
    "3 peles de lobo",
    "2 lobos empalhados",
    "2 stone wolves",
    "a wolf's den",
    "a wolf, stuffed",
    "a wolf, carved in stone",
    "2 wolves, dead",
    "2 wolves (dead)",
    "2 lobos. São estátuas.",
    "um lobo (estátua)",
    "Statues of a king and a wolf",
    "a wolf and ghoul statue",
    "Pelts: 2 wolves",
    "2 wolves or 1 ghoul",
    "2 wolves (50%)",
    "2 wolves, if it is night",
    "2-8 wolves",
    "1,000 wolves",
    "Wolves",
    "Lobo, ghoul (2)",
    "2 wolves, ghoul",
    "some wolves",
    "2 wolves (7)",
    "Wolf 2",
    "Wolves (7 HP)",
]


@pytest.fixture(scope="module")
def finder():
    ruleset = loader.load("resumao", cached=True)
    return MentionFinder(NAMES, ruleset, Glossary(ruleset.words))


@pytest.mark.parametrize("row", SURE)
def test_a_sure_mention(finder, row):
    assert [mention[:3] for mention in finder.in_text(row)] == [(*each, True) for each in SURE[row]]


@pytest.mark.parametrize("row", DOUBTFUL)
def test_a_doubtful_mention(finder, row):
    assert {mention.is_sure for mention in finder.in_text(row)} == {False}


@pytest.mark.parametrize(
    ("row", "numbers"), [("Lobos x2 ou ghouls x1", ["2", "1"]), ("2 a 8 lobos", [""]), ("-2 wolves", [""])]
)
def test_a_doubtful_mention_is_offered_with_no_wrong_number(finder, row, numbers):
    assert [mention.number for mention in finder.in_text(row)] == numbers


def test_a_name_beats_anothers_translation(folder):
    write("b.yaml", "creatures: {lobo: {hp: 5, ac: 12}, wolf: {hp: 30, ac: 12}}")
    rest = "words: {pt: {wolf: lobo}}\nadd: {tables.finds: {rows: [2 lobos and 2 wolves]}}"
    table = Table(write("casa.yaml", f"extends: resumao\nbestiary: b.yaml\n{rest}"), "finds", "trazer")
    assert [table.sheet(name)["hp"] for name in ("lobo2", "wolf2")] == [5, 30]


def rolled(*rows, bestiary=True):
    write("beasts.yaml", "creatures: {wolf: {hp: 7, ac: 12}, ghoul: {hp: 9, ac: 13}}")
    listed = ", ".join(f'"{row}"' for row in rows)
    tables = f"add:\n  tables.finds: {{rows: [{listed}]}}\n  tables.gem: {{rows: [jade]}}"
    house_rule = "extends: resumao\n" + ("bestiary: beasts.yaml\n" if bestiary else "") + tables
    return Table(write("casa.yaml", house_rule), "finds --dice 1")


def present(table):
    return [creature["name"] for side in table.status["sides"] for creature in side["creatures"]]


def links(screen):
    offers = screen.web.get("/").text.partition('id="halt"')[2]
    found = re.findall(r'href="/\?([^"]*add:monster[^"]*)">([^<]*)</a>', offers)
    return {label: html.unescape(link).partition("add:monster")[2] for link, label in found if label != "A monster"}


def test_what_is_in_doubt_is_listed_and_not_brought(folder):
    table = rolled("A chest of 200 wolf pelts")
    with pytest.raises(arbitro.Error, match='if "A chest of 200 wolf pelts" means wolf, write: add 200 wolf'):
        table.play("bring")
    assert present(table) == [] and links(Screen()) == {"Add wolf?": ":200:wolf"}


def test_the_sure_are_brought_and_the_rest_is_named(folder):
    table = rolled("2 wolves, 3 orcs and a ghoul statue")
    said = table.play("bring").text()
    assert present(table) == ["wolf1", "wolf2"]
    assert '"3 orcs" is not in the bestiary' in said and '"a ghoul statue" means ghoul' in said
    assert links(Screen()) == {"Add 3 orcs?": ":3:", "Add ghoul?": ":1:ghoul"}


@pytest.mark.parametrize(
    ("later", "is_stale"), [(["gem"], False), (["finds --dice 2"], True), (["pass 1 round", "gem"], True)]
)
def test_an_earlier_roll_is_brought_only_if_it_is_still_the_one(folder, later, is_stale):
    table = rolled("2 wolves", "3 orcs")
    table.play(*later)
    assert refused(table, "bring") == is_stale


def test_the_page_offers_every_kind_until_it_has_come(folder):
    table, screen = rolled("2 skeletons and 1d4 goblins", bestiary=False), Screen()
    assert links(screen) == {"Bring in 2 skeletons": ":2:skeleton", "Bring in 1d4 goblins": ":1d4:goblin"}
    table.play("add 2 skeleton hp=3 ac=12")
    assert links(screen) == {"Bring them in": ":1d4:goblin"}
    table.play("add 2 goblin hp=3 ac=12")
    assert links(screen) == {}


def test_a_bestiary_is_not_the_party(folder):
    table = rolled("2 wolves")
    table.play("load beasts.yaml", ["load", write("ours.yaml", "creatures: {Rui: {hp: 5, ac: 11}}")])
    assert {side["name"]: len(side["creatures"]) for side in table.status["sides"]} == {"foes": 2, "party": 1}
    ready_made = Screen().text("show=add:character", within="panel")
    assert "Rui" in ready_made and "ghoul" not in ready_made


def test_an_accented_a_is_no_article(finder):
    assert [mention.name for mention in finder.in_text("2 lobos, à noite")] == ["lobo"]

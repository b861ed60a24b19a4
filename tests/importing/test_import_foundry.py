"""The RollTables of Foundry, through `rules import`."""

import json

import pytest
from imports import chances, imported, refused

pytestmark = pytest.mark.usefixtures("folder")


def result(low, high, text, **more):
    return {"range": [low, high], "weight": 1, "text": text} | more


def table(formula, *results, **more):
    return {"name": "T", "formula": formula, "results": results} | more


def export(formula, *results, **more):
    return json.dumps(table(formula, *results, **more), indent=1)


LOW, HIGH = result(1, 4, "a", weight=1), result(5, 6, "b", weight=3)
PACK = """name: T
results:
  - type: text
    range:
      - 1
      - 4
    name: ''
    description: <p>a</p>
  - {type: document, range: [5, 6], name: b, documentUuid: Actor.x}
formula: 1d6
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.json", export("1d6", LOW, HIGH)),
        ("t.yml", PACK),
        ("pasted", PACK),
        ("t.json", json.dumps({"name": "An adventure", "tables": [table("1d6", LOW, HIGH)]})),
        (
            "t.db",
            "\n".join(
                map(
                    json.dumps,
                    [
                        table("1d4", LOW, _id="x"),
                        table("1d4", LOW, _id="gone"),
                        table("1d6", LOW, HIGH, _id="x"),
                        {"_id": "gone", "$$deleted": True},
                    ],
                )
            ),
        ),
    ],
)
def test_every_way_of_saving_a_table(name, text):
    assert imported(name, text)[0] == {"t": {"about": "T", "roll": "1d6", "rows": {"1-4": "a", "5-6": "b"}}}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1d6", {"a": "2/3", "b": "1/3"}),
        ("", {"a": "1/4", "b": "3/4"}),
        ("2d6kh", {"a": "4/9", "b": "5/9"}),
        ("1d20", {"a": "2/3", "b": "1/3"}),
    ],
)
def test_the_chances_are_those_of_foundry(formula, expected):
    assert chances("t.json", export(formula, LOW, HIGH)) == expected


@pytest.mark.parametrize(
    ("text", "roll", "words"),
    [
        (export("1d8", LOW, HIGH), "1d6", "rolls 1d8 again"),
        (export("1d4", LOW, HIGH), "1d4", "from 1 to 6, beyond 1d4"),
        (export("1d6", LOW, HIGH, replacement=False), "1d6", "only once"),
        (export(None, LOW, HIGH), "1d4", "no formula"),
    ],
)
def test_what_differs_from_the_file_is_told(text, roll, words):
    tables, said = imported("t.json", text)
    assert tables["t"]["roll"] == roll and words in said


def test_results_whose_ranges_overlap_come_up_together():
    tables, said = imported("t.json", export("1d6", LOW, result(3, 6, "b")))
    assert tables["t"]["rows"] == {"1-2": "a", "3-4": "a; b", "5-6": "b"} and "together on 3-4" in said


@pytest.mark.parametrize(
    ("written", "row", "words"),
    [
        ("<p>A &amp; [[/r 1d6]]</p>", "A & [[1d6]]", ""),
        ("[[/r 5d4#coins]] or [[/gmr 1d8 # more]]{some}", "[[5d4]] or [[1d8]]", ""),
        ("takes [[/damage 2d6 fire]]", "takes [[2d6]] fire", ""),
        ("a @UUID[Actor.x]{hag} and @Compendium[p.q.r]{her cat}", "a hag and her cat", ""),
        ("is &amp;Reference[prone], &Reference[condition=blinded apply=false]", "is prone, blinded", ""),
        ("a @UUID[Actor.xyz]", "a xyz", "has no label"),
        ("for [[/r 1d6 + @mod]]{a while}", "for a while", "cannot be rolled"),
        ("for [[/r 1d6x6]]{ever}", "for ever", "cannot be rolled"),
    ],
)
def test_rolls_and_links_in_a_text(written, row, words):
    tables, said = imported("t.json", export("1d6", result(1, 4, written), HIGH))
    assert tables["t"]["rows"]["1-4"] == row and words in said


@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "collection": "RollTable", "resultId": "g"},
        {"type": 2, "documentCollection": "world.finds", "documentId": "g"},
        {"type": "document", "documentUuid": "Compendium.world.finds.RollTable.g"},
        {"type": "text", "text": "@UUID[RollTable.g]{Old name}"},
    ],
)
def test_a_result_leads_to_another_table_by_its_id(link):
    first = table("1d6", result(1, 4, "Old name") | link, HIGH)
    both = json.dumps([first, table("1d6", LOW, HIGH, name="Gems", _id="g")])
    assert imported("t.json", both)[0]["t"]["rows"]["1-4"] == "[[gems]]"
    assert imported("t.json", json.dumps(first))[0]["t"]["rows"]["1-4"] == "Old name"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (export("1d4", result(1, 1, "a"), result(3, 4, "b")), 14, "no row for 2"),
        (export("1d6", result(1, 1, "a"), result(1, 1, "b")), 3, "same range"),
        (export("1d6x6", LOW, HIGH), 3, "cannot be rolled"),
        (export("1d6 + @luck", LOW, HIGH), 3, "cannot be rolled"),
        (export("1d6", LOW, result(None, None, "b")), 14, "no range"),
        (PACK.replace("[5, 6]", "[6, 5]"), 9, "backwards"),
        ('{"name":\n', 2, "JSON"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, words):
    said = refused("t.txt", text)
    assert said.startswith(f"t.txt:{line}:") and words in said


@pytest.mark.parametrize(("flags", "is_told"), [({"loot": {"amount": "2d4"}}, True), ({"core": {"sheet": ""}}, False)])
def test_dice_in_a_modules_settings_are_said_to_be_left_out(flags, is_told):
    _, said = imported("t.json", export("1d6", LOW | {"flags": flags}, HIGH))
    assert ("a module's settings" in said) == is_told


def test_a_secret_passage_is_left_out_unless_it_was_revealed():
    secret = '<p>A chest.</p><section id="secret-1" class="secret"><section>A mimic.</section> It bites.</section>'
    revealed = (
        '<p>A door.<i data-visibility="gm">A trap.</i></p><section class="secret revealed"><p>It is open.</p></section>'
    )
    tables, said = imported("t.json", export("1d2", result(1, 1, secret), result(2, 2, revealed)))
    assert tables["t"]["rows"] == {"1": "A chest.", "2": "A door. It is open."}
    assert '"A mimic. It bites." was left out' in said and '"A trap." was left out' in said


def test_a_result_that_is_all_secret_is_named():
    error = refused(
        "t.json", export("1d2", result(1, 1, "a"), result(2, 2, '<section class="secret">A mimic.</section>'))
    )
    assert 'the result "A mimic." is all secret' in error

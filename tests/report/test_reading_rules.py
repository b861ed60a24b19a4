"""Any rule can be found and read, and a change says what it reaches."""

import re

import pytest
from arbitro.report.rulebook.reference import Reference
from arbitro.ruleset.load import loader
from conftest import rules, write
from screens import Screen

pytestmark = pytest.mark.usefixtures("folder")
GAMES = ["resumao", "hora-do-combate", "examples/module/crypt.yaml", "examples/games/torchlight.yaml", "old-dragon"]
CASA = """\
extends: resumao
rulings: {natural_20_hits: true}
change: {events.dungeon_visitors.every: 3 turn}
add:
  conditions.prone: {}
  actions.attack.steps.total.modifiers.prone: +2 if target has prone and actor.hp < 4
  sheets.creature.derived.defence.modifiers.dizzy: -2 if self has groggy
  tables.gem: {rows: [opal, ruby]}
remove: [actions.attack.steps.total.modifiers.back_rank]
"""


@pytest.mark.parametrize("lang", ["en", "pt"])
@pytest.mark.parametrize("game", GAMES)
def test_every_rule_has_a_page_whose_lines_change_nothing(game, lang):
    lines, reference, screen = {}, Reference(loader.load(game, cached=True), lang), Screen(game)
    for path, topic in reference.topics.all.items():
        text = reference.page(path).text()
        offered = text.partition("\nchange:\n")[2].splitlines()
        is_only_a_name = path.startswith("shared.") and reference.topics.node(path).mapping.keys() <= {"about", "uses"}
        assert offered or is_only_a_name or topic.path in ("sheets", "shared") or path.startswith("bestiary"), path
        assert not re.search(r"\{\w+\}", text.partition("\nchange:\n")[0]), path
        lines |= {line.partition(": ")[0]: line for line in offered}
        assert screen.web.get(f"/?show=topic:{path}&lang={lang}").status_code == 200
    write("same.yaml", "\n".join([f"extends: {game}", "change:", *lines.values()]))
    assert rules("diff --json", game, "same.yaml").json["reaches"] == []


@pytest.mark.parametrize(
    ("word", "told"),
    [
        ("hurt", "if apart: target's bruises becomes bruised"),
        ("creature", "  sheets.creature.derived.exhaustion: min(4,"),
        ("criatura", "Worked out"),
        ("events", "every Turn, if item is marked lit: do burn. The clock stops for: guttering, burnt out."),
        ("eventos", "  events.light_burns: {every: turn,"),
        ("blind", "Used by\n  creature, worked out  sight"),
        ("fight", "  fight.order.ties.humans: {first: it.human}"),
        ("tactics", "Do shoot, on a foe"),
        ("shared.damage", "action  shoot, splash, attack"),
        ("weariness", "Used by\n  action  shoot, splash, attack, push"),
        ("torch_turns", "kind of item  torches"),
        ("speed", "sheets.creature.derived.speed  creature, worked out"),
        ("side.speed", "the lowest speed among members"),
        ("connects", "from face, reaches ac:"),
    ],
)
def test_show(word, told):
    assert told in rules("show resumao", word).out


def test_diff_finds_the_circumstance_in_which_a_change_counts():
    out = rules("diff resumao", write("casa.yaml", CASA)).out
    assert re.search(r"attack, target is marked prone, actor's HP 3, among .*\n  hit +55%  →   65%", out)
    assert re.search(r"shoot, target is marked groggy, among .*\n  hit +55%  →   65%", out)
    assert "dizzy: in shoot, splash, attack, push, if this one is marked groggy" in out
    assert "every 3 Turns, if scene's place is dungeon" in out
    states = [each.get("states") for each in rules("diff resumao casa.yaml --json").json["odds"]]
    assert [{"role": "target", "name": "groggy", "value": None}] in states


def test_the_handout_of_changes_has_those_alone():
    out = rules("show --changes", write("casa.yaml", CASA)).out
    assert len(out.splitlines()) < 30 and "casa.yaml" not in out and "charge" not in out
    for told in (
        "natural 20 hits  yes.",
        "2  ruby",
        "modifier back rank is removed",
        "was 2 Turns, and is now 3 Turns",
    ):
        assert told in out
    assert rules("show casa.yaml --changes --markdown").out.startswith("# Resumão das Regras: house rules")
    assert rules("show resumao --changes").status == 2


@pytest.mark.parametrize("name", ["splintered-shield", "temporary-hit-points", "strength-damage"])
def test_diff_repeats_no_case_and_tries_no_impossible_one(name):
    out = rules("diff", "hora-do-combate" if "strength" in name else "resumao", f"examples/house-rules/{name}.yaml").out
    cases = re.findall(r"\n\n(\S.*)", out)
    assert len(cases) == len({*cases}) > 2 and not re.search(r"must be|[{}]", out)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (
            ["inputs.wild: flag", "steps.total.modifiers.wild: -4 if wild", "HIT.damage.then.wild: it * 2 if wild"],
            "Wild (optional): total -4; damage becomes damage × 2 (before minimum)",
        ),
        (
            ["inputs.wild: flag", "steps.total.modifiers.wild: str if wild and (charge or str > 1) and str < 3"],
            "Wild (optional): total + str, if (charge or str > 1) and str < 3",
        ),
        (
            [
                "HIT.fury_dice before damage: {roll: 1d4, when: charge and str > 0}",
                "HIT.damage.modifiers.fury: fury_dice if charge",
            ],
            "Fury: damage + 1d4, if charge and str > 0",
        ),
    ],
)
def test_a_modifier_with_its_box_and_its_dice_is_one_line_of_the_handout(lines, told):
    added = "".join(f"  actions.attack.{each.replace('HIT', 'outcomes.hit.steps')}\n" for each in lines)
    out = rules("show --changes", write("casa.yaml", f"extends: resumao\nadd:\n{added}")).out
    assert out.partition("Attack\n")[2].strip() == told


def test_a_box_that_does_not_govern_all_of_a_rule_is_told_apart():
    added = (
        "add:\n  actions.attack.inputs.wild: flag\n  actions.attack.steps.total.modifiers.wild: +1 if wild or charge\n"
    )
    out = rules("show --changes", write("casa.yaml", f"extends: resumao\n{added}")).out
    assert "input wild is added" in out and "Wild: total +1, if wild or charge" in out


def test_diff_says_when_bare_numbers_skip_the_house_rule():
    write("casa.yaml", "extends: resumao\nadd:\n  actions.attack.steps.luck: {roll: 1d4, when: actor.hp < 3}\n")
    assert "luck is skipped" in rules("diff resumao casa.yaml attack --ac 14").out


def test_a_new_monster_is_told_in_portuguese_and_takes_either_name_for_hit_points():
    write("monstros.yaml", "creatures:\n  saci: {pv: 1d6, ca: 15, notas: Assobia.}\n")
    write("casa.yaml", "extends: resumao\nbestiary: monstros.yaml\n")
    assert "monstro saci (regra nova): HP 1d6, AC 15, notas Assobia." in rules("diff resumao casa.yaml --lang pt").out


def test_the_reading_of_a_shared_rule_says_what_it_is_about():
    assert "Sight: Any total darkness counts" in rules("show resumao attack").out

import gzip
import os
from pathlib import Path

import pytest
from arbitro.files.yaml_reader import Reader
from arbitro.ruleset.load import editions, loader
from arbitro.ruleset.load.sources import gathered
from arbitro.ruleset.model.records import Source
from arbitro.web.editor.house_file import HouseFile
from arbitro.web.server.folder import ServedFolder
from arbitro.web.server.served_game import ServedGame
from conftest import ROOT, rules, write

FIRST = """\
name: Duel
conditions: {down: {}, dazed: {}}
actions:
  strike:
    about: {en: Hit on 4., pt: Acerta com 4.}
    steps: {die: {roll: 1d6}}
    outcomes: {hit: die >= 4, miss: otherwise}
    examples: {four: {dice: [4], outcome: hit}}
  hurt: {steps: {die: {roll: 1d4}}, results: {wound: die}}
  parry:
    about: Old words.
    steps: {die: {roll: 1d8}}
    results: {die: die}
  tally: {steps: {die: {roll: 1d2}}, results: {die: die}}
words: {pt: {strike: golpe, down: caído}}
"""
SECOND = FIRST.replace("die >= 4", "die >= 5").replace("tally", "feint").replace("Old", "New").replace("[4]", "[5]")
SECOND += "edition: 2\nbeside: duel/upgrade.yaml\n"
CHANGES_A_HIT = "change:\n  actions.strike.outcomes.hit: die >= 2\n"


@pytest.fixture(autouse=True)
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("duel.yaml", SECOND)
    write("duel/upgrade.yaml", "upgrade: {overtaken: [actions.hurt.steps]}")
    Path("duel/edition-1.yaml.gz").write_bytes(gzip.compress(FIRST.encode()))


def house(text, name="house.yaml", extends="duel.yaml"):
    return write(name, f"extends: {extends}\n{text}")


def standing(file):
    """Return the edition that a file is on, and the place of each of its warnings."""
    ruleset = loader.load(file, cached=True)
    return ruleset.edition, [f"{w.position.file}:{w.position.line}" for w in loader.warnings_of(ruleset)]


@pytest.mark.parametrize("game", ["resumao", "hora-do-combate"])
def test_the_first_editions_of_the_bundled_games_load(game):
    first = loader.loads(gzip.decompress((ROOT / f"rulesets/{game}/edition-1.yaml.gz").read_bytes()).decode())
    assert first.edition == 1 and "attack" in first.actions and not first.warnings


@pytest.mark.parametrize(
    ("edition", "outcome", "file"), [(1, "hit", "duel.yaml (edition 1)"), (2, "miss", "duel.yaml")]
)
def test_a_mark_chooses_the_edition(edition, outcome, file):
    ran = rules("eval", house(f"edition: {edition}"), "strike", "--dice", 4, "--json")
    assert (ran.json["outcome"], ran.err) == (outcome, "")
    assert loader.load("house.yaml").actions["strike"].origin.file == file


@pytest.mark.parametrize(
    ("mark", "said"), [("3", "update arbitro"), ("0", "from 1 up"), ("two", "from 1 up"), ("[1]", "from 1 up")]
)
def test_a_wrong_mark(mark, said):
    ran = rules("validate", house(f"edition: {mark}"))
    assert ran.err.startswith("house.yaml:2:") and said in ran.err


def test_an_edition_that_is_damaged_or_gone():
    archive = Path("duel/edition-1.yaml.gz")
    assert standing(house("edition: 1")) == (1, [])
    for data, said in [
        (b"x", "damaged"),
        (archive.read_bytes()[:50], "damaged"),
        (gzip.compress(b" " * 3**15), "limit"),
    ]:
        archive.write_bytes(data)
        ran = rules("validate house.yaml")
        assert ran.err.startswith("house.yaml:2:") and said in ran.err
    archive.unlink()
    assert "house.yaml:2:10: error: the game has no edition 1" in rules("validate house.yaml").err
    assert standing(house(CHANGES_A_HIT)) == (2, [])
    archive.write_bytes(gzip.compress(FIRST.encode()))
    assert standing("house.yaml") == (1, ["house.yaml:3"])


@pytest.mark.parametrize(
    ("text", "edition"),
    [
        ("change:\n  actions.tally.steps.die.roll: 1d3", 1),
        ("add:\n  actions.twice: {steps: {once: {do: tally}}}", 1),
        (CHANGES_A_HIT, 1),
        ("change:\n  ações.golpe.desfechos.hit: die >= 2", 1),
        ("remove:\n  - actions.strike", 1),
        ("add:\n  actions.hurt.steps.more: {roll: 1d4}", 1),
        ("remove:\n  - actions.hurt", 1),
        ("add:\n  actions.hurt.results.again: die", 2),
        ("change:\n  actions.strike.steps.die.roll: 1d8", 2),
        ("change:\n  actions.strike.about: Mine.", 2),
        ("remove:\n  - actions.parry", 2),
        ("change:\n  actions.feint.steps.die.roll: 1d3", 2),
    ],
)
def test_which_edition_an_unmarked_file_gets(text, edition):
    assert standing(house(text)) == (edition, ["house.yaml:3"] if edition == 1 else [])


def test_a_file_that_stays_is_told_once_of_all_its_lines():
    house(CHANGES_A_HIT + "  actions.parry.steps.die.roll: 1d4\n  actions.tally.steps.die.roll: 1d3")
    for _ in range(2):
        ran = rules("eval house.yaml strike --dice 2 --json")
        assert ran.json["outcome"] == "hit" and ran.err.count("warning:") == 1
        assert "rely on: house.yaml:3, house.yaml:5\n" in ran.err and "or `edition: 2` and mend" in ran.err
    write("duel.yaml", FIRST + "edition: 2")
    assert standing("house.yaml") == (2, [])


def test_errors_are_those_of_the_current_edition_if_neither_loads():
    house("remove: [actions.tally]\nchange: {actions.feint.steps.die.roll: 1d3}")
    assert [problem["line"] for problem in rules("validate house.yaml --json").json["problems"]] == [2]


def test_a_fault_of_the_game_is_not_hidden_by_its_first_edition():
    write("duel.yaml", SECOND.replace("die >= 5", "dye >= 5"))
    assert rules("validate", house("")).err.startswith("duel.yaml:7:")


def test_one_mark_decides_for_all():
    house(CHANGES_A_HIT, "old.yaml")
    house("change: {actions.feint.steps.die.roll: 1d3}", "new.yaml")
    assert standing(house("edition: 1", extends="old.yaml")) == (1, [])
    assert standing(house("edition: 2", extends="[old.yaml, new.yaml]")) == (2, ["old.yaml:3"])
    house("edition: 1", "old.yaml")
    assert "house.yaml:2:10: error: this is for edition 2, and old.yaml:2 is" in rules("validate house.yaml").err


STANDING_RULES = SECOND.replace("down: {}, dazed: {}", "down: {whenever: hp <= 0, forbids: acting}, dazed: {}")


@pytest.mark.parametrize(
    ("entries", "holds_back"),
    [
        ("actions.parry.steps.up: {clear: [dazed, caído], from: actor}", True),
        ("actions.parry.steps.up: {clear: dazed, from: actor}", False),
        ("actions.groan: {roles: [actor]}\n  events.pain: {every: round, do: groan}", True),
        ("actions.groan: {roles: [target]}\n  events.pain: {every: round, do: groan}", False),
        ("actions.groan: {roles: [actor], refuse: {up: {when: not actor has down, say: No.}}}", True),
        ("actions.groan: {roles: [actor], refuse: {up: {when: not ator tem caído, say: No.}}}", True),
        ("actions.groan: {roles: [actor], refuse: {up: {when: not actor has dazed, say: No.}}}", False),
    ],
)
def test_what_a_standing_rule_would_undo(entries, holds_back):
    game = Source("duel.yaml", os.path.abspath("duel.yaml"), STANDING_RULES)
    files = (game, Source("house.yaml", "", f"extends: duel.yaml\nadd:\n  {entries}", (0,)))
    lines = editions._lines_that_hold_back(files, editions._Archive(gathered(files), 1, None))
    assert [line.line for line in lines] == ([3] if holds_back else [])


@pytest.mark.parametrize(
    ("entry", "is_later"),
    [
        ("conditions.shaken: {whenever: hp < 2}", True),
        ("condições.down.modifies.attack: -2", True),
        ("events.fall: {becomes: down}", True),
        ("actions.strike.spends after steps: action", True),
        ("sheets.creature.allowances.luck: {each: 1}", True),
        ("sheets.item.kinds.charm: {modifies: {save: +1}}", True),
        ("actions.rest: {steps: {sleep: {regain: luck}}}", True),
        ("actions.rest: {inputs: {spends: flag}, steps: {regain: {roll: 1d4}}}", False),
        ("actions.regain: {}", False),
        ("functions.half: {of: {n: integer}, value: n / 2}", False),
        ("conditions.of: {}", False),
    ],
)
def test_keys_that_the_first_edition_never_had(entry, is_later):
    assert editions.uses_later_keys(Reader().read("house.yaml", f"add:\n  {entry}")) is is_later


def test_comparisons_are_with_the_edition_in_force():
    house("edition: 1\nchange: {actions.strike.outcomes.hit: die >= 6}")
    for line in ("diff duel.yaml house.yaml", "diff house.yaml duel.yaml", "show house.yaml --changes"):
        shown = rules(line).out
        assert "4" in shown and "strike" in shown.lower() and "feint" not in shown.lower()
    assert [verdict["file"] for verdict in rules("test house.yaml --json").json["changed"]] == ["duel.yaml (edition 1)"]


@pytest.mark.parametrize(("base", "mark"), [("duel.yaml", 2), ("house.yaml", 1), ("plain.yaml", None)])
def test_new_files_say_the_edition_in_force(base, mark):
    house(CHANGES_A_HIT)
    write("plain.yaml", FIRST)
    write("loot.txt", "1 Gold\n2 Gems\n")
    assert rules(f"new mine.yaml --extends {base}").status == 0
    assert rules(f"import loot.txt --ruleset {base} --into imported.yaml --name loot").status == 0
    for file in ("mine.yaml", "imported.yaml"):
        marks = [line for line in Path(file).read_text("utf-8").splitlines() if line.startswith("edition")]
        assert marks == ([f"edition: {mark}"] if mark else [])
        assert standing(file) == (mark or 1, [])


@pytest.mark.parametrize(
    ("target", "text", "edition"),
    [("duel.yaml", "", 2), ("house.yaml", "", 2), ("house.yaml", "remove: actions.tally", 1)],
)
def test_an_edit_on_the_screen_keeps_the_edition(target, text, edition):
    house(text)
    served = ServedGame(target)
    file = HouseFile(served, served.look(), ServedFolder(served), "en")
    file.edits.change(["actions", "strike", "outcomes", "hit"], "die >= 2")
    drafted = file.draft()
    assert (drafted.edition, drafted.warnings) == (edition, ())
    assert f"extends: duel.yaml\nedition: {edition}\n" in file.changed_files[0].text

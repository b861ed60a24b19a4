import os
import shutil
from pathlib import Path

import arbitro
import pytest
from arbitro.files.schema_check import schema
from arbitro.ruleset.load import loader
from arbitro.ruleset.load.watch import Watch
from arbitro.web.server.folder import ServedFolder
from arbitro.web.server.served_game import ServedGame
from conftest import Table, rules, write
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

FILES = {
    "duel.yaml": """\
name: Duel
about: A short game.
chapters: [duel/combat.yaml]
beside: [duel/pt.yaml, duel/extras.yaml]
sheets:
  creature:
    fields:
      hp: {type: integer, default: 6}
      luck: {type: integer, default: 0}
tables:
  weather: {roll: 1d2, rows: [Sun, Rain]}
actions:
  wait: {steps: {die: {roll: 1d4}}, results: {die: die}}
""",
    "duel/combat.yaml": """\
format: 1
actions:
  strike:
    about: Hit on 4.
    inputs: {bonus: {type: integer, default: 0}}
    refuse: {weak: {when: bonus < 0, say: Too weak.}}
    steps: {die: {roll: 1d6 + bonus}}
    outcomes: {hit: die >= 4, miss: otherwise}
""",
    "duel/pt.yaml": """\
words: {pt: {strike: golpe}}
texts:
  pt:
    about: Um jogo curto.
    actions.strike.refuse.weak.say: Fraco demais.
    tables.weather.rows.2: Chuva
""",
    "duel/extras.yaml": """\
examples:
  strike:
    a_four_hits: {given: {bonus: 1}, dice: [3], outcome: hit}
screen:
  offers: {strike: "true"}
  quiet: [luck, hp]
sheets: {creature: {known_as: {luck: [fortune]}}}
""",
}


@pytest.fixture(autouse=True)
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        write(name, text)


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    write(name, text.replace(old, new))


def problems(file="duel.yaml"):
    found = rules("validate --json", file).json["problems"]
    return [(Path(problem["file"]).as_posix(), problem["line"], problem["severity"]) for problem in found]


def test_the_parts_make_one_game():
    game = loader.load("duel.yaml")
    assert list(game.actions) == ["wait", "strike"] and game.warnings == ()
    assert game.about == {"en": "A short game.", "pt": "Um jogo curto."}
    assert game.actions["strike"].origin[1:] == (os.path.normpath("duel/combat.yaml"), 3, False)
    assert game.actions["strike"].examples[0].origin[1:3] == (os.path.normpath("duel/extras.yaml"), 3)
    assert game.sheets["creature"].known_as == {"fortune": "luck"}
    assert "Fraco demais." in rules("eval duel.yaml golpe --bonus=-1 --lang pt").out
    assert "Chuva" in rules("eval duel.yaml weather --dice 2 --lang pt").out
    assert rules("test duel.yaml --json").json == {"passed": 1, "changed": [], "failed": []}


def test_a_house_rule_sees_one_game():
    write("house/easy.yaml", "extends: ../duel.yaml\nchange: {actions.golpe.outcomes.hit: die >= 5}")
    assert rules("eval house/easy.yaml strike --dice 4 --json").json["outcome"] == "miss"
    assert [verdict["example"] for verdict in rules("test house/easy.yaml --json").json["changed"]] == ["a_four_hits"]


def test_what_a_chapter_needs_is_put_back():
    write("house.yaml", "extends: duel.yaml\nchange: {actions.strike.inputs: {other: flag}}")
    assert problems("house.yaml") == [("house.yaml", 2, "warning")]


def test_a_bundled_game_finds_its_parts_from_anywhere(monkeypatch, tmp_path):
    monkeypatch.setattr("arbitro.files.locations.data_folder", lambda name: str(tmp_path))
    os.mkdir("elsewhere")
    monkeypatch.chdir("elsewhere")
    assert list(loader.loads("extends: duel").actions) == ["wait", "strike"]


def test_the_game_runs_without_what_stands_beside_it():
    os.remove("duel/pt.yaml")
    os.remove("duel/extras.yaml")
    for _ in range(2):
        ran = rules("eval duel.yaml strike --dice 4")
        assert ran.status == 0 and ran.err.count("warning") == 1
        assert "duel.yaml:4:10: warning: the game runs without the translations, examples or hints" in ran.err
        assert "in duel/pt.yaml, duel/extras.yaml" in ran.err


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "said"),
    [
        ("duel.yaml", "duel/combat", "duel/combats", 3, 'no such file; did you mean "combat.yaml"'),
        ("duel.yaml", "duel/combat.yaml", "duel/combat.txt", 3, "only .yaml and .yml"),
        ("duel.yaml", "duel/combat.yaml", "resumao", 3, "only .yaml and .yml"),
        ("duel.yaml", "duel/combat.yaml", '"a\\0.yaml"', 3, "only .yaml and .yml"),
        ("duel.yaml", "duel/combat.yaml", "{a: b}", 3, "only .yaml and .yml"),
        ("duel.yaml", "duel/pt.yaml", "duel.yaml", 4, "already one of the game's files"),
        ("duel.yaml", "name: Duel\n", "", 1, "this needs name:"),
        ("duel/combat.yaml", "format: 1", "about: Again.", 1, '"about" is already given at duel.yaml:2'),
        ("duel/combat.yaml", "format: 1", "chapters: [more.yaml]", 1, "only the game's own file, duel.yaml"),
        ("duel/combat.yaml", "die >= 4", "dye >= 4", 8, "dye"),
        ("duel/pt.yaml", "  pt:\n", "  fr:\n", 3, '"fr" does not belong here'),
        ("duel/pt.yaml", "  pt:\n", "  en:\n", 4, '"about.en" is already given at duel.yaml:2'),
        ("duel/pt.yaml", "Um jogo curto.", "[a, b]", 4, "a single value"),
        ("duel/extras.yaml", "dice: [3]", "dice: many", 3, "a list is needed"),
    ],
)
def test_errors_have_their_true_places(file, old, new, line, said):
    edit(file, old, new)
    first = rules("validate --json duel.yaml").json["problems"][0]
    assert (Path(first["file"]), first["line"], first["severity"]) == (Path(file), line, "error")
    assert said in first["message"]


def test_rules_given_as_text_name_no_part():
    with pytest.raises(arbitro.BadFile, match="name no file"):
        loader.loads(FILES["duel.yaml"])


def test_the_parts_count_towards_the_size():
    for name in ("duel/pt.yaml", "duel/extras.yaml"):
        write(name, FILES[name] + "# " + "x" * 1_100_000)
    assert "passes the limit" in rules("validate duel.yaml").err


def test_deleting_a_rule_gives_warnings_from_what_stands_beside_it():
    write("duel/combat.yaml", "actions:")
    edit("duel.yaml", "      luck: {type: integer, default: 0}\n", "")
    extras = [("duel/extras.yaml", line, "warning") for line in (2, 5, 6, 7)]
    assert problems() == [("duel/pt.yaml", 5, "warning"), *extras]
    assert loader.load("duel.yaml").screen.quiet == ("hp",)
    edit("duel.yaml", "combat.yaml]\nbeside: [duel/pt.yaml,", "combat.yaml,")
    assert problems()[1:] == [("duel/extras.yaml", line, "error") for line in (5, 6, 7)]


def test_an_example_of_a_deleted_input_fails_and_the_game_runs():
    edit("duel/combat.yaml", "bonus", "edge")
    assert problems() == [("duel/extras.yaml", 3, "warning")]
    assert len(rules("test duel.yaml --json").json["failed"]) == 1


def test_the_cache_and_the_watch_follow_the_parts():
    watch = Watch("duel.yaml", cached=True)

    def translations():
        return {game.about.get("pt") for game in (watch.current(), loader.load("duel.yaml", cached=True))}

    assert translations() == {"Um jogo curto."} and watch.current() is watch.current()
    edit("duel/pt.yaml", "curto", "breve")
    assert translations() == {"Um jogo breve."}
    os.remove("duel/pt.yaml")
    assert translations() == {None} and watch.current() is watch.current()
    write("duel/pt.yaml", FILES["duel/pt.yaml"])
    assert translations() == {"Um jogo curto."}


def test_a_part_alone_stands_for_its_game():
    assert problems("duel/pt.yaml") == []
    assert "only a part of the game duel.yaml" in rules("eval duel/combat.yaml strike").err
    edit("duel/combat.yaml", "die >= 4", "dye >= 4")
    assert problems("duel/pt.yaml")[0] == ("duel/combat.yaml", 8, "error")


@pytest.mark.parametrize("name", FILES)
def test_each_file_is_valid_in_an_editor(name):
    Draft202012Validator(schema("ruleset")).validate(YAML(typ="safe").load(FILES[name]))


def test_the_screen_lists_no_part_and_notices_an_edit_to_one():
    served = ServedGame("duel.yaml")
    assert ServedFolder(served).rule_files() == ["duel.yaml"]
    version = served.look().rules.version
    edit("duel/combat.yaml", ">= 4", ">= 5")
    assert served.look().rules.version != version


def test_a_campaign_carries_the_parts():
    Table("duel.yaml", "add Ana")
    write("saved.yaml", rules("campaign export test.campaign").out)
    shutil.rmtree("duel")
    os.remove("duel.yaml")
    assert rules("campaign import copy.campaign saved.yaml").status == 0
    assert Table.at("copy.campaign").play("golpe --dice 4").json()["outcome"] == "hit"
    assert rules("campaign write-rules copy.campaign").status == 0
    assert {name: Path(name).read_text("utf-8") for name in FILES} == FILES

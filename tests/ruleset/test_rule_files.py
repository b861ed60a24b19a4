import codecs
import json
import re
import textwrap
import unicodedata

import arbitro
import pytest
from arbitro.files.schema_check import SCHEMAS, schema
from conftest import EXAMPLES, ROOT, rules, total, write
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

POOL = (EXAMPLES / "dice-pool.yaml").read_text(encoding="utf-8")
HOUSE = "extends: resumao\nname: Regra da mansão\nchange:\n"
HOUSE += "  ações.ataque.passos.total.modificadores.ir_pra_cima: -3 if charge\n"


@pytest.mark.parametrize("path", sorted((ROOT / "tests/cases/errors").glob("*.yaml")), ids=lambda path: path.stem)
def test_each_problem_is_on_its_line(path):
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    wanted = {
        number: found.groups() for number, line in lines if (found := re.search(r"# (error|warning): (.*)", line))
    }
    ran = rules("validate --json", path)
    assert (ran.status, ran.json["valid"]) == (1, False)
    assert [(each["line"], each["severity"]) for each in ran.json["problems"]] == [
        (line, kind) for line, (kind, _) in wanted.items()
    ]
    for problem in ran.json["problems"]:
        assert wanted[problem["line"]][1] in problem["message"]


@pytest.mark.parametrize(
    "path", sorted([*ROOT.glob("rulesets/*.yaml"), *EXAMPLES.rglob("*.yaml")]), ids=lambda path: path.stem
)
def test_every_shipped_file_is_clean_and_fits_its_schema(path):
    assert rules("validate --json", path).json == {"valid": True, "problems": []}
    data = json.loads(json.dumps(YAML(typ="safe").load(path)))
    kind = "encounter" if "sides" in data else "sheets" if data.keys() & {"creatures", "locations"} else "ruleset"
    Draft202012Validator(schema(kind)).validate(data)


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_schemas_describe_every_key(name):
    def undescribed(node):
        if isinstance(node, dict):
            yield from (key for key, each in node.get("properties", {}).items() if "description" not in each)
            for key, each in node.items():
                yield from (
                    name
                    for inner in (each.values() if key in ("properties", "$defs") else [each])
                    for name in undescribed(inner)
                )

    Draft202012Validator.check_schema(schema(name))
    assert list(undescribed(rules("schema", name).json)) == []


@settings(max_examples=400)
@given(
    st.integers(0, len(POOL) - 1),
    st.integers(0, 30),
    st.sampled_from(["", ":", "\n", " ", "{", "]", "-", "'", "&a ", "*a", ",", "0", "x", "\t", "#"]),
)
def test_a_damaged_game_runs_or_gives_a_clean_error(at, length, piece):
    try:
        game = arbitro.loads(POOL[:at] + piece + POOL[at + length :])
        said = game.eval("test", {"pool": 2}, seed=1).text()
    except arbitro.Error as error:
        said = error.text()
    assert said and "Traceback" not in said


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + HOUSE.encode(),
        HOUSE.encode("utf-16"),
        codecs.BOM_UTF16_BE + HOUSE.encode("utf-16-be"),
        HOUSE.encode("utf-32"),
        HOUSE.encode("cp1252"),
        HOUSE.replace("\n", "\r\n").encode(),
        unicodedata.normalize("NFD", HOUSE).encode(),
        HOUSE.replace(" ", "\xa0").encode(),
        HOUSE.replace("-3", "−3").encode(),
        HOUSE.replace("-3", "–3").encode("cp1252"),
        HOUSE.replace("-3 if charge", "“-3 if charge”").encode(),
        f"```yaml\n{HOUSE}```\n".encode(),
        f'format: "1"\n{HOUSE}'.encode(),
        b"%YAML 1.1\n---\n" + HOUSE.encode(),
    ],
    ids=range(14),
)
def test_files_as_people_save_them(saved, folder):
    (folder / "casa.yml").write_bytes(saved)
    assert (total("casa.yml"), arbitro.load("casa.yml").name) == (7, "Regra da mansão")


def test_utf_16_with_no_mark_is_told_to_be_saved_again(folder):
    (folder / "casa.yaml").write_bytes(HOUSE.encode("utf-16-le"))
    assert "save the file as UTF-8" in rules("validate casa.yaml").err


def test_yaml_guesses_nothing():
    game = arbitro.loads("name: 2024-13-45\ntables: {answer: {roll: 1d2 + 9, rows: {010: no, 11: on}}}")
    assert (game.name, game.eval("answer", dice=[1]).outcome) == ("2024-13-45", "no")


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("name: x\n#" + "x" * 2_000_000, "2000000 bytes"),
        ("a: " + "[" * 60 + "]" * 60, "50 levels"),
        (
            "a0: &a0 [1, 1, 1, 1]\n"
            + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 20)),
            "150000 values",
        ),
    ],
    ids=["bytes", "depth", "aliases"],
)
def test_limits_of_a_file(text, limit):
    with pytest.raises(arbitro.BadFile, match=limit):
        arbitro.loads(text)


EDGES = """
name: Edges
functions:
  twice: {of: {v: integer}, value: v * 2}
sheets: {creature: {fields: {might: integer}}}
actions:
  swing:
    inputs: {weapon: {type: dice, default: 1d6}}
    steps: {total: {roll: weapon}}
    results: {total: total}
  maybe:
    inputs: {armed: flag}
    steps: {blow: {do: swing, with: {weapon: if armed then 1d8 else nothing}}}
    results: {total: blow.total}
  share:
    inputs: {n: integer}
    steps: {total: {roll: 1d6}}
    outcomes: {ok: n > 0 and total >= 10 / n, short: otherwise}
  nested:
    steps: {face: {roll: 1d1}}
    results: {total: NESTED}
  lift:
    roles: [actor]
    steps: {total: {roll: 1d6 + actor.might}}
    results: {total: total}
""".replace("NESTED", "twice(" * 40 + "face" + ")" * 40)


def test_the_trace_agrees_with_the_result_at_the_edges():
    game = arbitro.loads(EDGES)
    assert (game.eval("maybe").results, game.eval("maybe").text()[0]) == ({"total": 0}, "0")
    assert game.eval("share", {"n": 0}).text().startswith("SHORT")
    assert game.eval("nested").results["total"] == 2**40
    assert "total is not rolled" in game.eval("lift").text()


@pytest.mark.parametrize(
    "call",
    [
        lambda: arbitro.load(None),
        lambda: arbitro.loads(b"name: x"),
        lambda: arbitro.roll(6),
        lambda: arbitro.roll("d6", limits={"dice": 5}),
        lambda: arbitro.roll("d6", dice=[1.5]),
        lambda: arbitro.loads(POOL).eval("test", [1]),
        lambda: arbitro.loads(POOL).eval("test", {"pool": 1}, limits=arbitro.Limits(dice="5")),
        lambda: arbitro.odds("d2!" + "ro1" * 330),
    ],
)
def test_the_library_raises_only_its_own_errors(call):
    with pytest.raises(arbitro.Error):
        call()


@pytest.mark.parametrize("kind", ["sheets/resumao-foes.yaml", "goblins.yaml"])
@pytest.mark.parametrize("form", ["indented", "json"])
def test_a_file_is_known_by_its_keys_however_it_is_laid_out(kind, form, folder):
    text = (folder / "examples" / kind).read_text(encoding="utf-8")
    text = textwrap.indent(text, "  ") if form == "indented" else json.dumps(YAML(typ="safe").load(text))
    assert rules("validate --json", write("a.yaml", text)).json == {"valid": True, "problems": []}
    assert 'called "ca_"' in rules("validate", write("a.yaml", re.sub(r"\bac\b", "ca_", text))).err


@pytest.mark.parametrize(
    "row, outcome, results",
    [
        ("2d4 x 10 gold coins", "gold coins", {"number": 20}),
        ("2d4ro4 + 1 orcs e lobos", "orcs e lobos", {"number": 3}),
        ("2d6 x 1,000 gp", "gp", {"number": 2000}),
        ("2d6/2 days", "days", {"number": 1}),
        ("d% de chance", "de chance", {"number": 1}),
        ("(1d6 + 1) / 2", "1", {"value": 1}),
        ("10 goblins", "10 goblins", {}),
        ("dragon d6", "dragon d6", {}),
    ],
)
def test_a_row_starts_with_any_dice_that_the_language_has(row, outcome, results):
    rolled = arbitro.loads(f"name: T\ntables:\n  t:\n    roll: 1\n    rows:\n      1: {row}").eval("t", dice=[1] * 3)
    assert (rolled.outcome, rolled.results) == (outcome, {"total": 1, **results})

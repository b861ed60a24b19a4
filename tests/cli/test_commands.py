import os
import re
import subprocess
import sys

import arbitro
import pytest
import translations
from arbitro.cli.dispatch import COMMANDS
from arbitro.messages.text import catalogue
from arbitro.ruleset.model.walks import all_steps
from conftest import ROOT, rules, write

RULES = [sys.executable, "-m", "arbitro"]


def spawn(*words, **env):
    return subprocess.run([*RULES, *words], capture_output=True, env=os.environ | env)


def test_dice_given_in_two_lots_are_all_used():
    assert rules("roll 3d6 --dice 1 2 --dice=4 --json").json["results"] == {"total": 7}


def test_the_json_of_an_action():
    report = rules("eval resumao attack --ac 14 --str 1 --dice 13,4,9 --json").json
    assert (report["outcome"], report["results"], report["unused"], report["changes"]) == (
        "hit",
        {"total": 14, "damage": 5},
        [9],
        [],
    )
    assert [(die["sides"], die["face"]) for die in report["dice"]] == [(20, 13), (6, 4)]
    assert report["trace"][0]["needs"] == {"compare": ">=", "value": 14, "outcomes": ["hit"]}
    assert rules("eval resumao move --speed 9 --swimming --json").json["results"] == {"metres": "9/2"}


@pytest.mark.parametrize(
    "call",
    [
        "resumao attack --ac 14 --str -1 --back-rank",
        "Resumão ATTACK --AC=14 --Str=-1 --back_rank true",
        "resumao ataque --ca 14 --for -1 --fila-de-trás",
        "resumao attack ac=14 str=−1 back_rank=sim charge=false --no-nonlethal",
    ],
)
def test_spellings_of_one_call(call):
    assert rules(f"eval {call} --DICE 10 --json").json["results"]["total"] == 7


def test_an_input_named_like_an_option(folder):
    write("g.yaml", "name: G\nactions: {sow: {inputs: {seed: integer}, results: {total: seed}}}")
    assert rules("eval g.yaml sow seed=4 --seed 9").out == "4\n"


@pytest.mark.parametrize(
    ("call", "status", "said"),
    [
        ("eval resumao attack", 2, "needs --ac"),
        ("eval resumao atack --ac 1", 2, 'did you mean "attack"?'),
        ("eval resumo attack", 2, 'did you mean "resumao"?'),
        ("eval resumao attack --ac 1 --chrage", 2, 'did you mean "charge"?'),
        ("eval resumao attack --ac 1 --jsno", 2, 'did you mean "json"?'),
        ("eval resumao attack --ac", 2, "needs a value"),
        ("eval resumao attack --ac 1 --ac 2", 2, "twice"),
        ("eval resumao attack --ac 1,5", 2, "whole number"),
        ("eval resumao attack --ac 1 --light drak", 2, 'did you mean "dark"?'),
        ("eval resumao attack --ac 1 --dice 21", 2, "d20, which has no 21"),
        ("eval resumao shoot --ac 1 --cover 5 --force", 2, "at most 4"),
        ("eval missing.yaml attack", 1, "no such file"),
        ("eval", 2, "RULESET ACTION"),
        ("evl", 2, 'did you mean "eval"?'),
        ("roll 1d6 --times 0", 2, "at least 1"),
        ("roll 1d6 --sed 1", 2, 'did you mean "--seed"?'),
        ("roll 1d6 --lang fr", 2, "en, pt"),
        ("roll 20#9999d6", 2, "100000 dice"),
        ("roll 10000#" + "1+" * 900 + "d2", 2, "1000000 steps"),
        ("eval resumao ataqe", 2, 'did you mean "ataque"?'),
        ("show resumao zzzzzz", 2, "nothing in the game mentions"),
        ("--nope", 2, "no option --nope"),
    ],
)
def test_a_bad_call_gets_one_line(call, status, said):
    ran = rules(call)
    assert (ran.status, ran.out, ran.err.count("\n")) == (status, "", 1) and said in ran.err


def test_refusals_and_force():
    ran = rules("eval resumao shoot --ac 10 --target-invisible --json")
    assert (ran.status, ran.json["outcome"]) == (3, "refused") and "cannot be seen" in ran.json["reason"]
    assert re.search(
        r"forced +A foe who cannot be seen", rules("eval resumao shoot --ac 10 --target-invisible --force").out
    )


def test_several_runs_share_the_dice():
    assert [run["results"]["total"] for run in rules("roll 3#-1d6 --dice 1,2,3 --json").json["runs"]] == [-1, -2, -3]
    first, second = rules("eval resumao attack --ac 14 --times 2 --dice 1,20 --json").json["runs"]
    assert (first["unused"], [die["given"] for die in second["dice"]]) == ([], [True, False])


def test_explain_says_what_did_not_apply_and_where_it_stands():
    lines = (ROOT / "rulesets/resumao.yaml").read_text(encoding="utf-8").splitlines()
    text = rules("eval resumao attack --ac 14 --dice 3 --explain").out
    assert "+2 if charge" in lines[int(re.search(r"\+2 if charge \(not met\)  resumao.yaml:(\d+)", text)[1]) - 1]
    assert "Combate, Melee" in text


def test_a_ruling_is_shown_only_when_it_decides():
    assert "natural 20 hits: no" in rules("eval resumao attack --ac 21 --dice 20").out
    assert "ruling" not in rules("eval resumao attack --ac 20 --dice 20,3").out


def test_show(folder):
    assert rules("show resumao").out.count("\n") <= 24
    assert "break-door" in rules("show resumao door").out
    assert (
        "minimum_damage: 0"
        in rules("show", write("a.yaml", "extends: resumao\nrulings: {minimum_damage: 0}"), "rulings").out
    )
    handout = rules("show examples/house-rules/critical.yaml --markdown").out
    assert "### attack" in handout and re.search(r"critical: this value × 2 .*house rule", handout)


def test_users_text_stays_text(folder):
    write("g.yaml", 'name: "<b>[chefe]</b> *x*"\ntables: {t: {roll: 1d1, rows: {1: "[/morta] \\e[31m"}}}')
    assert rules("eval g.yaml t").out.startswith("[/morta] \ufffd[31m")
    assert rules("show g.yaml --markdown").out.startswith(r"# &lt;b&gt;\[chefe\]&lt;/b&gt; \*x\*")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_in_both_languages(command):
    assert rules(f"{command} --help").out.startswith(f"Usage: rules {command}")
    assert "Opções" in rules(f"{command} --help --lang pt").out and command in rules("").out


def test_every_message_is_translated_and_compiled():
    """`python tools/translations.py` says what is missing."""
    written, compiled = translations.written(), catalogue("pt")
    assert {each.id for each in written} == {each.id for each in translations.in_the_source()}
    for each in filter(lambda each: each.id, written):
        forms = list(zip(each.id, each.string, strict=True)) if each.pluralizable else [(each.id, each.string)]
        for count, (english, portuguese) in enumerate(forms, 1):
            assert portuguese == (
                compiled.ngettext(*each.id, count) if each.pluralizable else compiled.gettext(english)
            )
            assert {*re.findall(r"\{\w+\}", english)} == {*re.findall(r"\{\w+\}", portuguese)}, english


def test_no_message_is_hidden_from_the_catalogue():
    """Babel reads neither a message inside an f-string, nor an f-string as a message."""
    hidden = re.compile(r"""\bf"[^"]*\b(M|Plural)\(|\b(M|Plural)\(\s*f["']""")
    assert [path.name for path in translations.SOURCE.rglob("*.py") if hidden.search(path.read_text("utf-8"))] == []


def test_one_is_singular(folder):
    said = [
        rules(f"simulate examples/goblins.yaml --fights {count} --lang {lang}").out
        for lang in ("en", "pt")
        for count in (1, 2)
    ]
    assert [re.search(r": (\d \w+),", each)[1] for each in said] == ["1 fight", "2 fights", "1 combate", "2 combates"]


@pytest.mark.parametrize("game", ["resumao", "hora-do-combate"])
def test_every_name_and_text_of_a_game_is_translated(game):
    ruleset = arbitro.load(game, cache=True)._calls.ruleset
    named = [
        *ruleset.rulings.values(),
        *ruleset.notes.values(),
        *ruleset.conditions.values(),
        *ruleset.tactics.values(),
        *ruleset.events.values(),
    ]
    names, texts = set(ruleset.units), []
    for sheet in ruleset.sheets.values():
        named += [*sheet.fields.values(), *sheet.derived.values()]
        names |= set(sheet.kinds)
    for action in map(ruleset.action, [*ruleset.actions, *ruleset.tables]):
        steps = [
            step
            for step in all_steps(action)
            if action.kind == "action" and (step.verb == "roll" or step.modifiers or step.then)
        ]
        named += [
            action,
            *action.inputs,
            *action.results,
            *steps,
            *(each for step in steps for each in (*step.modifiers, *step.then)),
        ]
        named += action.outcomes if action.kind == "action" else ()
        texts += [each.say for each in (*action.refusals, *all_steps(action))]
        names |= set(action.roles)
    for each in named:
        names |= {each.name, *getattr(getattr(each, "type", None), "members", ())}
        texts += [getattr(each, "about", None), getattr(each, "say", None)]
    assert sorted(names - {each.removeprefix("sheets.creature.fields.") for each in ruleset.words["pt"]}) == []
    assert [text for text in texts if text and text.keys() != {"en", "pt"}] == []


def test_the_language_follows_the_system():
    assert (
        spawn("eval", "resumao", "ataque", RULES_LANG="", LC_ALL="pt_BR.UTF-8")
        .stderr.decode()
        .startswith('erro: "ataque" precisa de --ac')
    )


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("eval ho", "hora-do-combate"),
        ("odds resumao atta", "attack"),
        ("eval resumao attack --cha", "--charge"),
        ("eval resumao attack --light d", "dark"),
    ],
)
def test_completion(typed, offered):
    ran = spawn(_RULES_COMPLETE="bash_complete", COMP_WORDS=f"rules {typed}", COMP_CWORD=str(len(typed.split())))
    assert ran.stdout.decode().split() == [f"plain,{offered}"]


def test_an_old_windows_console():
    ran = spawn("odds", "resumao", "ataque", "--ca", "14", "--lang", "pt", PYTHONIOENCODING="cp1252")
    assert ran.returncode == 0 and "####" in ran.stdout.decode("cp1252") and "média" in ran.stdout.decode("cp1252")


def test_a_console_with_no_accents():
    assert (
        b"+1 forca"
        in spawn("eval", "resumao", "attack", "ac=1", "str=1", "--lang", "pt", PYTHONIOENCODING="ascii").stdout
    )


def test_a_closed_pipe():
    with subprocess.Popen([*RULES, "roll", "9000#1d6"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_is_only_for_a_terminal(no_color, coloured):
    ours, theirs = os.openpty()
    subprocess.run(
        [*RULES, "roll", "1d6"], stdout=theirs, env=os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}, check=True
    )
    assert (b"\x1b[" in os.read(ours, 1000)) == coloured and b"\x1b[" not in spawn("roll", "1d6").stdout


def test_a_warm_call_imports_no_parser():
    call = [sys.executable, "-X", "importtime", "-m", "arbitro", "eval", "resumao", "attack", "--ac", "14"]
    imports = [subprocess.run(call, capture_output=True, text=True).stderr for _ in range(2)][1]
    assert "click" in imports and not re.search("lark|bs4|ruamel|jsonschema|flask|sqlite", imports)


def test_the_interpreter_names_no_game():
    words = re.compile(r"\b(morale|goblins?|torch(es)?|bleeding|armou?r|max_hp|exhaustion|hora.do.combate)\b", re.I)
    assert [
        path.name for path in translations.SOURCE.rglob("*.py") if words.search(path.read_text(encoding="utf-8"))
    ] == []


@pytest.mark.parametrize(
    "formula, english, portuguese",
    [
        ("round(ac / 2)", "(AC / 2), rounded off", "(AC / 2), arredondado"),
        ("(ac)d6kh(1 + 1)x2 - 1", "(AC)d6kh(1 + 1) × 2 - 1", "(AC)d6kh(1 + 1) × 2 - 1"),
        (
            "se 2-em-6 e não ac em [1, 2] então 1 senão d(66)",
            "1 if 2-in-6 and not AC is one of [1, 2], or else d(66)",
            "1 se 2-em-6 e não",
        ),
    ],
)
def test_a_rule_is_printed_from_its_tree(formula, english, portuguese, folder):
    write("casa.yaml", f"extends: resumao\nadd:\n  actions.attack.steps.extra: {{roll: '{formula}'}}\n")
    assert english in rules("show casa.yaml attack").out and portuguese in rules("show casa.yaml attack --lang pt").out


@pytest.mark.parametrize("text", ["3d10xo>=20", "3d6!>=12", "2 + 4d6!!>6kh3"])
def test_an_explosion_that_cannot_happen_is_asked_about(text):
    assert "to compare the total, put a space before" in rules("odds", text).err
    assert rules("odds", text.replace(">=20", ">=10").replace(">=12", ">=6").replace(">6", ">5")).status == 0


def test_running_chances_say_when_values_are_left_out():
    assert "--csv lists them all" in rules("odds 1d100 --at-least").out
    assert "--csv" not in rules("odds 1d20 --at-least").out + rules("odds 1d100").out


def test_a_copy_of_a_game_is_told_from_the_game(folder, monkeypatch):
    monkeypatch.chdir(folder / "rulesets")
    assert rules("diff resumao resumao.yaml").out.startswith(f"resumao.yaml → {folder.resolve()}")

"""What the players and the referee read of a table that was brought in."""

import re

import pytest
from conftest import Table, rules, write
from imports import imported, refused
from screens import Screen

pytestmark = pytest.mark.usefixtures("folder")
TREASURE = """\
## Baú

| d4 | Achado |
|---|---|
| 1 | [[2d6]] moedas |
| 2 | Uma [[Jóias e Relíquias]] |
| 3 | ==Mapa== %%é falso%% |
| 4 | Nada <!-- o mímico dorme --> |

%%
## Segredos

| d2 | Segredo |
|---|---|
| 1 | O rei morreu |
| 2 | O rei é um dragão |
%%

## Jóias e Relíquias

1. Anel
2. Coroa
"""


def house_rule_with(name, text):
    assert rules(f"import {write(name, text)} --into casa.yaml --ruleset resumao").status == 0


def test_hidden_comments_are_left_out_and_each_is_told_of():
    tables, said = imported("t.md", TREASURE)
    assert list(tables) == ["bau", "joias_e_reliquias"]
    assert [tables["bau"]["rows"][key] for key in "34"] == ["Mapa", "Nada"]
    assert [line for line in (7, 8, 9, 10) if f"comment at line {line} " in said] == [7, 8, 10]


@pytest.mark.parametrize("name", ["t.md", "t.txt", "t"])
def test_a_page_with_no_markdown_table_loses_its_comments_too(name):
    assert imported(name, "1-2 ouro %%falso%%\n3-4 prata")[0]["t"]["rows"] == {"1-2": "ouro", "3-4": "prata"}


@pytest.mark.parametrize(
    ("name", "text", "closing"),
    [
        ("t.md", "1. ouro\n2. prata\n%%\n# Verdades\n1. é falso\n2. é roubado", "%%"),
        ("t.txt", "1. ouro %%falso%%\n2. prata\n3. cobre <!-- é falso\n4. nada", "-->"),
        ("t.html", "<ol><!-- tesouro -->\n<li>ouro\n<li>prata <!-- é falsa\n<li>cobre</ol>", "-->"),
    ],
)
def test_a_comment_with_no_end_is_asked_about(name, text, closing):
    error = refused(name, text)
    assert error.startswith(f"{name}:3:") and f"write {closing} where it ends" in error


def test_a_spreadsheet_has_no_comments():
    assert imported("t.csv", "1;50%% a mais\n2;<!--")[0]["t"]["rows"] == {"1": "50%% a mais", "2": "<!--"}


@pytest.mark.parametrize("name", ["t.md", "t.txt"])
def test_footnotes_are_left_out_and_each_is_told_of(name):
    rows = '1. ouro[^1]\n2. sino^[é o [[Padre]], [ver](a.md)]\n3. anel[^a] <span style="display: none">falso</span>\n'
    tables, said = imported(name, rows + "[^1]: Roubado.\n[^a]: Maldito,\n    e não sai do dedo.")
    assert tables["t"]["rows"] == {"1": "ouro", "2": "sino", "3": "anel"}
    assert [line for line in range(1, 7) if f"footnote at line {line} " in said] == [2, 4, 5]


@pytest.mark.parametrize(
    "callout",
    [
        "   > [!secret] é falso",
        "   > [!warning]- Atenção\n   > é falso\n   >\n   > 1. e roubado",
        "   >[!segredo]\n   >é falso\n   e roubado",
        "> [!tip] é falso",
        "   ```ad-note\n   é falso\n   ```",
    ],
)
@pytest.mark.parametrize("name", ["t.md", "t.txt"])
def test_a_callout_in_a_row_is_left_out_and_told_of(name, callout):
    tables, said = imported(name, f"1. ouro\n{callout}\n2. prata\n")
    assert tables["t"]["rows"] == {"1": "ouro", "2": "prata"} and "callout at line 2 " in said


@pytest.mark.parametrize(
    "head",
    [
        "[!narrador]",
        "[!note] Só para o árbitro",
        "[!juiz]",
        "[!note] Jogadores não leiam",
        "[!note] For the Game Master",
        "[!note|gm] Verdades",
        "[!warning]- DM-only — the carvings",
        "[!info] Não mostrar aos jogadores",
        "[!info] Informação secreta",
        "[!warning]\n> **GM only:**",
    ],
)
def test_a_table_in_a_callout_that_may_be_secret_is_left_out_and_told_of(head):
    tables, said = imported("t.md", f"# T\n1. ouro\n2. prata\n\n> {head}\n> 1. é falso\n> 2. é roubado")
    assert list(tables) == ["t"] and "callout at line 5 may be a secret" in said


@pytest.mark.parametrize("aside", ["> [!gm]\n>    > é falso", "%%é\n>    falso%%"])
def test_a_list_in_a_callout_goes_on_after_what_is_left_out(aside):
    tables, _ = imported("t.md", f"> [!example] Boatos\n> 1. um\n> 2. dois\n>    {aside}\n> 3. três")
    assert tables["boatos"]["rows"] == {"1": "um", "2": "dois", "3": "três"}


def test_a_mark_in_the_midst_of_a_line_is_no_callout():
    rows = imported("t.txt", "1 a porta diz [!PERIGO] em giz\n2 nada")[0]["t"]["rows"]
    assert rows == {"1": "a porta diz [!PERIGO] em giz", "2": "nada"}


@pytest.mark.parametrize("bullet", ["• ", ""])
def test_the_rows_below_a_callout_are_no_part_of_it(bullet):
    tables, _ = imported("t.txt", f"{bullet}ouro\n{bullet}prata\n> [!gm] é falsa\n{bullet}cobre\n{bullet}ferro")
    assert tables["t"]["rows"] == ["ouro", "prata", "cobre", "ferro"]


def test_no_monster_is_left_out_for_its_callout():
    blocks = "> [!monster] Marsh wolf\n> AC: 13\n> HP: 9\n\n> [!monster] Crypt keeper\n> AC: 15\n> HP: 20\n"
    said = rules(f"import {write('m.md', blocks + '%%falso%%')} --ruleset resumao").err
    assert "Read 2 creatures." in said and "comment at line 8 " in said
    sheets = rules("import m.md --ruleset resumao").out
    assert "Marsh wolf:" in sheets and "[!" not in sheets


def test_a_callout_gives_its_title_to_its_table():
    page = "## Cripta\n\n> [!tip] Achados\n> 1. ouro\n> 2. prata\n\n```ad-note\ntitle: Sons\n1. eco\n2. uivo\n```"
    tables, said = imported("t.md", page)
    assert "callout at line 3 was taken to be no secret" in said
    assert {name: table["rows"]["1"] for name, table in tables.items()} == {"achados": "ouro", "sons": "eco"}


@pytest.mark.parametrize("page", ["# T\n> [!secret]\n> 1. ouro\n> 2. prata", "\n%%\n1. ouro\n2. prata\n%%"])
def test_a_page_whose_only_table_is_hidden_says_so(page):
    assert re.search("at line 2 .*was left out", refused("t.md", page))


@pytest.mark.parametrize("heading", ["Qtd.", "Qtde", "Quant.", "Qty."])
def test_a_short_heading_says_how_many(heading):
    rows = imported("t.csv", f"d2;Monstro;{heading}\n1;lobos;1d4\n2;orcs;2d6")[0]["t"]["rows"]
    assert rows == {"1": "1d4 lobos", "2": "2d6 orcs"}


def test_signs_that_only_look_like_comments_stay():
    diagram = "\n\n```mermaid\n%% um mapa\n```\n\n"
    page = diagram + "# T\n\n| d2 | R |\n|-|-|\n| 1 | role d%% e d%% |\n| 2 | a == b == c `%%` |" + diagram
    assert imported("t.md", page)[0]["t"]["rows"] == {"1": "role d%% e d%%", "2": "a == b == c %%"}


def test_the_handout_has_titles_with_their_accents_and_no_brackets():
    house_rule_with("t.md", TREASURE)
    handout = rules("show casa.yaml --changes --markdown").out
    assert "**Baú (table, roll 1d4)**\n\n- *1*: 2d6 moedas\n- *2*: Uma (roll on Jóias e Relíquias)\n" in handout


def test_titles_keep_their_accents_after_a_word_that_starts_each_name():
    assert rules(f"import {write('t.md', TREASURE)} --name cripta --into casa.yaml --ruleset resumao").status == 0
    assert "**Cripta Baú (table" in rules("show casa.yaml --changes --markdown").out


def test_a_description_stands_above_the_rows_of_a_handout_and_not_inside_them():
    write("casa.yaml", "extends: resumao\nadd: {tables.sky: {about: At dawn., rows: [sun, rain]}}")
    assert "**\n\n- At dawn.\n- *1*: sun" in rules("show casa.yaml --changes --markdown").out


def test_a_table_that_is_named_after_its_file_keeps_the_accents_on_the_screen():
    house_rule_with("Sertão.csv", "d2;Resultado\n1;onça\n2;saci")
    Table("casa.yaml")
    panel = Screen().panel("show=table:sertao")
    assert "Sertão" in panel and "Sertao" not in panel


def test_the_lines_to_paste_for_such_a_table_load():
    house_rule_with("t.md", TREASURE)
    lines = rules("show casa.yaml joias_e_reliquias --lang pt").out.partition("change:")[2]
    write("outra.yaml", "extends: casa.yaml\nchange:" + lines.replace("Anel", "Colar"))
    assert rules("eval outra.yaml joias_e_reliquias --dice 1").out.startswith("Colar")

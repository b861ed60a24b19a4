"""Standing rules on the pages of `rules show`, in a house rule's changes, and in `rules diff`."""

import json
import re
from pathlib import Path

import pytest
from arbitro.ruleset.house.topics import Topics
from arbitro.ruleset.load import loader
from conftest import rules, write
from standing_game import FORT


@pytest.fixture(autouse=True)
def fort(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("fort.yaml", FORT)


def printed(line):
    ran = rules(line)
    assert ran.status == 0, ran.err
    return " ".join(ran.out.split())


def house(text):
    return write("house.yaml", f"extends: fort.yaml\n{text}\n")


@pytest.mark.parametrize(
    ("topic", "sentence"),
    [
        ("strike", "Allowances spend 2 of breath, if actor's grit < 3 spend 1 of strikes Steps total roll 2d6 lucky"),
        ("strike", "lucky: the dice count as 12 if this value is 2 flourish: +1d2 if nerve > 20 + mod Outcomes"),
        ("strike", "Modified by prone +2 to total, against whoever has it blessed +1d4 to total fog -1 to total"),
        ("strike", "raging +2 to damage, if grit < 5, of the kind fury shield -1 to damage, against whoever uses it"),
        ("strike", 'shield +2 to guard Forbidden by down while one has it: "They are down."'),
        ("strike", "--nerve a whole number, it is taken from actor's grit, 5 if not given"),
        ("strike", "--guard a whole number, it is taken from target's guard, required with nobody to take it from"),
        ("strike", "--raging yes or no Allowances"),
        ("strike", "conditions.fog.modifies.aim: -1 conditions.raging.modifies: {strike.damage: {add: +2 if grit < 5"),
        ("run", "Fixed values pace 3"),
        ("run", "prone while one has it plate while it is in use"),
        ("pray", "spend 1 of prayers give back 1 of breath"),
        ("crawl", "tire spend 2 of actor's breath"),
        ("wail", "do groan, 3 times"),
        ("sleep", "time passes: 8 hours, going on from the rounds counted in actor's slept"),
        ("down", "it is had whenever grit ≤ 0 it forbids any action it still allows groan its refusal says"),
        ("down", "What it reaches forbids strike, pray, run, crawl, wail, sleep Used by"),
        ("bleeding", "(condition) it lasts while grit ≤ 0 Used by event falls"),
        ("prone", "it adds +2 to whatever uses aim, against whoever has it"),
        ("prone", "What it reaches forbids run modifies strike"),
        ("raging", 'it adds +2 to "damage" in strike, if grit < 5, of the kind fury it adds -1 to guard'),
        ("fog", "it is read on: scene"),
        ("shield", "held: yes, place: arm it adds +2 to guard"),
        ("shield", "Used by action strike creature, worked out guard"),
        ("plate", "it forbids whatever uses moving it still allows crawl What it reaches forbids run Used"),
        ("creature", "Allowances strikes at most blows, renewed each round, counted only in a fight breath at most 4"),
        ("item", "an item is in use if held of the items that have the same place, only the first is in use"),
        ("strikes", "What counts it spent by strike given back by frenzy"),
        ("prayers", "Modified by blessed +1 to prayers"),
        ("guard", "Modified by raging -1 to guard fog +1 to guard shield +2 to guard"),
        ("falls", "as soon as actor's grit ≤ 0: mark actor as bleeding."),
        ("frenzy", "give back 1 of actor's strikes."),
        ("effort", "spend 2 of breath, if actor's grit < 3"),
        ("aim", "guard it is taken from target's guard"),
        ("grit", "condition down, bleeding event falls"),
        ("slept", "Used by action sleep"),
        ("gods", "prayers at most 2, renewed each day"),
        ("golpear --lang pt", "Cotas gasta 2 de fôlego, se garra do ator < 3 gasta 1 de golpes"),
        ("golpear --lang pt", "O que modifica caído +2 em total, contra quem tem a condição"),
        ("abatido --lang pt", 'vale sempre que garra ≤ 0 proíbe qualquer ação ainda permite gemer a recusa diz "Está'),
        ("furioso --lang pt", 'soma +2 em "dano" de golpear, se garra < 5, do tipo fúria'),
        ("preces --lang pt", "preces (criatura, cota) no máximo 2, renovada a cada dia"),
        ("queda --lang pt", "assim que garra do ator ≤ 0"),
    ],
)
def test_a_page_says(topic, sentence):
    assert sentence in printed(f"show fort.yaml {topic}")


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_every_page_is_free_of_internals_and_its_lines_change_nothing_when_pasted(lang):
    pasted = set()
    for path in Topics(loader.load("fort.yaml")).all:
        page = rules(f"show fort.yaml {path} --lang {lang}").out
        assert page and not re.search(r"\(\)|_spent|\blike\b", page), path
        pasted.add(page.partition("\nchange:\n")[2])
    assert any("{strike.damage: -1}" in lines for lines in pasted)
    for lines in filter(None, pasted):
        compared = rules("diff fort.yaml --json", house(f"change:\n{lines}"))
        assert compared.status == 0, compared.err
        assert compared.json["reaches"] == [], lines


def test_the_handout_has_the_standing_rules_and_what_is_spent():
    handout = printed("show fort.yaml --markdown")
    assert "- *tire*: spend 2 of actor's breath" in handout
    assert "- *down*: it is had whenever grit ≤ 0; it forbids any action" in handout
    assert "- *breath*: at most 4, never renewed" in handout


@pytest.mark.parametrize(
    ("entry", "english", "portuguese"),
    [
        (
            "change: {conditions.prone.forbids: anything}",
            'Prone "forbids" was run, and is now any action',
            '"proíbe": era correr; agora é qualquer ação',
        ),
        (
            "add: {conditions.bleeding.against: {strike.total: +1}}",
            '"against" is added: +1 to "total" in strike, against whoever has it',
            '"contra" (regra nova): +1 em "total" de golpear',
        ),
        (
            "add: {conditions.hexed: {modifies: {aim: -2}}}",
            "Hexed (condition) it lasts until it is cleared it adds -2 to whatever uses aim",
            "soma -2 em tudo o que usa mira",
        ),
        (
            "change: {conditions.down.whenever: grit <= 1}",
            '"had whenever" was grit ≤ 0, and is now grit ≤ 1',
            '"vale sempre que": era garra ≤ 0',
        ),
        ("remove: [conditions.blessed.modifies]", 'Blessed "modifies" is removed', 'Abençoado "modifica"'),
        ("change: {fichas.criatura.cotas.preces.most: 3}", '"at most" was 2, and is now 3', 'Preces "no máximo"'),
    ],
)
def test_a_house_rule_is_told_in_words(entry, english, portuguese):
    assert english in printed(f"show {house(entry)} --changes")
    assert portuguese in printed("show house.yaml --changes --lang pt")


@pytest.mark.parametrize(
    ("entry", "case"),
    [
        ("add: {conditions.hexed: {modifies: {aim: -2}}}", "actor is marked hexed, among creatures with grit 10 hit"),
        ("add: {conditions.slow: {against: {aim: +1}}}", "strike, target is marked slow,"),
        ("add: {conditions.tied: {forbids: [run]}}", "run, actor is marked tied,"),
        ("add: {conditions.mute: {forbids: [groan]}}", "among creatures with grit 10 allowed → refused"),
        ("add: {conditions.grim: {modifies: {aim: +1 if blows > 2}}}", "actor is marked grim, actor's blows 3,"),
        ("add: {sheets.item.kinds.charm: {held: true, modifies: {aim: +1}}}", "strike, actor has charm in use,"),
        ("change: {conditions.blessed.modifies.aim: +1d6}", "blessed, modifies aim: in strike strike, actor is"),
    ],
)
def test_diff_finds_a_case_for_a_standing_rule(entry, case):
    assert case in printed(f"diff fort.yaml {house(entry)}")


def test_a_new_house_rule_offers_only_paths_that_lead_somewhere():
    printed("new mine.yaml --extends fort.yaml")
    write("mine.yaml", re.sub(r"(?m)^#(?=\w|  )", "", Path("mine.yaml").read_text("utf-8")))
    assert "Strike House bonus: total +1" in printed("show mine.yaml --changes")
    change = json.loads(Path("mine.schema.json").read_text("utf-8"))["properties"]["change"]
    assert {"conditions.raging.modifies", "condições.abençoado.modifica.mira"} <= change["properties"].keys()
    assert "conditions.raging.modifies.strike.damage" in change["properties"]
    assert re.search(change["propertyNames"]["pattern"], "conditions.raging.modifies.strike.damage")
    assert not re.search(change["propertyNames"]["pattern"], "conditions.raging.modifies.strike.luck")

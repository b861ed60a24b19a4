"""A file is read alike with and without ruamel.yaml's C parser, and all that either parser reads is read."""

import re
import sys
from contextlib import suppress

import pytest
from arbitro.files import yaml_reader
from arbitro.files.yaml_editor import read_data, rewritten
from arbitro.files.yaml_reader import Reader
from arbitro.files.yaml_writer import data_of
from arbitro.messages import BadFile
from conftest import ROOT
from damaged_yaml import damaged
from ruamel.yaml import YAML

SEEDS = range(700)
UNSETTLED = re.compile(r"&\w+[?:%@`]|\\ud83")
"""The parsers end such an anchor's name at different places. And half of an emoji is no character to keep."""


def c_events(text):
    from _ruamel_yaml import CParser

    return iter(CParser(text).get_event, None)


def python_events(text):
    return YAML(typ="safe", pure=True).parse(text)


def has_c_parser():
    with suppress(ImportError):
        return bool(c_events(""))
    return False


@pytest.fixture(params=["as installed", "without C"])
def either_way(request, monkeypatch):
    if request.param == "without C":
        monkeypatch.setitem(sys.modules, "_ruamel_yaml", None)


def placed(node):
    """Return a tree as plain values, with the position of each value and of its key."""
    value = node.value
    if isinstance(value, dict):
        value = {key: placed(inner) for key, inner in value.items()}
    elif isinstance(value, list):
        value = [placed(inner) for inner in value]
    return value, node.plain, node.line, node.column, node.key.line, node.key.column


def reading(text):
    """Return all that comes of reading a text: its tree, if it has one, and its problems as they are printed."""
    reader = Reader()
    try:
        return placed(reader.read("game.yaml", text)), str(BadFile(reader.problems)) if reader.problems else ""
    except BadFile as error:
        return None, str(error)


def reading_without_c(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "_ruamel_yaml", None)
        return reading(text)


def data_by(events, text):
    """Return what a text means by some parser's events, or None if it does not load."""
    reader = Reader()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml_reader, "yaml_events", events)
        try:
            data = data_of(reader.read("game.yaml", text))
        except (BadFile, AssertionError, ValueError, OverflowError):  # The Python parser raises the last three.
            return None
    is_sound = all(problem.severity != "error" for problem in reader.problems)
    return data if is_sound and isinstance(data, dict) else None


def test_damaged_files_are_read_alike_with_and_without_c():
    """Where there is no C parser, this still shows that each file gives a tree or a clean error."""
    for text in map(damaged, SEEDS):
        assert reading(text) == reading_without_c(text), text


@pytest.mark.parametrize("events", [python_events, c_events])
def test_what_one_of_the_parsers_reads_keeps_its_meaning(events, monkeypatch):
    if events is c_events and not has_c_parser():
        pytest.skip("there is no C parser here")
    meanings = {text: data_by(events, text) for text in map(damaged, SEEDS) if not UNSETTLED.search(text)}
    monkeypatch.setitem(sys.modules, "_ruamel_yaml", None)
    loading = {text: data for text, data in meanings.items() if data}
    for text, data in loading.items():
        assert data_by(yaml_reader.yaml_events, text) == data, text
    assert len(loading) > len(SEEDS) / 6


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("1:\tA rat", {"1": "A rat"}),
        ("a: [Who goes there?, A cat]", {"a": ["Who goes there?", "A cat"]}),
        ("1:\tA rat\n2: [Who?, 12:30]", {"1": "A rat", "2": ["Who?", "12:30"]}),
        ("a\t: b\tc\t# d\ne: 'f'\t\n", {"a": "b\tc", "e": "f"}),
        ("a: b\n  \tc\n \t\n  d", {"a": "b c\nd"}),
        ("a: {b\t:c}", {"a": {"b": "c"}}),
        ("a: [&b :, c]", {"a": [":", "c"]}),
        ("a: [b\n\t]", {"a": ["b"]}),
        ("a: |-\t# b\n  c\nd: >#e\n  f\n", {"a": "c", "d": "f\n"}),
        ("a: |\n \n  b\n", {"a": "\nb\n"}),
        ('a: ["b":1]', {"a": [{"b": "1"}]}),
        ("a: &b c\n*b: d", {"a": "c", "c": "d"}),
        ("a: &poção b\nc: *poção", {"a": "b", "c": "b"}),
        ("a: &b:c d\ne: *b:c", {"a": "d", "e": "d"}),
        ('a: "\\ud83c\\udfb2"', {"a": "🎲"}),
        ('a: "\\ud83c"', {"a": "\ufffd"}),
        ("%YAML 1.2\t\n---\na: b\n...\n...\n", {"a": "b"}),
    ],
)
def test_what_only_one_parser_took(text, data, either_way):
    assert read_data("game.yaml", text) == data


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("a:\n  b: c\n\td: e", "3:1: error: YAML does not allow a tab here"),
        ("a:\n-\tb", "2:2: error: YAML does not allow a tab here"),
        ("1:\tA rat: big", "1:9: error: a colon in plain text"),
        ("1:\t'A rat", "1:4: error: this quote is never closed"),
        ("a: {b:1}", "1:5: error: a colon needs a space after it"),
        ("a: {b: 1, c:}", "1:11: error: a colon needs a space after it"),
        ("🎲: [a, b", "1:4: error: a bracket is not closed"),
        ('a: "\\UFFFFFFFF"', "1:4: error: a backslash inside double quotes"),
        ("%YAML 1.3\n---\na: b", "1:1: error: "),
        ("a: {? : 1}", "1:6: error: a name is needed before the colon"),
        ("a: #b\nc: d", '1:4: warning: YAML drops everything from this "#" on'),
    ],
)
def test_one_problem_in_one_place(text, error, either_way):
    assert f"game.yaml:{error}" in reading(text)[1]


def test_a_file_with_tabs_and_question_marks_can_be_edited(either_way):
    text = "a:\tone\t# 🎲\nb: [Who?, two]\nc:\n"
    changed = rewritten("game.yaml", text, {"a": "three", "b": ["Who?", "two"], "c": "four"})
    assert changed == "a:\tthree\t# 🎲\nb: [Who?, two]\nc: four\n"


@pytest.mark.skipif(not has_c_parser(), reason="there is no C parser here")
def test_the_bundled_games_take_the_short_cut(monkeypatch):
    monkeypatch.setitem(sys.modules, "arbitro.files.yaml_dialect", None)
    for path in (ROOT / "rulesets").glob("*.yaml"):
        assert Reader().read(path.name, path.read_text("utf-8")).mapping

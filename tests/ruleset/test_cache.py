"""The cache makes commands quicker, and never changes what they say."""

import os
import time

import arbitro
import pytest
from arbitro.expressions import parser
from arbitro.files import schema_check, yaml_reader
from arbitro.ruleset.load import cache, editions, loader
from conftest import EXAMPLES, rules, total, write

POOL = (EXAMPLES / "dice-pool.yaml").read_text(encoding="utf-8")
CHARGE = "extends: rulesets/resumao.yaml\nchange:\n  actions.attack.steps.total.modifiers.charge: "


def as_in_a_new_process():
    cache._interpreted.cache_clear()
    editions._game_alone.cache_clear()
    for known in (yaml_reader.known_files, parser.known_syntax, schema_check.known_verdicts):
        known.clear()


def calls_to(monkeypatch, module, name):
    """Return a list that gains the arguments of each call of a function."""
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or function(*args))
    return calls


def test_an_edit_changes_the_very_next_result(folder):
    game = folder / "rulesets/resumao.yaml"
    house = write("casa.yaml", "extends: rulesets/resumao.yaml")
    assert total(game) == total(house) == 12
    stamp = game.stat()
    game.write_bytes(game.read_bytes().replace(b"+2 if charge", b"+3 if charge"))
    os.utime(game, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert total(game) == total(house) == 13


@pytest.mark.parametrize("game", ["resumao", "hora-do-combate"])
def test_the_cache_gives_back_the_same_ruleset(game):
    loader.load(game, cached=True)
    cached = loader.load(game, cached=True)
    assert isinstance(cached.actions, cache.Lazy)
    assert cached._replace(**{name: dict(getattr(cached, name)) for name in cache.LAZY}) == loader.load(game)


def test_a_bad_cache_only_makes_it_slower(folder, monkeypatch):
    monkeypatch.setenv("RULES_CACHE", str(folder / "cache"))
    arbitro.load("hora-do-combate")
    assert not (folder / "cache").exists()
    call = "eval hora-do-combate attack --ac 10 --dice 11,3"
    wanted = rules(call)
    entries = {entry: entry.read_bytes() for entry in (folder / "cache").iterdir()}
    for spoil in (lambda data: b"", lambda data: data[:5000], lambda data: data.replace(b'">"', b'"<"')):
        for entry, data in entries.items():
            assert spoil(data) != data
            entry.write_bytes(spoil(data))
        as_in_a_new_process()
        assert rules(call) == wanted
    monkeypatch.setenv("RULES_CACHE", str(entry))
    assert rules(call) == wanted


def test_the_cache_is_capped(folder, monkeypatch):
    monkeypatch.setenv("RULES_CACHE", str(folder / "cache"))
    monkeypatch.setattr(cache, "MOST_BYTES", 30_000)
    for number in range(12):
        rules("validate", write("pool.yaml", f"{POOL}# {number}"))
    assert 0 < sum(entry.stat().st_size for entry in (folder / "cache").iterdir()) <= 30_000


def test_after_an_edit_only_the_house_rule_is_parsed_again(folder, monkeypatch):
    as_in_a_new_process()
    assert total(write("casa.yaml", CHARGE + "+3 if charge")) == 13
    as_in_a_new_process()
    files = calls_to(monkeypatch, yaml_reader, "yaml_events")
    formulas = calls_to(monkeypatch, parser, "_parsed")
    validations = calls_to(monkeypatch, schema_check, "_validator")
    assert total(write("casa.yaml", CHARGE + "+41 if charge")) == 51
    assert files and all(len(text) < yaml_reader.SHORTEST_REMEMBERED for (text,) in files)
    assert "+41 if charge" in {text for text, _ in formulas} and len(formulas) < 5
    assert len(validations) < 30


@pytest.mark.parametrize(
    "line", ["+3 if charge", "+3 if chrage", "{add: 1, knid: luck}", "1\nremove: [conditions.dead]", "1\nedition: 1"]
)
def test_what_was_kept_of_a_game_gives_what_its_files_do(folder, line):
    def loaded(cached):
        as_in_a_new_process()
        try:
            return loader.load("casa.yaml", cached)
        except arbitro.BadFile as error:
            return error.text()

    total(write("casa.yaml", CHARGE + "0"))
    write("casa.yaml", CHARGE + line)
    assert loaded(cached=True) == loaded(cached=False)


def test_an_edit_of_the_game_is_checked_though_its_house_rule_was_sound(folder):
    game = folder / "rulesets/resumao.yaml"
    assert total(write("casa.yaml", CHARGE + "+3 if charge")) == 13
    game.write_bytes(game.read_bytes().replace(b"    refuse:", b"    refuze:", 1))
    as_in_a_new_process()
    assert '"refuze" does not belong here' in rules("eval casa.yaml attack --ac 14").err


def test_a_chain_of_aliases_as_keys_is_an_ordinary_fault():
    chain = "".join(f"  k{number}: {{*a{number} : &a{number + 1} k}}\n" for number in range(1200))
    with pytest.raises(arbitro.BadFile, match="does not belong here"):
        arbitro.loads(f"name: &a0 Chain\nlinks:\n{chain}")


def test_a_change_to_the_checker_is_a_miss_whatever_its_size_and_time(tmp_path, monkeypatch):
    for name in ("messages", "files", "expressions", "ruleset"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(cache, "PACKAGE", tmp_path)
    stamps = set()
    for text in ("a = 1", "a = 2"):
        time.sleep(0.02)  # For the file system's clock to move.
        os.replace(write(tmp_path / "draft", text), tmp_path / "files/text.py")
        os.utime(tmp_path / "files/text.py", (1, 1))
        stamps.add(cache._stamp_of_the_checker.__wrapped__())
    assert len(stamps) == 2

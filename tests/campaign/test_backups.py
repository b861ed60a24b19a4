"""Backups, and the ways out of a damaged campaign."""

import os
import shutil
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import arbitro
import pytest
from arbitro.api.campaign_files import CampaignFile
from arbitro.campaign.store import backups
from arbitro.cli.prompt import Prompt
from arbitro.cli.terminal import Terminal
from conftest import Table, rules, write
from screens import PARTY, Screen, id_of

pytestmark = pytest.mark.usefixtures("folder")
FILE, PAGE = Path("test.campaign"), 4096
HOUSE = "extends: resumao\nchange: {actions.attack.steps.total.modifiers.charge: +5 if charge}\n"
SMALL = "name: Small\nsheets: {creature: {fields: {hp: integer}}}\n"


def evening(ruleset="resumao", notes=12):
    return Table(
        ruleset, "add ana hp=9", *(["note", f"n{number} " + "x" * 900] for number in range(notes)), "set ana hp=4"
    )


def small_evening(notes=12):
    return evening(write("small.yaml", SMALL), notes)


def with_a_page_zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


def damage_note(number):
    data = FILE.read_bytes()
    FILE.write_bytes(with_a_page_zeroed(data, data.rindex(f'"note":"n{number} '.encode()) // PAGE))


def log_of(table):
    return [entry["line"][:9] for entry in table.play("log 999").json()["entries"]]


def test_any_zeroed_page_is_found_on_opening_and_has_a_way_out():
    long_file = SMALL + "".join(f"# {'y' * 90}\n" for _ in range(150))
    table = evening(write("small.yaml", long_file))
    table.play(["note", "z" * 9000])
    sound, whole_log, repaired = FILE.read_bytes(), log_of(table), 0
    pages = range(len(sound) // PAGE)
    for page in pages:
        FILE.write_bytes(with_a_page_zeroed(sound, page))
        ran = rules("campaign note test.campaign hello")
        assert ran.status == 1 and "repair-file" in ran.err and "restore-backup" in ran.err, page
        if rules("campaign repair-file test.campaign").status == 0:
            repaired += 1
            assert Table.at(FILE).sheet("ana")["hp"] == 4
        else:
            assert rules("campaign restore-backup test.campaign").status == 0
        table = Table.at(FILE)
        assert set(log_of(table)) <= set(whole_log)
        assert (
            rules("campaign import", f"{page}.campaign", write("e.yaml", "\n".join(table.campaign.export()))).status
            == 0
        )
    assert repaired == len(pages) - 2  # All but the list of tables, and the state.


def test_a_repair_takes_lost_entries_and_rules_from_the_backups():
    table = small_evening()
    whole_log = log_of(table)
    damage_note(5)
    FILE.write_bytes(FILE.read_bytes().replace(b"name: Small", b"name: [mall"))
    os.remove("small.yaml")
    assert "the whole log" in rules("campaign repair-file test.campaign").out and log_of(table) == whole_log
    assert table.play("undo 99", "status").json()["sides"] == []


@pytest.mark.parametrize(("old", "new"), [(b'note "n7', b"note \xff\xff7"), (b"patch TEXT", b"patcx TEXT")])
def test_changed_bytes_are_damage(old, new):
    small_evening()
    FILE.write_bytes(FILE.read_bytes().replace(old, new))
    assert "restore-backup" in rules("campaign status test.campaign").err


def test_a_repair_keeps_the_entries_on_both_sides_of_a_gap_and_undo_stops_there():
    whole_log = log_of(small_evening())
    shutil.rmtree("test.campaign.backups")
    damage_note(5)
    damaged = FILE.read_bytes()
    said = rules("campaign repair-file test.campaign").out
    table = Table.at(FILE)
    kept = log_of(table)
    assert kept[0] == "add ana h" and kept[-1] == "set ana h"
    assert f"lost {len(whole_log) - len(kept)} of its {len(whole_log)} entries" in said and len(kept) < len(whole_log)
    assert Path(said.rpartition("kept as ")[2].rstrip(".\n")).read_bytes() == damaged
    table.play("undo 99")
    assert table.sheet("ana")["hp"] == 9
    with pytest.raises(arbitro.Error, match="undo stops here"):
        table.play("undo")
    table.play("redo 99")
    assert table.sheet("ana")["hp"] == 4


def test_a_damaged_campaign_is_exported_as_far_as_it_can_be_read():
    small_evening()
    shutil.rmtree("test.campaign.backups")
    damage_note(5)
    ran = rules("campaign export test.campaign --output all.yaml")
    assert ran.status == 0 and "is damaged" in ran.err and "The log lost" in ran.err
    arbitro.Campaign.from_export("copy.campaign", "all.yaml")
    assert Table.at("copy.campaign").sheet("ana")["hp"] == 4


@pytest.mark.parametrize("notes", [30, 300])
def test_a_file_that_was_cut_short_is_repaired_and_says_that_it_lost_entries(notes):
    small_evening(notes)
    shutil.rmtree("test.campaign.backups")
    FILE.write_bytes(FILE.read_bytes()[: FILE.stat().st_size // PAGE * 2 // 3 * PAGE])
    said = rules("campaign repair-file test.campaign").out
    assert "lost" in said and "whole log" not in said and Table.at(FILE).sheet("ana")["hp"] == 4


def test_a_new_campaign_never_evicts_the_backups_of_a_deleted_one():
    small_evening()
    os.remove(FILE)
    assert "Campaigns that are gone" in Screen("resumao", at_home=True).text()
    assert "Repair it" not in Screen().text() and "Go back to this" in Screen().text()
    Table("small.yaml", *["note new"] * 45)
    assert rules("campaign restore-backup 'test (2).campaign'").status == 0
    assert "add ana h" in log_of(Table.at("test (2).campaign"))


def test_a_change_of_rules_alone_is_backed_up_with_its_folders():
    for name in ("a", "b"):
        write(f"regras/{name}/bichos.yaml", f"creatures: {{{name}: {{hp: 1}}}}")
    Table(write("regras/g.yaml", SMALL + "bestiary: [a/bichos.yaml, b/bichos.yaml]\n"), "note one", "note two")
    rules("play test.campaign --script", write("nothing.txt", ""))
    assert rules("import", write("loot.csv", "1,tin\n2,gold"), "--into", "regras/g.yaml").status == 0
    written = {path: path.read_text() for path in Path("regras").rglob("*.yaml")}
    backup = next(
        each for each in backups.backups_of("test.campaign") if "loot" in Path(each.path).read_text("latin-1")
    )
    assert {path: Path(backup.path).parent.joinpath(path).read_text() for path in written} == written


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal that can be caught")
def test_closing_the_prompts_window_makes_a_backup():
    Table(write("small.yaml", SMALL))
    call = [sys.executable, "-um", "arbitro", "play", "test.campaign"]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as prompt:
        prompt.stdin.write("note one\nnote two\nnote three\nstatus\n")
        prompt.stdin.flush()
        while "> status" not in prompt.stdout.readline():
            pass
        prompt.terminate()
        prompt.wait()
    assert "3 commands" in rules("campaign backups test.campaign").out


def test_a_sound_campaign_is_not_repaired():
    small_evening()
    before = FILE.read_bytes()
    assert "not damaged" in rules("campaign repair-file test.campaign").err and FILE.read_bytes() == before


def test_a_backup_has_the_house_rule_and_brings_it_back():
    Table(write("casa.yaml", HOUSE))
    rules("play test.campaign --script", write("a.txt", "add ana hp=9 ac=10\nhurt ana 2\nhurt ana 3"))
    listed = rules("campaign backups test.campaign")
    assert str(Path("test.campaign.backups").absolute()) in listed.out and "3 commands" in listed.out
    newest = Path(rules("campaign backups test.campaign --json").json["backups"][0]["path"])
    assert newest.with_name("casa.yaml").read_text() == HOUSE
    os.remove(FILE)
    os.remove("casa.yaml")
    assert "restore-backup" in rules("play test.campaign --script a.txt").err
    assert rules("campaign restaurar-copia test.campaign").status == 0
    assert Table.at(FILE).sheet("ana")["hp"] == 4 and Path("casa.yaml").read_text() == HOUSE


def test_going_back_can_itself_be_taken_back_and_makes_an_open_page_stale():
    table = small_evening()
    revision = table.status["revision"]
    rules("campaign restore-backup test.campaign")
    assert table.sheet("ana")["hp"] == 9 and table.status["revision"] > revision
    assert "from before a restoring" in rules("campaign restore-backup test.campaign 1").out
    assert table.sheet("ana")["hp"] == 4


def test_damage_in_mid_play_makes_no_backup_and_stops_play():
    table = small_evening()
    before = backups.backups_of("test.campaign")
    damage_note(1)
    with pytest.raises(arbitro.BadFile, match="test.campaign:1:1: error: the campaign is damaged"):
        table.play(*["note more"] * 12)
    with pytest.raises(arbitro.BadFile, match="damaged"):
        table.play("status")
    assert backups.backups_of("test.campaign") == before and len(os.listdir("test.campaign.backups")) == len(before)


def test_the_latest_few_and_the_last_of_each_day_are_kept(monkeypatch):
    class Clock(datetime):
        moment = datetime(2030, 1, 1, 20)

        @classmethod
        def now(cls):
            return cls.moment

    monkeypatch.setattr(backups, "datetime", Clock)
    table = Table(write("small.yaml", SMALL), "note first")
    for day in range(1, 8):
        for quarter in range(4):
            Clock.moment = datetime(2030, 1, day, 20) + timedelta(minutes=15 * quarter)
            table.play("note one", "note two")
    kept = [backup.made.strftime("%d %H:%M") for backup in backups.backups_of("test.campaign")]
    assert kept == ["07 20:45", "07 20:30", "07 20:15", "06 20:45", "05 20:45", "04 20:45", "03 20:45"]


def test_a_backup_that_was_played_where_it_stands_is_never_deleted():
    table = small_evening(notes=1)
    first = backups.backups_of("test.campaign")[-1]
    Table.at(first.path).play("note played here")
    table.play(*["note on"] * 50)
    assert "played here" in Table.at(first.path).play("log").text()


def test_a_backup_that_fails_is_told_and_play_goes_on():
    table = Table(write("small.yaml", SMALL), "note one")
    write("test.campaign.backups", "a file is in the way")
    assert "No backup could be made" in table.play("note two").text() and len(log_of(table)) == 2


@pytest.mark.parametrize(("answers", "hp"), [(["1"], 4), (["2", "9", "3"], 9)])
def test_the_prompt_offers_the_ways_out(answers, hp, monkeypatch, capsys):
    small_evening()
    damage_note(5)
    typed = iter(answers)
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    assert Prompt("test.campaign", Terminal("en", False))._is_playable()
    assert "Backups are kept in" in capsys.readouterr().out
    assert Table.at(FILE).sheet("ana")["hp"] == hp and Path("test-export.yaml").exists() == ("2" in answers)


def test_the_prompt_exports_and_restores_unless_the_game_has_such_an_action():
    small_evening()
    assert '"restaurar-cópia"' in rules("play test.campaign --script", write("a.txt", "restaurar")).err
    assert "already there" in rules("play test.campaign --script", write("a.txt", "export a.txt")).err
    ran = rules("play test.campaign --script", write("a.txt", "exportar\nbackups\nrestore-backup 2\nexport"))
    assert ran.status == 0 and Table.at(FILE).sheet("ana")["hp"] == 9
    arbitro.Campaign.from_export("copy.campaign", "test-export.yaml")
    assert Table.at("copy.campaign").sheet("ana")["hp"] == 4 and Path("test-export-2.yaml").exists()
    Table(write("trade.yaml", "name: Trade\nactions: {export: {results: {gold: 7}}}"), path="trade.campaign")
    assert "7 gold" in rules("play trade.campaign --script", write("b.txt", "export")).out


@pytest.mark.parametrize("is_served_first", [False, True])
def test_the_page_offers_the_ways_out(is_served_first):
    small_evening()
    screen = Screen() if is_served_first else None
    damage_note(11)
    screen = screen or Screen()
    screen.text()
    assert screen.web.get("/part/stamp").json == {"stamp": "damaged"}
    page = screen.text()
    assert "is damaged" in page and "Backups are kept in" in page and "Go back to this" in page and "`" not in page
    assert screen.web.get("/part/export").text.endswith("complete: true\n")
    assert "is repaired" in screen.web.post("/part/file", json={"form": "repair"}).json["dialog"]
    assert "ana" in screen.text()


def test_the_page_of_a_sound_campaign_exports_and_restores():
    table = Table("resumao", PARTY)
    screen = Screen()
    table.play("remove ana")
    assert "test.campaign.backups" in screen.text("show=tools")
    assert screen.web.get("/part/export").text.splitlines() == [*table.campaign.export()]
    assert screen.send("restore", backups.backups_of("test.campaign")[0].name, route="file")["done"]
    assert table.sheet("ana")["hp"] == 8
    assert "no backup" in screen.send("restore", "../..", route="file")["dialog"]


def test_the_rule_files_of_backups_are_not_offered_as_games():
    Table(write("casa.yaml", HOUSE), "note one", "note two")
    shutil.rmtree("examples")
    assert Screen("resumao", at_home=True).text().count("casa.yaml") == 2  # To start from, and to read.


def test_the_last_backup_of_earlier_rules_is_kept():
    table = small_evening(notes=0)
    backups.back_up(str(FILE), only_if_due=False)
    earlier = backups.backups_of(str(FILE))[0]
    write("small.yaml", SMALL + "# Edited.\n")
    for number in range(backups.LATEST_KEPT + 1):
        table.play(f"note {number}")
        backups.back_up(str(FILE), only_if_due=False)
    assert [each for each in backups.backups_of(str(FILE)) if each.mark == earlier.mark] == [earlier]


@pytest.mark.parametrize("is_gone", [False, True])
def test_an_id_is_not_used_again_after_going_back(is_gone, monkeypatch):
    monkeypatch.setattr(backups, "LATEST_KEPT", 99)
    table, ids = Table("resumao", PARTY), set()
    backups.back_up(str(FILE), only_if_due=False)
    for name in ("Eva", "Fay", "Gil"):
        table.play(f"add {name} player hp=5 ac=10 side=party", f"gear {name} sword", f"set {name} hp=4", "undo")
        ids.add(id_of(table, name.lower()))
        assert name in Screen().text(f"show=inventory:{id_of(table, name.lower())}")
        if is_gone:
            FILE.unlink()
        campaign = CampaignFile(str(FILE))
        campaign.restore(next(each for each in campaign.sound_backups() if each.commands == 1))
    assert len(ids) == 3


def test_a_repair_gives_no_lost_entrys_id_to_another():
    table = small_evening()
    table.play("add eva hp=1", ["note", "n99 " + "x" * 9000])
    eva = id_of(table, "eva")
    table.play("undo 2")
    shutil.rmtree("test.campaign.backups")
    data = FILE.read_bytes()
    FILE.write_bytes(with_a_page_zeroed(data, data.rindex(b"add eva hp=1") // PAGE))
    assert rules("campaign repair-file test.campaign").status == 0
    repaired = Table.at(FILE)
    repaired.play("add fay hp=1")
    assert id_of(repaired, "fay") != eva

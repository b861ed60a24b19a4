"""What Windows does otherwise, recreated so that it can be tried anywhere."""

import io
import json
import locale
import mimetypes
import os
import sys
import tomllib
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import arbitro
import ifaddr
import pytest
from arbitro.campaign.store.database import uri_of
from arbitro.cli import serve
from arbitro.cli.terminal import Terminal
from arbitro.messages import system_language
from conftest import ROOT, Table, rules, write
from jsonschema import Draft202012Validator
from packaging.requirements import Requirement
from ruamel.yaml import YAML
from screens import Screen

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize(
    "line",
    [
        "schema",
        "show resumao --markdown",
        "show examples/house-rules/critical.yaml --changes",
        "odds resumao attack --ac 14 --csv",
        "odds 2d6 --json",
        "diff resumao examples/house-rules/critical.yaml",
        "simulate examples/goblins.yaml --fights 100 --seed 1",
        "import ração.csv",
        "campaign export test.campaign",
        "campaign log test.campaign",
    ],
)
def test_a_document_is_written_as_it_is_printed(line):
    Table("resumao", "note ação")
    write("ração.csv", "1,maçã\n2,pão")
    write("saída.txt", "older")
    ran = rules(f"{line} --lang pt --output saída.txt")
    assert (ran.status, ran.out) == (0, "")
    assert Path("saída.txt").read_bytes().decode() == "\ufeff" * ("--csv" in line) + rules(f"{line} --lang pt").out


def test_output_loses_nothing():
    Table("resumao")
    kept = [write("casa.yaml", "extends: resumao"), write("t.csv", "1,a"), write("old.txt", "x"), "test.campaign"]
    before = {each: each.read_bytes() for each in Path().iterdir() if each.is_file()}
    for line, target in zip(
        ("schema", "import t.csv", "show nonsense", "schema", "schema"), [*kept, "no/such"], strict=True
    ):
        assert rules(line, "--output", target).status in (1, 2)
    assert before == {each: each.read_bytes() for each in Path().iterdir() if each.is_file()}
    assert [rules("campaign export test.campaign --output again.yaml").status for _ in range(2)] == [0, 0]


def test_an_input_called_output_is_still_an_input():
    Table(write("g.yaml", "name: G\nactions: {mill: {inputs: {output: integer}, results: {n: output}}}"))
    assert rules("odds g.yaml mill --output 3 --json").json["results"]["n"]["mean"] in (3, "3")
    assert rules("campaign mill test.campaign --output 3 --json").json["results"] == {"n": 3}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script(encoding):
    table = Table("resumao")
    Path("noite.txt").write_bytes(
        "add João hp=5 ac=9\r\n\r\nhurt joão 2\r\nnonsense\r\nhurt joão 1\r\n".encode(encoding)
    )
    ran = rules("play test.campaign --script noite.txt")
    assert ran.status == 2 and "Stopped at line 4." in ran.err and table.sheet("João")["hp"] == 3


def test_colour_is_switched_on_in_the_console(monkeypatch):
    calls, screen = [], type("Console", (io.StringIO,), {"isatty": lambda _: True})()
    monkeypatch.setitem(sys.modules, "colorama", SimpleNamespace(just_fix_windows_console=lambda: calls.append(1)))
    monkeypatch.setattr("arbitro.cli.terminal.sys", SimpleNamespace(platform="win32", stderr=None))
    monkeypatch.setattr(os, "environ", {})
    Terminal("en", False).print("HIT", screen, bold=True)
    assert calls and "\x1b[" in screen.getvalue()


@pytest.mark.parametrize(
    ("names", "windows", "lang"),
    [
        ({"LANG": "en_US.UTF-8"}, "Portuguese_Brazil", "pt"),
        ({"LANG": "pt_BR.UTF-8"}, "English_United States", "pt"),
        ({"RULES_LANG": "en"}, "pt_BR", "en"),
        ({}, None, "en"),
    ],
)
def test_the_language(monkeypatch, names, windows, lang):
    monkeypatch.setattr("arbitro.messages.text.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(locale, "getlocale", lambda: (windows, "1252"))
    monkeypatch.setattr(os, "environ", names)
    assert system_language() == lang


def test_the_script_is_served_as_one_whatever_the_registry_says():
    mimetypes.add_type("text/plain", ".js")
    assert Screen("resumao").web.get("/static/screen.js").mimetype == "text/javascript"


def test_a_share_is_no_host_to_sqlite():
    assert uri_of(PureWindowsPath(r"\\server\share\a b.campaign")) == "file:////server/share/a%20b.campaign"
    assert uri_of(PureWindowsPath(r"C:\a.campaign")) == "file:///C:/a.campaign"


@pytest.mark.parametrize(
    "line", ["campaign new a.campaign --ruleset resumao", "campaign import a.campaign x.yaml", "new a.yaml"]
)
def test_a_rename_that_fails_leaves_nothing_in_the_way(monkeypatch, line):
    def refuse(*_):
        raise OSError(5, "the disk is gone")

    write("x.yaml", "\n".join(Table("resumao").campaign.export()))
    before = sorted(os.listdir())
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", refuse)
        assert "disk is gone" in rules(line).err and sorted(os.listdir()) == before
    assert rules(line).status == 0


def test_a_protected_folder_is_tried_once(monkeypatch):
    tries = []

    def refuse(path, *_):
        tries.append(path)
        raise PermissionError(13, "protected")

    monkeypatch.setattr("arbitro.files.writing.open", refuse, raising=False)
    with pytest.raises(arbitro.BadFile, match="protected"):
        Table("resumao")
    assert len(tries) == 1


def test_a_house_rule_on_another_drive(monkeypatch):
    def no_way(*_):
        raise ValueError("path is on mount 'C:', start on mount 'E:'")

    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", no_way)
        assert rules("new casa.yaml --extends rulesets/resumao.yaml").status == 0
    assert rules("validate casa.yaml").status == 0


def test_nothing_is_required_that_has_no_wheel_on_arm():
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    (clib,) = (each for each in needs if each.name == "ruamel.yaml.clib")
    machine = {"sys_platform": "win32", "python_version": "3.12"}
    assert [clib.marker.evaluate(machine | {"platform_machine": each}) for each in ("ARM64", "AMD64")] == [False, True]


def test_the_editor_takes_what_arbitro_takes():
    rules("new 'minha casa.yaml' --extends resumao")
    link = Path("minha casa.yaml").read_text("utf-8").split("$schema=")[1].split()[0]
    editor = Draft202012Validator(json.loads(Path(link).read_text("utf-8")))
    for text, is_valid in (
        ("change:\nadd:\nrulings:", True),
        ("change: {ações.ataque.passos.total.modificadores.ir_pra_cima: +3}", True),
        ("change: {acoes.attack.passos.total.modifiers.força: 1, tables.equipped_speed.rows.8 or more: 1}", True),
        ("remove: [ações.ataque.passos.total.modificadores.fila de trás]", True),
        ("rulings: {dano mínimo: 0, acerta_com_20_natural: sim, coluna_de_velocidade: mais rápida}", True),
        ("change: {ações.ataque.passos.total.modificadores.ir_pra_baixo: +3}", False),
        ("remove: [actions.atack]", False),
    ):
        write("casa.yaml", f"extends: resumao\n{text}")
        assert editor.is_valid(YAML(typ="safe").load(Path("casa.yaml"))) == is_valid, text
        assert (rules("validate casa.yaml").status == 0) == is_valid, text


@pytest.mark.parametrize("host", ["::", "0.0.0.0"])
def test_the_address_that_is_printed_is_one_that_a_phone_can_reach(monkeypatch, host):
    addresses = ["127.0.1.1", ("fe80::1", 0, 0), "169.254.0.7", "10.8.0.2", "192.168.0.5"]
    adapters = [ifaddr.Adapter("net", "net", [ifaddr.IP(address, 24, "net") for address in addresses])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert serve._reachable(host) == "192.168.0.5"


def test_the_home_page_lists_the_files_of_another_drive(monkeypatch, tmp_path_factory):
    drive, relpath = tmp_path_factory.mktemp("drive").resolve(), os.path.relpath

    def within_one_drive(path, start=os.curdir):
        if Path(path).resolve().is_relative_to(drive) != Path(start).resolve().is_relative_to(drive):
            raise ValueError("path is on mount 'D:', start on mount 'C:'")
        return relpath(path, start)

    monkeypatch.setattr(os.path, "relpath", within_one_drive)
    house_rule = write(drive / "casa.yaml", "extends: resumao")
    assert f'value="{house_rule}"' in Screen(house_rule).web.get("/?show=home").text

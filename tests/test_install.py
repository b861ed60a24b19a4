"""Installs a copy of the project in the two ways that are not editable. This needs a package index."""

import shutil
import subprocess
import sys
import venv

import pytest
from conftest import ROOT

LEFT_OUT = shutil.ignore_patterns(".*", "*.egg-info", "__pycache__", "build", "dist", "tests")


def run(*command, cwd=None):
    ran = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_it_runs_from_any_folder(way, tmp_path, monkeypatch):
    source, scripts = tmp_path / "source", tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    shutil.copytree(ROOT, source, ignore=LEFT_OUT)
    venv.create(tmp_path / "venv")
    pip = sys.executable, "-m", "pip"
    if way == "wheel":
        run(*pip, "wheel", "--no-deps", "-w", tmp_path, source)
        (target,) = tmp_path.glob("*.whl")
    else:
        for command in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Test"],
        ):
            run("git", *command, cwd=source)
        target = f"git+{source.as_uri()}"
    run(*pip, "--python", tmp_path / "venv", "install", "--no-compile", target)
    shutil.rmtree(source, ignore_errors=True)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    assert run(
        scripts / "rules", "eval", "resumao", "ataque", "--ac", "14", "--dice", "14,3", "--lang", "pt", cwd=scripts
    ).startswith("ACERTO")
    for game in ("hora-do-combate", "old-dragon"):
        assert "hit" in run(scripts / "rules", "odds", game, "attack", "--ac", "14", "--lang", "en", cwd=scripts)
    (package,) = (tmp_path / "venv").rglob("site-packages/arbitro")
    assert all(
        (package / each).exists()
        for each in (
            "py.typed",
            "examples/sheets/hora-party.yaml",
            "web/templates/panels/now.html",
            "web/static/vendor/idiomorph-LICENSE.txt",
            "web/static/screen.js",
            "web/templates/page.html",
            "schemas/sheets.schema.json",
            *(file.relative_to(ROOT) for file in ROOT.glob("rulesets/*/*.yaml*")),
        )
    )
    assert not any((package.parent / each).exists() for each in ("interpreter", "rulesets", "cli.py"))


def test_the_launcher_of_a_clone(tmp_path):
    assert run(sys.executable, ROOT / "cli.py", "roll", "2d1 * 3", cwd=tmp_path).startswith("6")

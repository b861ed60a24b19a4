import compileall
import gc
import io
import json
import os
import shlex
import shutil
from collections import defaultdict
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from typing import NamedTuple

import arbitro
import pytest
from arbitro.campaign.store.database import transaction
from arbitro.cli import ALLOCATIONS_BETWEEN_COLLECTIONS
from arbitro.cli.dispatch import dispatch
from arbitro.runtime.run import Run
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import BytecodeCache

pytest_plugins = ["browsing"]

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)  # As `rules` does. Collecting would be a quarter of the tests' time.


class CompiledTemplates(BytecodeCache):
    """Lets all the tests' applications share their templates, which take longer to compile than most tests to run."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.key] = bucket.code


Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}


def pytest_sessionstart(session):
    # Under PYTHONDONTWRITEBYTECODE, every process that a test starts would compile the package again.
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(ROOT / "interpreter", quiet=2)


def pytest_sessionfinish():
    gc.freeze()  # pytest collects several times as it exits, which takes seconds.


def cases(usual, thorough):
    """Return the random cases that a slow test plays, or their number. `.ci/run` asks for the thorough ones."""
    return thorough if os.environ.get("ARBITRO_THOROUGH") else usual


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def rules(line, *more):
    """Run the command in this process."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = dispatch([*shlex.split(line), *map(str, more)])
    return Ran(status, out.getvalue(), err.getvalue())


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULES_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("RULES_LANG", "en")
        yield


@contextmanager
def with_the_same_luck(seed):
    """Have the program's dice, its picks and its random ids fall alike whenever the seed is the same."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Run, "random", Random(seed).random)
        by_size = defaultdict(lambda: Random(seed))  # A file's draft, which is not always due, takes fewer bytes.
        patch.setattr("os.urandom", lambda size: by_size[size].randbytes(size))
        yield


@pytest.fixture(autouse=True)
def luck():
    """Keep a test from passing or failing by chance."""
    with with_the_same_luck(0):
        yield


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Work in a folder that has a copy of the examples and the games."""
    for name in ("examples", "rulesets"):
        shutil.copytree(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def resumao(environment):
    return arbitro.load("resumao", cache=True)


@pytest.fixture(scope="session")
def hora(environment):
    return arbitro.load("hora-do-combate", cache=True)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8", newline="\n")
    return str(name)


class Table:
    """A campaign, with short ways to play it and to look at it."""

    def __init__(self, ruleset, *lines, path="test.campaign"):
        self.campaign = arbitro.Campaign.new(path, ruleset, cache=True)
        self.play(*lines)

    @classmethod
    def at(cls, path):
        table = cls.__new__(cls)
        table.campaign = arbitro.Campaign(path, cache=True)
        return table

    def play(self, *lines):
        replies = [self.campaign.run(line) for line in lines]
        return replies[-1] if replies else None

    def sheet(self, name):
        sheet = self.play(["sheet", name]).json()["sheet"]
        return sheet["fields"] | sheet["derived"] | {"has": {each["name"] for each in sheet["conditions"]}}

    @property
    def status(self):
        return self.play("status").json()

    @property
    def turn(self):
        fight = self.status["fight"]
        return fight["round"], next((go["name"] for go in fight["order"] if go["state"] == "now"), None), fight["phase"]

    @property
    def state(self):
        with transaction(self.campaign._gateway.path, writes=False) as store:
            return store.rows()


def refused(table, line):
    try:
        table.play(line)
    except arbitro.Refused:
        return True
    return False


def order(table):
    return [go["name"] for go in table.status["fight"]["order"]]


def faces(reply):
    return [die["face"] for die in reply.json()["dice"]]


def total(ruleset):
    """Of a charge that rolls 10."""
    return rules(f"eval '{ruleset}' attack --ac 14 --charge --dice 10,1 --json").json["results"]["total"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")

"""Runs `rules import` on a text."""

import arbitro
from conftest import rules, write
from ruamel.yaml import YAML


def imported(name, text, options=""):
    """Return the tables, once they are known to load, and what was said of them."""
    ran = rules(f"import {write(name, text)} {options}")
    assert ran.status == 0, ran.err
    arbitro.loads(ran.out)
    return YAML(typ="base").load(ran.out)["tables"], ran.err


def refused(name, text, options=""):
    """Return the error, once it is known that nothing came in."""
    ran = rules(f"import {write(name, text)} {options}")
    assert (ran.status, ran.out) == (1, "") and ran.err.startswith(f"{name}:")
    return ran.err


def chances(name, text):
    """Return the exact chance of each result of the file's one table."""
    game = arbitro.loads(rules(f"import {write(name, text)} --name t").out)
    return {outcome: str(chance) for outcome, chance in game.odds("t").outcomes.items()}

"""Generated code against the naive walker, and what has to be the same in every mode."""

import ast
import builtins
import json
import re
from random import Random

import arbitro
import pytest
from arbitro.compiler import python
from arbitro.compiler.program import Program
from arbitro.expressions.nodes import Node
from arbitro.play.rows import rows_of
from arbitro.play.world import World
from arbitro.ruleset.load.encounters import read_encounter
from arbitro.runtime.run import start
from arbitro.simulation.setup import stage
from conftest import Table, cases, rules, write
from generated_games import setting
from walker import Walker

pytestmark = pytest.mark.usefixtures("folder")


def played(encounter, seed, take):
    """Return what comes of twenty actions by random casts, some with a role left empty, and the steps spent."""
    world, run, random, endings = World(), start(seed=seed), Random(seed), []
    stage(encounter, {}, world)
    run.state, run.scene, run.trace, run.wait = world, world.scene, [], lambda span, now: (span.rounds, 0)
    for _ in range(20):
        action = encounter.ruleset.actions[random.choice(["nudge", "shove", "smite"])]
        cast = tuple(random.sample([*world.all("creature"), None], 2))
        run.force, given = random.random() < 0.2, random.choice([{}, {"amount": 2}, {"eager": True, "weapon": None}])
        try:
            endings.append(take(run, action, cast, given))
        except (arbitro.Refused, arbitro.BadCall) as error:
            endings.append(type(error))
    return (endings, [*run], rows_of(world)), run.steps


@pytest.mark.parametrize("seed", range(cases(16, 40)))
def test_generated_code_does_what_the_walker_does_whether_traced_or_not(seed):
    setting(seed)
    encounter = read_encounter("fight.yaml")

    def compiled(traced):
        program = Program(encounter.ruleset, traced=traced, stateful=True, events=())
        return lambda run, action, cast, given: program.routine(action, program.players(cast), (*given,))(
            run, *cast, *given.values()
        )

    wanted, _ = played(encounter, seed, lambda run, *call: Walker(encounter.ruleset, run).call(*call))
    plain, traced = (played(encounter, seed, compiled(traced)) for traced in (False, True))
    assert plain[0] == wanted and traced == plain
    assert sum(type(each) is tuple for each in wanted[0]) > 2


FAULTY = """\
name: Faulty
functions:
  share:
    of: {among: integer}
    value: FUNCTION
tables:
  ladder: {rows: {1: 1, 2: 2}}
  omens:
    roll: 1d1
    rows:
      1: {luck: "ROW"}
sheets:
  creature:
    fields: {life: integer}
    derived:
      share: DERIVED
actions:
  inner:
    inputs: {amount: integer}
    steps:
      inside: {value: "INSIDE"}
    outcomes: {done: otherwise}
  hit:
    roles: [actor, target]
    inputs:
      zero: {type: integer, default: 0}
      found:
        type: integer
        default: 1
        from: SOURCE
    refuse:
      never: {when: "REFUSAL > 5", say: No.}
    steps:
      face: {roll: 1d2}
      guarded:
        value: 1
        when: WHEN > 0
      instead: {value: 1, when: face > 2, else: "ELSE"}
      unread: {value: "UNREAD"}
      rolled: {roll: "1d2 + ROLL"}
      total:
        roll: 1d2
        modifiers:
          extra: MODIFIER
        then:
          bend: it + THEN
      used: {value: "share(face - face)"}
      asked: {value: actor.share}
      omen: {table: omens}
      called: {do: inner, with: {amount: "ARGUMENT"}}
      wound:
        set: target.life
        to: target.life - STORED
    outcomes:
      good: OUTCOME >= face
      plain: otherwise
    results:
      last: RESULT
fight:
  order: {of: sides, each: round, roll: 1d6}
  out: it.life <= 0
tactics:
  strike: {do: hit, target: foes}
"""
ZEROES = {"FUNCTION": "among", "DERIVED": "life - life", "INSIDE": "amount - amount", "ROW": "1d1 - 1"}
ZEROES |= dict.fromkeys(["SOURCE", "REFUSAL"], "zero")
ZEROES |= dict.fromkeys(["WHEN", "ELSE", "UNREAD", "ROLL", "MODIFIER", "THEN"], "face - face")
ZEROES |= dict.fromkeys(["ARGUMENT", "STORED", "OUTCOME", "RESULT"], "face - face")
FAULTS = {"floor(1 / ({}))": "divides by zero", "clamp(1, 1, {})": "above its high", "ladder({})": "no row"}


@pytest.mark.parametrize("place", ZEROES)
def test_a_calculation_that_fails_is_blamed_on_its_own_line_in_every_mode(place):
    fault, said = [*FAULTS.items()][[*ZEROES].index(place) % 3]
    text = FAULTY.replace(place, fault.format(ZEROES[place]))
    for other in ZEROES:
        text = text.replace(other, "1")
    line = FAULTY[: FAULTY.index(place)].count("\n") + 1
    write("game.yaml", text)
    sides = {side: {"creatures": {name: {"life": 3}}} for side, name in ("xa", "yb")}
    write("fight.yaml", json.dumps({"ruleset": "game.yaml", "sides": sides}))
    Table("game.yaml", "add a life=3", "add b life=3")
    commands = ["campaign hit test.campaign a b", "campaign odds test.campaign hit a b"]
    commands += ["simulate fight.yaml --fights 1", "simulate fight.yaml --show-fight 1"]
    if place not in ("DERIVED", "STORED"):
        commands += ["eval game.yaml hit", "odds game.yaml hit", "odds game.yaml hit --estimate"]
    for command in commands:
        error = rules(command).err
        assert f"game.yaml:{line}: " in error and said in error, command


def test_no_text_of_a_ruleset_is_in_generated_code(monkeypatch):
    modules = []
    monkeypatch.setattr(
        python,
        "compile",
        lambda module, *rest: modules.append(module) or builtins.compile(module, *rest),
        raising=False,
    )
    setting(3)
    assert rules("simulate fight.yaml --show-fight 1").status == 0
    nodes = [node for module in modules for node in ast.walk(module)]
    words = {getattr(node, key, None) for node in nodes for key in ("id", "attr", "arg")}
    assert len(modules) > 10 and words.isdisjoint({"life", "grit", "dazed", "nudge", "amount", "might"})
    assert {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)} == {"round"}


@pytest.mark.parametrize(
    "text",
    ["+".join(["1d1"] * 490), "abs(" * 98 + "1d1" + ")" * 98, "if 1d1 > 1 then 0 else " * 80 + "1", "1d1" + "*1" * 900],
    ids=["sum", "calls", "branches", "product"],
)
def test_the_largest_expressions_roll_trace_and_have_odds(text):
    result = arbitro.roll(text)
    assert result.trace[0]["value"] == result.results["total"] == arbitro.odds(text).results["total"].mean


def test_a_thousand_outcomes():
    outcomes = {f"is_{face}": f"face == {face}" for face in range(1, 1000)} | {"last": "otherwise"}
    action = {"steps": {"face": {"roll": "1d1000"}}, "outcomes": outcomes}
    game = arbitro.loads(json.dumps({"name": "Long", "actions": {"pick": action}}, indent=1))
    assert game.eval("pick", dice=[777]).trace[-1]["name"] == "is_777"
    assert len({*game.odds("pick").outcomes.values()}) == 1


def test_dice_can_choose_who_is_asked_about_a_condition():
    roll = "if (if 1-in-3 then actor else target) has angry then 1 else 0"
    action = {"roles": ["actor", "target"], "steps": {"total": {"roll": roll}}, "results": {"total": "total"}}
    write("game.yaml", json.dumps({"name": "Moods", "conditions": {"angry": {}}, "actions": {"glare": action}}))
    table = Table("game.yaml", "add a", "add b", "give a angry")
    assert [table.play(f"glare a b --dice {face}").json()["results"]["total"] for face in (1, 2)] == [1, 0]
    assert table.play("odds glare a b").json()["odds"]["results"]["total"]["distribution"] == {"0": "2/3", "1": "1/3"}


@pytest.mark.parametrize("mode", ["eval", "odds"])
def test_a_value_that_nothing_reads_is_held_to_the_limit_on_digits(mode):
    game = arbitro.loads("name: Big\nactions: {grow: {inputs: {n: integer}, steps: {unread: {value: n * n * n}}}}")
    with pytest.raises(arbitro.LimitExceeded):
        getattr(game, mode)("grow", {"n": 10**40})


def test_every_field_that_holds_nodes_is_walked():
    kinds = Node.__subclasses__()
    names = {"Expr", "Block", "Statement", *(kind.__name__ for kind in kinds)}
    for kind in kinds:
        holding = [field for field, written in kind.__annotations__.items() if names & {*re.findall(r"\w+", written)}]
        assert holding == [*kind.inner], kind


@pytest.mark.parametrize("amount", [-1, 4])
def test_a_called_action_holds_its_inputs_to_their_bounds(amount):
    inner = {"inputs": {"n": {"type": "integer", "min": 0, "max": 3}}, "results": {"n": "n"}}
    outer = {"steps": {"call": {"do": "inner", "with": {"n": amount}}}}
    with pytest.raises(arbitro.BadCall, match=f"n is {amount}, and must be"):
        arbitro.loads(json.dumps({"name": "Bounds", "actions": {"inner": inner, "outer": outer}})).eval("outer")


def test_a_long_chain_of_functions_runs():
    chain = {f"f{n}": {"of": {"a": "integer"}, "value": f"f{n - 1}(a) + 1" if n else "a"} for n in range(120)}
    action = {"inputs": {"n": "integer"}, "results": {"total": "f119(n)"}}
    game = arbitro.loads(json.dumps({"name": "Chain", "functions": chain, "actions": {"climb": action}}))
    assert game.eval("climb", {"n": 1}).text() == "120"
    assert game.odds("climb", {"n": 1}).results["total"].mean == 120

import csv
import io
import sys
from collections import Counter
from fractions import Fraction

import arbitro
import icepool
import pytest
from arbitro.api.calls import compiled
from conftest import EXAMPLES, rules, write
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from icepool import d
from strategies import TooMany, enumerated, numbers

LIMITS = arbitro.Limits()
GAMES = ["resumao", "hora-do-combate", *map(str, sorted(EXAMPLES.glob("house-rules/*.yaml")))]


def chances(text):
    return arbitro.odds(text).results["total"].distribution


def assert_equal_to_enumeration(game, action, inputs, most):
    call = game._calls.invocation(action, inputs, LIMITS)

    def roll(run):
        result = call.run(run, call.read(inputs.values()), False)
        return result.outcome, *result.results.values()

    endings, odds = enumerated(roll, most), game.odds(action, inputs)
    columns = [Counter() for _ in range(1 + len(odds.results))]
    for ending, chance in endings.items():
        for column, value in zip(columns, ending, strict=True):
            column[value] += chance
    columns[0].pop(None, None)
    assert {name: chance for name, chance in odds.outcomes.items() if chance} == columns[0], (action, inputs)
    assert [each.distribution for each in odds.results.values()] == columns[1:], (action, inputs)
    assert odds.cut_off == 0


@settings(max_examples=250)
@given(numbers())
def test_expressions_equal_enumeration(text):
    try:
        wanted = enumerated(lambda run: compiled(text, LIMITS).roll(run), 2000)
    except TooMany:
        assume(False)
    assert chances(text) == wanted


@pytest.mark.parametrize("name", GAMES)
def test_bundled_actions_equal_enumeration(name):
    game, compared = arbitro.load(name, cache=True), set()
    names = (
        [each for each in game.actions if each in ("attack", "wandering", "hurt")] if ".yaml" in name else game.actions
    )
    for action in names:
        for example in game._calls.ruleset.action(action).examples:
            if example.outcome != "refused" and action != "initiative":
                try:
                    assert_equal_to_enumeration(game, action, dict(example.given), 5000)
                    compared.add(action)
                except TooMany:
                    pass
    assert set(names) - compared <= {"initiative", "encounter"}


@settings(max_examples=120)
@given(st.data())
def test_generated_actions_equal_enumeration(data):
    def expression(*names):
        return data.draw(numbers(st.sampled_from(["n", *names])))

    def known(*names):
        return data.draw(st.sampled_from(["n", "2", *names]))

    game = arbitro.loads(f"""
name: Generated
actions:
  inner:
    inputs: {{n: integer}}
    steps:
      face: {{roll: 1d2 + n}}
    outcomes: {{high: face > 2, low: otherwise}}
    results: {{face: face}}
  outer:
    inputs: {{n: integer}}
    steps:
      first:
        roll: 1d3
        modifiers: {{plus: {known()}}}
      second:
        when: first > {known()}
        else: 1
        roll: {expression("first")}
        then:
          twice: it * 2 if natural(first) == 3
      call: {{do: inner, with: {{n: {known("first", "second")}}}, when: second != {known("first")}}}
    outcomes:
      one:
        when: call == high and second >= n
        steps:
          last:
            roll: {expression("first", "second", "call.face")}
      other: otherwise
    results: {{last: last, kept: {known("first", "second", "call.face")}, both: last + {known("first", "second")}}}
""")
    try:
        assert_equal_to_enumeration(game, "outer", {"n": data.draw(st.integers(0, 3))}, 3000)
    except TooMany:
        assume(False)


@settings(max_examples=150)
@given(st.integers(1, 9), st.integers(2, 12), st.integers(0, 10), st.integers(1, 12), st.integers(0, 11))
def test_the_notation_equals_icepool(count, sides, keep, face, which):
    face, die = min(face, sides), d(sides)
    low = min(keep, count) // 2
    text, peer = [
        (f"{count}d{sides}", lambda: count @ die),
        (f"{count}dF", lambda: count @ (d(3) - 2)),
        (f"{count}d{sides}kh{keep + 1}", lambda: die.highest(count, keep + 1)),
        (f"{count}d{sides}kl{keep + 1}", lambda: die.lowest(count, keep + 1)),
        (f"{count}d{sides}dl{low}", lambda: die.highest(count, count - low)),
        (f"{count + 2}d{sides}dh1dl{low}", lambda: die.pool(count + 2)[low:-1].sum()),
        (f"{count}d{sides}ro<{face}", lambda: count @ die.reroll(lambda value: value < face, depth=1)),
        (f"{count}d{sides}rr{face}kh2", lambda: die.reroll([face], depth="inf").highest(count, 2)),
        (f"{count}d{sides}cs>={face}", lambda: count @ die.map(lambda value: int(value >= face))),
        (f"{count}d{sides}kh3cs>={face}", lambda: die.map(lambda value: int(value >= face)).highest(count, 3)),
        (f"(1d{count})d{sides}", lambda: d(count) @ die),
        (f"{count + 9}d{sides} - {keep + 9}d6", lambda: (count + 9) @ die - (keep + 9) @ d(6)),
    ][which]
    theirs = peer()
    assert chances(text) == {value: theirs.probability(value) for value in theirs}


@pytest.mark.parametrize(
    ("text", "peer"),
    [
        ("3d6!", lambda: 3 @ d(6).explode(depth=20)),
        ("2d6!>=5", lambda: 2 @ d(6).explode([5, 6], depth=30)),
        ("8d10!!kh3", lambda: d(10).explode(depth=13).highest(8, 3)),
        ("3d6!kh2", lambda: d(6).explode_to_pool(3, depth=15).highest(2).sum()),
        ("3d4!dl1", lambda: d(4).explode_to_pool(3, depth=20).lowest(drop=1).sum()),
        ("4d10!cs>=8", lambda: 4 @ icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=14)),
        ("2d6kh1!", lambda: d(6).highest(2).map({6: 6 + d(6).explode(depth=20)})),
    ],
)
def test_endless_dice_equal_icepool_within_the_cut_off(text, peer):
    odds, theirs = arbitro.odds(text), peer()
    ours = odds.results["total"].distribution
    assert odds.cut_off < 1e-9 and sum(ours.values()) + odds.cut_off == 1
    assert sum(abs(ours.get(value, 0) - theirs.probability(value)) for value in {*ours, *theirs}) < 2e-9


def test_ties_that_are_rolled_again_are_solved(resumao):
    odds = resumao.odds("initiative", {"our_humans": True})
    assert odds.cut_off == 0
    assert [odds.outcomes[name] * 12 for name in ("our_humans_first", "we_go_first", "they_go_first")] == [2, 5, 5]
    assert odds.results["rest_of_us_first"].mean == Fraction(1, 2)


def test_a_long_loop_is_exact(hora):
    odds = hora.odds("bleed_out", {"hp": 0, "max_hp": 200})
    assert (odds.outcomes["dead"], odds.cut_off) == (Fraction(7, 10) ** 100, 0)
    assert odds.results["rounds"].distribution[3] == Fraction(7, 10) ** 2 * Fraction(3, 10)


LOOPS = """
name: Loops
actions:
  bet:
    inputs: {coins: integer, goal: integer}
    steps:
      wins: {roll: 1-in-3}
      now: {value: if wins then coins + 1 else coins - 1}
    outcomes: {ruined: now == 0, rich: now == goal, going: otherwise}
    results: {coins: now}
  gamble:
    inputs: {coins: integer, goal: integer}
    steps:
      end: {repeat: bet, with: {goal: goal}, carry: [coins], while: going}
    outcomes: {rich: end == rich, ruined: otherwise}
  six:
    inputs: {need: integer}
    refuse: {broke: {when: need == 0, say: No.}}
    steps: {face: {roll: 1d6}}
    outcomes: {got: face == need, again: otherwise}
  wait:
    inputs: {need: integer}
    steps: {end: {repeat: six, with: {need: need}, while: again, count: tries}}
    results: {tries: end.tries}
  risk:
    steps: {need: {roll: 1d4 - 1}, go: {do: six, with: {need: need}}}
    outcomes: {fine: otherwise}
"""


def test_loops_with_cycles():
    game = arbitro.loads(LOOPS)
    # The gambler's ruin: (2^2 - 1) / (2^5 - 1).
    assert game.odds("gamble", {"coins": 2, "goal": 5}).outcomes["rich"] == Fraction(3, 31)
    waiting = game.odds("wait", {"need": 6})
    assert 0 < waiting.cut_off < 1e-9 and waiting.results["tries"].distribution[2] == Fraction(5, 36)
    assert game.odds("risk").outcomes == {"fine": Fraction(3, 4), "refused": Fraction(1, 4)}
    with pytest.raises(arbitro.Error, match="for ever"):
        game.odds("wait", {"need": 7})
    with pytest.raises(arbitro.LimitExceeded):
        game.eval("wait", {"need": 7})


def test_summaries():
    total = arbitro.odds("2d6").results["total"]
    assert (total.mean, [total.percentile(each) for each in (5, 50, 95)]) == (7, [3, 7, 11])
    assert total.spread == pytest.approx((35 / 6) ** 0.5)
    assert arbitro.odds("1000000 + d6!").results["total"].spread == pytest.approx(10.64**0.5)


def test_long_fractions_are_printed():
    report = rules("odds '1-in-2 and 6000d6cs>=6 == 0' --json").json
    assert len(report["results"]["total"]["distribution"]["1"]) > 8000


@pytest.mark.parametrize("text", ["100000d6", "1000d1000", "500d100kh250", "1d1000000 * 1d1000000", "1 / d200000"])
def test_past_the_budget_an_estimate_is_offered(text):
    ran = rules("odds", text)
    assert ran.status == 2 and "--estimate" in ran.err


def test_an_estimate_says_what_it_is():
    odds = arbitro.odds("1d1000 * 1d1000 > 250000", estimate=True, seed=1)
    assert "Estimated from 10000 rolls" in odds.text()
    assert odds.results["total"].mean == pytest.approx(0.404, abs=0.02)


def test_views_and_sweeps():
    assert "12   2.78%" in rules("odds 2d6 --at-least").out and "12    100%" in rules("odds 2d6 --at-most").out
    sweep = rules("odds resumao attack --sweep ac=10..20 --json").json["sweep"]
    assert [Fraction(row["outcomes"]["hit"]) * 20 for row in sweep] == list(range(11, 0, -1))
    assert "refused" in rules("odds resumao speed --sweep stowed=16..17").out


def test_csv_is_for_spreadsheets(folder):
    assert ["outcome", "hit", "0.35"] in list(csv.reader(io.StringIO(rules("odds resumao attack --ac 14 --csv").out)))
    assert "14;0,35;0,65" in rules("odds resumao ataque --sweep ca=14..15 --csv --lang pt").out
    write("t.yaml", "name: T\ntables: {loot: {roll: 1d2, rows: {1: '=cmd()', 2: gold}}}")
    assert "outcome,'=cmd(),0.5" in rules("odds t.yaml loot --csv").out


def test_plots(folder):
    assert (
        rules("odds resumao attack --ac 14 --plot a.svg").status
        == rules("odds resumao attack --sweep ac=9..12 --plot b.png").status
        == 0
    )
    assert (
        ">chance (%)<" in (folder / "a.svg").read_text(encoding="utf-8")
        and (folder / "b.png").read_bytes()[1:4] == b"PNG"
    )
    assert rules("odds 2d6 --plot nowhere/a.svg").status == rules("odds 2d6 --plot a.doc").status == 2


def test_a_missing_matplotlib_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert '".[plot]"' in rules("odds 2d6 --plot a.svg").err


def test_diff_finds_what_a_ruling_reaches(folder):
    report = rules(
        "diff resumao --json", write("casa.yaml", "extends: resumao\nrulings: {natural_1_misses: true}")
    ).json
    assert [(each["path"], each["before"], each["after"]) for each in report["changes"]] == [
        ("rulings.natural_1_misses.value", "false", "true")
    ]
    assert set(report["reaches"]) == {"attack", "shoot", "splash", "push"}
    (trial,) = rules("diff resumao casa.yaml attack --ac 1 --json").json["odds"]
    assert (trial["before"]["outcomes"]["hit"], trial["after"]["outcomes"]["hit"]) == ("1", "19/20")


def test_diff_takes_an_input_that_only_the_house_rule_has(folder):
    assert (
        "35%  →  57.75%"
        in rules("diff resumao examples/house-rules/advantage.yaml attack --ac 14 --edge advantage").out
    )
    assert "The rules are the same" in rules("diff resumao rulesets/resumao.yaml").out
    assert "different games" in rules("diff resumao hora-do-combate").out


def long_table(rows):
    lines = "".join(f"      {number}: find number {number % 5000}\n" for number in range(1, rows + 1))
    return arbitro.loads(f"name: Hoard\ntables:\n  loot:\n    roll: 1d{rows}\n    rows:\n{lines}")


def test_a_long_table_costs_one_row_to_roll_and_each_row_once_for_its_odds():
    game = long_table(10_000)
    rolled = game.eval("loot", dice=[7000], limits=arbitro.Limits(steps=20))
    assert (rolled.outcome, rolled.trace[-1]["rule"]) == ("find number 2000", "tables.loot.rows.7000")
    outcomes = game.odds("loot", limits=arbitro.Limits(work=500_000)).outcomes
    assert len(outcomes) == 5000 and set(outcomes.values()) == {Fraction(1, 5000)}


@pytest.mark.parametrize("text", ["+".join(["1/d20"] * 8), "d40/d40*d40/d40", "max(d30/d30, d30/d30)", "d99/d99"])
def test_fractions_are_paid_for(text, monkeypatch):
    """A fraction takes some microseconds to make and to keep, and a unit of work stands for one."""
    made, original = [], Fraction.__hash__
    monkeypatch.setattr(Fraction, "__hash__", lambda self: made.append(1) or original(self))
    with pytest.raises(arbitro.LimitExceeded):
        arbitro.odds(text, limits=arbitro.CHAT_LIMITS)
    assert len(made) < arbitro.CHAT_LIMITS.work / 3

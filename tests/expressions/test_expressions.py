import re
from concurrent.futures import ThreadPoolExecutor

import arbitro
import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import numbers

LINES = (ROOT / "tests/cases/expressions.txt").read_text(encoding="utf-8").splitlines()
PIECES = re.split(" ", "d 2 6 10 d6 d% dF kh dl ! !! ro rr cs > = < ( ) [ ] , + - * / x . -in-")
PIECES += ["if", "then", "else", "and", "or", "not", "in", "has", "max", "true", "é"]


@pytest.mark.parametrize("line", [line for line in LINES if line and line[0] != "#"])
def test_case(line):
    call, wanted = line.split(" => ")
    text, _, faces = call.partition(" @ ")
    dice = [int(face) for face in faces.split(",") if face]
    if wanted.startswith("error: "):
        with pytest.raises(arbitro.Error) as caught:
            arbitro.roll(text, dice=dice)
        assert wanted.removeprefix("error: ") in str(caught.value)
    else:
        report = arbitro.roll(text, dice=dice).json()
        assert str(report["results"]["total"]) == wanted
        assert (len(report["dice"]), report["unused"]) == (len(dice), [])


@settings(max_examples=1500)
@given(
    st.one_of(
        st.text(max_size=20),
        st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=9)),
    )
)
def test_any_text_gives_a_value_or_a_clean_error(text):
    for work in (arbitro.roll, arbitro.odds):
        try:
            said = work(text, limits=arbitro.CHAT_LIMITS).text()
        except arbitro.Error as error:
            said = error.text("pt") + error.text()
        # The parser's own names for its tokens, such as RPAR and $END, are not for people.
        assert said.strip() and all(word in text for word in re.findall(r"[A-Z_$]{3,}", said))


@given(numbers(), st.integers(0, 99))
def test_the_trace_comes_to_the_same_value_with_the_same_dice(text, seed):
    result = arbitro.roll(text, seed=seed)
    assert result.trace[0]["value"] == result.results["total"]
    again = arbitro.roll(text, dice=[die["face"] for die in result.dice])
    assert again.results == result.results and all(die["given"] for die in again.dice)


def test_a_seed_gives_the_dice_of_pythons_stable_generator():
    # random.Random(42).random() begins 0.639, 0.025, 0.275, on every platform.
    assert [die["face"] for die in arbitro.roll("3d20", seed=42).dice] == [13, 1, 6]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1+" * 1000 + "1", "length"),
        ("(" * 101 + "1" + ")" * 101, "depth"),
        ("60000d6 + 60000d6", "dice"),
        ("1d1000000!>1", "dice"),
        ("9" * 101, "digits"),
        ("*".join(["99999999999"] * 10), "digits"),
        ("90000d6" + "dl1" * 20, "steps"),
    ],
    ids=lambda each: each[:20],
)
def test_a_limit_is_named(text, limit):
    with pytest.raises(arbitro.LimitExceeded) as caught:
        arbitro.roll(text, seed=1)
    assert caught.value.limit == limit


def test_what_is_just_within_the_limits_works():
    assert arbitro.roll("1+" * 999 + "1").results["total"] == 1000
    assert arbitro.roll("(" * 90 + "1d1" + ")" * 90).trace[0]["value"] == 1
    assert arbitro.roll("100000d1").results["total"] == 100_000


def test_limits_can_be_changed():
    with pytest.raises(arbitro.LimitExceeded):
        arbitro.roll("3d6", limits=arbitro.Limits(dice=2))
    assert arbitro.roll("1d2000000", dice=[1_500_000], limits=arbitro.Limits(sides=10**7)).results["total"] == 1_500_000


def test_threads_share_a_game():
    game = arbitro.load("resumao", cache=True)

    def work(seed):
        return game.eval("attack", {"ac": seed % 20}, seed=seed).text(), game.odds("attack", {"ac": seed % 20}).outcomes

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(200))) == list(map(work, range(200)))

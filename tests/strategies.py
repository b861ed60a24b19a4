"""Generated expressions, and every way in which something can roll."""

from collections import Counter
from fractions import Fraction

from arbitro.runtime.run import Run
from hypothesis import strategies as st

SUFFIXES = ["kh1", "kl1", "kh2", "dl1", "dh1", "ro1", "ro<3", "ro>2", "xo", "xo>(1 + 1)"]
terms = st.builds(
    lambda count, sides, suffixes, last: f"{count}d{sides}{''.join(suffixes)}{last}",
    st.integers(0, 3),
    st.sampled_from([2, 3, 4, "F"]),
    st.lists(st.sampled_from(SUFFIXES), max_size=2),
    st.sampled_from(["", "", "", "cs>=2"]),
)


def numbers(*leaves):
    def grown(inner):
        tests = st.one_of(
            st.builds("{} {} {}".format, inner, st.sampled_from(["<", "<=", ">", ">=", "==", "!="]), inner),
            st.sampled_from(["1-in-2", "2-in-3", "(1d2)-in-3", "not 1-in-3", "1d3 in [1, 3]"]),
        )
        joined = st.one_of(tests, st.builds("{} {} {}".format, tests, st.sampled_from(["and", "or"]), tests))
        return st.one_of(
            st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner),
            st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner),
            st.builds(
                "{}({} / {})".format, st.sampled_from(["floor", "ceil", "round"]), inner, st.sampled_from(["2", "1d2"])
            ),
            st.builds("(if {} then {} else {})".format, joined, inner, inner),
            st.builds("abs(-{})".format, inner),
            st.builds("(clamp({}, 0, 2))d2".format, inner),
        )

    return st.recursive(st.one_of(terms, st.integers(0, 5).map(str), *leaves), grown, max_leaves=4)


class TooMany(Exception):
    pass


class Scripted(Run):
    """Follows some faces, and shows the lowest on every die after them."""

    def roll(self, sides):
        face = self.script[len(self.seen)] if len(self.seen) < len(self.script) else 1
        self.seen.append((sides, face))
        self.append((sides, face))
        return face

    roll_place = roll

    def roll_many(self, count, sides):
        return [self.roll(sides) for _ in range(count)]


def enumerated(roll, most):
    """Return the chance of each value that `roll(run)` can give, by going through every face of every die."""
    chances, script = Counter(), []
    for _ in range(most):
        run = Scripted()
        run.script, run.seen = script, []
        value, ways = roll(run), 1
        for sides, _ in run.seen:
            ways *= sides
        chances[value] += Fraction(1, ways)
        while run.seen and run.seen[-1][0] == run.seen[-1][1]:
            run.seen.pop()
        if not run.seen:
            return dict(chances)
        script = [face for _, face in run.seen[:-1]] + [run.seen[-1][1] + 1]
    raise TooMany

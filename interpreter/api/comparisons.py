"""Odds side by side: across the values of one input, or under two rulesets."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..expressions.limits import DEFAULT_LIMITS, Limits
from ..messages import BadCall, Error, M, Refused
from ..odds.answers import Answer
from ..odds.weights import Budget
from ..report.results.comparison import Comparison, Trial
from ..ruleset.house import differences
from ..ruleset.house.topics import Topics
from ..ruleset.names.arguments import read_inputs
from ..ruleset.names.values import read_number
from .calls import Calls
from .chances import odds_of_action
from .circumstances import Circumstances

MOST_VALUES = 1000


def read_sweep(text: str) -> tuple[str, list[Any]]:
    """Return the name and the values of a sweep such as `ac=10..20` or `light=normal,low,dark`."""
    name, _, values = text.partition("=")
    ends = [read_number(end) for end in values.split("..")] if ".." in values else []
    if not name or not values or (ends and (len(ends) != 2 or not all(isinstance(end, int) for end in ends))):
        raise BadCall(M('"{text}" is not a sweep', text=text), M("write a name and its values, as in ac=10..20"))
    if not ends:
        found: Sequence[Any] = [word.strip() for word in values.split(",")]
    else:
        low, high = (int(end or 0) for end in ends)
        found = range(low, high + 1) if low <= high else range(low, high - 1, -1)
    if found[MOST_VALUES:]:
        raise BadCall(M("a sweep has at most {most} values", most=MOST_VALUES))
    return name, list(found)


def sweep(
    game: Calls,
    action: str,
    inputs: Mapping[str, Any],
    name: str,
    values: Sequence[Any],
    force: bool,
    estimate: bool,
    seed: int | None,
) -> list[tuple[Any, Answer | None]]:
    """Return each of an input's values as it was read, with the action's odds there, or None if it is refused."""
    budget = Budget(DEFAULT_LIMITS)
    limits = DEFAULT_LIMITS._replace(work=DEFAULT_LIMITS.work // len(values)) if estimate else DEFAULT_LIMITS
    series: list[tuple[Any, Answer | None]] = []
    for value in values:
        given = {**inputs, name: value}
        call = game.invocation(action, given, limits)
        shown = call.read(given.values())[list(given).index(name)]
        try:
            series.append((shown, odds_of_action(call, given, force, estimate, seed, budget)._answer))
        except Refused:
            series.append((shown, None))
    return series


def compare(first: Calls, second: Calls, limits: Limits = DEFAULT_LIMITS, topics: Topics | None = None) -> Comparison:
    """Return what changed, and the odds before and after on the examples of each action that it reaches.

    `topics` are those of the second game, from a caller that needs them too.
    """
    old = first.ruleset
    new = second.ruleset
    budget = Budget(limits)
    reached = differences.reached(old, new)
    trials = []
    lacking: dict[str, Trial] = {}
    for name in reached:
        examples = [*old.action(name).examples, *new.action(name).examples]
        calls = {repr(sorted(example.given.items())): example.given for example in examples} or {"": {}}
        for given in calls.values():
            inputs = {key: "nothing" if value is None else value for key, value in given.items()}
            answers = [_tried(game, name, inputs, budget) for game in (first, second)]
            before, after = answers
            if isinstance(before, Answer) and isinstance(after, Answer) and {*after.skipped} - {*before.skipped}:
                reason = BadCall(M("the odds now depend on each creature's sheet"))
                lacking.setdefault(name, Trial(name, given, [before, reason]))
            else:
                trials.append(Trial(name, given, answers))
    changes = differences.changes(old, new) if differences.is_same_game(old, new) else None
    circumstances = Circumstances(first.stateful_program, second.stateful_program, topics or Topics(new), budget)
    for change in changes or ():
        trials += [*circumstances.trials(change, reached, trials)]
    return Comparison(old, new, changes, reached, [*trials, *lacking.values()])


def compare_action(
    first: Calls, second: Calls, names: Sequence[str], inputs: Sequence[Mapping[str, Any]], force: bool
) -> Comparison:
    """Return the odds of one action under two games. `names` and `inputs` have an entry for each game."""
    budget = Budget(DEFAULT_LIMITS)
    answers = [
        _tried(game, name, given, budget, force, Refused)
        for game, name, given in zip((first, second), names, inputs, strict=True)
    ]
    shown = read_inputs(second.glossary, second.find_action(names[1], inputs[1]), inputs[1])
    return Comparison(first.ruleset, second.ruleset, None, None, [Trial(names[1], shown, answers)])


def _tried(
    game: Calls,
    action: str,
    inputs: Mapping[str, Any],
    budget: Budget,
    force: bool = False,
    expected: type[Error] = Error,
) -> Answer | Error:
    """Return an action's exact odds, or the error that it raises if that is of the `expected` kind."""
    try:
        return odds_of_action(
            game.invocation(action, inputs, DEFAULT_LIMITS), inputs, force, False, None, budget
        )._answer
    except expected as error:
        return error

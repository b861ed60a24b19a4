"""Checks a text into which dice and tables are rolled, as in `[[1d6 x 100]] silver and [[1d4#gem]]`."""

from collections import Counter

from ...expressions.amounts import INSERT, without_thousands
from ...expressions.tree import Const
from ...expressions.types import FLAG, INTEGER
from ...files.yaml_tree import Yaml
from ...messages import M, Problem, Text
from ..model.records import Formula, Insert, Outcome, Step
from ..model.walks import step_nodes
from .scope import RuleScope


def with_inserts(names: RuleScope, step: Step, say: Text, node: Yaml) -> Step:
    """What stands in both languages is rolled once."""
    places: dict[tuple[str, ...], int] = {}
    inserts, template = list[Insert](), {}
    for lang, text in say.items():
        pieces: list[str | int] = [*INSERT.split(text)]
        seen = Counter[tuple[str, str]]()
        for at in range(1, len(pieces), 2):
            if insert := _insert(names, str(pieces[at]), node.get(lang) or node):
                seen[key := (insert.table, insert.value.text)] += 1
                pieces[at] = places.setdefault((*key, str(seen[key])), len(places))
                inserts += [insert] * (len(places) > len(inserts))
            else:
                pieces[at] = f"[[{pieces[at]}]]"
        template[lang] = tuple(pieces)
    return step._replace(say=say, inserts=tuple(inserts), template=template if inserts else {})


def filling(names: RuleScope, outcome: Outcome, node: Yaml) -> list[Step]:
    """The step that fills in what an outcome says, if that has inserts. It has no name."""
    if not any("[[" in text for text in (outcome.say or {}).values()):
        return []
    step = with_inserts(names, Step("", "say", outcome.origin, names.reserve(FLAG).slot), outcome.say or {}, node)
    return [step._replace(needs=names.needs(*step_nodes(step)))] if step.inserts else []


def table_named(names: RuleScope, written: str) -> str | None:
    word = written.rpartition("#")[2].strip()
    return None if names.knows(word) and "#" not in written else names.context.find("tables", word)


def _insert(names: RuleScope, written: str, node: Yaml) -> Insert | None:
    """Texts could hold brackets before they meant anything, so what is wrong stays text, with a warning."""
    problems, table = names.context.problems, table_named(names, written)
    before, amount = len(problems), (written.rpartition("#")[0] if table else written).strip()
    at = node.position(max(0, node.text.find(f"[[{written}")), node.text.find(f"[[{written}") + len(written) + 4)
    formula = Formula(Const(1), "1")
    if amount or not table:
        part = Yaml(without_thousands(amount), node.file, at.line - 1, at.column - 1)
        formula = names.formula(part, INTEGER if table else None, may_roll=True)[0]
    if table and table not in names.context.rolled_tables:
        problems.append(Problem(at, M("a row can lead only to a table that has a roll:")))
    if not (faults := [each for each in problems[before:] if each.severity == "error"]):
        return Insert(formula, table or "")
    hint = (
        names.glossary.hint(written.rpartition("#")[2], names.context.names("tables"))
        if written[-1:].isalpha()
        else None
    )
    problems[before:] = [
        Problem(
            at, M("this is not rolled: {problem}", problem=faults[0].message), hint or faults[0].hint, "warning", True
        )
    ]
    return None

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
    """Return a step that says a text, with the text's inserts checked and a template for each language.

    What stands in both languages is rolled once: the second `[[1d6]]` of one is the second `[[1d6]]` of the other.
    """
    inserts: list[Insert] = []
    places: dict[tuple[str, str, int], int] = {}
    template = {}
    for lang, text in say.items():
        pieces: list[str | int] = list(INSERT.split(text))
        seen = Counter[tuple[str, str]]()
        for index in range(1, len(pieces), 2):  # Every second piece is what stood between brackets.
            written = str(pieces[index])
            insert = _insert(names, written, node.get(lang) or node)
            if insert is None:
                pieces[index] = f"[[{written}]]"
                continue
            spelling = insert.table, insert.value.text
            seen[spelling] += 1
            occurrence = (*spelling, seen[spelling])
            if occurrence not in places:
                places[occurrence] = len(inserts)
                inserts.append(insert)
            pieces[index] = places[occurrence]
        template[lang] = tuple(pieces)
    return step._replace(say=say, inserts=tuple(inserts), template=template if inserts else {})


def filling_steps(names: RuleScope, outcome: Outcome, node: Yaml) -> list[Step]:
    """Return the one nameless step that fills in what an outcome says, or no step if that has no inserts."""
    say = outcome.say or {}
    if not any("[[" in text for text in say.values()):
        return []
    step = with_inserts(names, Step("", "say", outcome.origin, names.reserve(FLAG).slot), say, node)
    if not step.inserts:
        return []
    return [step._replace(needs=names.needs(*step_nodes(step)))]


def _table_named(names: RuleScope, written: str) -> str | None:
    """Return the table that an insert rolls on, or None. Without a `#`, a name of the rule's own beats a table."""
    word = written.rpartition("#")[2].strip()
    if "#" not in written and names.knows(word):
        return None
    return names.context.find("tables", word)


def _insert(names: RuleScope, written: str, node: Yaml) -> Insert | None:
    """Return the insert that is written between two pairs of brackets in a node's text, or None if it has a fault.

    Texts could hold brackets before they meant anything, so what is wrong stays text, with only a warning.
    """
    problems = names.context.problems
    problems_before = len(problems)
    table = _table_named(names, written)
    amount = (written.rpartition("#")[0] if table else written).strip()
    start = node.text.find(f"[[{written}")
    position = node.position(max(0, start), start + len(f"[[{written}]]"))
    formula = Formula(Const(1), "1")
    if amount or not table:
        amount_node = Yaml(without_thousands(amount), node.file, position.line - 1, position.column - 1)
        formula, _ = names.formula(amount_node, INTEGER if table else None, may_roll=True)
    if table and table not in names.context.rolled_tables:
        problems.append(Problem(position, M("a row can lead only to a table that has a roll:")))
    faults = [problem for problem in problems[problems_before:] if problem.severity == "error"]
    if not faults:
        return Insert(formula, table or "")
    hint = None
    if written[-1:].isalpha():
        hint = names.glossary.hint(written.rpartition("#")[2], names.context.names("tables"))
    message = M("this is not rolled: {problem}", problem=faults[0].message)
    problems[problems_before:] = [Problem(position, message, hint or faults[0].hint, "warning", insists=True)]
    return None

"""A part of a rule file as a form: a control for each of its values, or a grid for a table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...files.yaml_tree import Yaml
from ...messages import LANGUAGES, M
from ...report.rulebook.changes import LABELS
from ...report.rulebook.reference import OWN_ROWS, Reference
from ...report.writer import capitalised
from ...ruleset.house.spelling import PROSE, Speller, is_expression
from ...ruleset.model.records import Ruling
from ..server.controls import FIELD, Alternative, Control, typed

LEFT_OUT = OWN_ROWS | {"examples", "source", "reading", "uses", "helper"}
OPTIONAL = {
    "steps": ["when"],
    "after": ["when"],
    "events": ["when"],
    "tactics": ["when"],
    "conditions": ["until", "about"],
    "inputs": ["default"],
    "fields": ["default"],
}
"""By the mapping that a rule stands in: the keys that are offered though it does not have them."""
SPARE_ROWS = 4


class Leaf(NamedTuple):
    """A text or a list of texts, at some keys within a rule."""

    keys: tuple[str, ...]
    node: Yaml | None

    @property
    def name(self) -> str:
        return FIELD + ".".join(self.keys)

    @property
    def text(self) -> str:
        return ", ".join(self._texts())

    def _texts(self) -> list[str]:
        return [" ".join(item.text.split()) for item in self.node.items] if self.node else []

    @property
    def is_a_length(self) -> bool:
        return self.keys[-1:] in (("every",), ("until",), ("pass",)) and self.text[:1].isdecimal()

    def is_expression(self, path: str) -> bool:
        return is_expression([*path.split("."), *self.keys])

    def shown(self, path: str, speller: Speller) -> str:
        """Return what its control starts with. Saved as it is, that would mean the same."""
        if self.is_a_length:
            return speller.length(self.text)
        if self.is_expression(path):
            return ", ".join(speller.typed(text) for text in self._texts())
        return self.text


def leaves(node: Yaml, path: str, lang: str) -> list[Leaf]:
    sort = ["", *path.split(".")][-2]
    found = [each for each in _within(node, (), lang) if each.keys or node.value not in (None, {})]
    missing = [key for key in OPTIONAL.get(sort, ()) if not node.get(key) and not node.text]
    return sorted([*found, *(Leaf((key,), None) for key in missing)], key=lambda each: each.keys[:1] == ("about",))


def _within(node: Yaml, keys: tuple[str, ...], lang: str) -> Iterator[Leaf]:
    if node.mapping and node.mapping.keys() <= {*LANGUAGES}:
        key = lang if lang in node.mapping else next(iter(node.mapping))
        yield Leaf((*keys, key), node.mapping[key])
    elif node.mapping:
        for key, each in node.mapping.items():
            if keys or not (key in LEFT_OUT or (key == "of" and each.mapping)):
                yield from _within(each, (*keys, key), lang)
    elif not any(isinstance(each.value, dict | list) for each in node.items if each is not node):
        yield Leaf(keys, node)


def leaf_controls(book: Reference, path: str, node: Yaml) -> list[Control]:
    found = []
    for leaf in leaves(node, path, book.lang):
        if leaf.keys == ("at",):
            found.append(Control(leaf.name, book.say(LABELS["at"]), "menu", leaf.text, options=moments(book)))
            continue
        keys = [key for key in leaf.keys if key not in (*LANGUAGES, "with")]
        label = ": ".join(book.say(LABELS[key]) if key in LABELS else book.label(key) for key in keys)
        kind = "text"
        if PROSE & {*leaf.keys}:
            kind = "prose"
        elif leaf.is_a_length or leaf.is_expression(path):
            kind = "rule"
        title = capitalised(label) or book.say(M("Rule"))
        found.append(Control(leaf.name, title, kind, leaf.shown(path, book.speller)))
    return found


def moments(book: Reference) -> list[Alternative]:
    fight = book.ruleset.fight
    parts = dict.fromkeys(["go", "round", "fight", *(name for name, _ in fight.phases)] if fight else [])
    return [Alternative(f"{edge} of {part}", book.edge(edge, part)) for part in parts for edge in ("start", "end")]


def triggers(book: Reference) -> list[Alternative]:
    """Each as its key, a colon and its value."""
    found = [Alternative(f"at:{each.value}", book.say(M("at the {value}", value=each.label))) for each in moments(book)]
    found += [
        Alternative(f"every:{unit}", book.say(M("every {value}", value=book.label(unit))))
        for unit in book.ruleset.units
    ]
    for action in (each for each in book.ruleset.actions.values() if each.roles and not each.helper):
        for outcome in ("", *action.outcome_names * bool(action.outcome_names[1:])):
            label = book.label(action.name, action.origin.path) + f" ({book.label(outcome)})" * bool(outcome)
            found.append(
                Alternative(f"after:{action.name}.{outcome}".rstrip("."), book.say(M("after {value}", value=label)))
            )
    return found


def ruling_control(book: Reference, ruling: Ruling) -> Control:
    options = [Alternative(*each) for each in book.labelled(ruling.type.members)]
    kind = "flag" if ruling.type.kind == "flag" else "menu" if options else "number"
    return Control(
        "value", capitalised(book.label(ruling.name, ruling.origin.path)), kind, typed(ruling.value), options=options
    )


class TableGrid:
    """A cell is named by its row's place and its column, which is `#` for the key and blank for the text."""

    def __init__(self, table: Yaml, book: Reference) -> None:
        self.label, lang = book.label, book.lang
        self.lang, self.roll, self.has_keys = lang, table.word("roll"), bool(table.under("rows"))
        self.rows = [*table.under("rows").items()] or [("", each) for each in table.listed("rows")]
        others = (key for _, row in self.rows for key in row.mapping if key not in (*PROSE, "steps"))
        self.columns = [*["#"] * self.has_keys, "", *dict.fromkeys(others)]
        self.places = range(len(self.rows) + SPARE_ROWS)

    def keys_of(self, row: Yaml | None, column: str) -> Sequence[str]:
        """Where a cell stands within its row."""
        if column or not (row and row.mapping):
            return [column] * bool(column)
        keys = [] if row.mapping.keys() <= {*LANGUAGES} else ["text"]
        languages = (node.mapping if (node := row.at(keys)) else {}).keys()
        return [*keys, *[self.lang if self.lang in languages else next(iter(languages), "")] * bool(languages)]

    def cell(self, place: int, column: str) -> tuple[str, str]:
        """Its control's name, and its text."""
        key, row = self.rows[place] if place < len(self.rows) else ("", None)
        node = row and row.at(self.keys_of(row, column))
        return f"{FIELD}{place}:{column}", self.label(key) if column == "#" else " ".join(
            node.text.split()
        ) if node else ""

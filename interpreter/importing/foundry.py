"""Reads the RollTables of Foundry: exported JSON, and packs as YAML or as JSON on each line.

Foundry rolls a table's formula and draws every result whose range has that number. Only a table with no formula has
its ranges worked out from its weights.
"""

import json
import re
from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from ..files.yaml_reader import Reader
from ..files.yaml_tree import File
from ..files.yaml_writer import Data, data_of
from ..messages import BadFile, Json, M
from .dice import is_expression, single_die, values_of
from .json_files import json_documents
from .numbers import NAMED_DIE
from .source import CellLine, SourceFile, line_of, refusal

SECRETS = "section.secret:not(.revealed), [data-visibility=gm]"
"""The passages that Foundry shows to the referee alone."""
ENRICHER = re.compile(r"[@&]([A-Za-z]+)\[((?:[^\[\]]|\[[^\[\]]*\])*)\](?:\{([^}]*)\})?")
"""A link, as in `@UUID[Actor.id]{label}` or `&Reference[prone]`."""
EXPLODING = re.compile(r"d\d+x(?!o)", re.I)
"""To Foundry `1d6x6` explodes, and here it would multiply."""
EXPORT_AGAIN = M("export the table again")


class DrawnResult(NamedTuple):
    line: int
    low: int
    high: int
    text: str


def is_foundry_yaml(text: str) -> bool:
    return bool(re.search(r"^[ -]*['\"]?results['\"]?:", text, re.M) and re.search(r"\b(range|weight)['\"]?:", text))


class FoundryText(NamedTuple):
    """A text of Foundry's, without its HTML."""

    shown: str
    secrets: list[str]


def yaml_source(file: File) -> SourceFile:
    return FoundryReader(file).source([data_of(Reader().read(file.name, "\n".join(file.lines)))])


def json_source(file: File) -> SourceFile:
    return FoundryReader(file).source(json_documents(file, EXPORT_AGAIN))


class FoundryReader:
    def __init__(self, file: File) -> None:
        self.file = file
        self.notes: list[M] = []
        self.table_ids: set[str] = set()
        self.range_lines = (
            number for number, line in enumerate(file.lines) for _ in re.findall(r"""\brange["']?\s*:""", line)
        )

    def source(self, documents: list[Data]) -> SourceFile:
        tables = list(_tables_in(_latest(documents)))
        self.table_ids = {_text(table.get("_id")) for table in tables}
        lines = [line for table in tables for line in self._table(table)]
        if not lines:
            message = M("this is JSON or YAML, but it holds no RollTable of Foundry with its results")
            raise BadFile.whole(self.file.name, message, M("export the table from Foundry, or save it as CSV"))
        return SourceFile(self.file, "foundry", lines, self.notes)

    def _table(self, table: Json) -> list[CellLine]:
        """Return a table's title, a header that is its roll, and its rows."""
        name = self._with_labels(_passage(table.get("name")).shown, 0)
        formula = _text(table.get("formula"))
        results = self._by_range(table["results"]) if formula else self._by_weight(table["results"])
        if not formula:
            self.notes.append(M("{name}: it has no formula, so its weights give the chances.", name=name))
        if str(table.get("replacement")).lower() == "false":
            self.notes.append(M("{name}: Foundry draws each result only once. Here a result can repeat.", name=name))
        if any(_has_extras(part) for part in (table, *table["results"])):
            note = M("{name}: it has a module's settings, such as quantities, which were left out.", name=name)
            self.notes.append(note)
        roll = self._roll(name, formula, results) if formula else single_die(1, results[-1].high)
        start = results[0].line
        title = line_of(start, [name], "title")._replace(anchor=_text(table.get("_id")))
        return [title, line_of(start, [roll, "result"], "header"), *self._rows(name, results)]

    def _by_range(self, results: list[Json]) -> list[DrawnResult]:
        drawn = []
        for result in results:
            line = next(self.range_lines, 0)
            span = result.get("range")
            numbers = [_whole(end) for end in span] if isinstance(span, list) else []
            if len(numbers) != 2 or numbers[0] is None or numbers[1] is None:
                hint = M("give it one in Foundry, or empty the formula so that the weights count")
                raise refusal(self.file, line, M("this result has no range"), hint)
            if numbers[0] > numbers[1]:
                raise refusal(self.file, line, M("this row runs backwards"), M("write the lower number first"))
            drawn.append(DrawnResult(line, numbers[0], numbers[1], self._result_text(result, line)))
        return drawn

    def _by_weight(self, results: list[Json]) -> list[DrawnResult]:
        drawn = []
        reach = 0
        for result in results:
            line = next(self.range_lines, 0)
            weight = _whole(result.get("weight") or "1")
            if weight is None or weight < 1:
                raise refusal(self.file, line, M("a weight is a number above 0"), M("make it a whole number"))
            drawn.append(DrawnResult(line, reach + 1, reach + weight, self._result_text(result, line)))
            reach += weight
        return drawn

    def _roll(self, name: str, formula: str, results: list[DrawnResult]) -> str:
        """Return the formula, or the die that gives the same chances as Foundry's rolling again past the last row."""
        line = next((at for at, text in enumerate(self.file.lines) if "formula" in text and formula in text), 0)
        low, high = min(result.low for result in results), max(result.high for result in results)
        one_die = re.fullmatch(r"1?d([1-9]\d{0,8})", formula, re.I)
        if one_die and low == high and len(results) > 1 and one_die[1] != "1":
            message = M("every result has the same range, which does not fit {formula}", formula=formula)
            hint = M("give each its range in Foundry, or empty the formula so that the weights count")
            raise refusal(self.file, line, message, hint)
        if one_die and low == 1 and high < int(one_die[1]):
            roll = single_die(1, high)
            note = M(
                "{name}: Foundry rolls {formula} again until it finds a row, so this is rolled on {roll}.",
                name=name,
                formula=formula,
                roll=roll,
            )
            self.notes.append(note)
            return roll
        roll = single_die(1, int(one_die[1])) if one_die else formula
        if EXPLODING.search(roll) or not is_expression(roll):
            message = M("the formula {formula} cannot be rolled here", formula=formula)
            raise refusal(self.file, line, message, M("write it with plain dice, as in 2d6 + 1 or 2d20kh"))
        values = values_of(roll)
        if values and (low < min(values) or high > max(values)):
            note = M(
                "{name}: the rows run from {low} to {high}, beyond {roll}. If that formula is stale, change roll:.",
                name=name,
                low=low,
                high=high,
                roll=roll,
            )
            self.notes.append(note)
        return roll

    def _rows(self, name: str, results: list[DrawnResult]) -> list[CellLine]:
        """Return a row for each stretch of numbers that draws the same results."""
        cuts = sorted({result.low for result in results} | {result.high + 1 for result in results})
        rows = []
        shared = []
        for low, beyond in zip(cuts, cuts[1:], strict=False):
            drawn = [result for result in results if result.low <= low <= result.high]
            key = str(low) if beyond == low + 1 else f"{low}-{beyond - 1}"
            if drawn:
                text = "; ".join(result.text for result in drawn if result.text)
                rows.append(line_of(drawn[-1].line, [key, text], "row"))
            if len(drawn) > 1:
                shared.append(key)
        if shared:
            self.notes.append(M("{name}: several results come up together on {keys}.", name=name, keys=shared))
        return rows

    def _result_text(self, result: Json, line: int) -> str:
        passages = [_passage(result.get(key)) for key in ("name", "text", "description")]
        name, text, description = (self._with_labels(passage.shown, line) for passage in passages)
        secrets = [secret for passage in passages for secret in passage.secrets]
        self._tell_of_secrets(secrets, line, has_other_words=bool(name or text or description))
        uuid = _text(result.get("documentUuid"))
        target = uuid.rpartition(".")[2] or _text(result.get("documentId")) or _text(result.get("resultId"))
        collection = _text(result.get("documentCollection")) or _text(result.get("collection"))
        parts = list(dict.fromkeys(filter(None, (name, text, description))))
        is_text = _text(result.get("type")) in ("0", "text")
        # Up to version 12, a link into a pack does not say what kind of document it leads to.
        is_a_table = "RollTable" in uuid or "table" in collection.lower() or (target and target in self.table_ids)
        if parts and is_a_table and not is_text:
            parts[0] = f"[[^{target}|{parts[0]}]]"
        return ": ".join(parts)

    def _tell_of_secrets(self, secrets: list[str], line: int, has_other_words: bool) -> None:
        for secret in secrets:
            start = shorten(secret, 40, placeholder="…")
            if not has_other_words:
                hint = M("in Foundry, reveal it or add words that players may read, and export the table again")
                raise refusal(self.file, line, M('the result "{text}" is all secret', text=start), hint)
            self.notes.append(M('The secret passage "{text}" was left out.', text=start))

    def _with_labels(self, text: str, line: int) -> str:
        return ENRICHER.sub(lambda found: self._label(found, line), text)

    def _label(self, link: re.Match[str], line: int) -> str:
        """Return what stands for a link: its label, or a roll on a table if the link to it is all that there is."""
        kind, target, label = link.groups()
        if link[0] == link.string and (kind == "RollTable" or "RollTable." in target):
            table = target.split(" ")[0].rpartition(".")[2] if kind != "RollTable" else target
            return f"[[^{table}|{label or table}]]"
        if label:
            return label
        if kind.lower() == "reference":
            words = [word for word in target.split() if "=" not in word]
            return " ".join(words) or target.split(" ")[0].rpartition("=")[2]
        kept = target.rpartition(".")[2] if kind in ("UUID", "Compendium") else target
        note = M(
            'Line {line}: the link {link} has no label, so it is "{text}".', line=line + 1, link=link[0], text=kept
        )
        self.notes.append(note)
        return kept


def _latest(documents: list[Data]) -> list[Data]:
    """Return the documents of a pack, in which a later line replaces or deletes an earlier one with its id."""
    by_id: dict[str | int, Data] = {}
    for at, document in enumerate(documents):
        own_id = _text(document.get("_id")) if isinstance(document, dict) else ""
        by_id[own_id or at] = document
    return list(by_id.values())


def _tables_in(data: Data) -> Iterator[Json]:
    """Yield the RollTables at any depth, since an adventure or a folder's export holds several."""
    if isinstance(data, dict) and _are_results(data.get("results")):
        yield data
    elif isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _tables_in(inner)


def _has_extras(document: Json) -> bool:
    """Return whether a module has put dice among a document's flags, as Better Rolltables does for quantities."""
    return bool(NAMED_DIE.search(json.dumps(document.get("flags"))))


def _are_results(results: Data) -> bool:
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        return False
    return any("range" in result or "weight" in result for result in results)


def _passage(value: Data) -> FoundryText:
    from .html_page import words_without

    text = _text(value)
    if "<" not in text and "&" not in text:
        return FoundryText(text, [])
    return FoundryText(*words_without(SECRETS, re.sub(r"&(?=[A-Za-z]+\[)", "&amp;", text)))


def _text(value: Data) -> str:
    return value.strip() if isinstance(value, str) else ""


def _whole(value: Data) -> int | None:
    found = re.fullmatch(r"(-?\d{1,9})(\.0+)?", _text(value))
    return int(found[1]) if found else None

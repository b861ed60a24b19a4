"""An expression in the reader's language, printed from its tree.

The tree is printed from the leaves up: a node's arguments become `parts`, which the node then joins. Some calls of
built-ins become phrases, such as "x, rounded down". A phrase has no brackets of its own, so it gets parentheses inside
arithmetic, and so does arithmetic inside it. `text` is always the whole expression, which a node's offsets refer to.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from typing import Self

from ...expressions.fragments import tree_of
from ...expressions.syntax import Syntax
from ...expressions.types import FLAG
from ...files.yaml_reader import Reader
from ...files.yaml_tree import Yaml
from ...messages import LANGUAGES, Error, M, fold
from ...messages.grammar import denial, following, gender_of, of, possessive, predicate
from ...ruleset.model.records import Ruleset
from ...ruleset.model.walks import all_steps, flags_of
from ...ruleset.names.glossary import Glossary
from ..writer import Writer, one_line

SIGNS: dict[str, M | str] = {">=": "≥", "<=": "≤", "*": "×", "==": M("is"), "!=": M("is not")}
JOINTS = {"and": M("and"), "or": M("or"), "among": M("is one of")}
SPELLINGS = {"decisoes": "rulings", "isso": "it"}
KEYS = {"then": M("then"), "else": M("else")}
PHRASES = {
    "sum": M("the sum of {value} over {members}"),
    "count": M("how many of {members} fit: {value}"),
    "any": M("any of {members} fits: {value}"),
    "first": M("the first of {members} that fits: {value}"),
    "given": M("the {value} that the sheet was given"),
    "lowest": M("the lowest {value} among {members}"),
    "highest": M("the highest {value} among {members}"),
    "best": M("the best {value} of {members}"),
    "worst": M("the worst {value} of {members}"),
    "reroll": M("roll the dice of {value} again"),
    "roll": M("{value}"),
    "add": M("{value}"),
}
"""By its verb: the words for a mapping that stands in place of an expression."""
PHRASED = ("over", "reroll", "times", "add", "given")
"""A mapping with one of these keys is no step."""
CLAUSES = {
    "times": M("{value} times"),
    "where": M("counting only those that fit: {value}"),
    "by": M("ranked by {value}"),
    "else": M("or else {value}"),
    "kind": M("of the kind {value}"),
}
"""By key: what may follow such a phrase."""
TESTS = ("count", "any", "first")
"""The phrases whose value is a test, to which `where` adds another."""
NAMES = {
    "true": M("yes"),
    "false": M("no"),
    "nothing": M("nothing"),
    "otherwise": M("otherwise"),
    "self": M("this one"),
    "this_action": M("this action"),
}
BUILT_INS = {
    "floor": M("{last}, rounded down"),
    "ceil": M("{last}, rounded up"),
    "round": M("{last}, rounded off"),
    "abs": M("{last} without its sign"),
    "min": M("the lower of {first} and {last}"),
    "max": M("the higher of {first} and {last}"),
    "clamp": M("{value}, kept between {low} and {high}"),
    "natural": M("the natural {last}"),
    "given": M("{last} was given"),
    "dice_of": M("the dice alone of {last}"),
    "maximum": M("the most that {last} can give"),
    "minimum": M("the least that {last} can give"),
    "sets": M("the sets in {last}"),
    "size": M("how many are in {last}"),
}
LOOSE = ("sum", "product", "if", "compare", "and", "or")
"""What needs parentheses inside a phrase, as a phrase does inside it."""


class FormulaWriter(Writer):
    """Puts a ruleset's expressions into words. `at` gives the writer for those of one rule."""

    def __init__(self, ruleset: Ruleset, lang: str) -> None:
        super().__init__(Glossary(ruleset.words), lang)
        self.ruleset = ruleset
        self.place = ""
        """The first two keys of the rule's path, such as `actions.NAME`."""
        self.adjusted = ""
        """What `it` is called in an adjustment."""
        self.flags = set(flags_of(ruleset))

    def at(self, path: str) -> Self:
        """Return a writer for the rule at a path, whose action may have words of its own for some names."""
        keys = path.split(".")
        writer = copy(self)
        writer.place = ".".join(keys[:2])
        writer.adjusted = self.say(M("this value")) if "then" in keys or "dice" in keys[2:-1] else ""
        return writer

    def written(self, node: Yaml) -> str:
        """Return a rule as it stands in its file, with each expression in words."""
        if node.mapping and set(node.mapping) <= set(LANGUAGES):
            return one_line(self.say({lang: text.text for lang, text in node.mapping.items()}))
        if phrase := self._phrase(node):
            return phrase
        if node.mapping:
            return ", ".join(self._written_entry(key, child) for key, child in node.mapping.items())
        if isinstance(node.value, list):
            return "[" + ", ".join(self.nested(item) for item in node.items) + "]"
        return self.words(node.text)

    def _written_entry(self, key: str, node: Yaml) -> str:
        label = self.say(KEYS.get(key) or self.label(key))
        value = self.nested(node)
        return label if label == value else f"{label}: {value}"

    def nested(self, node: Yaml) -> str:
        """Return a rule that stands inside another. A mapping that is no phrase gets parentheses."""
        if phrase := self._phrase(node):
            return phrase
        return f"({self.written(node)})" if node.mapping else self.written(node)

    def enclosed(self, node: Yaml, loose: tuple[str, ...] = ("if",)) -> str:
        """Return a rule, in parentheses if it is of a `loose` kind, which would run on into the words after it."""
        tree = tree_of(node.text)
        return f"({self.nested(node)})" if tree and tree.kind in loose else self.nested(node)

    def _phrase(self, node: Yaml) -> str:
        """Return the words for a mapping such as `{sum: it.x, over: y}`, or an empty text for any other node."""
        keys = node.mapping.keys()
        verbs = [key for key in keys if key in PHRASES]
        if len(verbs) != 1 or keys - {*verbs, *CLAUSES, "over"} or keys.isdisjoint(PHRASED):
            return ""
        (verb,) = verbs
        has_two_tests = verb in TESTS and "where" in keys
        loose: tuple[str, ...] = ("if",)
        if has_two_tests:
            loose = ("if", "or")
        elif keys == {"add"}:
            loose = ()
        words = {key: self.enclosed(child, loose) for key, child in node.mapping.items()}
        of_member = re.fullmatch(r"it(?:\.(\w+))?", node.word(verb))
        if of_member and verb in ("sum", "lowest", "highest"):
            words[verb] = self.label(of_member[1] or "value")  # "The lowest x", and not "the lowest its x".
        if has_two_tests:
            words[verb] += f" {self.say(JOINTS['and'])} {words.pop('where')}"
        clauses = [M(CLAUSES[key].template, value=words[key]) for key in CLAUSES if key in words]
        return self.say([M(PHRASES[verb].template, value=words[verb], members=words.get("over")), *clauses])

    def words(self, text: str) -> str:
        """Return an expression, a mapping in braces or a length of time in words. Any other text stays as it is."""
        if text.startswith("{"):
            with suppress(Error):
                return self.nested(Reader().read("", text))
        elif tree := tree_of(text):
            return one_line(self._printed(tree, text))
        amount, _, unit = text.rpartition(" ")
        if unit not in self.ruleset.units and unit not in ("fight", "go"):
            return one_line(text)
        if fold(amount) == "start_of":
            return self.edge("start", unit)
        if fold(amount) in ("end_of", "end_of_next"):
            return self.edge("end", unit, is_next=fold(amount) == "end_of_next")
        if amount.isdecimal():
            return self.say(self.glossary.counted(int(amount), unit))
        return self.say(M("{amount} (in {units})", amount=self.words(amount), units=self.several(unit)))

    def proviso(self, text: str) -> str:
        """Return a test with its `if`, or with `unless` where a bare `not` would stand before a name."""
        if tree := tree_of(text):
            return one_line(self._proviso(tree, text))
        return self.say(M("if {test}", test=self.words(text)))

    def _printed(self, node: Syntax, text: str) -> str:
        parts = self._printed_arguments(node, text)
        match node.kind:
            case "const" | "name" | "call" | "label" | "pick" | "field" | "group":
                return self._printed_operand(node, parts, text)
            case "neg" | "plus" | "sum" | "product":
                return self._printed_arithmetic(node, parts)
            case "compare":
                return self._printed_comparison(node, parts)
            case "not":
                return self._printed_negation(node.args[0], parts[0], text)
            case "if" | "conditional":
                return self._printed_choice(node, parts, text)
            case "chance" | "dice" | "suffix":
                return self._printed_dice(node, parts, text)
            case "has":
                return self._has(node, text, holds=True)
            case "in":
                value, *members = parts
                joint = "; " if any("," in member for member in members) else ", "
                return f"{value} {self.say(JOINTS['among'])} [{joint.join(members)}]"
        return f" {self.say(JOINTS[node.kind])} ".join(parts)

    def _printed_arguments(self, node: Syntax, text: str) -> list[str]:
        """Return each of a node's arguments, in parentheses where it needs them."""
        if self._is_phrase(node):
            return [self._closed(arg, self._printed(arg, text), LOOSE) for arg in node.args]
        if node.kind in ("sum", "product", "plus", "compare"):
            return [self._closed(arg, self._printed(arg, text), ()) for arg in node.args]
        return [self._printed(arg, text) for arg in node.args]

    def _printed_operand(self, node: Syntax, parts: list[str], text: str) -> str:
        match node.kind:
            case "const":
                return self.decimal(text[node.start : node.end].rstrip(")"))
            case "name":
                return self._name(node.value)
            case "call":
                return self._printed_call(node, parts)
            case "label":
                label_start = node.value
                return f"{parts[0]} {text[label_start : node.end]}"
            case "pick":
                owner, field = parts
                return self.owned(f"({field})", owner, _last_name(node.args[0]))
            case "field":
                return self.owned(self.label(node.value), parts[0], "")
            case _:  # A group.
                return f"({parts[0]})"

    def _printed_call(self, node: Syntax, parts: list[str]) -> str:
        if not self._is_phrase(node):
            name = self._name(node.value) if "." in node.value else self.label(node.value)
            return f"{name}({', '.join(parts)})" if parts else name
        template = BUILT_INS[node.value].template
        if node.value == "clamp":
            return self.say(M(template, value=parts[0], low=parts[1], high=parts[2]))
        return self.say(M(template, first=parts[:-1], last=parts[-1]))

    def _printed_arithmetic(self, node: Syntax, parts: list[str]) -> str:
        first, *rest = parts
        match node.kind:
            case "neg" if self._is_phrase(node.args[0]):
                return self.say(M("minus {value}", value=first))
            case "neg":
                return f"-{first}"
            case "plus":
                return f"+{first}"
            case "sum":
                # Each later term is a `plus` or a `neg`, so it starts with its sign.
                return first + "".join(f" {term[0]} {term[1:]}" for term in rest)
            case _:  # A product, whose value is its signs.
                return self._with_signs(parts, node.value)

    def _printed_comparison(self, node: Syntax, parts: list[str]) -> str:
        sign = node.value
        left, right = parts
        if sign in ("==", "!="):
            if right == self.say(NAMES["nothing"]):
                return self._presence(node.args[0], left, is_there=sign == "!=")
            if self._is_calling_step(node.args[0].value):
                told = M('"{step}" gives {outcome}') if sign == "==" else M('"{step}" does not give {outcome}')
                return self.say(M(told.template, step=left, outcome=right))
        return self._with_signs(parts, [sign])

    def _with_signs(self, parts: list[str], signs: Sequence[str]) -> str:
        """Return some parts with a sign, as people write it, between each two."""
        text = parts[0]
        for sign, part in zip(signs, parts[1:], strict=True):
            text += f" {self.say(SIGNS.get(sign, sign))} {part}"
        return text

    def _printed_negation(self, denied: Syntax, printed: str, text: str) -> str:
        if denied.kind == "has":
            return self._has(denied, text, holds=False)
        if denied.kind == "name":
            return self._name(denied.value, holds=False)
        if denied.kind == "call" and denied.value == "given":
            return self.say(M("{last} was not given", last=self._printed(denied.args[0], text)))
        return self.say(M("not")) + f" {printed}"

    def _printed_choice(self, node: Syntax, parts: list[str], text: str) -> str:
        """Return an `if`, which has a test and two branches, or a `conditional`, which has an amount and a test."""
        if node.kind == "if":
            test, yes, _ = node.args
            first = self._closed(yes, parts[1], ("if", "and", "or"))
            return self.say([f"{first} {self._proviso(test, text)}", M("or else {value}", value=parts[2])])
        amount, test = node.args
        if self._is_phrase(amount):
            return f"{self._proviso(test, text)}: {parts[0]}"
        return f"{parts[0]} {self._proviso(test, text)}"

    def _printed_dice(self, node: Syntax, parts: list[str], text: str) -> str:
        """Return a chance such as `2-in-6`, a term such as `4d6kh3`, or a suffix such as `kh3`."""
        if node.kind == "chance":
            return self.say(M("{number}-in-{sides}", number=parts[0], sides=_amount(node.args[1], parts[1])))
        if node.kind == "dice":
            sides = node.value or _amount(node.args[1], parts[1])
            suffixes = "".join(parts[2:])
            return f"{parts[0]}d{sides}{suffixes}"
        letters_end = node.args[0].start if node.args else node.end
        letters = text[node.start : letters_end].rstrip("( ")
        return letters + "".join(_amount(arg, part) for arg, part in zip(node.args, parts, strict=True))

    def _proviso(self, test: Syntax, text: str) -> str:
        printed = self._printed(test, text)
        denies_a_name = test.kind == "not" and test.args[0].kind == "name"
        name = self._name(test.args[0].value) if denies_a_name else ""
        if printed in (self.say(M("not")) + f" {name}", self._role_is_not(name)):
            return self.say(M("unless {test}", test=name))
        return self.say(M("if {test}", test=f"({printed})" if test.kind == "if" else printed))

    def _presence(self, node: Syntax, printed: str, is_there: bool) -> str:
        """Return a comparison with `nothing`. An owner is said to have a field or not, unless that is its container."""
        if node.kind == "name":
            owner, _, name = node.value.rpartition(".")
            if owner and name != self.ruleset.sheets["item"].container:
                told = M("{who} has some {thing}") if is_there else M("{who} has no {thing}")
                return self.say(M(told.template, who=self._name(owner), thing=self.label(name)))
        return self.say(M("{value} is there", value=printed) if is_there else M("{value} is missing", value=printed))

    def _is_calling_step(self, name: object) -> bool:
        """Return whether a name is that of a step of this action that does another action."""
        action = self.ruleset.actions.get(self.place.removeprefix("actions."))
        return action is not None and any(step.name == name and step.call for step in all_steps(action))

    def _has(self, node: Syntax, text: str, holds: bool) -> str:
        bearer, condition = node.args[0], node.args[1]
        return self.marked(self._printed(bearer, text), condition.value, holds, _last_name(bearer))

    def marked(self, bearer: str, condition: str, holds: bool = True, name_of_bearer: str = "") -> str:
        """Return the words for a bearer's having a condition, or not. `name_of_bearer` gives the label its gender."""
        if said := self.glossary.form(condition, self.lang, "said"):
            return f"{bearer} {predicate(one_line(said), holds, self.lang)}"
        message = M("{to} is marked {give}") if holds else M("{to} is not marked {give}")
        label = one_line(self.glossary.describing(condition, self.lang, name_of_bearer))
        return self.say(M(message.template, to=bearer, give=label))

    def edge(self, edge: str, unit: str, is_next: bool = False) -> str:
        """Return the words for the `start` or the `end` of a unit of time, or of a part of a fight."""
        if unit in (*self.ruleset.units, "fight", "go"):
            noun = self.label(unit)
            gender = self.glossary.gender(unit, self.lang)
        else:
            noun = self.say(M("the {name} phase", name=self.label(unit)))
            gender = gender_of(noun)
        if is_next:
            noun = following(noun, gender, self.lang)
        message = M("start {of_unit}") if edge == "start" else M("end {of_unit}")
        return self.say(M(message.template, of_unit=of(noun, gender, self.lang)))

    def _is_phrase(self, node: Syntax) -> bool:
        """Return whether a node calls a built-in that has words. A game's own function or table hides a built-in."""
        if node.kind != "call" or node.value in self.ruleset.functions or node.value in self.ruleset.tables:
            return False
        return node.value in BUILT_INS and bool(node.args)

    def _closed(self, node: Syntax, printed: str, loose: tuple[str, ...]) -> str:
        """Return a printed node, in parentheses if it is of a `loose` kind or is a phrase that could run on."""
        if node.kind == "neg" and self._is_phrase(node.args[0]):
            phrase = printed.removeprefix(self.say(M("minus {value}", value="")))
            return f"-({phrase})"
        is_open = node.kind in loose or (self._is_phrase(node) and node.value not in ("natural", "given"))
        return f"({printed})" if is_open else printed

    def owned(self, label: str, owner: str, name_of_owner: str) -> str:
        """Return a label as something of an owner's. `name_of_owner` is the name whose gender the game may give."""
        gender = self.glossary.form(name_of_owner, self.lang, "gender") or gender_of(owner)
        return possessive(label, owner, gender, self.lang)

    def _name(self, path: str, holds: bool = True) -> str:
        """Return the words for a dotted name or, unless it `holds`, for its denial. A flag is said of its owner."""
        owner, name = self._owner_and_name(path)
        subject = self._name(owner) if owner else ""
        if name in self.flags and owner != "rulings" and (owner or self.place.startswith("sheets.")):
            said = one_line(self.glossary.form(name, self.lang, "said") or self.label(name))
            return f"{subject} {predicate(said, holds, self.lang)}".strip()
        if owner == "rulings" and name in self.ruleset.rulings:
            return self._ruling(name, holds)
        if not holds:
            label = self._name(path)
            return self._role_is_not(label) or denial(label, self.lang)
        if owner == "rounds_in":
            return self.say(M("{rounds} in one {unit}", rounds=self.several("round"), unit=self.label(name)))
        if self._is_calling_step(owner):
            return self.say(M('the {result} of "{step}"', result=self.label(name), step=subject))
        if owner:
            label = self._label_within(name, [f"sheets.{kind}" for kind in self.ruleset.sheets])
            return self.owned(label, subject, owner.rpartition(".")[2])
        if name == "it":
            return self.adjusted or self.say(M("it"))
        return self.say(NAMES.get(name) or self._label_within(name, [self.place]))

    def _owner_and_name(self, path: str) -> tuple[str, str]:
        """Split a dotted name at its last dot. A flag or a word of the language in Portuguese gets its true name."""
        owner, _, name = path.rpartition(".")
        owner = SPELLINGS.get(fold(owner), owner)
        name = SPELLINGS.get(fold(name), name)
        if owner and name not in self.glossary.words.get("pt", ()):
            name = self.glossary.find(name, self.flags) or name
        return owner, name

    def _label_within(self, name: str, places: list[str]) -> str:
        """Return a name's label, from the first of some places that has a word of its own for it."""
        words = self.glossary.words.get(self.lang, ())
        for place in places:
            for part in ("steps", "inputs", "fields", "derived"):
                path = f"{place}.{part}.{name}"
                if path in words:
                    return self.label(name, path)
        return self.label(name)

    def _role_is_not(self, label: str) -> str:
        """Return the denial of a label that starts with a role, such as `target helpless`, or else an empty text."""
        role, _, state = label.partition(" ")
        if state and role in (self.label("actor"), self.label("target")):
            return self.say(M("{who} is not {state}", who=role, state=state))
        return ""

    def _ruling(self, name: str, holds: bool) -> str:
        """Return the words for a ruling: a choice by its name, a number with its value, and a flag as a statement."""
        ruling = self.ruleset.rulings[name]
        if ruling.type.members:
            return self.say(M('the ruling "{name}"', name=self.label(name)))
        if ruling.type != FLAG:
            return f"{self.label(name)} ({self.value(ruling.value)})"
        told = M('the ruling "{name}" holds') if holds else M('the ruling "{name}" does not hold')
        return self.say(M(told.template, name=self.label(name)))


def _last_name(node: Syntax) -> str:
    """Return what follows the last dot of a dotted name."""
    return str(node.value).rpartition(".")[2]


def _amount(node: Syntax, printed: str) -> str:
    """Return a number inside a dice term, in parentheses unless it is a constant.

    66 gets them too, since people mean different things by a bare d66.
    """
    return printed if node.kind == "const" and node.value != 66 else f"({printed})"

"""An expression in the reader's language, printed from its tree."""

import re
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
PHRASED = ("over", "reroll", "times", "add", "given")
"""A mapping with one of these keys is no step."""
CLAUSES = {
    "times": M("{value} times"),
    "where": M("counting only those that fit: {value}"),
    "by": M("ranked by {value}"),
    "else": M("or else {value}"),
    "kind": M("of the kind {value}"),
}
TESTS = ("count", "any", "first")
"""The phrases whose value is a test, to which `where` adds another."""
NAMES = {"true": M("yes"), "false": M("no"), "nothing": M("nothing"), "otherwise": M("otherwise")}
NAMES |= {"self": M("this one"), "this_action": M("this action")}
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
    def __init__(self, ruleset: Ruleset, lang: str) -> None:
        super().__init__(Glossary(ruleset.words), lang)
        self.ruleset, self.place = ruleset, ""
        self.adjusted = ""
        """What `it` is called in an adjustment."""
        self.flags = set(flags_of(ruleset))

    def at(self, path: str) -> Self:
        """For the rule at a path, whose action may have words of its own for some names."""
        writer = copy(self)
        writer.place = ".".join(path.split(".")[:2])
        writer.adjusted = self.say(M("this value")) if "then" in path.split(".") else ""
        return writer

    def written(self, node: Yaml) -> str:
        """A rule as it stands in its file, with each expression in words."""
        if node.mapping and set(node.mapping) <= set(LANGUAGES):
            return one_line(self.say({lang: each.text for lang, each in node.mapping.items()}))
        if phrase := self._phrase(node):
            return phrase
        if node.mapping:
            pairs = (
                (self.say(KEYS.get(key) or self.label(key)), self.nested(each)) for key, each in node.mapping.items()
            )
            return ", ".join(key if key == value else f"{key}: {value}" for key, value in pairs)
        return f"[{', '.join(map(self.nested, node.items))}]" if isinstance(node.value, list) else self.words(node.text)

    def nested(self, node: Yaml) -> str:
        return self._phrase(node) or (f"({self.written(node)})" if node.mapping else self.written(node))

    def enclosed(self, node: Yaml, loose: tuple[str, ...] = ("if",)) -> str:
        """In parentheses if it is of a kind that would run on into the words after it."""
        tree = tree_of(node.text)
        return f"({self.nested(node)})" if tree and tree.kind in loose else self.nested(node)

    def _phrase(self, node: Yaml) -> str:
        """For what goes over a list, and the like. Empty for any other."""
        verbs, keys = [key for key in node.mapping if key in PHRASES], node.mapping.keys()
        if len(verbs) != 1 or keys - {*verbs, *CLAUSES, "over"} or keys.isdisjoint(PHRASED):
            return ""
        is_joined = verbs[0] in TESTS and "where" in keys
        loose = ("if", "or") if is_joined else ("if",) * (keys != {"add"})
        words = {key: self.enclosed(each, loose) for key, each in node.mapping.items()}
        if bare := re.fullmatch(r"it(?:\.(\w+))?", node.word(verbs[0]) * (verbs[0] in ("sum", "lowest", "highest"))):
            words[verbs[0]] = self.label(bare[1] or "value")
        if is_joined:
            words[verbs[0]] += f" {self.say(JOINTS['and'])} {words.pop('where')}"
        clauses = (M(CLAUSES[key].template, value=words[key]) for key in CLAUSES if key in words)
        return self.say([M(PHRASES[verbs[0]].template, value=words[verbs[0]], members=words.get("over")), *clauses])

    def words(self, text: str) -> str:
        """What is no expression, such as `3 turn`, has its last word put into the language; other text stays."""
        if text.startswith("{"):
            with suppress(Error):
                return self.nested(Reader().read("", text))
        elif tree := tree_of(text):
            return one_line(self._printed(tree, text))
        before, _, last = text.rpartition(" ")
        if last not in self.ruleset.units and last not in ("fight", "go"):
            return one_line(text)
        if fold(before) in ("start_of", "end_of", "end_of_next"):
            return self.edge(fold(before).partition("_")[0], last, is_next=fold(before) == "end_of_next")
        if before.isdecimal():
            return self.say(self.glossary.counted(int(before), last))
        return self.say(M("{amount} (in {units})", amount=self.words(before), units=self.several(last)))

    def proviso(self, text: str) -> str:
        """A test with its `if`, or with `unless` where a bare `not` would stand before a name."""
        tree = tree_of(text)
        return one_line(self._proviso(tree, text)) if tree else self.say(M("if {test}", test=self.words(text)))

    def _printed(self, node: Syntax, text: str) -> str:
        parts = [self._printed(arg, text) for arg in node.args]
        if node.kind in ("sum", "product", "plus", "compare") or self._is_phrase(node):
            loose = LOOSE if self._is_phrase(node) else ()
            parts = [self._closed(arg, part, loose) for arg, part in zip(node.args, parts, strict=True)]
        match node.kind:
            case "const":
                return self.decimal(text[node.start : node.end].rstrip(")"))
            case "name":
                return self._name(node.value)
            case "call" if self._is_phrase(node) and node.value == "clamp":
                return self.say(M(BUILT_INS["clamp"].template, value=parts[0], low=parts[1], high=parts[2]))
            case "call" if self._is_phrase(node):
                return self.say(M(BUILT_INS[node.value].template, first=parts[:-1], last=parts[-1]))
            case "call":
                return self.label(node.value) + f"({', '.join(parts)})" * bool(parts)
            case "label":
                return f"{parts[0]} {text[node.value : node.end]}"
            case "pick":
                return self.owned(f"({parts[1]})", parts[0], str(node.args[0].value).rpartition(".")[2])
            case "field":
                return self.owned(self.label(node.value), parts[0], "")
            case "group":
                return f"({parts[0]})"
            case "neg" if self._is_phrase(node.args[0]):
                return self.say(M("minus {value}", value=parts[0]))
            case "neg" | "plus":
                return ("-" if node.kind == "neg" else "+") + parts[0]
            case "sum":
                return parts[0] + "".join(f" {part[0]} {part[1:]}" for part in parts[1:])
            case "compare" if node.value in ("==", "!=") and parts[1] == self.say(NAMES["nothing"]):
                return self._presence(node.args[0], parts[0], is_there=node.value == "!=")
            case "compare" if node.value in ("==", "!=") and self._is_call(node.args[0].value):
                told = M('"{step}" gives {outcome}') if node.value == "==" else M('"{step}" does not give {outcome}')
                return self.say(M(told.template, step=parts[0], outcome=parts[1]))
            case "product" | "compare":
                signs = [
                    self.say(SIGNS.get(each, each)) for each in (node.value if node.kind == "product" else [node.value])
                ]
                return parts[0] + "".join(f" {sign} {part}" for sign, part in zip(signs, parts[1:], strict=True))
            case "not" if node.args[0].kind == "has":
                return self._has(node.args[0], text, holds=False)
            case "not" if node.args[0].kind == "name":
                return self._name(node.args[0].value, holds=False)
            case "not" if node.args[0].kind == "call" and node.args[0].value == "given":
                return self.say(M("{last} was not given", last=self._printed(node.args[0].args[0], text)))
            case "not":
                return self.say(M("not")) + f" {parts[0]}"
            case "has":
                return self._has(node, text, holds=True)
            case "in":
                members = ("; " if any("," in each for each in parts[1:]) else ", ").join(parts[1:])
                return f"{parts[0]} {self.say(JOINTS['among'])} [{members}]"
            case "if":
                first = self._closed(node.args[1], parts[1], ("if", "and", "or"))
                return self.say([f"{first} {self._proviso(node.args[0], text)}", M("or else {value}", value=parts[2])])
            case "conditional" if self._is_phrase(node.args[0]):
                return f"{self._proviso(node.args[1], text)}: {parts[0]}"
            case "conditional":
                return f"{parts[0]} {self._proviso(node.args[1], text)}"
            case "chance":
                return self.say(M("{number}-in-{sides}", number=parts[0], sides=_amount(node.args[1], parts[1])))
            case "dice":
                return f"{parts[0]}d{node.value or _amount(node.args[1], parts[1])}{''.join(parts[2:])}"
            case "suffix":
                spelled = text[node.start : node.args[0].start if parts else node.end].rstrip("( ")
                return spelled + "".join(map(_amount, node.args, parts))
        return f" {self.say(JOINTS[node.kind])} ".join(parts)

    def _proviso(self, test: Syntax, text: str) -> str:
        printed = self._printed(test, text)
        name = self._name(test.args[0].value) if test.kind == "not" and test.args[0].kind == "name" else ""
        if printed in (self.say(M("not")) + f" {name}", self._role_is_not(name)):
            return self.say(M("unless {test}", test=name))
        return self.say(M("if {test}", test=f"({printed})" if test.kind == "if" else printed))

    def _presence(self, node: Syntax, printed: str, is_there: bool) -> str:
        owner, _, name = node.value.rpartition(".") if node.kind == "name" else ("", "", "")
        if owner and name != self.ruleset.sheets["item"].container:
            told = M("{who} has some {thing}") if is_there else M("{who} has no {thing}")
            return self.say(M(told.template, who=self._name(owner), thing=self.label(name)))
        return self.say(M("{value} is there", value=printed) if is_there else M("{value} is missing", value=printed))

    def _is_call(self, name: object) -> bool:
        """Whether it is a step of this action that does another."""
        action = self.ruleset.actions.get(self.place.removeprefix("actions."))
        return action is not None and any(each.name == name and each.call for each in all_steps(action))

    def _has(self, node: Syntax, text: str, holds: bool) -> str:
        bearer = node.args[0]
        return self.marked(self._printed(bearer, text), node.args[1].value, holds, str(bearer.value).rpartition(".")[2])

    def marked(self, bearer: str, condition: str, holds: bool = True, name_of_bearer: str = "") -> str:
        if said := self.glossary.form(condition, self.lang, "said"):
            return f"{bearer} {predicate(one_line(said), holds, self.lang)}"
        message = M("{to} is marked {give}") if holds else M("{to} is not marked {give}")
        label = one_line(self.glossary.describing(condition, self.lang, name_of_bearer))
        return self.say(M(message.template, to=bearer, give=label))

    def edge(self, edge: str, unit: str, is_next: bool = False) -> str:
        """The `start` or the `end` of a unit of time, or of a part of a fight."""
        noun, gender = self.label(unit), self.glossary.gender(unit, self.lang)
        if unit not in (*self.ruleset.units, "fight", "go"):
            gender = gender_of(noun := self.say(M("the {name} phase", name=noun)))
        of_unit = of(following(noun, gender, self.lang) if is_next else noun, gender, self.lang)
        return self.say(
            M("start {of_unit}", of_unit=of_unit) if edge == "start" else M("end {of_unit}", of_unit=of_unit)
        )

    def _is_phrase(self, node: Syntax) -> bool:
        is_own = node.kind == "call" and (node.value in self.ruleset.functions or node.value in self.ruleset.tables)
        return node.kind == "call" and not is_own and node.value in BUILT_INS and bool(node.args)

    def _closed(self, node: Syntax, printed: str, loose: tuple[str, ...]) -> str:
        if node.kind == "neg" and self._is_phrase(node.args[0]):
            return f"-({self._without_minus(printed)})"
        is_open = node.kind in loose or (self._is_phrase(node) and node.value not in ("natural", "given"))
        return f"({printed})" if is_open else printed

    def _without_minus(self, printed: str) -> str:
        return printed.removeprefix(self.say(M("minus {value}", value="")))

    def owned(self, label: str, owner: str, name_of_owner: str) -> str:
        gender = self.glossary.form(name_of_owner, self.lang, "gender") or gender_of(owner)
        return possessive(label, owner, gender, self.lang)

    def _name(self, path: str, holds: bool = True) -> str:
        """A sheet's flag is said of its owner."""
        owner, _, name = path.rpartition(".")
        owner, name = (SPELLINGS.get(fold(each), each) for each in (owner, name))
        subject = self._name(owner) if owner else ""
        if owner and name not in self.glossary.words.get("pt", ()):
            name = self.glossary.find(name, self.flags) or name
        if name in self.flags and owner != "rulings" and (owner or self.place.startswith("sheets.")):
            said = one_line(self.glossary.form(name, self.lang, "said") or self.label(name))
            return f"{subject} {predicate(said, holds, self.lang)}".strip()
        if owner == "rulings" and name in self.ruleset.rulings:
            return self._ruling(name, holds)
        if not holds:
            return self._role_is_not(label := self._name(path)) or denial(label, self.lang)
        if owner == "rounds_in":
            return self.say(M("{rounds} in one {unit}", rounds=self.several("round"), unit=self.label(name)))
        if self._is_call(owner):
            return self.say(M('the {result} of "{step}"', result=self.label(name), step=subject))
        if name == "it" and not owner:
            return self.adjusted or self.say(M("it"))
        places = [f"sheets.{kind}" for kind in self.ruleset.sheets] if owner else [self.place]
        paths = (f"{place}.{part}.{name}" for place in places for part in ("steps", "inputs", "fields", "derived"))
        label = self.label(name, next((each for each in paths if each in self.glossary.words.get(self.lang, ())), ""))
        return self.owned(label, subject, owner.rpartition(".")[2]) if owner else self.say(NAMES.get(name) or label)

    def _role_is_not(self, label: str) -> str:
        """For a label such as `target helpless`. Empty for any other."""
        role, _, said = label.partition(" ")
        is_of_role = said and role in map(self.label, ("actor", "target"))
        return self.say(M("{who} is not {state}", who=role, state=said)) if is_of_role else ""

    def _ruling(self, name: str, holds: bool) -> str:
        ruling = self.ruleset.rulings[name]
        if ruling.type != FLAG and not ruling.type.members:
            return f"{self.label(name)} ({self.value(ruling.value)})"
        if ruling.type.members:
            return self.say(M('the ruling "{name}"', name=self.label(name)))
        told = M('the ruling "{name}" holds') if holds else M('the ruling "{name}" does not hold')
        return self.say(M(told.template, name=self.label(name)))


def _amount(node: Syntax, printed: str) -> str:
    """A number inside a dice term. People mean different things by a bare 66."""
    return printed if node.kind == "const" and node.value != 66 else f"({printed})"

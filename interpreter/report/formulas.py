"""An expression in the reader's language, printed from its tree."""

import re

from ..expressions.limits import DEFAULT_LIMITS
from ..expressions.syntax import Syntax
from ..files.yaml_reader import Reader
from ..files.yaml_tree import Yaml
from ..messages import LANGUAGES, Error, M, fold
from ..ruleset.model import Ruleset
from ..ruleset.words import Glossary
from .writer import Writer, one_line

SIGNS: dict[str, M | str] = {">=": "≥", "<=": "≤", "*": "×", "==": M("is"), "!=": M("is not")}
JOINTS = {"conditional": M("if"), "and": M("and"), "or": M("or"), "has": M("is marked"), "among": M("is one of")}
SPELLINGS = {"decisoes": "rulings", "isso": "it"}
KEYS = {"then": M("then"), "else": M("else")}
PHRASES = {
    "sum": M("add up {value} for each of {members}"),
    "count": M("count those of {members} where {value}"),
    "any": M("whether, for any of {members}, {value}"),
    "first": M("the first of {members} where {value}"),
    "lowest": M("the lowest {value} among {members}"),
    "highest": M("the highest {value} among {members}"),
    "best": M("the best {value} of {members}"),
    "worst": M("the worst {value} of {members}"),
    "reroll": M("roll the dice of {value} again"),
    "roll": M("{value}"),
    "add": M("{value}"),
}
CLAUSES = {
    "times": M("{value} times"),
    "where": M("only where {value}"),
    "by": M("ranked by {value}"),
    "else": M("or else {value}"),
    "kind": M("of the kind {value}"),
}
NAMES = {"it": M("it"), "true": M("yes"), "false": M("no"), "nothing": M("nothing"), "otherwise": M("otherwise")}
BUILT_INS = {
    "floor": M("round down"),
    "ceil": M("round up"),
    "round": M("round off"),
    "abs": M("size of"),
    "min": M("lower of"),
    "max": M("higher of"),
    "clamp": M("held between"),
    "natural": M("natural"),
    "given": M("was given"),
    "dice_of": M("the dice alone of"),
    "maximum": M("the most from"),
    "minimum": M("the least from"),
    "sets": M("sets in"),
    "size": M("how many in"),
}


class FormulaWriter(Writer):
    def __init__(self, ruleset: Ruleset, lang: str) -> None:
        super().__init__(Glossary(ruleset.words), lang)
        self.ruleset = ruleset

    def written(self, node: Yaml) -> str:
        """A rule as it stands in its file, with each expression in words."""
        if node.mapping and set(node.mapping) <= set(LANGUAGES):
            return one_line(self.say({lang: each.text for lang, each in node.mapping.items()}))
        if phrase := self._phrase(node):
            return phrase
        if node.mapping:
            keys = [self.say(KEYS.get(key) or self.label(key)) for key in node.mapping]
            return ", ".join(
                f"{key}: {self.nested(each)}" for key, each in zip(keys, node.mapping.values(), strict=True)
            )
        return f"[{', '.join(map(self.nested, node.items))}]" if isinstance(node.value, list) else self.words(node.text)

    def nested(self, node: Yaml) -> str:
        return self._phrase(node) or (f"{{{self.written(node)}}}" if node.mapping else self.written(node))

    def _phrase(self, node: Yaml) -> str:
        """For what goes over a list, and the like. Empty for any other."""
        verbs, keys = [key for key in node.mapping if key in PHRASES], node.mapping.keys()
        if len(verbs) != 1 or keys - {*verbs, *CLAUSES, "over"} or not keys & {"over", "reroll", "times", "add"}:
            return ""
        words = {key: self.nested(each) for key, each in node.mapping.items()}
        if bare := re.fullmatch(r"it(?:\.(\w+))?", node.word(verbs[0]) * (verbs[0] in ("sum", "lowest", "highest"))):
            words[verbs[0]] = self.label(bare[1] or "value")
        clauses = (M(CLAUSES[key].template, value=words[key]) for key in CLAUSES if key in words)
        return self.say([M(PHRASES[verbs[0]].template, value=words[verbs[0]], members=words.get("over")), *clauses])

    def words(self, text: str) -> str:
        """What is no expression, such as `3 turn`, has its last word put into the language; other text stays."""
        from ..expressions.parser import parse

        try:
            if text.startswith("{"):
                return self.nested(Reader().read("", text))
            return one_line(self._printed(parse(text, DEFAULT_LIMITS), text))
        except Error:
            before, _, last = text.rpartition(" ")
        if last not in self.ruleset.units and last not in ("fight", "go"):
            return one_line(text)
        unit = self.label(last)
        edges = {"end_of": M("end of {unit}", unit=unit), "start_of": M("start of {unit}", unit=unit)}
        edges["end_of_next"] = M("end of next {unit}", unit=unit)
        return self.say(edges.get(fold(before)) or f"{self.words(before)} {unit}")

    def _printed(self, node: Syntax, text: str) -> str:
        parts = [self._printed(arg, text) for arg in node.args]
        match node.kind:
            case "const":
                return text[node.start : node.end].rstrip(")")
            case "name":
                return self._name(node.value)
            case "call":
                is_own = node.value in self.ruleset.functions or node.value in self.ruleset.tables
                name = (not is_own and BUILT_INS.get(node.value)) or self.label(node.value)
                return f"{self.say(name)}({', '.join(parts)})"
            case "label":
                return f"{parts[0]} {text[node.value : node.end]}"
            case "pick":
                return self.say(M("{owner}'s {name}", owner=parts[0], name=f"({parts[1]})"))
            case "field":
                return self.say(M("{owner}'s {name}", owner=parts[0], name=self.label(node.value)))
            case "group":
                return f"({parts[0]})"
            case "neg" | "plus":
                return ("-" if node.kind == "neg" else "+") + parts[0]
            case "sum":
                return parts[0] + "".join(f" {part[0]} {part[1:]}" for part in parts[1:])
            case "product" | "compare":
                signs = [
                    self.say(SIGNS.get(each, each)) for each in (node.value if node.kind == "product" else [node.value])
                ]
                return parts[0] + "".join(f" {sign} {part}" for sign, part in zip(signs, parts[1:], strict=True))
            case "not" if node.args[0].kind == "has":
                bearer, condition = (self._printed(each, text) for each in node.args[0].args)
                return self.say(M("{to} is not marked {give}", to=bearer, give=condition))
            case "not":
                return self.say(M("not")) + f" {parts[0]}"
            case "in":
                return f"{parts[0]} " + self.say(M("is one of")) + f" [{', '.join(parts[1:])}]"
            case "if":
                keywords = M("if"), M("then"), M("else")
                return " ".join(f"{self.say(word)} {part}" for word, part in zip(keywords, parts, strict=True))
            case "chance":
                return self.say(M("{number}-in-{sides}", number=parts[0], sides=_amount(node.args[1], parts[1])))
            case "dice":
                return f"{parts[0]}d{node.value or _amount(node.args[1], parts[1])}{''.join(parts[2:])}"
            case "suffix":
                spelled = text[node.start : node.args[0].start if parts else node.end].rstrip("( ")
                return spelled + "".join(map(_amount, node.args, parts))
        return f" {self.say(JOINTS[node.kind])} ".join(parts)

    def _name(self, path: str) -> str:
        owner, _, name = path.rpartition(".")
        owner, name = (SPELLINGS.get(fold(each), each) for each in (owner, name))
        if owner == "rulings" and name in self.ruleset.rulings:
            return f"{self.label(name)} ({self.value(self.ruleset.rulings[name].value)})"
        if owner == "it":
            return self.say(M("its {name}", name=self.label(name)))
        if owner:
            return self.say(M("{owner}'s {name}", owner=self._name(owner), name=self.label(name)))
        return self.say(NAMES.get(name) or self.label(name))


def _amount(node: Syntax, printed: str) -> str:
    """A number inside a dice term. People mean different things by a bare 66."""
    return printed if node.kind == "const" and node.value != 66 else f"({printed})"

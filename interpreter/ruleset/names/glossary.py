"""A ruleset's names in each language. A translation is both a label and an alias, and may have forms."""

import re
from collections.abc import Collection, Iterable

from ...files.yaml_tree import Yaml
from ...messages import LANGUAGES, BadCall, M, Text, did_you_mean, fold
from ...messages.grammar import agreeing, gender_of, plural
from ..model.records import Words

OPEN_ROW = re.compile(r"(?<=\d) or (more|less)$")
# The names that the interpreter makes up, for a game that does not translate them.
BUILT_IN = {"number": "quantidade", "value": "valor", "key": "linha", "party": "grupo", "foes": "inimigos"}
BUILT_IN |= {"scene": "cena", "side": "lado", "round": "rodada", "actor": "ator", "target": "alvo", "order": "ordem"}
BUILT_IN |= {"rest": "resto", "sides": "lados", "size": "tamanho", "mod": "modificador"}
BUILT_IN |= {"anything": "qualquer desfecho", "campaign": "campanha", "fight": "combate", "go": "vez"}
BUILT_IN |= {"day": "dia", "month": "mês", "year": "ano"}


def words_in(section: Yaml | None) -> Words:
    """A form of a word is kept under `name/form`."""
    found: dict[str, dict[str, str]] = {}
    for lang, words in (section.mapping if section else {}).items():
        own = found[lang] = {
            name: text for name, node in words.mapping.items() if (text := node.text or node.word("word"))
        }
        for name, node in words.mapping.items():
            forms = {"also": Yaml([], node.file, 0, 0), **node.mapping} if node.mapping else {}
            own |= {
                f"{name}/{form}": ",".join(item.text for item in each.items)
                for form, each in forms.items()
                if form != "word"
            }
    return found


class Glossary:
    def __init__(self, words: Words) -> None:
        self.words = words
        self._meanings: dict[str, list[str]] | None = None

    def label(self, name: str, lang: str, path: str = "") -> str:
        if path.endswith(".inputs." + name.partition(".")[2]):  # Of a called action.
            return ".".join(self.label(each, lang) for each in name.split("."))
        words = self.words.get(lang, {})
        if label := words.get(path) or words.get(name) or (lang == "pt" and BUILT_IN.get(name)):
            return label
        name = OPEN_ROW.sub(lambda end: " ou mais" if end[1] == "more" else " ou menos", name) if lang == "pt" else name
        return name.replace("_", " ")

    def form(self, name: str, lang: str, form: str, path: str = "", value: str = "") -> str | None:
        """With the value in place of its X."""
        words = self.words.get(lang, {})
        text = words.get(f"{path if path in words else name}/{form}")
        return text and re.sub(r"\bX\b", lambda _: value, text)

    def gender(self, name: str, lang: str) -> str:
        return self.form(name, lang, "gender") or gender_of(self.label(name, lang))

    def describing(self, name: str, lang: str, bearer: str) -> str:
        """A condition's label. It agrees with a bearer that has one of the game's names."""
        path = f"conditions.{name}"
        agrees = self.form(name, lang, "agrees", path) == "true" and bearer in self.words.get(lang, ())
        label = self.label(name, lang, path)
        return agreeing(label, self.gender(bearer, lang)) if agrees else label

    def amount(self, number: str, name: str, lang: str, path: str = "") -> str | None:
        return (number == "1" and self.form(name, lang, "one", path, number)) or self.form(
            name, lang, "many", path, number
        )

    def counted(self, count: int, unit: str) -> Text:
        return {
            lang: self.amount(str(count), unit, lang) or f"{count} {label if count == 1 else plural(label, lang)}"
            for lang, label in self.text(unit).items()
        }

    def text(self, name: str, path: str = "") -> Text:
        """The label in every language, for a message whose language is not known yet."""
        return {lang: self.label(name, lang, path) for lang in LANGUAGES}

    def typed(self, name: str, lang: str, path: str = "") -> str:
        """The spelling to offer at a command line."""
        return fold(self.label(name, lang, path)).replace("_", "-")

    def aliases(self, names: Iterable[str], prefix: str = "", also: bool = True) -> list[str]:
        found = []
        for name in names:
            for words in self.words.values():
                key = f"{prefix}.{name}" if f"{prefix}.{name}" in words else name
                found += [words.get(key), *(words.get(f"{key}/also", "").split(",") if also else ())]
        return [alias.replace(" ", "_") for alias in found if alias]

    def has_forms(self, name: str, prefix: str) -> bool:
        return any(f"{key}/also" in words for key in (name, f"{prefix}.{name}") for words in self.words.values())

    def find(self, word: str, names: Collection[str], prefix: str = "") -> str | None:
        """The name that a word spells or translates. `prefix` is the path of the mapping that holds the names."""
        if word in names:
            return word
        folded = fold(word)
        for name in names:
            if fold(name) == folded:
                return name
        matches = [name for name in self._meanings_of(folded) if name in names]
        exact = [name for name in matches if folded in map(fold, self.aliases([name], prefix))]
        exact.sort(key=lambda name: self.has_forms(name, prefix))
        return next(iter(exact or matches), None)

    def hint(self, word: str, names: Collection[str], prefix: str = "") -> M | None:
        hint = did_you_mean(word, names, self.aliases(names, prefix))
        if hint and "names" in hint.values:
            spellings = [
                {"en": name, "pt": self.label(name, "pt", f"{prefix}.{name}").replace(" ", "_")} for name in names
            ]
            return M(hint.template, names=spellings)
        return hint

    def require(self, word: str, names: Collection[str], missing: M, prefix: str = "") -> str:
        if (name := self.find(word, names, prefix)) is None:
            raise BadCall(missing, self.hint(word, names, prefix))
        return name

    def _meanings_of(self, folded: str) -> list[str]:
        if self._meanings is None:
            meanings: dict[str, list[str]] = {}
            for words in self.words.values():
                for key, text in words.items():
                    path, _, form = key.partition("/")
                    for alias in [text] if not form else filter(None, text.split(",")) if form == "also" else ():
                        meanings.setdefault(fold(alias), []).append(path.rpartition(".")[2])
            self._meanings = meanings
        return self._meanings.get(folded, [])

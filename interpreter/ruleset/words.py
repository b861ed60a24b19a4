"""A ruleset's names in each language. A translation is both a label and an alias."""

from collections.abc import Collection, Iterable

from ..messages import LANGUAGES, BadCall, M, Text, did_you_mean, fold
from .model import Words

# The names that the interpreter makes up, for a game that does not translate them.
BUILT_IN = {"number": "quantidade", "value": "valor", "key": "linha", "party": "grupo", "foes": "inimigos"}
BUILT_IN |= {"scene": "cena", "side": "lado", "round": "rodada", "actor": "ator", "target": "alvo", "order": "ordem"}
BUILT_IN |= {"rest": "resto", "sides": "lados", "size": "tamanho", "mod": "modificador"}
BUILT_IN |= {"day": "dia", "month": "mês", "year": "ano"}


class Glossary:
    def __init__(self, words: Words) -> None:
        self.words = words
        self._meanings: dict[str, list[str]] | None = None

    def label(self, name: str, lang: str, path: str = "") -> str:
        if path.endswith(".inputs." + name.partition(".")[2]):  # Of a called action.
            return ".".join(self.label(each, lang) for each in name.split("."))
        words = self.words.get(lang, {})
        return words.get(path) or words.get(name) or (lang == "pt" and BUILT_IN.get(name)) or name.replace("_", " ")

    def counted(self, count: int, unit: str) -> Text:
        return {
            lang: f"{count} {label}" + "s" * (count != 1 and label[-1] != "s")
            for lang, label in self.text(unit).items()
        }

    def text(self, name: str, path: str = "") -> Text:
        """The label in every language, for a message whose language is not known yet."""
        return {lang: self.label(name, lang, path) for lang in LANGUAGES}

    def typed(self, name: str, lang: str, path: str = "") -> str:
        """The spelling to offer at a command line."""
        return fold(self.label(name, lang, path)).replace("_", "-")

    def aliases(self, names: Iterable[str], prefix: str = "") -> list[str]:
        found = (words.get(f"{prefix}.{name}") or words.get(name) for name in names for words in self.words.values())
        return [alias.replace(" ", "_") for alias in found if alias]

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
                for path, alias in words.items():
                    meanings.setdefault(fold(alias), []).append(path.rpartition(".")[2])
            self._meanings = meanings
        return self._meanings.get(folded, [])

"""A ruleset's names in each language. A translation is both a label and an alias, and may have forms."""

import re
from collections.abc import Collection, Iterable

from ...files.yaml_tree import Yaml
from ...messages import LANGUAGES, BadCall, M, Text, did_you_mean, fold
from ...messages.grammar import agreeing, gender_of, plural
from ..model.records import Ruleset, Words

OPEN_ROW = re.compile(r"(?<=\d) or (more|less)$")
# The names that the interpreter makes up, for a game that does not translate them.
BUILT_IN = {"number": "quantidade", "value": "valor", "key": "linha", "party": "grupo", "foes": "inimigos"}
BUILT_IN |= {"scene": "cena", "side": "lado", "round": "rodada", "actor": "ator", "target": "alvo", "order": "ordem"}
BUILT_IN |= {"rest": "resto", "sides": "lados", "size": "tamanho", "mod": "modificador"}
BUILT_IN |= {"anything": "qualquer desfecho", "campaign": "campanha", "fight": "combate", "go": "vez"}
BUILT_IN |= {
    "day": "dia",
    "month": "mês",
    "year": "ano",
    "week": "semana",
    "outside": "lá fora",
    "creatures": "criaturas",
}


def labelled(ruleset: Ruleset) -> Ruleset:
    """Return the same rules, with the words that the game has for the screen in place of its usual ones."""
    words = {lang: {**ruleset.words.get(lang, {}), **ruleset.screen.words.get(lang, {})} for lang in LANGUAGES}
    return ruleset._replace(words=words)


def words_in(section: Yaml | None) -> Words:
    """Return the translations in a `words:` section, by language. A form of a word is kept under `name/form`."""
    if section is None:
        return {}
    return {lang: _words_of_one_language(entries) for lang, entries in section.mapping.items()}


def _words_of_one_language(entries: Yaml) -> dict[str, str]:
    words = {}
    for name, node in entries.mapping.items():
        if label := node.text or node.word("word"):
            words[name] = label
    for name, node in entries.mapping.items():
        if node.mapping:
            words[f"{name}/also"] = ""  # Even if it stays empty, it tells `has_forms` that the word has forms.
        for form, spellings in node.mapping.items():
            if form != "word":
                words[f"{name}/{form}"] = ",".join(spelling.text for spelling in spellings.items)
    return words


def _open_end_in_portuguese(end: re.Match[str]) -> str:
    return " ou mais" if end[1] == "more" else " ou menos"


class Glossary:
    """Turns a game's names into words for people, and what people type back into names.

    A `path` says where a name stands in the rules, and a `prefix` is the path of the mapping that holds some names.
    A word that is given for a path beats one that is given for the bare name.
    """

    def __init__(self, words: Words) -> None:
        self.words = words
        self._meanings: dict[str, list[str]] | None = None

    def label(self, name: str, lang: str, path: str = "") -> str:
        """Return a name as it is shown in a language: its translation, or else itself with spaces."""
        if path.endswith(".inputs." + name.partition(".")[2]):  # A called action's input, named `action.input`.
            return ".".join(self.label(part, lang) for part in name.split("."))
        words = self.words.get(lang, {})
        if label := words.get(path) or words.get(name):
            return label
        if lang == "pt":
            name = BUILT_IN.get(name) or OPEN_ROW.sub(_open_end_in_portuguese, name)
        return name.replace("_", " ")

    def form(self, name: str, lang: str, form: str, path: str = "", value: str = "") -> str | None:
        """Return one form of a name's word, with the value in place of its X, or None if it has no such form."""
        words = self.words.get(lang, {})
        key = path if path in words else name
        text = words.get(f"{key}/{form}")
        if not text:
            return text
        return re.sub(r"\bX\b", lambda _: value, text)

    def gender(self, name: str, lang: str) -> str:
        """Return the grammatical gender that the game gives a name's word, or else a guess from its label."""
        return self.form(name, lang, "gender") or gender_of(self.label(name, lang))

    def describing(self, name: str, lang: str, bearer: str) -> str:
        """Return a condition's label, made to agree in gender with a bearer that has one of the game's names."""
        path = f"conditions.{name}"
        agrees = self.form(name, lang, "agrees", path) == "true" and bearer in self.words.get(lang, ())
        label = self.label(name, lang, path)
        return agreeing(label, self.gender(bearer, lang)) if agrees else label

    def amount(self, number: str, name: str, lang: str, path: str = "") -> str | None:
        """Return so many of something in its word's form for `one` or `many`, or None if it has no such form."""
        singular = self.form(name, lang, "one", path, number) if number == "1" else None
        return singular or self.form(name, lang, "many", path, number)

    def counted(self, count: int, unit: str) -> Text:
        """Return so many of a unit, such as `3 turns`, in every language."""
        return {
            lang: self.amount(str(count), unit, lang) or f"{count} {label if count == 1 else plural(label, lang)}"
            for lang, label in self.text(unit).items()
        }

    def text(self, name: str, path: str = "") -> Text:
        """Return a name's label in every language, for a message whose language is not known yet."""
        return {lang: self.label(name, lang, path) for lang in LANGUAGES}

    def given_name(self, name: str) -> Text:
        """Return a user's name for something in every language. Only one that is a name of the game's is translated."""
        is_the_games = name in BUILT_IN or any(name in words for words in self.words.values())
        return self.text(name) if is_the_games else {"en": name}

    def typed(self, name: str, lang: str, path: str = "") -> str:
        """Return the spelling of a name to offer at a command line."""
        return fold(self.label(name, lang, path)).replace("_", "-")

    def aliases(self, names: Iterable[str], prefix: str = "", also: bool = True) -> list[str]:
        """Return the translations of some names in every language, with those under `also` unless told not to."""
        found = []
        for name in names:
            path = f"{prefix}.{name}"
            for words in self.words.values():
                key = path if path in words else name
                found.append(words.get(key))
                if also:
                    found += words.get(f"{key}/also", "").split(",")
        return [alias.replace(" ", "_") for alias in found if alias]

    def has_forms(self, name: str, prefix: str) -> bool:
        """Return whether some language gives a name's word as a mapping of forms, and not as a plain text."""
        return any(f"{key}/also" in words for key in (name, f"{prefix}.{name}") for words in self.words.values())

    def find(self, word: str, names: Collection[str], prefix: str = "") -> str | None:
        """Return the one of some names that a word spells or translates, or None.

        A name itself beats a translation, and a translation that holds under this prefix beats one from elsewhere.
        Among those that hold here, a word that has forms gives way to one that has none.
        """
        if word in names:
            return word
        folded = fold(word)
        for name in names:
            if fold(name) == folded:
                return name
        matches = [name for name in self._meanings_of(folded) if name in names]
        matches_here = [name for name in matches if folded in map(fold, self.aliases([name], prefix))]
        if matches_here:
            return min(matches_here, key=lambda name: self.has_forms(name, prefix))
        return matches[0] if matches else None

    def hint(self, word: str, names: Collection[str], prefix: str = "") -> M | None:
        """Return a hint for a word that is none of the names: the nearest spelling, or the names if they are few."""
        hint = did_you_mean(word, names, self.aliases(names, prefix))
        if hint and "names" in hint.values:
            spellings = [
                {"en": name, "pt": self.label(name, "pt", f"{prefix}.{name}").replace(" ", "_")} for name in names
            ]
            return M(hint.template, names=spellings)
        return hint

    def require(self, word: str, names: Collection[str], missing: M, prefix: str = "") -> str:
        """Return the name that `find` gives, or raise BadCall with the message `missing` and a hint."""
        name = self.find(word, names, prefix)
        if name is None:
            raise BadCall(missing, self.hint(word, names, prefix))
        return name

    def _meanings_of(self, folded: str) -> list[str]:
        """Return every name that a folded word translates, anywhere in the game."""
        if self._meanings is None:
            self._meanings = self._names_by_alias()
        return self._meanings.get(folded, [])

    def _names_by_alias(self) -> dict[str, list[str]]:
        meanings: dict[str, list[str]] = {}
        for words in self.words.values():
            for key, text in words.items():
                path, _, form = key.partition("/")
                if not form:
                    aliases = [text]
                elif form == "also":
                    aliases = [alias for alias in text.split(",") if alias]
                else:
                    continue
                for alias in aliases:
                    meanings.setdefault(fold(alias), []).append(path.rpartition(".")[2])
        return meanings

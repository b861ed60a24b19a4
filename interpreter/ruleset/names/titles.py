"""Gives back to a table's name the accents that its `about` has, as in `pocoes` and "Poções"."""

from ...files.yaml_tree import Yaml
from ...messages import LANGUAGES, fold
from ..model.records import Words


def is_accented_spelling(title: str, name: str) -> bool:
    return not title.isascii() and name.isascii() and fold(title) == fold(name)


def with_titles(words: Words, root: Yaml) -> Words:
    """Return the words, with such a title as the label of each table that has no other."""
    titles = {}
    for name, table in root.under("tables").items():
        title = table.word("about")
        prefix = name.removesuffix(fold(title))  # As in `taverna_pocoes`, one of several that came in together.
        if prefix[-1:] in ("", "_") and is_accented_spelling(title, name.removeprefix(prefix)):
            titles[name] = prefix.replace("_", " ") + title
    return {lang: {**titles, **words.get(lang, {})} for lang in LANGUAGES} if titles else words

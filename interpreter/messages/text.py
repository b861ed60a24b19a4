"""Translation. A message is written in English where it arises, and put into a language only when it is shown."""

import os
import re
import sys
from functools import cache
from gettext import GNUTranslations, NullTranslations
from typing import Any

LANGUAGES = ("en", "pt")

Json = dict[str, Any]
Text = dict[str, str]
"""A rule file's own words, by language."""


class M:
    """A message: an English template, which is also its key in the catalogues, and the values for its blanks."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return say(self, "en")


class Plural(M):
    """A message whose form follows its `count`."""

    __slots__ = ("plural",)

    def __init__(self, singular: str, plural: str, /, count: int, **values: object) -> None:
        super().__init__(singular, count=count, **values)
        self.plural = plural


Wording = M | Text | str


@cache
def catalogue(lang: str) -> NullTranslations:
    if lang == "en" or lang not in LANGUAGES:
        return NullTranslations()
    with open(os.path.join(os.path.dirname(__file__), f"{lang}.mo"), "rb") as file:
        return GNUTranslations(file)


def _template(message: M, lang: str) -> str:
    if isinstance(message, Plural) and isinstance(count := message.values["count"], int):
        return catalogue(lang).ngettext(message.template, message.plural, count)
    return message.template and catalogue(lang).gettext(message.template)


def language(tag: str) -> str:
    """`pt-BR` and `pt_BR` are `pt`."""
    return str(tag)[:2].lower()


def say(wording: object, lang: str) -> str:
    """Puts a message, a stored message, a rule file's text or a list of those into a language."""
    lang = language(lang)
    if isinstance(wording, dict) and "message" in wording:
        forms = [wording[key] for key in ("message", "plural") if key in wording]
        wording = (Plural if forms[1:] else M)(*forms, **wording["values"])
    if isinstance(wording, M):
        template, values = _template(wording, lang), wording.values
        # Not str.format: a stored template comes from a file, and may not reach into attributes.
        return re.sub(r"\{(\w+)\}", lambda blank: say(values.get(blank[1], blank[0]), lang), template)
    if isinstance(wording, dict):
        return str(wording.get(lang) or next(iter(wording.values()), ""))
    if isinstance(wording, list | tuple):
        return ", ".join(say(each, lang) for each in wording)
    return str(wording)


def stored(wording: object) -> Any:
    """A wording as JSON, which `say` can still put into any language."""
    if isinstance(wording, M):
        forms = {"message": wording.template} | ({"plural": wording.plural} if isinstance(wording, Plural) else {})
        return forms | {"values": {name: stored(value) for name, value in wording.values.items()}}
    if isinstance(wording, list | tuple):
        return [stored(each) for each in wording]
    return wording if isinstance(wording, dict | int) else str(wording)


def system_language() -> str:
    """On Windows, editors' terminals set LANG to their own language, so there it can only turn Portuguese on."""
    names = [next(filter(None, map(os.environ.get, ("RULES_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))), "")]
    if sys.platform == "win32" and not os.environ.get("RULES_LANG"):
        import locale

        names.append(locale.getlocale()[0] or "")
    return "pt" if any(name.lower().startswith(("pt", "portug")) for name in names) else "en"


def printable(text: str) -> str:
    """Replaces the characters with which a text could steer a terminal, or could not be encoded."""
    if text.replace("\n", "").isprintable():
        return text
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "\ufffd", text)

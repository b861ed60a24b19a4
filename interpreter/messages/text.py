"""Translation. A message is written in English where it arises, and put into a language only when it is shown."""

import os
import re
import sys
from functools import cache
from gettext import GNUTranslations, NullTranslations
from typing import Any, Self

LANGUAGES = ("en", "pt")
BLANK = re.compile(r"\{(\w+)\}")

Json = dict[str, Any]
Text = dict[str, str]
"""A rule file's own words, by language."""


class M:
    """A message: an English template, which is also its key in the catalogues, and the values for its blanks."""

    __slots__ = ("code", "template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values
        self.code = ""

    def coded(self, code: str) -> Self:
        """Give the message a name that does not change with its wording, for programs and for other shells."""
        self.code = code
        return self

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
    count = message.values.get("count")
    if isinstance(message, Plural) and isinstance(count, int):
        return catalogue(lang).ngettext(message.template, message.plural, count)
    return catalogue(lang).gettext(message.template) if message.template else ""


def language(tag: str) -> str:
    """Return the language of a tag: `pt` for `pt-BR` and `pt_BR`."""
    return str(tag)[:2].lower()


def say(wording: object, lang: str) -> str:
    """Put a message, a stored message, a rule file's text or a list of those into a language."""
    lang = language(lang)
    if isinstance(wording, dict) and "message" in wording:
        wording = _restored(wording)
    if isinstance(wording, M):
        values = wording.values
        # Not str.format: a stored template comes from a file, and may not reach into attributes.
        return BLANK.sub(lambda blank: say(values.get(blank[1], blank[0]), lang), _template(wording, lang))
    if isinstance(wording, dict):
        return str(wording.get(lang) or next(iter(wording.values()), ""))
    if isinstance(wording, list | tuple):
        return ", ".join(say(part, lang) for part in wording)
    return str(wording)


def in_every_language(wording: object) -> Text:
    return {lang: say(wording, lang) for lang in LANGUAGES}


def stored(wording: object) -> Any:
    """Return a wording as JSON, which `say` can still put into any language."""
    if isinstance(wording, M):
        data: Json = {"message": wording.template}
        if isinstance(wording, Plural):
            data["plural"] = wording.plural
        if wording.code:
            data["code"] = wording.code
        return data | {"values": {name: stored(value) for name, value in wording.values.items()}}
    if isinstance(wording, list | tuple):
        return [stored(part) for part in wording]
    return wording if isinstance(wording, dict | int) else str(wording)


def _restored(data: Json) -> M:
    if "plural" in data:
        return Plural(data["message"], data["plural"], **data["values"])
    return M(data["message"], **data["values"])


def system_language() -> str:
    """Return the language that the environment asks for.

    On Windows, editors' terminals set LANG to their own language, so there it can only turn Portuguese on.
    """
    settings = [os.environ.get(name) for name in ("RULES_LANG", "LC_ALL", "LC_MESSAGES", "LANG")]
    names = [setting for setting in settings if setting][:1]
    if sys.platform == "win32" and not os.environ.get("RULES_LANG"):
        import locale

        names.append(locale.getlocale()[0] or "")
    return "pt" if any(name.lower().startswith(("pt", "portug")) for name in names) else "en"


def printable(text: str) -> str:
    """Replace the characters with which a text could steer a terminal, or could not be encoded."""
    if text.replace("\n", "").isprintable():
        return text
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "\ufffd", text)

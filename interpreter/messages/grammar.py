"""The regular forms of words. A game's `words` say where they do not hold."""

import re

PLURALS = {
    "en": (("(?<=[^aeiou])y$", "ies"), ("(?<=ch|sh)$|(?<=[xz])$", "es"), ("(?<!s)$", "s")),
    "pt": (
        ("ão$", "ões"),
        ("m$", "ns"),
        ("(?<=[aou])l$", "is"),
        ("ês$", "eses"),
        ("(?<=[rz])$", "es"),
        ("(?<!s)$", "s"),
    ),
}
FEMININE = re.compile(r"(?!(dia|mapa|clima)s?$).*(a|ã|ção|são|dade|gem|ez|luz|noite|fase)s?$")
PRONOUNS = {"quem": "de quem", "cada": "de cada", "isso": "disso", "este": "deste", "ele": "dele"}


def plural(phrase: str, lang: str) -> str:
    """Return a phrase with its noun in the plural. That comes first in Portuguese, and last in English."""
    words = phrase.split(" ")
    place = 0 if lang == "pt" else -1
    ending, new = next(((ending, new) for ending, new in PLURALS[lang] if re.search(ending, words[place])), ("$", ""))
    words[place] = re.sub(ending, new, words[place], count=1)
    return " ".join(words)


def gender_of(phrase: str) -> str:
    return "feminine" if FEMININE.match(phrase.partition(" ")[0].lower()) else "masculine"


def agreeing(adjective: str, gender: str) -> str:
    """Return a Portuguese adjective in a gender and number: `aceso` is `acesas` for a `feminine plural`."""
    stem = adjective[:-1] + "a" if "feminine" in gender and adjective.endswith("o") else adjective
    return plural(stem, "pt") if "plural" in gender else stem


def of(noun: str, gender: str, lang: str) -> str:
    first, space, rest = noun.partition(" ")
    if lang != "pt":
        return f"of {noun}"
    return f"{PRONOUNS[first]}{space}{rest}" if first in PRONOUNS else f"{agreeing('do', gender)} {noun}"


def following(noun: str, gender: str, lang: str) -> str:
    return f"{agreeing('próximo', gender)} {noun}" if lang == "pt" else f"next {noun}"


def possessive(name: str, owner: str, gender: str, lang: str) -> str:
    if lang == "pt":
        return f"{name} {of(owner, gender, lang)}"
    return f"its {name}" if owner == "it" else f"{owner}'s {name}"


def denial(label: str, lang: str) -> str:
    if lang != "pt":
        return f"not {label}"
    return f"com {label[4:]}" if label.startswith("sem ") else label[4:] if label.startswith("não ") else f"não {label}"


def predicate(said: str, holds: bool, lang: str) -> str:
    """Something that is said of someone, such as `is held` or `pode agir`, or its denial."""
    if lang == "pt":
        return said if holds else f"não {said.removeprefix('já ')}"
    said = re.sub("^has (a|the) ", "has ", said) if not holds else said
    verb, _, rest = (said if re.match(r"(is|has|can) ", said) else f"is {said}").partition(" ")
    return (
        f"{verb} {rest}"
        if holds
        else f"{verb} {'no' if verb == 'has' and not rest.partition(' ')[0].endswith('ed') else 'not'} {rest}"
    )

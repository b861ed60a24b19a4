"""The spellings of other dice rollers, rewritten so that an error can offer the equivalent."""

import re
from collections.abc import Callable, Iterator

DICE = r"(?<![\w.])(\d*)(d\d+)"
TEST = r"(?:[<>]=?|=)?\d+"
ARITHMETIC = "if|se|then|else|and|or|per|por|a cada|cada|for|each|every|times|vezes|plus|mais|minus|menos"
WORDS = rf"(?!d\d|(?:{ARITHMETIC})\b)[^\W\d][\w ]*"
"""A label, and not the rest of a rule in words."""
MOST_SPELLED_OUT = 8


def _two_dice(match: re.Match[str]) -> str:
    return f"{match[1]}2{match[2]}k{'h' if match[4][0].lower() in 'av' else 'l'}1{match[3]}"


def _each_held(match: re.Match[str]) -> str:
    count, held = (
        int(match[1] or 1),
        f"{'max' if match[3].lower().startswith('mi') else 'min'}(1{match[2]}, {match[4]})",
    )
    return match[0] if count > MOST_SPELLED_OUT else held if count == 1 else f"({' + '.join([held] * count)})"


def _one_of_group(match: re.Match[str]) -> str:
    members = [each.strip() for each in match[1].split(",")]
    if not match[2]:
        return f"({' + '.join(members)})"
    return f"{'min' if match[2].lower() == 'kl' else 'max'}({', '.join(members)})"


def _exploding(match: re.Match[str]) -> str:
    test = match[3] or ""
    return f"{match[1]}{match[2]}!{test if test[:1] in '<>' else '==' + test.lstrip('=')}"


REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"^\s*[/!.](?:r|roll|gr|gmroll|br|pr|sr|rolar)\s+", ""),
    (r"^\s*\[\[(.*)\]\]\s*$", r"\1"),
    (
        r"^(.*?)(?<![\w.])1?(d\d+)\b(.*?)\s+(adv|advantage|vant|vantagem|dis|disadvantage|desv|desvantagem)\s*$",
        _two_dice,
    ),
    (r"(?<=\d)\s+((?:k[hl]?|d[hl]|r[or]|cs|!!?)(?:[<>=]*\d+)?)(?![\w=])", r"\1"),
    (r"\s(?:vs\.?|contra|dc|cd)\s*(\d+)\s*$", r" >= \1"),
    (r"(?<![\w])\{([^{}]*)\}(?:(k[hl]?)1?(?!\d)|(?![\w<>=]))", _one_of_group),
    (DICE + r"(mi|min|ma|max)(\d+)", _each_held),
    (DICE + rf"(?:e|x(?!\d))({TEST})?(?![\w(]|\s*[\d(])", _exploding),
    (DICE + r"\s*(<|>)\3\s*(\d+)", r"\1\2cs\3=\4"),
    (DICE + r"\s*t(\d+)\b", r"\1\2cs>=\3"),
    (DICE + r"p([hl])(\d*)\b", r"\1\2d\3\4"),
    (
        rf"^([^#]*(?<![^\W\d])d[\d%f(][^#]*?)(?<=[\d)%!])(?:\s*#\s*|\s+)({WORDS})$",
        r"\1 [\2]",
    ),
]


def equivalents(text: str) -> Iterator[str]:
    """Each with one more kind of spelling rewritten."""
    for pattern, replacement in REWRITES if len(text) < 200 else ():
        if (rewritten := re.sub(pattern, replacement, text, flags=re.I).strip()) != text.strip():
            yield (text := rewritten)

"""Rule files with a few slips of the kind that YAML parsers disagree about, one for each seed."""

import re
from random import Random

from conftest import EXAMPLES

SAMPLES = [
    "name: Guards\ntables:\n  calls:\n    rows: [Who goes there, A cat, 'a rat', \"a bat\"]\n  loot:\n    rows:\n"
    "      1: A rat  # or two\n      2-3: {text: A chest, weight: 1d6}\n      4:\n      5: Uma poção 🎲 azul\n",
    "name: Texts\nabout: >-\n  Two lines\n  of text.\n\n  And more.\nnotes:\n  one:\n    about: |\n\n      Kept\n"
    '        as it is\n  two:\n    about: plain text\n      on two lines\n    source: "a \\"long\\"\n      one\\n"\n',
    "shared: &all\n  edge: &edge {type: integer,\n    default: 0}\n  &key word: 1\nactions:\n  hit:\n    <<: *all\n"
    "    roles:\n    - actor\n    - &who target\n    - {a: *edge, b: [*who , x: y]}\n"
    "    *key : 2\n    ? long\n    : 3\n",
    '---\n{"name": "Json", "rows": ["a", {"b":1}, [],\n\t"\\u00e9"], "c": {}}\n...\n',
]
PIECES = [
    *"\t\t\t\t??::  \n,#-[]{}'\"&*!|>%@`\\.🎲é",
    *(": ", " :", ":\t", "? ", " ?", "- ", "-\t", " #", "\t#", "\t\n", "\n\t", "\n  \t", "\n \n", "\n  ", "\n      "),
    *("&a ", "*a", "&a:", "*key:", "&é ", "!x ", "!!str ", "|\n", ">+", "|2", "12:30", "http://a.b", "~", "x" * 1020),
    *("\n---\n", "\n...\n", "--- ", "\\t", "\\/", "\\x4", "\\ud83d", "\\ud83c\\udfb2", "\\UFFFFFFFF", "\\\n"),
]
OPENINGS = ["%YAML 1.1\n---\n", "%YAML 1.2\n---\n", "%YAML 1.3\n---\n", "%TAG ! x\n---\n", "%X\n---\n", "---\t", "\n"]
SHIPPED = [path.read_text("utf-8") for path in sorted(EXAMPLES.rglob("*.yaml"))]


def damaged(seed):
    random = Random(seed)
    text = random.choice(SAMPLES)
    if random.random() < 0.3:
        text = "".join(random.choice(SHIPPED).splitlines(keepends=True)[:16])
    if random.random() < 0.04:
        text = random.choice(OPENINGS) + text
    for _ in range(random.choice([1, 1, 2, 3])):
        joints = [place for sign in re.finditer(r"[^\w]", text) for place in sign.span()]
        place = random.choice(joints) if random.random() < 0.85 else random.randrange(len(text))
        text = text[:place] + random.choice(PIECES) + text[place + random.choice([0, 0, 1]) :]
    return text.rstrip("\n") if random.random() < 0.1 else text

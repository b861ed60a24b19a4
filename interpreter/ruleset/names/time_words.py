"""The words for lengths of time that are no game's own, in both languages. Files and the prompt take the same."""

import re

from .glossary import Glossary

END_OF = re.compile(r"((until|ate)_)?((the|o)_)?(end_of(_the)?|(fim|final)_d[aoe])(?P<next>_next|_proxim[ao])?")
START_OF = re.compile(r"start_of|(inicio|comeco)_d[aoe]")
GOES = ("go", "goes", "vez", "vezes")
FIGHT = ("fight", "combate", "luta")
PLAIN_WORDS = Glossary({"pt": {"round": "rodada"}})
"""`rodada` is a round even in a game that has a word of its own for that."""

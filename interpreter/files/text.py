"""A file's bytes as text, however an editor saved them."""

import os
import stat
import unicodedata
import zlib

from ..messages import BadFile, M, did_you_mean
from .locations import bundled_names, files_like

MOST_BYTES = 2_000_000


class MissingFile(BadFile):
    """There is no file at a path."""


def read_text(path: str, name: str) -> str:
    return text_from(read_bytes(path, name))


def text_from(data: bytes) -> str:
    return normalise(decode(data))


def read_bytes(path: str, name: str, most: int | None = MOST_BYTES) -> bytes:
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise BadFile.whole(name, M("this is not a regular file"))
        with open(path, "rb") as file:
            data = file.read(most + 1 if most else -1)
    except (FileNotFoundError, ValueError):
        stem = os.path.splitext(os.path.basename(path))[0]
        hint = (
            did_you_mean(stem, [stem])
            if stem in bundled_names()
            else did_you_mean(os.path.basename(path), files_like(path))
        )
        raise MissingFile.whole(name, M("there is no such file"), hint) from None
    except OSError as error:
        raise BadFile.whole(name, M("the file cannot be read: {reason}", reason=error.strerror)) from None
    if data.startswith(b"SQLite format 3\0"):
        raise BadFile.whole(name, M("this is a campaign, and a YAML file is needed here"))
    if most and len(data) > most:
        raise too_large(name)
    return data


def too_large(name: str) -> BadFile:
    return BadFile.whole(name, M("this passes the limit of {most} bytes", most=MOST_BYTES), M("make it smaller"))


def stamp_of(data: bytes) -> str:
    # Two checksums in place of hashlib, whose import costs more than a cached ruleset. They guard against accidents.
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def decode(data: bytes) -> str:
    import logging

    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # It would warn of an empty file, in English.
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def normalise(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if text.isascii():
        return text
    for invisible in "\ufeff\u200b\u200e\u200f\u2060\u00ad":
        text = text.replace(invisible, "")
    for space in ("\x85", "\xa0", *map(chr, range(0x2000, 0x200B)), "\u2028", "\u2029", "\u202f", "\u3000"):
        text = text.replace(space, " ")
    return unicodedata.normalize("NFC", text)

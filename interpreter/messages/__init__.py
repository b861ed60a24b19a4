"""Errors, positions and translation."""

from .errors import (
    BadCall,
    BadExpression,
    BadFile,
    Error,
    LimitExceeded,
    Position,
    Problem,
    Refused,
    Remedy,
    blame,
    check_text,
)
from .names import did_you_mean, fold, nearest, nothing_called
from .text import LANGUAGES, Json, M, Plural, Text, Wording, language, printable, say, stored, system_language

__all__ = [
    "LANGUAGES",
    "BadCall",
    "BadExpression",
    "BadFile",
    "Error",
    "Json",
    "LimitExceeded",
    "M",
    "Plural",
    "Position",
    "Problem",
    "Refused",
    "Remedy",
    "Text",
    "Wording",
    "blame",
    "check_text",
    "did_you_mean",
    "fold",
    "language",
    "nearest",
    "nothing_called",
    "printable",
    "say",
    "stored",
    "system_language",
]

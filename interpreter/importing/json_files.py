"""Reads the JSON that other programs export."""

import json

from ..files.yaml_tree import File
from ..files.yaml_writer import Data
from ..messages import BadFile, M, Problem


def json_documents(file: File, hint: M) -> list[Data]:
    """Return a file's one document, or those on its lines. Numbers stay as they were written, as text."""
    text = "\n".join(file.lines)
    decoder = json.JSONDecoder(parse_int=str, parse_float=str)
    documents: list[Data] = []
    at = 0
    try:
        while text[at:].strip() or not documents:
            document, at = decoder.raw_decode(text, len(text) - len(text[at:].lstrip()))
            documents.append(document)
    except (json.JSONDecodeError, RecursionError) as error:
        place = file.position(getattr(error, "lineno", 1) - 1, getattr(error, "colno", 1) - 1)
        raise BadFile([Problem(place, M("this is not valid JSON"), hint)]) from None
    return documents

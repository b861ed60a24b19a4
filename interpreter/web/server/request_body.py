"""Reads the JSON object of a request."""

from typing import Any

from flask import request

from ...messages import BadCall, M


def body_field(name: str, *kinds: type, default: Any = None) -> Any:
    """Return a field of the request's JSON. Raise BadCall unless it, or its default, is of exactly one of `kinds`."""
    body = request.get_json()
    if not isinstance(body, dict):
        raise BadCall(M("the request should be a JSON object"))
    value = body.get(name, default)
    if type(value) not in kinds:
        raise BadCall(M('"{name}" is missing, or of the wrong type', name=name), input=name)
    return value

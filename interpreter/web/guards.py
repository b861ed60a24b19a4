"""Keeps other sites, and other people on the network, out of the game."""

import hmac
import ipaddress
import socket
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, redirect, request

from ..messages import Error, M

COOKIE = "arbitro_token"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Forbidden(Error):
    pass


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ipaddress.ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def guard(app: Flask, host: str, token: str | None) -> None:
    """Without a token only this machine's own names are answered: another site's name could point here."""
    own = {host.lower(), socket.gethostname().lower(), socket.gethostname().lower() + ".local"}

    @app.before_request
    def check() -> Any:
        try:
            name = urlsplit("//" + request.headers.get("Host", "")).hostname or ""
        except ValueError:
            name = ""
        if not (is_loopback(name) or (token and (_is_address(name) or name in own))):
            raise Forbidden(M("this server does not answer to that name"), M("use the address that it printed"))
        foreign = request.headers.get("Origin", f"http://{request.host}") != f"http://{request.host}"
        if foreign or (request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and request.path != "/"):
            raise Forbidden(M("requests from other sites are refused"))
        return _admit(token) if token else None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response


def _admit(token: str) -> Any:
    def is_right(offered: str | None) -> bool:
        return hmac.compare_digest((offered or "").encode(errors="replace"), token.encode())

    if request.path == "/" and is_right(request.args.get("token")):
        response = redirect("/")
        response.set_cookie(COOKIE, token, httponly=True, samesite="Lax")
        return response
    if is_right(request.cookies.get(COOKIE)) or is_right(
        request.headers.get("Authorization", "").removeprefix("Bearer ")
    ):
        return None
    raise Forbidden(M("the token is missing or wrong"), M("use the address that it printed"))

"""Keeps other sites, and other people on the network, out of the game."""

import hmac
import ipaddress
import socket
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, redirect, request

from ...messages import Error, M

COOKIE, PLAYERS = "arbitro_token", "/players"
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


def is_for_players() -> bool:
    return f"{request.path}/".startswith(f"{PLAYERS}/")


def players_token(token: str, campaign: str, who: str) -> str:
    """Neither the referee's nor another player's can be worked out from it. That of no one serves any campaign."""
    scope = f"{PLAYERS}\0{campaign if who else ''}\0{who}".encode(errors="replace")
    return hmac.new(token.encode(), scope, "sha256").hexdigest()[:24]


def guard(app: Flask, host: str, token: str | None, campaign: Callable[[], str]) -> None:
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
        is_a_link = request.path in ("/", PLAYERS)
        if foreign or (request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not is_a_link):
            raise Forbidden(M("requests from other sites are refused"))
        if token and is_for_players():
            if not _is_right(request.args.get("token"), players_token(token, campaign(), request.args.get("who", ""))):
                raise Forbidden(M("the token is missing or wrong"), M("ask the referee for the link"))
            return None
        return _admit(token) if token else None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response


def _is_right(offered: str | None, token: str) -> bool:
    return hmac.compare_digest((offered or "").encode(errors="replace"), token.encode())


def _admit(token: str) -> Any:
    if request.path == "/" and _is_right(request.args.get("token"), token):
        response = redirect("/")
        response.set_cookie(COOKIE, token, httponly=True, samesite="Lax")
        return response
    bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if _is_right(request.cookies.get(COOKIE), token) or _is_right(bearer, token):
        return None
    raise Forbidden(M("the token is missing or wrong"), M("use the address that it printed"))

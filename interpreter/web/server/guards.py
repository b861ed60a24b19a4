"""Keeps other sites, and other people on the network, out of the game."""

import hmac
import ipaddress
import socket
from collections.abc import Callable
from urllib.parse import urlsplit

from flask import Flask, Response, redirect, request
from flask.typing import ResponseReturnValue

from ...messages import Error, M

COOKIE = "arbitro_token"
PLAYERS = "/players"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Forbidden(Error):
    """A request that the server will not answer."""


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ipaddress.ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def is_for_players() -> bool:
    """Return whether this request is for the players' page, or for something under it."""
    return f"{request.path}/".startswith(f"{PLAYERS}/")


def players_token(token: str, campaign: str, who: str) -> str:
    """Return the token in one player's link, from which neither the referee's nor another's can be worked out.

    With no one as `who`, it is the same for every campaign.
    """
    scope = f"{PLAYERS}\0{campaign if who else ''}\0{who}".encode(errors="replace")
    return hmac.new(token.encode(), scope, "sha256").hexdigest()[:24]


def guard(app: Flask, host: str, token: str | None, campaign: Callable[[], str]) -> None:
    """Make an app check the host, the origin and any token of each request, and protect each response."""
    machine = socket.gethostname().lower()
    own_names = {host.lower(), machine, f"{machine}.local"}

    @app.before_request
    def check() -> ResponseReturnValue | None:
        _check_host(own_names, has_token=bool(token))
        _check_origin()
        if not token:
            return None
        if is_for_players():
            _check_player(token, campaign())
            return None
        return _admit_referee(token)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response


def _check_host(own_names: set[str], has_token: bool) -> None:
    """Refuse a request under any name but this machine's, since another site's name could point here.

    Without a token only the loopback is answered. With one, so are any bare address and the `own_names`.
    """
    try:
        name = urlsplit("//" + request.headers.get("Host", "")).hostname or ""
    except ValueError:
        name = ""
    if not (is_loopback(name) or (has_token and (_is_address(name) or name in own_names))):
        raise Forbidden(M("this server does not answer to that name"), M("use the address that it printed"))


def _check_origin() -> None:
    """Refuse a request that another site made, unless it only follows a link to one of the two pages."""
    own_origin = f"http://{request.host}"
    has_foreign_origin = request.headers.get("Origin", own_origin) != own_origin
    is_from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    is_a_link = request.path in ("/", PLAYERS)
    if has_foreign_origin or (is_from_elsewhere and not is_a_link):
        raise Forbidden(M("requests from other sites are refused"))


def _check_player(token: str, campaign: str) -> None:
    expected = players_token(token, campaign, request.args.get("who", ""))
    if not _is_right(request.args.get("token"), expected):
        raise Forbidden(M("the token is missing or wrong"), M("ask the referee for the link"))


def _is_right(offered: str | None, token: str) -> bool:
    return hmac.compare_digest((offered or "").encode(errors="replace"), token.encode())


def _admit_referee(token: str) -> ResponseReturnValue | None:
    """Refuse a request without the referee's token. One in the address is moved to a cookie, by a redirect."""
    if request.path == "/" and _is_right(request.args.get("token"), token):
        response = redirect("/")
        response.set_cookie(COOKIE, token, httponly=True, samesite="Lax")
        return response
    bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if _is_right(request.cookies.get(COOKIE), token) or _is_right(bearer, token):
        return None
    raise Forbidden(M("the token is missing or wrong"), M("use the address that it printed"))

"""`rules serve`."""

import errno
import logging
import secrets
import socket
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ..files.locations import bundled_names
from ..messages import BadCall, Error, M
from .closing import unwinding_on_close
from .options import Option, command, game_names, whole_number
from .terminal import Terminal

if TYPE_CHECKING:
    from flask import Flask

PORT = 8420


@command(
    "serve",
    M("[RULESET | CAMPAIGN]"),
    M("Open the referee's screen in the browser: on a campaign, on a game, or on the home page."),
    Option("--port", M("The port; 0 takes any that is free."), "N", whole_number("--port", 0, 65535)),
    Option(
        "--host",
        M("Listen on this address, such as 0.0.0.0 for a phone on your network. It takes a token."),
        M("ADDRESS"),
    ),
    Option("--no-browser", M("Do not open the browser.")),
)
def serve_command(terminal: Terminal, words: list[str], port: int | None, host: str | None, no_browser: bool) -> None:
    import webbrowser

    from ..campaign.sharing import EVERYONE
    from ..web.app import create_app
    from ..web.players.links import link_to
    from ..web.server.served_game import ServedGame

    named = serve_command.positional(words, 0, 1)
    served = ServedGame(named[0] if named else bundled_names()[-1])
    token = secrets.token_urlsafe(16) if host else None
    host = host or "127.0.0.1"
    listener = listen(host, PORT if port is None else port)
    actual_port = listener.getsockname()[1]
    root = f"http://{_reachable(host)}:{actual_port}"
    app = create_app(served, terminal.lang, host, token, at_home=not named, port=actual_port)
    address = f"{root}/" + (f"?token={token}" if token else "")
    terminal.print(M("The referee's screen is at {address} (Ctrl-C stops it)", address=address))
    if token and served.is_campaign:
        with suppress(Error):  # The page of a damaged campaign says so.
            link = link_to(app.config["FOLDER"], served.target, served.gateway.link(EVERYONE))
            terminal.print(M("The players' view is at {address}", address=root + link))
    sys.stdout.flush()
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    serve_until_closed(app, listener, terminal)


serve_command.complete = game_names


def server_for(app: "Flask", listener: socket.socket, sockets: dict[int, Any]) -> Any:
    """Return waitress's server for an application. It keeps all the sockets that it has open in `sockets`."""
    from waitress.server import create_server

    from ..web.app import MOST_BYTES_FROM_THE_PAGE

    # Waitress warns of every request that has to wait.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    most_bytes = 2 * MOST_BYTES_FROM_THE_PAGE
    return create_server(app, sockets, sockets=[listener], threads=16, max_request_body_size=most_bytes)


def serve_until_closed(app: "Flask", listener: socket.socket, terminal: Terminal) -> None:
    """Answer requests until told to stop, and then back up the campaigns that were played."""
    server = server_for(app, listener, {})
    with unwinding_on_close():
        server.run()
    for warning in app.config["FOLDER"].back_up_campaigns():
        terminal.print(warning, sys.stderr)


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. On `::` it takes IPv4 too, if the system can."""
    is_both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=_family(host), dualstack_ipv6=is_both)
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            hint = M("stop what is using it, or add --port {port}", port=port % 65535 + 1)
            raise BadCall(M("port {port} is taken", port=port), hint) from None
        reason = getattr(error, "strerror", error)
        raise BadCall(
            M("cannot listen on {host}, port {port}: {reason}", host=host, port=port, reason=reason)
        ) from None


def _reachable(host: str) -> str:
    """Return a host as it is written in a link. For one that means every address, return one that a phone can use."""
    from ..web.players.phones import EVERY_ADDRESS, own_addresses

    if host in EVERY_ADDRESS:
        return next((own.address for own in own_addresses()), "localhost")
    return f"[{host}]" if ":" in host else host

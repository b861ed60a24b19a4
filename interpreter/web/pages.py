"""The page, which is drawn whole at every change, and what it asks for meanwhile."""

from typing import Any

from flask import Blueprint, g, redirect, render_template, request

from ..messages import Json
from .home import home_page
from .panels import found_for, panel_for
from .play.view import STARTED, PageView, stamp_of
from .server.request_body import body_field

pages = Blueprint("pages", __name__)


def _view() -> PageView:
    return PageView(g.served.look(), g.address, g.folder, g.lang)


def _drawn() -> str:
    progress = _progress()
    view = _view()
    panel, reads = panel_for(view)
    return render_template(
        "page.html", view=view, stamp=view.stamp + progress, writer=view.writer, panel=panel, **reads
    )


def _progress() -> str:
    """Return what to add to the stamp, so that a page of simulated fights is drawn again as they go on."""
    simulation = g.address.show == "deadly" and g.served.simulation
    return f"-{id(simulation)}-{simulation.progress}-{simulation.is_running}" if simulation else ""


@pages.get("/")
def page() -> Any:
    if g.is_home:
        return home_page()
    if text := request.args.get("search", "").strip():
        found = found_for(_view(), text)
        return redirect(found[0].link if found else g.address.link(show=f"search:{text}"))
    return _drawn()


@pages.get("/part/stamp")
def stamp() -> Json:
    return {"stamp": STARTED if g.is_home else stamp_of(g.served.look()) + _progress()}


@pages.post("/part/found")
def found() -> Json:
    text = str(body_field("fields", dict).get("search", "")).strip()
    hits = found_for(_view(), text)
    return {"html": render_template("found.html", text=text, found=hits) if text else ""}

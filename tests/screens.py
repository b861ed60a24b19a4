"""The screen without a browser."""

import html
import re

from arbitro.web.app import create_app
from arbitro.web.server.served_game import ServedGame

PARTY = "load examples/sheets/resumao-party.yaml"


class Screen:
    def __init__(self, target="test.campaign", **how):
        self.web = create_app(ServedGame(target), **how).test_client()

    def text(self, query="", within="body"):
        page = self.web.get(f"/?{query}").text
        found = re.search(rf"<(\w+)[^>]* id=\"{within}\".*?</\1>", page, re.S) if within != "body" else [page]
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", found[0] if found else "")).split())

    def panel(self, query):
        """The HTML of the panel beside the table."""
        page = self.web.get(f"/?{query}")
        assert page.status_code == 200, query
        return re.search(r'<section id="panel".*?(?=<\w+ [^>]*id="(?:log|results)")', page.text, re.S)[0]

    def send(self, form="", about="", fields=(), route="send", **more):
        body = {"form": form, "about": about, "fields": dict(fields), **self.web.get("/api/state").json, **more}
        return self.web.post(f"/part/{route}", json=body).json


def id_of(table, name):
    return table.play(["sheet", name]).json()["sheet"]["id"]

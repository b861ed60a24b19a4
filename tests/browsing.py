"""A referee at a real browser, who knows the page only by its words."""

import os
import re
import shutil
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from servers import ServerThread

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 700}
PATIENCE = 20_000
expect.set_options(timeout=PATIENCE)


class Referee:
    def __init__(self, browser, server, **context):
        self.server, self.address, self.troubles, self.phones = server, server.address, [], []
        self.page = browser.new_page(**{"viewport": DESKTOP, **context})
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.troubles.append(error))
        self.page.on("response", self._heard)
        self.page.goto(self.address)

    def _heard(self, response):
        if response.status >= 500 or not response.url.startswith(self.address):
            self.troubles.append(response.url)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def wait(self):
        """Until the page is at rest, and the last click is too long ago to have an echo."""
        self.page.wait_for_selector("html:not([aria-busy])", state="attached")
        self.page.evaluate("lastClick = null")

    def button(self, name, within="body"):
        place = self["dialog[open]"] if self["dialog[open]"].count() else self[within]
        found = [place.get_by_role(role, name=name, exact=True) for role in ("button", "link")]
        return found[0].or_(found[1]).first

    def click(self, *names, within="body"):
        for name in names:
            (self.button(name, within) if isinstance(name, str) else name).click()
            self.wait()

    def menu(self, name):
        self["#settings summary"].click()
        self.click(name, within="#settings")

    def tile(self, text):
        self.click(self[".tiles a"].filter(has_text=text).first)

    def unfold(self, text):
        self["#panel summary"].filter(has_text=text).first.click()

    def field(self, label, within="#panel"):
        return self[within].get_by_label(label, exact=True).filter(visible=True).first

    def fill(self, values, within="#panel"):
        for label, value in values.items():
            field = self.field(label, within)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("each => each.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(value)

    def choose(self, name):
        self["#panel .chips"].get_by_label(name).first.check()

    def dice(self, *faces):
        """Type each text into the box that has the caret, and send it."""
        for text in faces:
            self["dialog [data-box]:focus"].fill(text)
            self.page.keyboard.press("Enter")
            self.wait()

    def set_real_dice(self, whose):
        self["#real-dice select"].select_option(label=whose)
        self.wait()

    def search(self, words):
        self["#search-text"].fill(words)
        self.page.keyboard.press("Enter")
        self.wait()

    def card(self, name):
        return self[".card"].filter(has=self.page.locator(".name b").get_by_text(name, exact=True))

    def wound(self, name, amount, button):
        self.card(name).locator("summary").click()
        expect(self.card(name).locator("input")).to_be_focused()
        self.page.keyboard.type(amount)
        self.click(self.card(name).get_by_role("button", name=button))

    def click_twice(self, name, gap):
        """Each click carries its own time, so a busy machine does not stretch the gap."""
        box, browser = self.button(name).bounding_box(), self.page.context.new_cdp_session(self.page)
        click = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
        first = time.time()
        for at, pause in ((first, gap), (first + gap / 1000, 600)):
            for kind in ("mousePressed", "mouseReleased"):
                browser.send("Input.dispatchMouseEvent", click | {"type": kind, "timestamp": at})
            self.page.wait_for_timeout(pause)
        self.wait()

    def inspect(self, page=None):
        """Nothing is hard to use, wider than the window, or about a command line."""
        page = page or self.page
        found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], [node["html"] for node in each["nodes"][:3]]) for each in serious] == []
        assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
        assert not re.search(r"`|--\w", page.inner_text("body"))


class PlayersPhone:
    """A phone with a browser of its own, on the link that the referee's open panel of players has for someone."""

    def __init__(self, referee, name, **context):
        referee.wait()
        if referee.button(f"Make a link: {name}").count():
            referee.click(f"Make a link: {name}")
        self.page = referee.page.context.browser.new_page(viewport={"width": 390, "height": 720}, **context)
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: referee.troubles.append(error))
        self.page.goto(referee.address.rstrip("/") + referee.button(f"Open here: {name}").get_attribute("href"))
        referee.phones.append(self)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def tap(self, *names):
        for name in names:
            place = self["dialog[open]"] if self["dialog[open]"].count() else self["body"]
            place.get_by_role("button", name=name).first.click()
            self.page.wait_for_selector("html:not([aria-busy])", state="attached")
            self.page.evaluate("lastTap = null")

    def throw(self, *texts):
        for text in texts:
            self[".ask input"].first.fill(text)
            self.tap("Send")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("ARBITRO_NEEDS_BROWSER") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, folder):
    referees = []

    def sit_down(*target, server=ServerThread, **context):
        referees.append(Referee(browser, server(*target), **context))
        return referees[-1]

    yield sit_down
    for each in referees:
        for page in (each.page, *(phone.page for phone in each.phones)):
            page.context.close()
        each.server.stop()
    assert [trouble for each in referees for trouble in each.troubles] == []

"""A referee at Firefox, through WebDriver. Playwright drives only its own build of it."""

import json
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from browsing import PATIENCE
from servers import ServerProcess

FIREFOX, GECKODRIVER = shutil.which("firefox") or shutil.which("firefox-esr"), shutil.which("geckodriver")
ENTER = "\ue007"


class FirefoxReferee:
    def __init__(self, driver):
        self.address = driver
        options = {"binary": str(Path(FIREFOX).resolve()), "args": ["-headless", "--width=1366", "--height=900"]}
        started = self.ask("/session", {"capabilities": {"alwaysMatch": {"moz:firefoxOptions": options}}})
        self.address += f"/session/{started['sessionId']}"
        self.ask("/timeouts", {"implicit": PATIENCE})

    def ask(self, path, body, method="POST"):
        request = Request(self.address + path, json.dumps(body).encode(), {"Content-Type": "application/json"})
        request.method = method
        with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
            return json.load(answer)["value"]

    def run(self, script):
        return self.ask("/execute/sync", {"script": script, "args": []})

    def find(self, xpath):
        (id,) = self.ask("/element", {"using": "xpath", "value": xpath}).values()
        return f"/element/{id}"

    def wait(self):
        """Until the page is at rest, and the last click is too long ago to have an echo."""
        time.sleep(0.5)
        self.find("/html[not(@aria-busy)]")

    def click(self, *names, within=""):
        for name in names:
            named = f'normalize-space()="{name}" or normalize-space(text())="{name}" or b="{name}"'
            self.ask(self.find(f"{within}//*[self::a or self::button or self::label][{named}]") + "/click", {})
            self.wait()

    def type(self, xpath, text):
        self.ask(self.find(xpath) + "/value", {"text": text})

    def dice(self, *faces):
        for text in faces:
            self.type(f'//*[@id="{self.run("return document.activeElement.id")}"][@data-box]', text + ENTER)
            self.wait()


@contextmanager
def firefox_at_home_page():
    server = ServerProcess()
    with socket.create_server(("127.0.0.1", 0)) as free:  # The geckodriver of 2021 cannot choose a port.
        port = free.getsockname()[1]
    driver = subprocess.Popen([GECKODRIVER, "--port", str(port)], stdout=subprocess.PIPE, text=True)
    try:
        referee = FirefoxReferee("http://" + re.search(r"127.0.0.1:\d+", driver.stdout.readline())[0])
        try:
            referee.ask("/url", {"url": server.address})
            yield referee
        finally:
            referee.ask("", {}, "DELETE")
    finally:
        server.stop()
        driver.kill()
        driver.wait()
        driver.stdout.close()

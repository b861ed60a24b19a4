"""The screen's server, for a browser to visit."""

import re
import subprocess
import sys
import threading

from arbitro.cli.serve import listen, server_for
from arbitro.web.app import create_app
from arbitro.web.server.served_game import ServedGame
from waitress import wasyncore


class ServerProcess:
    """`rules serve` itself. It can be killed, and started again on the same port."""

    def __init__(self, *target):
        self.target, self.port = target, 0
        self.start()

    def start(self):
        call = [sys.executable, "-m", "arbitro", "serve", *self.target, "--port", str(self.port), "--no-browser"]
        self.process = subprocess.Popen(call, stdout=subprocess.PIPE, text=True)
        self.address, self.port = re.search(r"(http://127.0.0.1:(\d+)/)", self.process.stdout.readline()).groups()

    def stop(self):
        self.process.kill()
        self.process.communicate()


class ServerThread:
    """The same application inside the tests' process, where the templates and the games are compiled already."""

    def __init__(self, target=None):
        socket, self.sockets = listen("127.0.0.1", 0), {}
        port = socket.getsockname()[1]
        self.address = f"http://127.0.0.1:{port}/"
        app = create_app(ServedGame(target or "resumao"), at_home=not target, port=port)
        self.server = server_for(app, socket, self.sockets)
        self.thread = threading.Thread(target=self.server.run, daemon=True)
        self.thread.start()

    def stop(self):
        self.server.task_dispatcher.shutdown()
        self.server.trigger.pull_trigger(lambda: wasyncore.close_all(self.sockets))
        self.thread.join()

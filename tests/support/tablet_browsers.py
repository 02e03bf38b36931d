"""Debian's own browsers as tablets, at the far end of a link, with a `Room` for microphone and loudspeaker.

Playwright drives only its own builds of Firefox and WebKit, so all three are given WebDriver's commands.
"""

import http.client
import json
import os
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.support.room import wait_until

# Nothing else is in the tablet's namespace, so any port and any display are free.
PORT, DISPLAY = 4444, ":0"
FIREFOX_PREFERENCES = {"marionette.port": PORT, "media.navigator.permission.disabled": True}
CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--use-fake-ui-for-media-stream"]


class Browser:
    def __init__(self, connection, capabilities):
        self._connection = connection
        self._begin({"acceptInsecureCerts": True, "timeouts": {"implicit": 60_000}} | capabilities)

    def go(self, url):
        self._ask("url", url=url)

    def tap(self, selector):
        [element] = self._ask("element", using="css selector", value=selector).values()
        self._ask("element/{id}/click", id=element)

    def value_of(self, expression):
        return self._ask("execute/sync", script=f"return {expression}", args=[])


class OverHttp(Browser):
    def _begin(self, capabilities):
        self._http, self._root = http.client.HTTPConnection("localhost", PORT), ""
        self._http.sock = self._connection
        session = self._ask("session", capabilities={"alwaysMatch": capabilities})
        self._root = f"/session/{session['sessionId']}"

    def _ask(self, command, **values):
        self._http.request("POST", f"{self._root}/{command.format(**values)}", json.dumps(values))
        answer = self._http.getresponse()
        value = json.load(answer)["value"]
        assert answer.status == http.client.OK, value
        return value


class OverMarionette(Browser):
    """Firefox's own way of carrying the same commands. Debian has no geckodriver to translate."""

    NAMES = (
        ("session", "NewSession"),
        ("url", "Navigate"),
        ("element", "FindElement"),
        ("element/{id}/click", "ElementClick"),
        ("execute/sync", "ExecuteScript"),
    )

    def _begin(self, capabilities):
        self._read()  # A greeting.
        self._ask("session", **capabilities)

    def _ask(self, command, **values):
        message = json.dumps([0, 1, f"WebDriver:{dict(self.NAMES)[command]}", values])
        self._connection.sendall(f"{len(message)}:{message}".encode())
        _, _, error, result = self._read()
        assert not error, error
        return result.get("value")

    def _read(self):
        size = int(b"".join(iter(lambda: self._connection.recv(1) or b":", b":")))
        return json.loads(self._connection.recv(size, socket.MSG_WAITALL))


@contextmanager
def tablet_browser(name, link, room):
    """It gets none of the user's environment, and so none of their desktop or profiles."""
    room.add_browsers_microphone()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        environment = room.env | {
            "PATH": os.environ["PATH"],
            "HOME": folder,
            "TMPDIR": folder,
            "DISPLAY": DISPLAY,
        }

        def run(*command):
            process = subprocess.Popen(
                [*link.enter, *command], env=environment, stdout=subprocess.PIPE, start_new_session=True
            )
            stack.enter_context(process)
            stack.callback(os.killpg, process.pid, signal.SIGKILL)
            return process

        def connect():
            with suppress(ConnectionRefusedError):
                return stack.enter_context(link.connect_on_tablet(PORT))

        if name == "firefox":
            lines = (f"user_pref({json.dumps(list(each))[1:-1]});\n" for each in FIREFOX_PREFERENCES.items())
            Path(folder, "user.js").write_text("".join(lines))
            run("firefox-esr", "--headless", "--marionette", "--profile", folder)
            yield OverMarionette(wait_until(connect), {})
        elif name == "webkit":
            # It has no way to run without a screen.
            run("Xvfb", DISPLAY, "-displayfd", "1", "-nolisten", "unix").stdout.readline()
            run("WebKitWebDriver", f"--port={PORT}")
            yield OverHttp(wait_until(connect), {})
        else:
            run("chromedriver", f"--port={PORT}", "--silent")
            flags = [*CHROMIUM_FLAGS, *["--no-sandbox"] * (os.geteuid() == 0)]
            yield OverHttp(wait_until(connect), {"goog:chromeOptions": {"args": flags}})

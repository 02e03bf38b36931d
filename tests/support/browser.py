"""The real product in a real browser, and the checks that every page must pass."""

import json
import os
import queue
import shutil
import subprocess
import sysconfig
import threading
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from voice_balance.web.views.appearance import SCHEMES

PATIENCE_SECONDS = 60
# The shell is the same engine with no window around it, and opens a page in half the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
LAPTOP = {"width": 1366, "height": 650}
NARROW = {"width": 320, "height": 640}
AXE_TAGS = ["wcag2a", "wcag2aa", "wcag2aaa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

_VIOLATIONS = """async (tags) => {
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html} ${n.failureSummary}`));
}"""
_TOO_SMALL = """() => {
  const shown = (element) => element.checkVisibility() && !element.closest(".unseen, svg");
  const hasText = (e) => [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const side = (box) => Math.min(box.width, box.height);
  const all = (selector) => [...document.querySelectorAll(selector)].filter(shown);
  return [
    ...all("body *").filter((e) => hasText(e) && parseFloat(getComputedStyle(e).fontSize) < 24),
    ...all("a, button, input, select, textarea, summary").filter((e) => side(e.getBoundingClientRect()) < 44),
  ].map((element) => element.outerHTML.slice(0, 120));
}"""
_WEAR = """(look) => {
  const root = document.documentElement;
  const putOn = () => {
    for (const [name, value] of Object.entries(look)) {
      if (root.dataset[name] !== value) root.dataset[name] = value;
    }
  };
  window.wearing?.disconnect();
  window.wearing = new MutationObserver(putOn);
  window.wearing.observe(root, { attributes: true });
  putOn();
}"""


def origin_of(url):
    return f"http://{urlsplit(url).netloc}"


class Product:
    """`with Product("--players", "Ann:red,Bob:blue") as product:` runs `voice-balance play`, muted.

    It uses the test's VOICE_BALANCE_HOME. `url` is its game page, with the key in it. The pages' own links
    and redirects lead to `origin`, with no key.
    """

    def __init__(self, *flags, lang="en", command="play", mute=True, microphone=False):
        program = shutil.which("voice-balance", path=sysconfig.get_path("scripts"))
        ears = [] if microphone or "--audio" in flags else ["--keyboard"]
        voice = ["--mute"] if mute else []
        self.process = subprocess.Popen(
            [program, command, "--lang", lang, "--json", *voice, *ears, *map(str, flags)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYTHONUTF8": "1"},
        )
        self._replies = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        try:
            self.url = self.wait_for("ready")["url"]
            self.origin = origin_of(self.url)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdin.close()
        self.process.stdout.close()

    def type(self, *lines):
        """Type at the console."""
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def wait_for(self, event_type):
        """The next event of this type that the product prints."""
        deadline = time.monotonic() + 2 * PATIENCE_SECONDS
        while reply := self._replies.get(timeout=PATIENCE_SECONDS):
            assert time.monotonic() < deadline, f"The product went on with no {event_type} event"
            for event in json.loads(reply).get("events", ()):
                if event["type"] == event_type:
                    return event
        raise AssertionError(f"The product ended with no {event_type} event")

    def _read(self):
        for line in self.process.stdout:
            self._replies.put(line)
        self._replies.put(None)


@contextmanager
def chromium():
    """Hold it for one test module at most: while it is open, this thread can run no other event loop."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@contextmanager
def open_page(browser, url, **options):
    """`options` are those of a browser context. A script error or a breach of the policy fails the test."""
    with browser.new_context(**{"viewport": LAPTOP, **options}) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(url)
        yield page
        assert not errors, errors


def settle(page):
    """Until the last press is answered, and the next can't be taken for an unsteady hand's second tap."""
    page.wait_for_function("() => !document.documentElement.dataset.press")


def answered(page):
    page.wait_for_function("() => document.documentElement.dataset.press !== 'waiting'")


def press(within, name, exact=True):
    """A button shows before its page's scripts have loaded, and until then it posts as a plain form."""
    button = within.get_by_role("button", name=name, exact=exact)
    button.wait_for()
    button.page.wait_for_load_state()
    settle(button.page)
    button.click()


def wear(page, **look):
    """Holds this look until the next call: each update from the product would put back the saved one."""
    page.evaluate(_WEAR, {name: str(value) for name, value in look.items()})


def assert_accessible(page, schemes=SCHEMES):
    """The page as it is now: axe-core at AAA in each scheme, text of 24 px, targets of 44 px, and reflow."""
    chosen = page.evaluate("document.documentElement.dataset.scheme")
    if page.evaluate("!window.axe"):
        page.evaluate(AXE_SCRIPT)
    for scheme in schemes:
        wear(page, scheme=scheme)
        assert not (found := page.evaluate(_VIOLATIONS, AXE_TAGS)), (page.url, scheme, found)
    wear(page, scheme=chosen)
    wear(page)
    assert not (small := page.evaluate(_TOO_SMALL)), small
    assert_no_sideways_scroll(page)


def assert_no_sideways_scroll(page):
    """At the page's own width, and at 320 px, which is also a laptop's at 400% zoom."""
    own = page.viewport_size
    for viewport in (NARROW, own):
        page.set_viewport_size(viewport)
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= viewport["width"], f"{page.url} is {width} px wide in {viewport['width']} px"

"""How soon the page shows a command. Run: python -m benchmarks.display

Each time runs from typing a line at the console to the browser's next drawn frame, so it includes
understanding the command and saving it.
"""

import os
import random
import statistics
import sys
import tempfile
import time

from tests.support.browser import Product, chromium, open_page
from voice_balance.rules.board import CELLS, level

GOAL_MS = 100
MOVES = 50
SECONDS_BETWEEN_COMMANDS = 0.3
PLAYERS = "Аня:red,Боря:blue,Вера:yellow,Гриша:green"

# A timer set in an animation frame fires once that frame has been laid out and painted.
WATCH = """() => {
  window.drawn = new Promise((resolve) => document.addEventListener("shown", function wait({ detail }) {
    if (!detail.isNews) return;
    document.removeEventListener("shown", wait);
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
  }));
}"""


def commands():
    for cell in random.Random(1).choices(CELLS, k=MOVES):
        yield f"выпало {level(cell)}"
        yield cell


def delays(product, page):
    for command in commands():
        page.evaluate(WATCH)
        time.sleep(SECONDS_BETWEEN_COMMANDS)
        typed = time.time()
        product.type(command)
        yield page.evaluate("window.drawn") - typed * 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(VOICE_BALANCE_HOME=folder, BROWSER=f'"{sys.executable}" -c pass %s')
        with (
            chromium() as browser,
            Product("--players", PLAYERS, "--target", 10_000, lang="ru") as product,
            open_page(browser, product.url) as page,
        ):
            times = list(delays(product, page))
    p95 = statistics.quantiles(times, n=20)[-1]
    print(f"{len(times)} commands, from the console to the drawn page")
    print(f"median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms, slowest {max(times):.0f} ms")
    return p95 > GOAL_MS


if __name__ == "__main__":
    sys.exit(main())

"""Set up whatever is missing, then run the tests. Arguments go to pytest; `--setup-only` runs none."""

import os
import shutil
import sys

from prepare import environment, models, system

# The tests pass with the whole of Chromium too, but it takes twice as long to open a page.
QUICK_BROWSER = system.Need("chromium-headless-shell", lambda: shutil.which("chromium-headless-shell"))
# A worker keeps a whole file, so that its fixtures are built once. tests/conftest.py gives the order.
IN_PARALLEL = ("--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder")

if __name__ == "__main__":
    environment.install("dev")
    system.provide((*system.TESTS, QUICK_BROWSER) if shutil.which("apt-get") else system.TESTS)
    models.provide()
    if sys.argv[1:] != ["--setup-only"]:
        # Or each worker would compile the tests, and each child process every file that has been edited.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        environment.hand_over("pytest", *IN_PARALLEL, *sys.argv[1:], folder=environment.ROOT)

"""Set up whatever is missing, then run the tests. Arguments go to pytest; `--setup-only` runs none."""

import sys

from prepare import environment, models, system

if __name__ == "__main__":
    environment.install("dev")
    system.provide(system.TESTS)
    models.provide()
    if sys.argv[1:] != ["--setup-only"]:
        environment.hand_over("pytest", *sys.argv[1:], folder=environment.ROOT)

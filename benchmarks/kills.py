"""Kills `voice-balance play` at random moments. Run: python -m benchmarks.kills"""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.support.kills import kills


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = list(kills(Path(folder), options.count, options.seed))
    harmful = [kill for kill in results if not kill.is_harmless]
    print(f"{len(results)} kills, {sum(kill.announced for kill in results)} announced rolls and moves")
    print(f"before the first move of a run: {sum(not kill.saved for kill in results)}")
    print(f"between saving a move and announcing it: {sum(kill.saved > kill.announced for kill in results)}")
    print(f"with a move lost, doubled or changed: {len(harmful)}", *harmful)
    return bool(harmful)


if __name__ == "__main__":
    sys.exit(main())

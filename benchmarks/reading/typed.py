"""How much of what people would say is understood when it is typed, and how fast.

Usage: python -m benchmarks.reading.typed [LANG.tsv ...] [--show]
With no file, the part of the corpus that was kept out of all tuning.
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles

from tests.support.wordings import examine
from voice_balance.language.reading.examples import read_wordings


def measure(path: Path, show: bool) -> str:
    count, seconds = Counter(), []
    for row in read_wordings(path):
        result = examine(path.stem, row, time.process_time)
        count[result.verdict] += 1
        seconds.append(result.seconds)
        if show and result.verdict not in ("right", "left alone"):
            print(f"  {result.verdict}: [{row.scene}] {row.words} -> {result.said!r}; wanted {row.expect}")
    reports = sum(count[verdict] for verdict in ("right", "confirmed", "missed", "wrong"))
    right = count["right"] + count["confirmed"]
    return (
        f"{path}: right {right} of {reports} ({right / reports:.0%}), {count['confirmed']} after a yes; "
        f"wrong {count['wrong']}; talk obeyed {count['obeyed']} of {count['obeyed'] + count['left alone']}; "
        f"a line takes {median(seconds) * 1000:.1f} ms of CPU, "
        f"and 99 in 100 under {quantiles(seconds, n=100)[-1] * 1000:.0f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", type=Path)
    parser.add_argument("--show", action="store_true", help="list what was not right at once")
    options = parser.parse_args()
    for each in options.sets or sorted(Path(__file__).parent.glob("*.tsv")):
        print(measure(each, options.show), flush=True)

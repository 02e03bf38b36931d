"""The entry point."""

import ctypes
import gc
import os
import sys

# Start-up makes many objects and no garbage: at Python's usual 700, looking for some took a fifth of it.
OBJECTS_BETWEEN_COLLECTIONS = 100_000
# With glibc's heap for each thread, what one table has freed is of no use to the next.
M_ARENA_MAX, MOST_HEAPS = -8, 2


def tune_process() -> None:
    """Before numpy loads. Its spare threads would spin, on a core that the other tables need."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, MOST_HEAPS)


def main() -> int:
    tune_process()
    from voice_balance.cli.leaving import leave
    from voice_balance.cli.main import main as run_command

    return leave(run_command())


if __name__ == "__main__":
    raise SystemExit(main())

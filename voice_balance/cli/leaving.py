"""The end of the process."""

import atexit
import os
import sys
import threading
from contextlib import suppress


def leave(exit_code: int) -> int:
    """End at once if a thread may still be inside a native library, as after SIGTERM in mid-sentence.

    Python's own ending stops such a thread by force, which aborts the process or prints complaints.
    """
    if threading.active_count() > 1 and "soxr" in sys.modules:
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(exit_code)
    return exit_code

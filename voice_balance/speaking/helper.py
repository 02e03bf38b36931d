"""A process that renders speech on its main thread, which COM and Cocoa insist on.

An engine that hangs or crashes takes only this process with it. Each request is a line of JSON;
each answer is a line with a length, then that many bytes. Any failure ends the process.
"""

import faulthandler
import importlib
import json
import os
import sys

# If the game dies while an engine hangs, nobody else is left to end this process.
ORPHAN_SECONDS = 120


def serve(module: str) -> None:
    # Engines print to standard output, so answers go through a private copy of it.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    synthesiser = importlib.import_module(module).Synthesiser()
    for line in sys.stdin.buffer:
        faulthandler.dump_traceback_later(ORPHAN_SECONDS, exit=True)
        request = json.loads(line)
        if "text" in request:
            answer = synthesiser.render(**request)
        else:
            answer = json.dumps(synthesiser.voices(**request)).encode()
        answers.write(b"%d\n%b" % (len(answer), answer))
        answers.flush()
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    serve(sys.argv[1])

"""A process that renders speech on its main thread, which COM and Cocoa insist on.

An engine that hangs or crashes takes only this process with it. Each request is a line of JSON;
each answer is a line with a length, then that many bytes, or else the kind of a failure, which is the end.
"""

import faulthandler
import importlib
import json
import os
import sys
from typing import BinaryIO

# If the game dies while an engine hangs, nobody else is left to end this process.
ORPHAN_SECONDS = 120


def serve(module: str, answers: BinaryIO) -> None:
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


def main() -> None:
    # Engines print to standard output, so answers go through a private copy of it.
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)
        try:
            serve(sys.argv[1], answers)
        except Exception as error:
            # This goes to the log, so not the message: it may quote a child's name.
            answers.write(f"{type(error).__name__} {getattr(error, 'hresult', '')}\n".encode())


if __name__ == "__main__":
    main()

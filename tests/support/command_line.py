"""The real command, as a user or another program runs it."""

import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "voice_balance"]
QUIET = ("--keyboard", "--mute", "--no-display")


def run(*arguments, typed=(), env=None, timeout=300):
    """`typed` is a list of lines, or the very bytes of standard input."""
    data = typed if isinstance(typed, bytes) else "".join(f"{line}\n" for line in typed).encode()
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], input=data, capture_output=True, env=env, timeout=timeout
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def replies(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, **options).stdout.splitlines()]


def events(replies):
    return [event["type"] for reply in replies for event in reply["events"]]

"""Set up whatever is missing, then start a game. Arguments go to `voice-balance`."""

import sys

from prepare import environment, system

if __name__ == "__main__":
    environment.install()
    system.offer(system.PLAY, tried=environment.VENV / "tried-system-packages")
    environment.hand_over("voice-balance", *sys.argv[1:])

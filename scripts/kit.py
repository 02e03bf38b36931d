"""Set up whatever is missing, then make the offline kit. Arguments go to `voice-balance kit`."""

import sys

from prepare import environment

if __name__ == "__main__":
    environment.install("kit")
    environment.hand_over("voice-balance", "kit", *sys.argv[1:])

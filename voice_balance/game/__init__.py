"""A game and its set-up as a conversation. No I/O."""

"""Agreeing on a game: who plays, for how long, and what is on each side."""

"""Rolls and moves, and the questions that complete them."""

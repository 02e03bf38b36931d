"""Answers to questions about the game."""

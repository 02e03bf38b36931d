"""Carrying a class and its games between computers."""

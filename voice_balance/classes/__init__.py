"""Pupils and their classes: lists, seating, and exchange between computers."""

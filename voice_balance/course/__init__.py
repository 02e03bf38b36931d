"""A term's course of lessons."""

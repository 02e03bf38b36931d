"""Lessons read aloud one step at a time: the rules, or a text of the teacher's own."""

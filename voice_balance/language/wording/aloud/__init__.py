"""A written text in the words that a teacher would say. The screen keeps it as it is written."""

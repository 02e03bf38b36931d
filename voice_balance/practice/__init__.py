"""Practice: a guided first round, drills that fit themselves to a pupil, and an exercise in steadiness."""

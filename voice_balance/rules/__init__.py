"""Board, scoring and turns: immutable state, with no words, clock or I/O."""

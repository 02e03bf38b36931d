"""The conversation at one table: set-up, questions, corrections and answers. No I/O."""

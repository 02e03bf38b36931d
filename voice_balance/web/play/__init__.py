"""The pages of a running game. The computer, a table and a tablet all have these."""

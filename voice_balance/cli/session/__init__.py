"""A running conversation: one thread owns the table, and takes every input from one queue."""

"""The documents that a teacher hands in, as Word files."""

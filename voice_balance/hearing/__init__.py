"""Samples in, readings out: the same path for a microphone and a file."""

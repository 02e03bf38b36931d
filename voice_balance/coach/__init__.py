"""Lessons, classes, reports and sheets to print."""

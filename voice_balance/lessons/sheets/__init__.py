"""Sheets to print, with no type smaller than 18 points."""

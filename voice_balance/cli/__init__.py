"""Flags and wiring: the only place that joins the other packages."""

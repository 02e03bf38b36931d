"""Tablets on the classroom's network: off until the teacher turns it on, and always over HTTPS."""

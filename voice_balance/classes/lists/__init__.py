"""Reading a class list as a school keeps it."""

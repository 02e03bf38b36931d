"""Who sits at which table, and with which colours."""

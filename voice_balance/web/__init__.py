"""The large-print pages and their server."""

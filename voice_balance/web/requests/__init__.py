"""Serving a request: the server, its guards, forms and errors."""

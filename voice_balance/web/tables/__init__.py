"""The sites of single tables in a lesson."""

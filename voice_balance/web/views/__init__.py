"""What a page shows, and how it looks."""

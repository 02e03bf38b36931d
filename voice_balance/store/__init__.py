"""Games, pupils and settings on disk."""

"""Whisper, asked how likely each of a few rival wordings is. It never transcribes by itself."""

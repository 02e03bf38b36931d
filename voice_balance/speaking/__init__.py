"""Words to sound: voices, the phrase cache, cues, priorities and playback."""

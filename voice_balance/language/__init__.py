"""Words to commands, and replies to words. Each language is a data file."""

"""Changes outside the order of turns: to what was recorded, or to who plays."""

"""Advice in a real game: try each buy, and play the rest of the game many times."""

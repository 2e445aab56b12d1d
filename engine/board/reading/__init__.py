"""A scenario from plain data, or from what a player types."""

"""Boards packed into integers, so that NumPy can play many of them at once."""

"""What a search may leave out without changing its answer."""

"""A whole event: the chance of the top cut and of the title."""

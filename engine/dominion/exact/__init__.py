"""Models of the Duke and Duchy piles that are small enough to solve exactly."""

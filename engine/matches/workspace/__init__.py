"""A coach's work: the value, its file, and its place in the store."""

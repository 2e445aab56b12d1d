"""One module for each kind of replay file, which it turns into rows of text."""

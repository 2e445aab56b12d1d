"""Tables with my decks down the side, and theirs across the top."""

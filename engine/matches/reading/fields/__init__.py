"""Tournament sheets and popularity lists: their rows, columns, decks and weights."""

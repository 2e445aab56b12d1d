"""Tables that name two decks on each row."""

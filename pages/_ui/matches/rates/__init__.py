"""Views of the win rates: bringing them in, their layers, and their decks."""

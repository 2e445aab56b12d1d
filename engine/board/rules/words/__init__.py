"""What each word of the card language means in a game."""

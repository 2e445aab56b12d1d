"""What every Hearthstone tool knows: the cards and the classes."""

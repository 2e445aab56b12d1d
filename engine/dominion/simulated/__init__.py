"""Whole games of Dominion between scripted players, many at once."""

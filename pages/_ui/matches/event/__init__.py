"""Views of a tournament: the field, the roster, lineups, pairings and the top cut."""

"""Views of one match: the bans, the games, and the review afterwards."""

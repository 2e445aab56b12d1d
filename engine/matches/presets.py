"""The match formats that tournaments use."""

from engine.matches.rules import Rules

PRESETS = {
    "Best of 3": (Rules(), 2),
    "Best of 5": (Rules(), 3),
    "Best of 7": (Rules(), 4),
    "Best of 3 with a ban": (Rules(bans=1), 3),
    "Best of 5 with a ban": (Rules(bans=1), 4),
    "Best of 7 with a ban": (Rules(bans=1), 5),
    "Best of 3 with a shield and a ban": (Rules(bans=1, shields=1, wins_needed=2), 4),
    "Best of 5 with a shield and a ban": (Rules(bans=1, shields=1), 4),
    "Last Hero Standing, best of 5": (Rules("lhs"), 3),
    "Last Hero Standing, best of 5 with a ban": (Rules("lhs", bans=1), 4),
}
"""Formats by name: the rules, and the decks that each player brings."""

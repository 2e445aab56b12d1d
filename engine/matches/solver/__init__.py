"""Matches between known lineups, solved as trees of matrix games."""

"""The general rules of a turn: positions, the moves from one, and where each may lead."""

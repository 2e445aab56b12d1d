"""A folder in which imports of games and deck lists add up, and what is worked out from them."""

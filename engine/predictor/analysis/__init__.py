"""What a set of games says about its archetypes, each figure with its count and interval."""

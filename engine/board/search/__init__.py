"""Best play under the general rules."""

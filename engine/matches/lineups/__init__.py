"""Which lineup to bring, and how it fares against the field."""

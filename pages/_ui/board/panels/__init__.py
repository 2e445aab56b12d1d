"""The panel under the hand for whatever was tapped: its move, and what can be changed about it."""

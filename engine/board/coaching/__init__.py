"""Help during a turn: what to do, in words, and what follows from each thing done."""

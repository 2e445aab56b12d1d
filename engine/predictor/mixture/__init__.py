"""The parts of the model, which takes a class to be a mixture of kinds of deck."""

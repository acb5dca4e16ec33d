"""Words that could stand in for a word in its sentence."""

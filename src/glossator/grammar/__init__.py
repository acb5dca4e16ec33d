"""What substitution and disambiguation share: a word in its sentence, its part of speech and its inflection."""

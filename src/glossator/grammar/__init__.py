"""A word in a sentence of the user's: its lemma, part of speech, inflection and surroundings."""

"""From characters to tokens, sentences and lemmas."""

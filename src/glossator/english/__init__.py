"""General English, apart from any corpus: spelling, parts of speech, inflection and frequencies."""

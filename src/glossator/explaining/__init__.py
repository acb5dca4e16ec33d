"""The default explainer: candidate synsets, evidence for each, and a ranker."""

"""WordNet's senses as one corpus uses them."""

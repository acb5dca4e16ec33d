"""Pretrained models that run on a CPU: a sentence encoder, and a masked language model."""

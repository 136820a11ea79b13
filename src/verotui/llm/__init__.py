"""The optional language model: providers, keys, prompts, cache, budget and audit. `access.py` is the way in."""

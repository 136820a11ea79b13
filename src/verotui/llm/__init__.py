"""The optional language model: providers, keys, prompts, cache, budget and audit. `service.Llm` is the way in."""

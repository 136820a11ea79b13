"""A line of text to its possible readings."""

"""The documented wordings: a line to each of its possible readings, with no model."""

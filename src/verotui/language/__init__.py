"""A line to its clauses, by a fitted tagger. Pure: it never sees the page."""

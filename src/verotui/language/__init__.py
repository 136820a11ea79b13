"""A line to what it asks for, by a grammar or by a fitted tagger. Pure: it never sees the page."""

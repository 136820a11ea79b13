"""Rank the elements of a snapshot, and propose selectors for them. No I/O."""

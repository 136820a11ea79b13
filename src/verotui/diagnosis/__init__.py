"""Explains why a step failed."""

"""Finds elements by the very words of a documented step, with no model."""

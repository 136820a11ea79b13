"""Judges expectations against a snapshot, and records each as an assertion that is as strict as its English."""

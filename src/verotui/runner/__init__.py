"""Runs many scenarios: selection, workers, retries and reports."""

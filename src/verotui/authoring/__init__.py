"""Turns acceptance criteria into scenarios that have passed."""

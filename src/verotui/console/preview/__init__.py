"""Turns a capture into terminal rows. Pure functions, so they can run off the event loop."""

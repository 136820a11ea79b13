"""A small shop to try verotui on, and the sample steps that pass against it."""

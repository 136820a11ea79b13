"""Frozen data that every layer shares. No I/O."""

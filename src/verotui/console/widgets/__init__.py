"""Widgets that draw state. None of them touches the browser."""

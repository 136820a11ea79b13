"""Playwright: launching, tabs and dialogs, snapshots, waiting, and plain actions."""

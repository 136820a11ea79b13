"""One driver for each kind of control, and the checks on what a page shows."""

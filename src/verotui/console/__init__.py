"""The terminal front end. It draws the workbench and turns keys into calls on it."""

"""Writes Vero as something else: Playwright tests in Python or TypeScript, or the outline dialect."""

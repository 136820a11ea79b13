"""Helps a tester to write a step: guesses what was meant, names what was pointed at, and suggests what comes next."""

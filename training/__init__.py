"""Recorded pages, labelled steps, and the commands that score and fit verotui's understanding of English."""

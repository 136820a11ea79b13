"""Test cases as teams keep them: in workbooks, CSV exports and Markdown tables."""

"""Names an element for a file: selectors, and the rows and sections that they keep to. Pure."""

"""Requirements: their criteria, the index that finds them, and which scenarios cover them."""

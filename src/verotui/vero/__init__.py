"""The Vero language: parse, validate, write, highlight and export. Text in, text out."""

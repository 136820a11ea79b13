"""verotui: English steps in, browser tests out. The Python API is what this module exports."""

__version__ = "0.1.0"
__all__ = ["__version__"]

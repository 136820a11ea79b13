"""`python -m verotui`."""

from verotui.cli import main

main()

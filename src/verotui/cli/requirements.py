"""What the commands on requirements share: the library, a progress bar, and safe output."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from verotui.display import printable

if TYPE_CHECKING:
    from verotui.knowledge.indexing import Progress
    from verotui.knowledge.library import Library

# Less work than this is over before a bar could be read.
_LEAST_FOR_A_BAR = 200
_WIDEST = 120


def say(text: str = "", *, indent: int = 0, lead: str = "", err: bool = False, **style: Any) -> None:
    """Wrapped for a terminal. A requirement's words cannot steer it."""

    width = min(shutil.get_terminal_size().columns, _WIDEST) - 1 if sys.stdout.isatty() else sys.maxsize
    for at, line in enumerate(printable(text).split("\n")):
        margin = " " * (indent + len(lead))
        first = margin if at else " " * indent + lead
        rows = textwrap.wrap(
            line, width, initial_indent=first, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False
        )
        click.echo(click.style("\n".join(rows), **style) if style else "\n".join(rows), err=err)


def open_library(**flags: object) -> Library:
    from verotui.configuration import load_settings
    from verotui.knowledge.library import Library

    return Library(load_settings(**flags), lambda notice: say(notice, err=True))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On standard error. In a log, it is the activity's name alone."""
    with ExitStack() as stack:
        bars: dict[str, Any] = {}

        def progress(activity: str, done: int, total: int) -> None:
            if total < _LEAST_FOR_A_BAR:
                return
            if activity not in bars:
                stack.close()
                bar = click.progressbar(length=total, label=activity, show_pos=True, file=sys.stderr, width=30)
                bars[activity] = stack.enter_context(bar)
            bars[activity].update(done - bars[activity].pos)

        yield progress

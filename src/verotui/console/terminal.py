"""Asks the terminal whether it can show pictures, before Textual takes it over."""

import os
import re
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from verotui.console.preview.graphics import Graphics

_ASK_KITTY = "\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
# The size of a cell, and then what the terminal is. Every terminal answers the last, and answers in order.
_ASK = "\x1b[16t\x1b[c"
_WHAT_IT_IS = re.compile(rb"\x1b\[\?([\d;]*)c")
_ANSWERS = re.compile(rb"\x1b_G[^\x1b]*\x1b\\|\x1b\[[?\d;]*[ct]")
_PATIENCE_SECONDS, _PATIENCE_OVER_SSH = 0.15, 2.0
_USUAL_CELL = (10, 20)


class Answers(NamedTuple):
    graphics: Graphics | None = None
    typed: str = ""
    """What the tester typed meanwhile."""


@contextmanager
def asking() -> Iterator[Callable[[], Answers]]:
    """Asks at once, and gives what reads the answers. The terminal's modes are put back at the end.

    Playwright's Node starts while the terminal is raw, and when it exits, after Textual, it makes it raw again.
    """
    if sys.platform == "win32":
        yield Answers
        return
    import termios
    import tty

    modes, asked = termios.tcgetattr(sys.stdin), time.monotonic()
    try:
        # A multiplexer answers for itself, whatever the terminal around it can do.
        if os.environ.get("TERM", "").startswith(("screen", "tmux")):
            yield Answers
        else:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            # A terminal that does not know kitty's question may print it.
            os.write(sys.stdout.fileno(), f"{_ASK_KITTY}{_ASK}\r\x1b[K".encode())
            yield lambda: _read(asked + (_PATIENCE_OVER_SSH if "SSH_TTY" in os.environ else _PATIENCE_SECONDS))
    finally:
        with suppress(termios.error):
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)


def _read(deadline: float) -> Answers:
    heard, terminal = b"", sys.stdin.fileno()
    while not _WHAT_IT_IS.search(heard) and select.select([terminal], [], [], max(0, deadline - time.monotonic()))[0]:
        if not (more := os.read(terminal, 4096)):
            break
        heard += more
    return Answers(graphics_in(heard), _ANSWERS.sub(b"", heard).decode(errors="ignore"))


def graphics_in(heard: bytes) -> Graphics | None:
    size, features = re.search(rb"\x1b\[6;([1-9]\d*);([1-9]\d*)t", heard), _WHAT_IT_IS.search(heard)
    cell = (int(size[2]), int(size[1])) if size else _cell_by_the_system()
    if b"\x1b_Gi=1;OK" in heard:
        return Graphics("kitty", cell or _USUAL_CELL)
    # Sixels are not scaled to their cells, so those must be known.
    return Graphics("sixel", cell) if cell and features and b"4" in features[1].split(b";")[1:] else None


def _cell_by_the_system() -> tuple[int, int] | None:
    if sys.platform != "win32":
        import fcntl
        import struct
        import termios

        with suppress(OSError, ZeroDivisionError):
            rows, columns, width, height = struct.unpack("4H", fcntl.ioctl(1, termios.TIOCGWINSZ, bytes(8)))
            return (width // columns, height // rows) if width >= columns and height >= rows else None
    return None

"""A line of the workbench's log."""

from dataclasses import dataclass
from typing import Literal

Tone = Literal["plain", "good", "bad", "notice"]
LINES_KEPT = 300


@dataclass(frozen=True)
class LogLine:
    text: str
    tone: Tone
    clock: str

"""A question that takes the keyboard until one of its keys is pressed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Answer:
    key: str
    label: str
    action: Callable[[], object]


@dataclass(frozen=True)
class Question:
    title: str
    text: str
    answers: Sequence[Answer]
    is_offer: bool = False
    """It came unasked, so typing a step puts it away rather than answering it by accident."""

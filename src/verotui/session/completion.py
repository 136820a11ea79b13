"""Guesses the rest of a step from earlier steps, the verbs, and the labels that are on the page."""

import re
from collections.abc import Iterable, Sequence

from verotui.language.grammar.vocabulary import COMPLETIONS
from verotui.model.capture import Capture

# One letter begins too many labels to be worth a guess.
_SHORTEST_LABEL_START = 2
_LONGEST_TEXT = 40


def words_of(capture: Capture | None) -> list[str]:
    """What a step might name: the controls first, then the short texts that a check or a row goes by."""
    if capture is None:
        return []
    texts = (run.text for run in capture.runs if run.kind in ("text", "badge") and len(run.text) <= _LONGEST_TEXT)
    return [*capture.labels, *texts]


def complete(typed: str, history: Sequence[str], labels: Sequence[str]) -> str | None:
    """The whole line, beginning with exactly what was typed. `history` is oldest first."""
    if not typed.strip():
        return None
    if line := _continued(typed, [*reversed(history), *COMPLETIONS]):
        return line
    for word in list(re.finditer(r"(?<=[\s\"'])\S", typed)):
        head, tail = typed[: word.start()], typed[word.start() :]
        if any(label.lower() == tail.lower() for label in labels):
            return None
        if len(tail) >= _SHORTEST_LABEL_START and (label := _continued(tail, labels)):
            return head + label
    return None


def _continued(start: str, options: Iterable[str]) -> str | None:
    for option in options:
        if len(option) > len(start) and option[: len(start)].lower() == start.lower() and "••" not in option:
            return start + option[len(start) :]
    return None

"""Rows that are made only when a pane shows them, so that a long scenario costs no more to draw than a short one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import overload

from rich.text import Text


@dataclass(frozen=True)
class LazyRows(Sequence[Text]):
    length: int
    make: Callable[[int], Text]
    ending: Sequence[Text] = ()

    def __len__(self) -> int:
        return self.length + len(self.ending)

    @overload
    def __getitem__(self, at: int) -> Text: ...
    @overload
    def __getitem__(self, at: slice) -> list[Text]: ...
    def __getitem__(self, at: int | slice) -> Text | list[Text]:
        places = range(len(self))[at]
        if isinstance(places, range):
            return [self[place] for place in places]
        return self.make(places) if places < self.length else self.ending[places - self.length]

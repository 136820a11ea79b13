"""A step that is stuck, and the answers that a tester is offered."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from verotui.assist import guesses
from verotui.assist.guesses import Guess
from verotui.assist.instructions import Instruction
from verotui.assist.sentences import Writer
from verotui.controls.sight import Search
from verotui.language.parts import Part
from verotui.model.clauses import Clause
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepError


@dataclass(frozen=True)
class Offer:
    lines: tuple[str, ...]
    """Plain steps. Only a language model's rewording has several, and none says that the step is done."""
    summary: str
    instruction: Instruction | None = None

    @property
    def element(self) -> Element | None:
        return self.instruction.element if self.instruction else None


@dataclass(eq=False)
class Stuck:
    part: Part
    writer: Writer
    scored: Clause | None
    """The part's clause, with its variables filled in."""
    error: StepError | None = None
    """None where the tester has asked to say what the step means."""
    failed: Search | None = None
    rewording: asyncio.Future[tuple[str, ...]] | None = None
    """A language model is being asked meanwhile."""
    ready_made: Sequence[str] = ()
    """Whole steps to offer first."""
    may_be_manual: bool = False
    is_continued: bool = False
    """An earlier answer has done some of it."""
    is_touched: bool = False
    """The tester has begun to answer, so the question must stay as it is."""

    def guesses(self) -> Iterator[Guess]:
        failed, error = self.failed, self.error
        yield from map(Guess, self.ready_made)
        if failed and failed.ranking.best and error and error.kind is ErrorKind.NOT_FOUND:
            yield from guesses.other_options(failed, self.part.clause, error)
        yield from guesses.guesses(self.writer.sight, self.part.clause, self.scored, failed)

"""The scenario being written: its steps, what became of each, and the edits that can be undone."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.language.masking import mask
from verotui.model.capture import Capture
from verotui.model.results import Choice, StepResult
from verotui.model.statements import AnswerDialog, Open, VerifyDialog

if TYPE_CHECKING:
    from verotui.session.fixing import Correction
    from verotui.session.saved import Group, OpenedScenario

UNTITLED = "Untitled"
DEFAULT_FEATURE = "Recorded"
_UNDO_DEPTH = 200
# A step's snapshots and pictures take up to some megabytes.
PAGES_KEPT = 100


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    PASSED = "passed"
    ASKING = "needs you"
    FAILED = "failed"
    STALE = "not run since a change"
    SKIPPED = "skipped"


@dataclass(eq=False)
class ScriptStep:
    line: str = field(repr=False)
    """As typed, so until it has run it may hold a password. Show and store `text` instead."""
    state: State = State.QUEUED
    result: StepResult | None = None
    """Of its latest run."""
    recording: StepResult | None = None
    """What would be saved: its latest run that passed, with any correction."""
    before: Capture | None = None
    after: Capture | None = None
    group: Group | None = None
    """The saved statements that it stands for, until it is edited."""
    matched_as: str = ""
    """The words in which its choices were made, before a correction named a row in them."""
    correction: Correction | None = None
    """A fix that has not yet run."""
    jumps_pause: bool = False
    pointed: int = 0
    """For its first run: the ref of the element that it was written for."""
    asks: bool = False
    """Its next run begins by asking what it means."""
    is_by_hand: bool = False
    """It was done in the browser's window."""
    has_forgotten: bool = False
    """It ran so long ago that its candidates are no longer kept."""
    picture: Path | None = None
    """Where the screenshot after its latest run is kept."""
    _masked: tuple[str, str] = field(default=("", ""), repr=False)

    @property
    def text(self) -> str:
        if self._masked[0] is not self.line:
            self._masked = (self.line, self.line if self.group else mask(self.line))
        return self._masked[1]

    @property
    def choices(self) -> tuple[Choice, ...]:
        return self.result.choices if self.result else ()

    @property
    def is_active(self) -> bool:
        return self.state in (State.RUNNING, State.ASKING)

    def forget_page(self) -> None:
        self.has_forgotten |= bool(self.choices)
        result = self.result and replace(self.result, choices=(), suggestion=None)
        is_recorded = self.recording is self.result
        self.recording = result if is_recorded else self.recording and replace(self.recording, choices=())
        self.result = result
        self.before = self.after = None

    def rewrite(self, line: str) -> None:
        self.line, self.matched_as, self.picture = line, "", None
        self.result = self.recording = self.group = self.correction = self.before = self.after = None
        self.has_forgotten = False


@dataclass
class _Checkpoint:
    what: str
    steps: list[ScriptStep]
    changed: dict[ScriptStep, ScriptStep]
    """A copy of each step that the change altered, as it was before."""
    undo_too: list[Callable[[], None]] = field(default_factory=list)


class Script:
    def __init__(self, title: str = UNTITLED, feature: str = DEFAULT_FEATURE, tags: tuple[str, ...] = ()) -> None:
        self.title, self.feature, self.tags = title, feature, tags
        self.steps: list[ScriptStep] = []
        self.opened: OpenedScenario | None = None
        """The saved scenario that the steps' groups belong to."""
        self.saved_as: tuple[str, str] | None = None
        """Its feature's name and its own in Vero: the one scenario that saving replaces without asking."""
        self.data: Path | None = None
        self.row: dict[str, str] = {}
        """What steps have read from the first row of the data file."""
        self.first_page = ""
        """Where the browser was when the first step first ran, which is where a replay begins."""
        self.version = 0
        self.saved_version: int | None = 0
        self.proofs = 0
        """How many times running its proven version has passed."""
        self.proven_version: int | None = None
        self._checkpoints: list[_Checkpoint] = []
        self._with_pages: list[ScriptStep] = []
        """The steps that ran last."""

    @property
    def is_unsaved(self) -> bool:
        return bool(self.steps) and self.version != self.saved_version

    @property
    def is_proven(self) -> bool:
        """Whether exactly these steps have passed from a clean start."""
        return self.proven_version == self.version

    @property
    def is_untouched(self) -> bool:
        """It was loaded, and since then nothing has run or changed."""
        return self.version == 0 and {step.state for step in self.steps} - {State.SKIPPED} == {State.QUEUED}

    @property
    def has_passed(self) -> bool:
        """Whether the page is the one on which its steps end."""
        return all(step.state in (State.PASSED, State.SKIPPED) for step in self.steps)

    @property
    def has_setup(self) -> bool:
        return bool(self.opened and self.opened.setup)

    @property
    def answers_dialogs(self) -> bool:
        """A recording answers a dialog before it opens, a step after; so such a script replays as English."""
        return any(isinstance(each, AnswerDialog) for run in self.recordings() for each in run.statements)

    @property
    def is_incomplete(self) -> bool:
        from verotui.vero.tree import is_manual

        return any(is_manual(one) for result in self.recordings() for one in result.statements)

    def move_into_teardown(self, first: int, opened: OpenedScenario) -> None:
        del self.steps[first:]
        self.move_into_setup(0, opened)

    def move_into_setup(self, count: int, opened: OpenedScenario) -> None:
        """This cannot be undone, nor can what came before it: the steps would then run twice."""
        del self.steps[:count]
        self.opened, self.feature, self.version = opened, opened.feature, self.version + 1
        self._checkpoints.clear()

    def steps_ever(self) -> set[ScriptStep]:
        """With those that undo may bring back."""
        return set(self.steps).union(*([*one.steps, *one.changed.values()] for one in self._checkpoints))

    def _copies_of(self, step: ScriptStep) -> list[ScriptStep]:
        return [checkpoint.changed[step] for checkpoint in self._checkpoints if step in checkpoint.changed]

    def keep_page_of(self, step: ScriptStep) -> None:
        """For a step that has just run. The one that ran longest ago gives up its own."""
        self._with_pages = [*(other for other in self._with_pages if other is not step), step]
        if len(self._with_pages) > PAGES_KEPT:
            oldest = self._with_pages.pop(0)
            for old in (oldest, *self._copies_of(oldest)):
                old.forget_page()

    def number(self, step: ScriptStep) -> int:
        return self.steps.index(step) + 1

    def in_state(self, *states: State) -> list[ScriptStep]:
        return [step for step in self.steps if step.state in states]

    def recordings(self) -> list[StepResult]:
        """What saving would write, each with its step's place as its index."""
        recordings = []
        for at, step in enumerate(self.steps):
            if step.state is State.SKIPPED:
                continue
            if step.recording:
                recordings.append(step.recording if step.recording.index == at else replace(step.recording, index=at))
            elif step.group:
                # A saved step stays in its scenario, whether or not it has run today.
                recordings.append(StepResult(at, step.group.english, statements=step.group.statements))
        return recordings

    def has_run_past(self, step: ScriptStep) -> bool:
        """If so, the browser is not where this step expects it."""
        later = self.steps[self.number(step) :]
        return any(other.state in (State.PASSED, State.STALE) or other.is_active for other in later)

    def checkpoint(self, what: str, *altering: ScriptStep) -> None:
        """Call before a change, with the steps that it will alter. `what` completes "Undid ..."."""
        self._checkpoints.append(_Checkpoint(what, list(self.steps), {step: copy.copy(step) for step in altering}))
        del self._checkpoints[:-_UNDO_DEPTH]
        self.version += 1

    def tied_to(self, step: ScriptStep) -> list[ScriptStep]:
        """Saved Vero answers a dialog within the step that raises it, and leaves the answering step a bare comment."""
        for at, raising in enumerate(self.steps[: self.number(step)]):
            if not (raising.group and raising.group.english):
                continue
            answers = sum(isinstance(one, AnswerDialog) for one in raising.group.statements)
            tied = [raising]
            for later in (one for one in self.steps[at + 1 :] if one.group) if answers else ():
                assert later.group
                if not answers or not all(isinstance(one, VerifyDialog) for one in later.group.statements):
                    break
                tied += [later] * bool(later.group.english)
                answers -= not later.group.statements
            if len(tied) > 1 and step in tied:
                return tied
        return []

    def _before_changing(self, what: str, *steps: ScriptStep, altered: bool = False) -> None:
        """Steps that share their saved Vero go back to their English, in which each does its own part."""
        tied = {other for step in steps for other in self.tied_to(step)}
        self.checkpoint(what, *tied, *(steps if altered else ()))
        for step in tied:
            self.outdate(self.steps.index(step))
            step.rewrite(step.line)

    def on_undo(self, step: ScriptStep, undo: Callable[[], None]) -> None:
        """Ties a lesson in memory to the latest change that added or altered the step."""
        for checkpoint in reversed(self._checkpoints):
            if step in checkpoint.changed or step not in checkpoint.steps:
                checkpoint.undo_too.append(undo)
                return

    def insert(self, at: int, lines: Iterable[str]) -> list[ScriptStep]:
        steps = [ScriptStep(line) for line in lines]
        self.checkpoint("adding a step" if len(steps) == 1 else f"adding {len(steps)} steps")
        self.steps[at:at] = steps
        return steps

    def edit(self, step: ScriptStep, line: str) -> None:
        self._before_changing(f"the edit of step {self.number(step)}", step, altered=True)
        step.rewrite(line)

    def page_to_open(self, base_url: str | None) -> str | None:
        """Where a replay begins. None if its first step opens a page itself."""
        first = next((step for step in self.steps if step.state is not State.SKIPPED), None)
        if first and first.group:
            return None
        run = first and first.recording
        if run and run.statements and isinstance(run.statements[0], Open):
            return None
        url = run.url_before if run else self.first_page
        return url if url.startswith(("http", "file")) else base_url

    def delete(self, step: ScriptStep) -> None:
        at = self.steps.index(step)
        self._before_changing(f"deleting step {at + 1}", step)
        del self.steps[at]
        if step.recording and step.state is not State.SKIPPED:
            self.outdate(at)

    def move(self, step: ScriptStep, by: int) -> bool:
        at = self.steps.index(step)
        if not 0 <= at + by < len(self.steps):
            return False
        self._before_changing(f"moving step {at + 1}", step, self.steps[at + by])
        self.steps.insert(at + by, self.steps.pop(at))
        self.outdate(min(at, at + by))
        return True

    def toggle_skip(self, step: ScriptStep) -> None:
        self._before_changing(f"the change to step {self.number(step)}", step, altered=True)
        if step.state is State.SKIPPED or step.state is State.PASSED:
            self.outdate(self.number(step))
        step.state = State.STALE if step.state is State.SKIPPED else State.SKIPPED

    def outdate(self, first: int) -> None:
        """The steps from this place on passed after something that has since changed."""
        for step in self.steps[first:]:
            if step.state is State.PASSED:
                step.state = State.STALE

    def undo(self) -> str | None:
        """Says what was undone. Steps that the change did not touch keep what they have learned since."""
        if not self._checkpoints:
            return None
        checkpoint = self._checkpoints.pop()
        untouched = set(self.steps) - checkpoint.changed.keys()
        for step, old in checkpoint.changed.items():
            vars(step).update(vars(old))
        for step in checkpoint.steps:
            if step not in untouched and (step.is_active or step.state is State.QUEUED):
                step.state = State.STALE
        same = 0
        for old, step in zip(checkpoint.steps, self.steps, strict=False):
            if old is not step or step not in untouched:
                break
            same += 1
        self.steps = checkpoint.steps
        self.outdate(same)
        self.version += 1
        for undo in reversed(checkpoint.undo_too):
            undo()
        return checkpoint.what

    def retire_line(self, step: ScriptStep, typed: str) -> None:
        """A step that has run has lost its password, and undo must not bring it back."""
        for old in self._copies_of(step):
            if old.line == typed:
                old.line = step.line

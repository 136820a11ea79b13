"""The commands that select, change and run steps."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from verotui.console.actions.base import ActionGroup
from verotui.console.questions import Answer, Question
from verotui.model.errors import ErrorKind, VerotuiError
from verotui.session.fixing import ElementPicker
from verotui.session.script import ScriptStep


def _needs_explaining(step: ScriptStep) -> bool:
    """Whether another element would not mend it: it has none, or is not what its own words say."""
    if step.group or not (result := step.result):
        return False
    unexplained = (ErrorKind.NOT_FOUND, ErrorKind.UNSURE, ErrorKind.NOT_UNDERSTOOD, ErrorKind.ASSERTION)
    is_stuck = result.error is not None and result.error.kind in unexplained and not result.statements
    return is_stuck or bool(result.meaning) or not step.choices


class StepActions(ActionGroup):
    def do_fix(self) -> None:
        step, picker = self.desk.step, self.driver.picker
        is_choosing = isinstance(picker, ElementPicker) or bool(picker and picker.answer)
        if not is_choosing and (step.has_forgotten or (step.group and step.group.english)):
            self._offer_rematch(step)
        elif not is_choosing and _needs_explaining(step):
            self.explain(step)
        else:
            self.bench.open_picker(step)
            self.desk.sync(insist=True)
            self.screen.leave_diagnosis()

    def explain(self, step: ScriptStep) -> None:
        def rematch() -> None:
            self.bench.rematch(step, asks=True)
            self.desk.follow()

        self.bench.refuse_while_running()
        self.bench.close_picker()
        if self.bench.can_run_again(step):
            self.bench.explain(step)
            self.desk.follow()
            return
        how = "Replay the earlier steps afresh, then say what it means. That repeats their effects."
        text = "The page is no longer the one on which it began. Nothing here undoes what the site has already done."
        title = f"Step {self.bench.script.number(step)}"
        self.desk.ask(Question(title, text, [Answer("enter", how, partial(self.desk.unless_protected, rematch))]))

    def do_point(self, at: tuple[float, float] | None = None) -> None:
        if picker := self.driver.picker:
            self.desk.sync(insist=True)
            picker.toggle_hints()
            return
        self.bench.refuse_while_running()
        if not self.driver.stage.latest or self.driver.stage.held_dialog is not None:
            raise VerotuiError("There is no page to point at.", "Open one, or answer its dialog, with a step.")
        self.desk.selected, self.desk.flipped = None, False
        self.driver.point(at)

    def _offer_rematch(self, step: ScriptStep) -> None:
        def rematch() -> None:
            self.bench.rematch(step)
            self.desk.follow()

        how = "Run its English here." if self.bench.is_next(step) else "Replay the earlier steps, then run its English."
        text = f"It has no candidates until its English is matched afresh. {self.keymap.label('fix')} then lists them."
        title = f"Step {self.bench.script.number(step)} {'comes from saved Vero' if step.group else 'ran long ago'}"
        self.desk.ask(Question(title, text, [Answer("enter", how, partial(self.desk.unless_protected, rematch))]))

    def _step_by(self, by: int) -> None:
        if self.driver.picker:
            self.desk.sync(insist=True)
            self.driver.picker.move(by)
        elif self.desk.current and not self.desk.editing:
            at = self.bench.script.steps.index(self.desk.current)
            # The first press up takes hold of the step that is being followed.
            self.desk.select(at if by < 0 and self.desk.selected is None else at + by)

    def do_previous(self) -> None:
        self._step_by(-1)

    def do_next(self) -> None:
        self._step_by(1)

    def do_edit(self) -> None:
        self.desk.editing, self.desk.inserting = self.desk.step, False
        self.screen.prompt.set_text(self.desk.step.text)

    def do_insert(self, line: str = "") -> None:
        if line:
            self.bench.insert(self.desk.step, line)
        else:
            self.desk.editing, self.desk.inserting = self.desk.step, True

    def do_delete(self) -> None:
        steps, step = self.bench.script.steps, self.desk.step
        at = steps.index(step)
        self.bench.delete(step)
        self.desk.select(min(at, len(steps) - 1))
        if self.driver.last_run is step:
            self.driver.last_run = next((one for one in reversed(steps) if one.result), None)
        self.screen.leave_diagnosis()
        self.desk.message = (f"Deleted step {at + 1}. {self.keymap.label('undo')} brings it back.", False)

    def do_up(self) -> None:
        self.desk.selected = self.desk.step
        self.bench.move(self.desk.step, -1)

    def do_down(self) -> None:
        self.desk.selected = self.desk.step
        self.bench.move(self.desk.step, 1)

    def do_undo(self) -> None:
        self.bench.undo()
        self.desk.message = (self.driver.log[-1].text, False)

    # Running

    def do_pause(self) -> None:
        if self.driver.is_paused:
            self.do_resume()
        else:
            self.bench.pause()

    def do_resume(self) -> None:
        self._run_steps(self.bench.resume)

    def do_skip(self) -> None:
        self.bench.skip(self.desk.step)

    def do_run(self) -> None:
        self._run_steps(partial(self.bench.run_from, self.desk.step))

    def do_replay(self) -> None:
        self._run_steps(self.bench.replay)

    def _run_steps(self, start: Callable[[], None]) -> None:
        def run() -> None:
            start()
            self.desk.follow()

        self.desk.unless_protected(run)

    def do_stop(self) -> None:
        if self.desk.actions.consulting.stop() and not self.driver.picker:
            self.driver.stop()
        elif self.driver.asking.name:
            self.driver.asking.answer(given=False)
        elif self.driver.picker:
            if not self.driver.picker.back():
                self.bench.close_picker()
        elif self.desk.editing or not self.driver.stop():
            if not (self.desk.editing or self.screen.prompt.value):
                self.desk.follow()
                self.screen.choose_pane(None)
            self.desk.editing = None
            self.screen.prompt.set_text("")

    def do_install(self) -> None:
        self.driver.install()

"""The commands that select, change and run steps."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from verotui.console.actions.base import ActionGroup
from verotui.console.questions import Answer, Question
from verotui.session.script import ScriptStep


class StepActions(ActionGroup):
    def do_fix(self) -> None:
        step = self.desk.step
        if (step.has_forgotten or (step.group and step.group.english)) and not self.driver.picker:
            self._offer_rematch(step)
            return
        self.bench.open_picker(step)
        self.desk.sync(insist=True)
        self.screen.leave_diagnosis()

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
            self.bench.close_picker()
        elif self.desk.editing or not self.driver.stop():
            if not (self.desk.editing or self.screen.prompt.value):
                self.desk.follow()
                self.screen.choose_pane(None)
            self.desk.editing = None
            self.screen.prompt.set_text("")

    def do_install(self) -> None:
        self.driver.install()

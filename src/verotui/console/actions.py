"""What each command does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from verotui.console.preferences import mode_named, remember
from verotui.console.preview.paint import Mode
from verotui.console.questions import Answer, Question
from verotui.console.requirements import RequirementActions
from verotui.display import counted
from verotui.model.errors import VerotuiError
from verotui.session.drafts import ScriptDraft
from verotui.session.loading import from_draft, in_feature, scripts_in
from verotui.session.script import Script, ScriptStep, State


class Actions(RequirementActions):
    """Each command of `commands.COMMANDS` is a method `do_NAME` here."""

    # Steps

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
        self.desk.question = Question(title, text, [Answer("enter", how, partial(self.unless_protected, rematch))])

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

        self.unless_protected(run)

    def do_stop(self) -> None:
        if self.stop_thinking() and not self.driver.picker:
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

    # Scenarios

    def do_save(self, name: str = "") -> None:
        self.app.open_review(name)

    def do_open(self, file: str = "") -> None:
        if file:
            self.app.choose_script(scripts_in(Path(file).expanduser(), self.bench.settings), self.begin)
        else:
            self.app.browse()

    def do_load(self, file: str = "") -> None:
        if not file:
            self.screen.prompt.set_text(":load ")
            return

        def add(script: Script) -> None:
            if script.opened:
                raise VerotuiError("A saved scenario cannot be added to another.", f"Use :open {file}.")
            self.desk.write([step.line for step in script.steps])

        self.app.choose_script(scripts_in(Path(file).expanduser(), self.bench.settings), add)

    def do_new(self, feature: str = "") -> None:
        self.begin(in_feature(feature, self.bench.settings) if feature else Script())

    def begin(self, script: Script) -> None:
        def replace() -> None:
            self.bench.begin(script, run=False)
            self.desk.editing = None
            self.desk.follow()

        # Beginning runs the feature's BEFORE EACH.
        self._unless_unsaved(partial(self.unless_protected, replace) if script.has_setup else replace, [])

    def offer_draft(self, draft: ScriptDraft) -> None:
        def restore() -> None:
            self.bench.begin(from_draft(draft, self.bench.settings), run=False)
            self.app.drafts.keep(self.bench.script)
            self.app.drafts.after_writing(draft.discard)

        length = counted(len(draft.steps), "step")
        text = f'"{draft.title}" was not saved. It has {length}, and ends: {draft.steps[-1].text}'
        answers = [
            Answer("enter", "Restore it. Its steps wait until you run them.", partial(self.unless_protected, restore)),
            Answer("delete", "Discard it.", draft.discard),
        ]
        self.desk.question = Question("There is a draft from last time", text, answers, is_offer=True)

    def do_quit(self) -> None:
        def leave() -> None:
            self.app.keeps_draft = False
            self.app.exit()

        self._unless_unsaved(leave, [Answer("k", "Keep them as a draft for next time.", self.app.exit)])

    def _unless_unsaved(self, go_on: Callable[[], None], others: Sequence[Answer]) -> None:
        script = self.bench.script
        if not script.is_unsaved:
            go_on()
            return
        answers = [Answer("s", "Review and save them.", self.do_save), *others, Answer("d", "Discard them.", go_on)]
        self.desk.question = Question("Unsaved steps", f'"{script.title}" has changes that are not saved.', answers)

    # Looking

    def do_pane(self, name: str = "") -> None:
        self.screen.choose_pane(name.lower() or self.screen.next_pane())

    def do_pageup(self) -> None:
        self.screen.scrolled_pane.turn_page(-1)

    def do_pagedown(self) -> None:
        self.screen.scrolled_pane.turn_page(1)

    def do_flip(self) -> None:
        if not (self.desk.step.before and self.desk.step.after):
            raise VerotuiError("This step has only one capture so far.")
        self.desk.flipped = not self.desk.flipped

    def do_refresh(self) -> None:
        self.desk.follow()
        self.driver.refresh()
        if self.bench.script.in_state(State.RUNNING):
            self.desk.message = ("The page is captured again as soon as this step ends.", False)

    def do_preview(self, name: str = "") -> None:
        modes, preferences = list(Mode), self.app.preferences
        preferences.preview = mode_named(name) if name else modes[(modes.index(preferences.preview) + 1) % len(modes)]
        remember("preview", preferences.preview)

    def do_theme(self, name: str = "") -> None:
        self.app.choose_theme(name)

    def do_install(self) -> None:
        self.driver.install()

    def do_help(self) -> None:
        self.app.open_help()

    def do_commands(self) -> None:
        self.app.open_commands()

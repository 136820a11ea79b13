"""What the tester is in the middle of, and what each key or command does about it."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.console.commands import BY_NAME
from verotui.console.preferences import mode_named, remember
from verotui.console.preview.paint import Mode
from verotui.model.errors import VerotuiError
from verotui.session.completion import complete
from verotui.session.drafts import Draft
from verotui.session.fixing import Correction
from verotui.session.loading import from_draft, scripts_in
from verotui.session.script import Script, State, Step
from verotui.session.workbench import Recovery

if TYPE_CHECKING:
    from verotui.console.app import ConsoleApp
    from verotui.console.screens.bench import BenchScreen

_RECOVERIES = {
    Recovery.REPLAY: ("enter", "Replay the earlier steps afresh, then this one. That repeats their effects."),
    Recovery.GO_BACK: ("b", "Go back in the browser's history, and run it there."),
    Recovery.HERE: ("h", "Run it here, on the page as it is now."),
    Recovery.RECORD_ONLY: ("k", "Keep the page as it is, and only record the fix."),
}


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


class Desk:
    """Each command of `commands.COMMANDS` is a method `do_NAME` here."""

    def __init__(self, app: ConsoleApp, screen: BenchScreen) -> None:
        self.app, self.screen = app, screen
        self.bench, self.driver, self.keymap = app.bench, app.bench.driver, app.preferences.keymap
        self.selected: Step | None = None
        """None while the panes follow the run."""
        self.editing: Step | None = None
        self.inserting = False
        self.flipped = False
        self.question: Question | None = None
        self.message: tuple[str, bool] | None = None
        """Shown in place of the keys until the next key: the words, and whether they are a refusal."""
        self._set_aside: str | None = None

    @property
    def current(self) -> Step | None:
        steps = self.bench.script.steps
        wanted = (self.driver.picker.step if self.driver.picker else None, self.selected, self.driver.last_run)
        return next((step for step in wanted if step in steps), steps[0] if steps else None)

    @property
    def step(self) -> Step:
        if self.current is None:
            raise VerotuiError("There are no steps yet.", "Type one and press enter.")
        return self.current

    # Input

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except VerotuiError as error:
            self.message = (f"{error.message} {error.advice}".strip(), True)
        self.sync()
        self.screen.redraw_soon()

    @property
    def is_picking(self) -> bool:
        """Whether the prompt is the picker's."""
        return self.driver.picker is not None and self._set_aside is not None

    def sync(self, *, insist: bool = False) -> None:
        """Lends the prompt to the picker while that is open, and gives back what was being typed.

        A picker that opened unasked lets a half-typed step be finished: its end and its enter must not choose.
        """
        prompt, picker = self.screen.prompt, self.driver.picker
        if picker and self._set_aside is None and (insist or not (picker.answer and prompt.value)):
            self._set_aside = prompt.value
            prompt.set_text("")
        elif not self.driver.picker and self._set_aside is not None:
            prompt.set_text(self._set_aside)
            self._set_aside = None
        if picker and self.is_picking and not prompt.value.startswith(":"):
            picker.search(prompt.value)
        if self.driver.lost_browser and not self.question:
            self.driver.lost_browser = False
            replay = Answer("enter", "Replay the steps, to get back to where you were.", self.do_replay)
            self.question = Question("The browser crashed", "It has been started again, on a blank page.", [replay], True)

    def intercept(self, key: str) -> bool:
        """True if the key was a command, and so is not for the prompt."""
        self.sync()
        if self.message:
            self.message = None
            self.screen.redraw_soon()
        name = self.keymap.command(key)
        if self.question and self._answer(self.question, key, name):
            return True
        if key == "enter":
            self.attempt(self._submit)
        elif name:
            self.attempt(partial(self.run, name))
        else:
            return False
        return True

    def _answer(self, question: Question, key: str, command: str | None) -> bool:
        """False if the question stepped aside, and the key has its usual meaning."""
        answer = next((answer for answer in question.answers if answer.key == key), None)
        if question.is_offer and (self.screen.prompt.value or not (answer or command == "stop")):
            self.question = None
            self.screen.redraw_soon()
            return False
        if answer or command == "stop":
            self.question = None
            self.attempt(answer.action if answer else self.sync)
        elif command == "quit":
            self.app.exit()
        return True

    def _close_picker(self) -> None:
        if self.driver.picker and self.driver.picker.answer:
            raise VerotuiError("A step is waiting for your choice.", "Choose, or let it fail with esc.")
        if self.driver.picker:
            self.bench.close_picker()
            self.sync()

    def _submit(self) -> None:
        prompt = self.screen.prompt
        text = prompt.value.strip()
        if text.startswith(":"):
            name, _, argument = text[1:].strip().partition(" ")
            name = self._command_named(name)
            prompt.set_text("")
            self.run(name, argument.strip())
        elif self.is_picking:
            self._confirm_pick()
        elif text:
            self._write([text])
        elif self.editing:
            self.do_stop()
        elif self.selected is None and self.bench.script.is_untouched:
            self.do_resume()
        else:
            self.do_edit()

    def paste(self, lines: list[str]) -> None:
        from verotui.project.stepfiles import read_step

        def write() -> None:
            if self.question or self.driver.picker or self.editing:
                raise VerotuiError("Several lines cannot be pasted here.", "Back out with esc first.")
            pasted = [self.screen.prompt.value + lines[0], *lines[1:]]
            self._write([step.text for number, line in enumerate(pasted, 1) if (step := read_step(line, number))])

        self.attempt(write)

    def _write(self, lines: Sequence[str]) -> None:
        if self.editing in self.bench.script.steps:
            assert self.editing
            (self.bench.insert if self.inserting else self.bench.edit)(self.editing, lines[0])
        elif lines:
            if self.bench.script is self.app.sample and self.bench.script.is_untouched:
                self.driver.script = Script()
            self.bench.add(lines)
            self._follow()
        self.editing = None
        self.screen.prompt.set_text("")

    def _follow(self) -> None:
        self.selected, self.flipped = None, False
        self.screen.leave_diagnosis()

    def complete(self, typed: str) -> str | None:
        if typed.startswith(":"):
            return next((f":{name}" for name in BY_NAME if f":{name}".startswith(typed) and typed != ":"), None)
        if self.is_picking:
            return None
        history = [step.text for step in self.bench.script.steps if step.recording]
        return complete(typed, history, self.driver.stage.latest.labels if self.driver.stage.latest else ())

    @staticmethod
    def _command_named(name: str) -> str:
        fitting = [name] if name in BY_NAME else [known for known in BY_NAME if known.startswith(name)]
        if len(fitting) == 1:
            return fitting[0]
        near = fitting[:3] or difflib.get_close_matches(name, BY_NAME, 1)
        raise VerotuiError(f"There is no command :{name}.", f"Try :{' or :'.join([*near, 'help'])}.")

    def run(self, name: str, argument: str = "") -> None:
        if argument and not BY_NAME[name].argument:
            raise VerotuiError(f":{name} takes nothing after it.", "It works on the selected step.")
        if name in ("delete", "up", "down", "undo", "skip", "run", "replay", "edit", "insert", "new", "open", "save"):
            self._close_picker()
        getattr(self, f"do_{name}")(*([argument] if argument else []))

    # Correcting

    def do_fix(self) -> None:
        self.bench.open_picker(self.step)
        self.sync(insist=True)
        self.screen.leave_diagnosis()

    def _confirm_pick(self) -> None:
        step, correction = self.step, self.bench.confirm_pick()
        if correction is None:
            self._follow()
            return
        used = correction.choice.chosen
        did = f"has already acted on {used.summary}" if used else "cannot run on this page"
        text = f"Step {self.bench.script.number(step)} {did}. Nothing here undoes what the site has already done."
        answers = [
            Answer(*_RECOVERIES[way], partial(self._recover, step, correction, way))
            for way in self.bench.recoveries(step)
        ]
        self.question = Question(f"Use {correction.summary}", text, answers)

    def _recover(self, step: Step, correction: Correction, way: Recovery) -> None:
        self.bench.correct(step, correction, way)
        self._follow()

    # Steps

    def select(self, at: int) -> None:
        steps = self.bench.script.steps
        self.selected, self.flipped = steps[max(at, 0)] if steps and at < len(steps) else None, False

    def _step_by(self, by: int) -> None:
        if self.driver.picker:
            self.sync(insist=True)
            self.driver.picker.move(by)
        elif self.current and not self.editing:
            at = self.bench.script.steps.index(self.current)
            # The first press up takes hold of the step that is being followed.
            self.select(at if by < 0 and self.selected is None else at + by)

    def do_previous(self) -> None:
        self._step_by(-1)

    def do_next(self) -> None:
        self._step_by(1)

    def do_edit(self) -> None:
        self.editing, self.inserting = self.step, False
        self.screen.prompt.set_text(self.step.text)

    def do_insert(self, line: str = "") -> None:
        if line:
            self.bench.insert(self.step, line)
        else:
            self.editing, self.inserting = self.step, True

    def do_delete(self) -> None:
        steps, step = self.bench.script.steps, self.step
        at = steps.index(step)
        self.bench.delete(step)
        self.select(min(at, len(steps) - 1))
        self.message = (f"Deleted step {at + 1}. {self.keymap.label('undo')} brings it back.", False)

    def do_up(self) -> None:
        self.selected = self.step
        self.bench.move(self.step, -1)

    def do_down(self) -> None:
        self.selected = self.step
        self.bench.move(self.step, 1)

    def do_undo(self) -> None:
        self.bench.undo()
        self.message = (self.driver.log[-1].text, False)

    # Running

    def do_pause(self) -> None:
        if self.driver.is_paused:
            self.do_resume()
        else:
            self.bench.pause()

    def do_resume(self) -> None:
        self.bench.resume()
        self._follow()

    def do_skip(self) -> None:
        self.bench.skip(self.step)

    def do_run(self) -> None:
        self.bench.run_from(self.step)
        self._follow()

    def do_replay(self) -> None:
        self.bench.replay()
        self._follow()

    def do_stop(self) -> None:
        if self.driver.picker:
            self.bench.close_picker()
        elif self.editing or not self.driver.stop():
            if not (self.editing or self.screen.prompt.value):
                self._follow()
                self.screen.choose_pane(None)
            self.editing = None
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
            self._write([step.line for step in script.steps])

        self.app.choose_script(scripts_in(Path(file).expanduser(), self.bench.settings), add)

    def do_new(self) -> None:
        self.begin(Script())

    def begin(self, script: Script) -> None:
        def replace() -> None:
            self.bench.begin(script, run=False)
            self.editing = None
            self._follow()

        self._unless_unsaved(replace, [])

    def offer_draft(self, draft: Draft) -> None:
        def restore() -> None:
            self.bench.begin(from_draft(draft, self.bench.settings), run=False)
            self.app.drafts.keep(self.bench.script)
            self.app.drafts.after_writing(draft.discard)

        count = len(draft.steps)
        text = (
            f'"{draft.title}" was not saved. It has {count} step{"s" * (count != 1)}, and ends: {draft.steps[-1].text}'
        )
        answers = [
            Answer("enter", "Restore it. Its steps wait until you run them.", restore),
            Answer("delete", "Discard it.", draft.discard),
        ]
        self.question = Question("There is a draft from last time", text, answers, is_offer=True)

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
        self.question = Question("Unsaved steps", f'"{script.title}" has changes that are not saved.', answers)

    # Looking

    def do_pane(self, name: str = "") -> None:
        self.screen.choose_pane(name.lower() or self.screen.next_pane())

    def do_pageup(self) -> None:
        self.screen.scrolled_pane.turn_page(-1)

    def do_pagedown(self) -> None:
        self.screen.scrolled_pane.turn_page(1)

    def do_flip(self) -> None:
        if not (self.step.before and self.step.after):
            raise VerotuiError("This step has only one capture so far.")
        self.flipped = not self.flipped

    def do_refresh(self) -> None:
        self._follow()
        self.driver.refresh()
        if self.bench.script.in_state(State.RUNNING):
            self.message = ("The page is captured again as soon as this step ends.", False)

    def do_preview(self, name: str = "") -> None:
        modes, preferences = list(Mode), self.app.preferences
        preferences.preview = mode_named(name) if name else modes[(modes.index(preferences.preview) + 1) % len(modes)]
        remember("preview", preferences.preview)

    def do_theme(self, name: str = "") -> None:
        self.app.choose_theme(name)

    def do_help(self) -> None:
        self.app.open_help()

    def do_commands(self) -> None:
        self.app.open_commands()

"""What the tester is in the middle of, and where each key and typed line goes."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from verotui.console.actions import Actions
from verotui.console.commands import BY_NAME
from verotui.console.questions import Answer, Question
from verotui.model.errors import VerotuiError
from verotui.session.completion import complete, words_of
from verotui.session.fixing import Correction, ElementPicker
from verotui.session.script import Script, ScriptStep
from verotui.session.workbench import Recovery

if TYPE_CHECKING:
    from verotui.assist.next_steps import Suggestion
    from verotui.console.app import ConsoleApp
    from verotui.console.screens.bench import BenchScreen
    from verotui.session.step_picker import StepPicker

_RECOVERIES = {
    Recovery.REPLAY: ("enter", "Replay the earlier steps afresh, then this one. That repeats their effects."),
    Recovery.GO_BACK: ("b", "Go back in the browser's history, and run it there."),
    Recovery.HERE: ("h", "Run it here, on the page as it is now."),
    Recovery.RECORD_ONLY: ("k", "Keep the page as it is, and only record the fix."),
}
# They change the steps, and so what a picker is about.
_CLOSE_THE_PICKER = {
    *("delete", "up", "down", "undo", "skip", "run", "replay", "edit", "insert"),
    *("new", "open", "save", "share", "before-each", "after-each", "triage"),
}


class Desk:
    def __init__(self, app: ConsoleApp, screen: BenchScreen) -> None:
        self.app, self.screen = app, screen
        self.bench, self.driver, self.keymap = app.bench, app.bench.driver, app.preferences.keymap
        self.selected: ScriptStep | None = None
        """None while the panes follow the run."""
        self.editing: ScriptStep | None = None
        self.inserting = False
        self.flipped = False
        self.question: Question | None = None
        self.message: tuple[str, bool] | None = None
        """Shown in place of the keys until the next key: the words, and whether they are a refusal."""
        self.actions = Actions(self)
        self._set_aside: str | None = None

    @property
    def current(self) -> ScriptStep | None:
        steps = self.bench.script.steps
        wanted = (self.driver.picker.step if self.driver.picker else None, self.selected, self.driver.last_run)
        return next((step for step in wanted if step in steps), steps[0] if steps else None)

    @property
    def step(self) -> ScriptStep:
        if self.current is None:
            raise VerotuiError("There are no steps yet.", "Type one and press enter.")
        return self.current

    # Input

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except VerotuiError as error:
            self.message = (error.with_advice, True)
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
        # Likewise a half-typed step is finished first, or its end would be taken for the secret.
        is_secret = bool(self.driver.asking.name) or bool(picker and picker.is_secret)
        if is_secret != prompt.password and (prompt.password or not prompt.value or (picker and picker.is_secret)):
            prompt.set_text("")
            prompt.password = not prompt.password
        self.actions.scenarios.forget_renaming()
        self.actions.suite.offer_sharing()
        self.actions.mending.offer_suggestion()
        if picker and self._set_aside is None and (insist or not (picker.answer and prompt.value)):
            self._set_aside = prompt.value
            prompt.set_text("")
        elif not self.driver.picker and self._set_aside is not None:
            prompt.set_text(self._set_aside)
            self._set_aside = None
        if picker and self.is_picking:
            if picker.prompt is None and not self._is_a_command:
                picker.search(prompt.value)
            if picker.prompt is not None:
                prompt.set_text(picker.prompt)
                picker.prompt = None
        if self.driver.lost_browser and not self.question:
            self.driver.lost_browser = False
            replay = Answer("enter", "Replay the steps, to get back to where you were.", self.actions.steps.do_replay)
            self.question = Question("The browser crashed", "It has been started again.", [replay], True)

    @property
    def _is_a_command(self) -> bool:
        """A value may begin with a colon too."""
        return self.screen.prompt.value.strip().startswith(":") and not (
            self.driver.picker and self.driver.picker.editing
        )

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
        elif action := self._meaning_of(key):
            self.attempt(action)
        else:
            return False
        return True

    def _meaning_of(self, key: str) -> Callable[[], object] | None:
        """Of a key that edits the prompt, where it has nothing to edit."""
        prompt, picker = self.screen.prompt, self.driver.picker
        if self.driver.asking.name or self._is_a_command:
            return None
        if picker and self.is_picking:
            if picker.editing:
                return None
            moves: dict[str, Callable[[], object]] = {"tab": picker.toggle_hints}
            if isinstance(picker, ElementPicker):
                explain = partial(self.actions.steps.explain, picker.step)
                moves |= {} if picker.answer or prompt.value else {"right": explain, "equals_sign": explain}
            else:
                moves |= {
                    "equals_sign": picker.edit_value,
                    **({"right": picker.other_acts} if prompt.cursor_at_end else {}),
                }
            return moves.get(key) or (picker.back if key == "left" and not prompt.value else None)
        if prompt.value:
            return None
        return {"tab": self.actions.steps.do_point, "right": self._take_suggestion}.get(key)

    def _take_suggestion(self) -> None:
        if suggestion := self.suggestion:
            self.screen.prompt.set_text(suggestion.line)
            self.screen.prompt.cursor_position = suggestion.cursor

    @property
    def suggestion(self) -> Suggestion | None:
        is_writing = not (self.editing or self.question or self.driver.picker) and self.driver.is_idle
        return self.driver.suggestion if is_writing and self.bench.script.has_passed else None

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

    def _submit(self) -> None:
        prompt = self.screen.prompt
        text = prompt.value.strip()
        if prompt.password and self.driver.asking.name:
            self.actions.suite.take_value(prompt.value)
        elif self._is_a_command:
            name, _, argument = text[1:].strip().partition(" ")
            name = self._command_named(name)
            prompt.set_text("")
            self.run(name, argument.strip())
        elif self.is_picking:
            self._confirm_pick()
        elif text:
            self.write([text])
        elif self.editing:
            self.actions.steps.do_stop()
        elif self.selected is None and self.bench.script.is_untouched:
            self.actions.steps.do_resume()
        else:
            self.actions.steps.do_edit()

    def paste(self, lines: list[str]) -> None:
        from verotui.project.steplines import read_step

        def add() -> None:
            if self.question or self.driver.picker or self.editing or self.driver.asking.name:
                raise VerotuiError("Several lines cannot be pasted here.", "Back out with esc first.")
            pasted = [self.screen.prompt.value + lines[0], *lines[1:]]
            self.write([step.text for number, line in enumerate(pasted, 1) if (step := read_step(line, number))])

        self.attempt(add)

    def write(self, lines: Sequence[str], pointed: int = 0) -> None:
        if self.editing in self.bench.script.steps:
            assert self.editing
            (self.bench.insert if self.inserting else self.bench.edit)(self.editing, lines[0])
        elif lines:
            if self.bench.script is self.app.sample and self.bench.script.is_untouched:
                self.driver.script = Script()
            if self.bench.settings.protected and self.bench.script.is_untouched:
                raise VerotuiError("The steps above would run first.", "Run them with :resume, or start a :new one.")
            self.bench.add(lines, pointed)
            self.follow()
        self.editing = None
        self.screen.prompt.set_text("")

    def follow(self) -> None:
        self.selected, self.flipped = None, False
        self.screen.leave_diagnosis()

    def complete(self, typed: str) -> str | None:
        from verotui.project.actions import beginnings, shared_program

        if self.screen.prompt.password:
            return None
        if typed.startswith(":"):
            return next((f":{name}" for name in BY_NAME if f":{name}".startswith(typed) and typed != ":"), None)
        if self.is_picking:
            return None
        history = [step.text for step in self.bench.script.steps if step.recording]
        own = beginnings(shared_program(self.bench.settings.scenarios))
        return complete(typed, [*history, *own], words_of(self.driver.stage.latest))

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
        command = partial(self.actions.by_command[name], *([argument] if argument else []))
        if name in _CLOSE_THE_PICKER and (picker := self.driver.picker):
            self.bench.close_picker()
            self.sync()
            if picker.answer:
                self.app.run_worker(self._once_it_has_failed(command))
                return
        command()

    async def _once_it_has_failed(self, command: Callable[[], object]) -> None:
        """To skip, edit or delete a step that is asking is to leave its question unanswered."""
        await self.actions.steps.until_idle()
        self.attempt(command)

    # Asking

    def ask(self, question: Question) -> None:
        self.question = question

    def unless_protected(self, replay: Callable[[], object]) -> None:
        settings = self.driver.wanted
        if not settings.protected:
            replay()
            return
        text = f"The steps would act on {settings.base_url}, and nothing here can undo that."
        self.question = Question(f"{settings.env} is protected", text, [Answer("y", "Run them there.", replay)])

    # Correcting

    def _confirm_pick(self) -> None:
        picker = self.driver.picker
        assert picker
        if not isinstance(picker, ElementPicker):
            self._take_step(picker)
            return
        step, correction = self.step, self.bench.confirm_pick(picker)
        if correction is None:
            self.follow()
            return
        used = correction.choice.chosen
        did = f"has already acted on {used.summary}" if used else "cannot run on this page"
        text = f"Step {self.bench.script.number(step)} {did}. Nothing here undoes what the site has already done."
        answers = [
            Answer(*_RECOVERIES[way], partial(self._recover, step, correction, way))
            for way in self.bench.recoveries(step)
        ]
        self.question = Question(f"Use {correction.summary}", text, answers)

    def _take_step(self, picker: StepPicker) -> None:
        if (offer := picker.take()) is None:
            return
        self.driver.picker = None
        self.sync()
        if picker.answer:
            picker.answer.set_result(offer)
            self.follow()
        else:
            typed = self.screen.prompt.value
            self.write(offer.lines, offer.element.ref if offer.element else 0)
            self.screen.prompt.set_text(typed)

    def _recover(self, step: ScriptStep, correction: Correction, way: Recovery) -> None:
        def correct() -> None:
            self.bench.correct(step, correction, way)
            self.follow()

        if way is Recovery.REPLAY:
            self.unless_protected(correct)
        else:
            correct()

    # Selecting

    def select(self, at: int) -> None:
        steps = self.bench.script.steps
        self.selected, self.flipped = steps[max(at, 0)] if steps and at < len(steps) else None, False

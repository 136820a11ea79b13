"""The commands that begin, save and leave a scenario."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from verotui.console.actions.base import ActionGroup
from verotui.console.questions import Answer, Question
from verotui.display import counted
from verotui.model.errors import VerotuiError
from verotui.session.drafts import ScriptDraft
from verotui.session.loading import from_draft, in_feature, scripts_in
from verotui.session.script import Script


class ScenarioActions(ActionGroup):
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
        self._unless_unsaved(partial(self.desk.unless_protected, replace) if script.has_setup else replace, [])

    def offer_draft(self, draft: ScriptDraft) -> None:
        def restore() -> None:
            self.bench.begin(from_draft(draft, self.bench.settings), run=False)
            self.app.drafts.keep(self.bench.script)
            self.app.drafts.after_writing(draft.discard)

        length = counted(len(draft.steps), "step")
        text = f'"{draft.title}" was not saved. It has {length}, and ends: {draft.steps[-1].text}'
        answers = [
            Answer(
                "enter", "Restore it. Its steps wait until you run them.", partial(self.desk.unless_protected, restore)
            ),
            Answer("delete", "Discard it.", draft.discard),
        ]
        self.desk.ask(Question("There is a draft from last time", text, answers, is_offer=True))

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
        self.desk.ask(Question("Unsaved steps", f'"{script.title}" has changes that are not saved.', answers))

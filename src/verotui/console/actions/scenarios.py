"""The commands that begin, save and leave a scenario."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.console.actions.base import ActionGroup
from verotui.console.questions import Answer, Question
from verotui.console.screens.chooser import Item
from verotui.display import counted
from verotui.model.errors import VerotuiError
from verotui.session.drafts import ScriptDraft
from verotui.session.loading import from_draft, in_feature, scripts_in
from verotui.session.script import Script, State

if TYPE_CHECKING:
    from verotui.project.catalog import SavedScenario


class ScenarioActions(ActionGroup):
    _renaming: SavedScenario | None = None

    def do_save(self, name: str = "") -> None:
        script = self.bench.script
        if any(one.is_by_hand and not one.recording for one in script.in_state(State.STALE)):
            text = "What was done in the browser's window has no Vero until it has been replayed."
            replay = Answer(
                "enter", "Replay from the start. That repeats the steps' effects.", self.desk.actions.steps.do_replay
            )
            self.desk.ask(Question("Replay first", text, [replay]))
        else:
            self.app.open_review(name)

    def do_rename(self, name: str = "") -> None:
        from verotui.project.renaming import rename_scenario

        def begin(saved: SavedScenario) -> None:
            self._renaming = saved
            self.screen.prompt.set_text(f":rename {saved.title}")

        script, chosen, self._renaming = self.bench.script, self._renaming, None
        if not name:
            self._choose_saved("Rename which scenario?", begin)
        elif saved := chosen or next(
            (one for one in self._saved() if (one.feature, one.name) == script.saved_as), None
        ):
            renamed = rename_scenario(self.bench.settings, saved, name)
            if script.saved_as == (saved.feature, saved.name):
                script.title, script.saved_as = name, (saved.feature, renamed)
            self._tell(f'"{saved.title}" is now "{name}".')
        else:
            script.title = name
            self._tell(f'It will be saved as "{name}".')

    def do_remove(self, name: str = "") -> None:
        from verotui.project.renaming import remove_scenario

        def remove(saved: SavedScenario) -> None:
            remove_scenario(self.bench.settings, saved)
            if (script := self.bench.script).saved_as == (saved.feature, saved.name):
                script.saved_as = script.saved_version = None
            self._tell(f'Removed "{saved.title}".')

        def confirm(saved: SavedScenario) -> None:
            text = f"It is taken out of {saved.path}, and its bundle is deleted. Its pages and data stay."
            self.desk.ask(
                Question(f'Remove "{saved.title}"?', text, [Answer("y", "Remove it.", partial(remove, saved))])
            )

        named = [one for one in self._saved() if name.casefold() in (one.title.casefold(), one.name.casefold())]
        if name and not named:
            raise VerotuiError(f'No saved scenario is called "{name}".', ":remove alone lists them.")
        if len(named) == 1:
            confirm(named[0])
        else:
            self._choose_saved("Remove which scenario?", confirm, named)

    def _saved(self) -> list[SavedScenario]:
        from verotui.project.catalog import list_scenarios

        return list_scenarios(self.bench.settings)

    def _choose_saved(
        self, title: str, use: Callable[[SavedScenario], None], among: Sequence[SavedScenario] = ()
    ) -> None:
        listed = sorted(among or self._saved(), key=lambda one: (one.feature, one.name) != self.bench.script.saved_as)
        items = [Item(one.title, one.feature, partial(use, one)) for one in listed]
        self.app.list_items(title, items, f"Nothing is saved in {self.bench.settings.scenarios} yet.")

    def forget_renaming(self) -> None:
        """The scenario that was chosen holds only while its name is being typed."""
        if not self.screen.prompt.value.startswith(":rename"):
            self._renaming = None

    def _tell(self, words: str) -> None:
        self.driver.note(words, "good")
        self.desk.message = (words, False)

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

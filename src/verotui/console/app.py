"""The Textual application: it holds the workbench and opens the screens."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from textual import events
from textual.app import App
from textual.widget import AwaitMount

from verotui.console.commands import COMMANDS, typed_form
from verotui.console.desk import Desk
from verotui.console.inks import THEME, Inks, inks_of
from verotui.console.pauses import Sweeper
from verotui.console.preferences import Preferences, remember
from verotui.console.preview.graphics import Graphics
from verotui.console.screens.base import ConsoleScreen
from verotui.console.screens.bench import BenchScreen
from verotui.console.screens.chooser import ChooserScreen, Item
from verotui.console.screens.help import HelpScreen
from verotui.demo.samples import sample_files
from verotui.display import counted
from verotui.model.errors import VerotuiError
from verotui.session.drafts import DraftKeeper, abandoned_draft
from verotui.session.loading import from_saved, scripts_in
from verotui.session.script import Script
from verotui.session.workbench import Workbench

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the styles inside the package; a checkout keeps them at its top.
_STYLES = _PACKAGE / "styles" if (_PACKAGE / "styles").is_dir() else _PACKAGE.parent.parent / "styles"


class ConsoleApp(App[None], inherit_bindings=False):
    TITLE = "verotui"
    CSS_PATH = _STYLES / "console.tcss"
    # Ours is made from the same table as the keys, and does not blink.
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self, bench: Workbench, preferences: Preferences, scripts: Sequence[Script] = (), *, demo: bool = False
    ) -> None:
        """`scripts` are those of the file that was named. The caller closes the bench, after the app has ended."""
        super().__init__()
        self.bench, self.preferences, self.is_demo = bench, preferences, demo
        self.drafts = DraftKeeper(
            bench.settings.workspace,
            partial(bench.driver.note, tone="notice"),
            lambda text: bench.driver.stage.variables.with_names(text),
        )
        self.keeps_draft = bench.driver.has_a_tester = True
        self.sample: Script | None = None
        self.file: Path | None = None
        self.graphics: Graphics | None = None
        self.typed_ahead = ""
        """The keys that came while the terminal was being asked about that."""
        self.animation_level = "none"
        self.register_theme(THEME)
        if preferences.theme not in self.available_themes:
            bench.driver.note(f'There is no theme "{preferences.theme}". :theme lists them.', "notice")
        self.theme = preferences.theme if preferences.theme in self.available_themes else THEME.name
        self._scripts = scripts
        self._sweeper = Sweeper(bench)
        self._opening: AwaitMount | None = None

    @property
    def desk(self) -> Desk:
        return self.bench_screen.desk

    @property
    def inks(self) -> Inks:
        return inks_of(self.theme_variables)

    def get_default_screen(self) -> BenchScreen:
        self.bench_screen = BenchScreen(self)
        return self.bench_screen

    def on_mount(self) -> None:
        self.bench.listeners.append(self._changed)
        self.call_after_refresh(self._begin)
        self.call_after_refresh(self._take_typed_ahead)

    def on_unmount(self) -> None:
        if self._changed in self.bench.listeners:  # Not if it could not start.
            self.bench.listeners.remove(self._changed)
        self.drafts.keep(self.bench.script if self.keeps_draft else None)
        self.drafts.close()

    async def on_event(self, event: events.Event) -> None:
        """Textual passes keys through several queues, so a burst over a slow link would run out of order, or reach a
        screen that has since closed. Here each is finished with before the next is looked at.
        """
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        self.app_focus = True
        await self._take_typed_ahead()
        if self._opening:
            opening, self._opening = self._opening, None
            await opening
        if self.return_code is None and isinstance(self.screen, ConsoleScreen):
            await self.screen.take(event)

    async def _take_typed_ahead(self) -> None:
        typed, self.typed_ahead = re.sub(r"\x1b\[[\d;]*.", "", self.typed_ahead), ""
        for letter in typed:
            key = {"\r": "enter", "\n": "enter", "\x7f": "backspace"}.get(letter)
            await self.bench_screen.take(events.Key(key or letter, None if key else letter))

    def show(self, screen: ConsoleScreen) -> None:
        self._opening = self.push_screen(screen)

    def _fatal_error(self) -> None:
        """Textual would print every local variable, and one of them may be a password being typed."""
        logging.getLogger(__name__).exception("The console failed")
        self._close_messages_no_wait()

    def _begin(self) -> None:
        """After the first frame, so that the prompt is there before anything slow starts."""
        if self.file and self.desk.actions.triage.has_questions(self.file):
            self.desk.attempt(partial(self.desk.actions.triage.do_triage, str(self.file)))
        elif self._scripts:
            self.choose_script(self._scripts, self.desk.actions.scenarios.begin)
        elif not self.bench.script.steps:
            if self.is_demo:
                self.sample = scripts_in(sample_files()[0], self.bench.settings)[0]
                self.bench.begin(self.sample, run=False)
            if draft := abandoned_draft(self.bench.settings.workspace):
                self.desk.actions.scenarios.offer_draft(draft)
        self.bench.driver.start()

    def _changed(self) -> None:
        self._sweeper.on_change()
        self.drafts.keep(self.bench.script)
        self.bench_screen.redraw_soon()
        if self.screen_stack and isinstance(self.screen, ConsoleScreen):
            self.screen.redraw_soon()

    def back_to_bench(self, then: Callable[[], object] | None = None) -> None:
        if self.screen is not self.bench_screen:
            self.pop_screen()
        self.desk.attempt(then or self._changed)

    def open_review(self, title: str = "") -> None:
        from verotui.console.screens.review import ReviewScreen

        script = self.bench.script
        if not script.recordings():
            raise VerotuiError("No step has passed, so there is nothing to save yet.")
        self.show(ReviewScreen(title or script.title, script.feature))

    def open_settings(self) -> None:
        from verotui.console.screens.settings import SettingsScreen

        self.show(SettingsScreen())

    def open_help(self) -> None:
        self.show(HelpScreen())

    def open_commands(self) -> None:
        keymap = self.preferences.keymap
        items = [
            Item(
                typed_form(command),
                command.help,
                partial(self.desk.run, command.name),
                "".join(keymap.keys(command.name)[:1]),
            )
            for command in COMMANDS
            if command.name != "commands"
        ]
        self.show(ChooserScreen("Commands", items))

    def choose_theme(self, name: str = "") -> None:
        if not name:
            themes = sorted(self.available_themes.items())
            items = [
                Item(each, "dark" if theme.dark else "light", partial(self.choose_theme, each))
                for each, theme in themes
            ]
            self.show(ChooserScreen("Themes", items))
        elif name in self.available_themes:
            self.theme = name
            self.call_after_refresh(self._changed)
            remember("theme", name)
        else:
            raise VerotuiError(f'There is no theme "{name}".', ":theme alone lists them.")

    def choose(self, title: str, details: Mapping[str, str], use: Callable[[str], None]) -> None:
        self.show(ChooserScreen(title, [Item(name, detail, partial(use, name)) for name, detail in details.items()]))

    def list_items(self, title: str, items: Sequence[Item], empty: str) -> None:
        self.show(ChooserScreen(title, items, empty))

    def choose_script(self, scripts: Sequence[Script], use: Callable[[Script], None]) -> None:
        if len(scripts) == 1:
            use(scripts[0])
        else:
            items = [Item(each.title, counted(len(each.steps), "step"), partial(use, each)) for each in scripts]
            self.show(ChooserScreen("Which scenario?", items))

    def browse(self) -> None:
        from verotui.project.catalog import SavedScenario, list_scenarios

        def open_saved(saved: SavedScenario) -> None:
            self.desk.actions.scenarios.begin(from_saved(saved, self.bench.settings))

        inks, items = self.inks, []
        for saved in list_scenarios(self.bench.settings):
            status, style = "· never run", inks.muted
            if saved.last:
                glyph, style = ("✗", inks.bad) if saved.last.status == "failed" else ("✓", inks.good)
                status = f"{glyph} {saved.last.status} {saved.last.when.astimezone():%d %b %H:%M}"
            detail = " ".join([saved.feature, *(f"@{tag}" for tag in saved.tags)])
            items.append(Item(saved.title, detail, partial(open_saved, saved), status, style))
        for path in sample_files() if self.is_demo else ():
            items.append(Item(path.name, "sample steps", partial(self.desk.actions.scenarios.do_open, str(path))))
        empty = f"Nothing is saved in {self.bench.settings.scenarios} yet. :open FILE opens a step file."
        self.show(ChooserScreen("Scenarios", items, empty))

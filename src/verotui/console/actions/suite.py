"""The commands that join a scenario to its suite: shared steps, data, logins and environments."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.configuration import environments, switched
from verotui.console.actions.base import ActionGroup
from verotui.console.questions import Answer, Question
from verotui.model.errors import VerotuiError
from verotui.session.script import Script, State

if TYPE_CHECKING:
    from verotui.console.desk import Desk
    from verotui.project.catalog import SavedScenario

_PLACES = re.compile(r"(\d+)(?:\s*(?:-|–|\.\.)\s*(\d+))?(?:\s+|$)")


class SuiteActions(ActionGroup):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._saved: tuple[Script, list[SavedScenario]] | None = None
        self._offered_for: Script | None = None

    # Sharing

    def _places(self, argument: str) -> tuple[range, str]:
        """With no numbers, from the selected step to the last; with none selected, all."""
        self.bench.refuse_while_running()
        steps, step = self.bench.script.steps, self.desk.step
        if not (given := _PLACES.match(argument)):
            return range(steps.index(step) if self.desk.selected else 0, len(steps)), argument
        first, last = int(given[1]), int(given[2] or given[1])
        if not 1 <= first <= last <= len(steps):
            raise VerotuiError(f"There are no steps {first} to {last}.", f"This scenario has {len(steps)}.")
        return range(first - 1, last), argument[given.end() :]

    def do_share(self, argument: str = "") -> None:
        from verotui.session.sharing import share

        places, name = self._places(argument)
        if name:
            self._done(share(self.bench.settings, self.bench.script, places, name, self.driver.stage.variables.redact))
        else:
            self.screen.prompt.set_text(f":share {places.start + 1}-{places.stop} ")
            self.desk.message = ("Name these steps as you would call them, with their values: Log in as ada", False)

    def do_before_each(self, argument: str = "") -> None:
        from verotui.session.sharing import make_setup

        places, feature = self._places(argument)
        self._done(make_setup(self.bench.settings, self.bench.script, places, feature or self.bench.script.feature))

    def do_after_each(self, argument: str = "") -> None:
        from verotui.session.sharing import make_teardown

        places, feature = self._places(argument)
        self._done(make_teardown(self.bench.settings, self.bench.script, places, feature or self.bench.script.feature))

    def _done(self, words: str) -> None:
        self.driver.note(words, "good")
        self.desk.message = (words, False)
        self.desk.follow()

    def offer_sharing(self) -> None:
        """Once for a scenario, and only while nothing else is going on. It takes no key."""
        script = self.bench.script
        is_busy = self.desk.question or self.driver.picker or self.screen.prompt.value or not self.driver.is_idle
        if is_busy or self._offered_for is script or len(script.in_state(State.PASSED)) <= 1:
            return
        from verotui.project.catalog import list_scenarios
        from verotui.session.sharing import common_beginning

        if not self._saved or self._saved[0] is not script:
            self._saved = (script, [])
            with suppress(VerotuiError):
                self._saved = (script, list_scenarios(self.bench.settings))
        if not script.in_state(State.FAILED) and (common := common_beginning(script, self._saved[1])):
            self._offered_for, (count, other) = script, common
            words = f'"{other.title}" begins with the same {count} steps. :share 1-{count} calls them from both.'
            self.driver.note(words, "notice")
            self.desk.message = (words, False)

    def do_data(self, file: str = "") -> None:
        from verotui.project.data import read_rows

        if not file:
            self.screen.prompt.set_text(":data ")
            return
        path, script = Path(file).expanduser(), self.bench.script
        rows = read_rows(path)
        script.data, script.version = path, script.version + 1
        script.row.clear()
        script.outdate(0)
        self._done(f"Steps use {rows[0].name} of {path}: {', '.join(rows[0].cells)}. A run uses all {len(rows)}.")

    # Logins and environments

    def do_save_login(self, name: str = "") -> None:
        if not name:
            self.screen.prompt.set_text(":save-login ")
            return
        self.bench.settings.login_file(name)
        self.driver.save_login(name)

    def do_login(self, name: str = "") -> None:
        from verotui.browser.logins import stored_login

        if not name:
            logins = [*self.bench.settings.logins(), "none"]
            self.app.choose("Start from which login?", dict.fromkeys(logins, ""), self.do_login)
            return
        settings = replace(self.driver.wanted, login=None if name == "none" else name, storage_state=None)
        stored_login(settings)
        self.bench.switch(settings)

    def do_env(self, name: str = "") -> None:
        if name:
            self.bench.switch(switched(self.bench.settings, name))
        elif known := environments():
            about = {one: t["base_url"] + "  protected" * t.get("protected", False) for one, t in known.items()}
            self.app.choose("Environments", about, self.do_env)
        else:
            raise VerotuiError("This project has no environments.", "Add [environments.NAME] to verotui.toml.")

    # Missing values

    def take_value(self, value: str) -> None:
        """What the tester typed at the masked prompt."""
        name, variables = self.driver.asking.name, self.driver.stage.variables
        if not name or not value:
            return

        def give(keep: bool) -> None:
            variables.give(name, value, keep=keep)
            self.driver.asking.answer(given=True)

        answers = [
            Answer("y", f"Keep it in {variables.secrets_path}, which only you can read.", partial(give, True)),
            Answer("n", "Use it until the console ends or switches.", partial(give, False)),
        ]
        self.screen.prompt.set_text("")
        self.desk.ask(Question(f"Keep {name}?", "It is hidden wherever it would be shown.", answers))

"""The commands that open the requirements: asking about them, and their coverage."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.console.actions.base import ActionGroup
from verotui.demo.samples import REQUIREMENTS

if TYPE_CHECKING:
    from verotui.knowledge.library import Library


class RequirementActions(ActionGroup):
    def _library(self, notices: list[str]) -> Library:
        from verotui.knowledge.library import Library

        settings = self.driver.wanted
        library = Library(settings, notices.append)
        if self.app.is_demo and not library.roots():
            library.settings = replace(settings, requirements=REQUIREMENTS)
        return library

    def do_ask(self, question: str = "") -> None:
        from verotui.console.screens.ask import AskScreen

        notices: list[str] = []
        self.app.show(AskScreen(self._library(notices), notices, question))

    def do_coverage(self, folder: str = "") -> None:
        from verotui.console.screens.coverage import CoverageScreen

        notices: list[str] = []
        self.app.show(CoverageScreen(self._library(notices), notices, Path(folder).expanduser() if folder else None))

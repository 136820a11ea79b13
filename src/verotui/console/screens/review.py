"""Review and save: the names, the warnings, each step beside its Vero, and what changes in each file."""

from __future__ import annotations

import difflib
from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from rich.cells import chop_cells
from rich.style import Style
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label

from verotui.console import views
from verotui.console.inks import Inks
from verotui.console.screens.base import ConsoleScreen
from verotui.console.views import BOLD, line, paragraph
from verotui.console.widgets.pane import Pane
from verotui.console.widgets.prompt import Prompt
from verotui.model.errors import VerotuiError
from verotui.session.review import Review, review, save
from verotui.session.script import UNTITLED

_SIDE_BY_SIDE_FROM = 100
_REDRAW_SECONDS = 0.08


class ReviewScreen(ConsoleScreen):
    def __init__(self, title: str, feature: str) -> None:
        super().__init__()
        self.scenario = Prompt(self._intercept, value="" if title == UNTITLED else title, id="scenario")
        self.scenario.placeholder = "name it, for example: Delete an order"
        self.feature = Prompt(self._intercept, value=feature, id="feature")
        self.list, self.keys = Pane("list"), Pane("keys")
        self.is_stale = False
        self._position: int | None = None
        self._confirming: tuple[object, ...] | None = None
        self._refusal = ""

    def compose(self) -> ComposeResult:
        for label, field in (("Scenario", self.scenario), ("Feature", self.feature)):
            with Horizontal(classes="name"):
                yield Label(label)
                yield field
        yield self.list
        yield self.keys

    def _review(self) -> Review:
        return review(self.app.bench, self.scenario.value.strip() or UNTITLED, self.feature.value.strip())

    def _intercept(self, key: str) -> bool:
        command, steps = self.app.preferences.keymap.command(key), self.app.bench.script.steps
        confirmed, self._confirming, self._refusal = self._confirming, None, ""
        self.redraw_soon()
        try:
            if key == "enter" or command == "save":
                self._save(confirmed)
            elif key in ("tab", "shift+tab"):
                self.set_focus(self.scenario if self.focused is self.feature else self.feature)
            elif command in ("previous", "next"):
                at = -1 if self._position is None else self._position
                self._position = max(0, min(at + (1 if command == "next" else -1), len(steps) - 1))
            elif command in ("pageup", "pagedown"):
                self.list.scroll_for(command)
            elif command == "replay" and self.app.bench.settings.protected:
                self._leave(self.app.desk.actions.steps.do_replay)
            elif command == "replay":
                self.app.bench.replay()
            elif command == "fix":
                self._leave(partial(self._fix, len(steps) - 1 if self._position is None else self._position))
            elif command in ("stop", "quit"):
                if not confirmed and not self.app.bench.driver.stop():
                    self._leave()
            else:
                return False
        except VerotuiError as error:
            self._refusal = error.with_advice
        return True

    def _fix(self, at: int) -> None:
        self.app.desk.select(at)
        self.app.desk.actions.steps.do_fix()

    def _leave(self, then: Callable[[], None] | None = None) -> None:
        """The names are kept, so that going back to fix a step loses no typing."""
        script = self.app.bench.script
        script.title = self.scenario.value.strip() or script.title
        script.feature = self.feature.value.strip() or script.feature
        self.app.back_to_bench(then)

    def _save(self, confirmed: tuple[object, ...] | None) -> None:
        bench = self.app.bench
        if not self.scenario.value.strip():
            raise VerotuiError("The scenario needs a name.", "Type one, then press enter.")
        bench.refuse_while_running()
        reviewed = self._review()
        doubts = (reviewed.overwrites, *reviewed.warnings)
        if any(doubts) and confirmed != doubts:
            self._confirming = doubts
            return
        plan = save(bench, reviewed)
        self.app.desk.message = (f"Saved {plan.path.resolve()}", False)
        self.app.back_to_bench()

    @on(Pane.Resized)
    @on(Input.Changed)
    def redraw_soon(self) -> None:
        if not self.is_stale:
            self.is_stale = True
            self.set_timer(_REDRAW_SECONDS, self._draw)

    def _draw(self) -> None:
        self.is_stale = False
        if self.app.bench.driver.picker and self.is_active:
            self._leave()
            return
        inks, width, key = self.app.inks, self.list.columns, self.app.preferences.keymap.short
        self.list.entitle("Review")
        try:
            reviewed = self._review()
        except VerotuiError as error:
            self.list.show(paragraph(error.with_advice, width, inks.bad))
        else:
            rows = self._summary(reviewed, width, inks)
            marked = self._add_steps(rows, reviewed, width, inks)
            self.list.show(rows + _diffs(reviewed, width, inks), marked)
        pairs = [
            ("enter", "save"),
            (key("replay"), "prove"),
            ("↑↓", "step"),
            (key("fix"), "fix"),
            ("tab", "other name"),
        ]
        footer = views.hints([*pairs, ("esc", "back")], inks)
        if self._confirming:
            doubt = "This replaces a saved scenario." if self._confirming[0] else "There are warnings."
            footer = line((f"{doubt} ", inks.notice + BOLD)) + views.hints(
                [("enter", "save anyway"), ("esc", "not yet")], inks
            )
        self.keys.show([Text(" ") + (line((self._refusal, inks.bad)) if self._refusal else footer)])

    def _summary(self, reviewed: Review, width: int, inks: Inks) -> list[Text]:
        bench, rows = self.app.bench, []
        if reviewed.overwrites:
            rows += paragraph(f'"{reviewed.title}" exists, and would be replaced.', width, lead=("! ", inks.bad))
        if not bench.driver.is_idle:
            rows.append(line(("… ", inks.key), "Running the steps"))
        else:
            for warning in reviewed.warnings:
                rows += paragraph(warning, width, lead=("! ", inks.notice))
            if bench.script.is_proven:
                rows.append(line(("✓ Proven: it passed from a clean start.", inks.good)))
                again = f"· {self.app.preferences.keymap.label('replay')} again proves that it repeats."
                rows.append(
                    line(
                        (again, inks.muted)
                        if bench.script.proofs < 2
                        else (f"✓ It passed {bench.script.proofs} times running.", inks.good)
                    )
                )
            else:
                prove = self.app.preferences.keymap.label("replay")
                rows.append(line((f"· Not yet proven. {prove} replays it from a clean start.", inks.muted)))
        return [*rows, *paragraph(str(reviewed.plan.path.resolve()), width, lead=("→ ", inks.muted)), Text()]

    def _add_steps(self, rows: list[Text], reviewed: Review, width: int, inks: Inks) -> range | None:
        """Returns the rows of the selected step."""
        marked, left = None, width * 2 // 5 if width >= _SIDE_BY_SIDE_FROM else 0
        for at, step in enumerate(self.app.bench.script.steps):
            lead = f"{'>' if at == self._position else ' '}{views.GLYPHS[step.state]} {at + 1:>2} "
            english = paragraph(step.text, (left or width) - 2, lead=(lead, views.state_style(step.state, inks)))
            indent = left or len(lead) + 2
            code = [row for each in reviewed.vero.get(at, ()) for row in views.vero_rows(each, width - indent, inks)]
            code = code or [line(("left out", inks.notice))]
            if left:
                pairs = zip_longest(english, code, fillvalue=Text())
                block = [words + Text(" " * (left - words.cell_len)) + vero for words, vero in pairs]
            else:
                block = english + [Text(" " * indent) + vero for vero in code]
            if at == self._position:
                marked = range(len(rows) if at else 0, len(rows) + len(block))
                block = [views.highlighted(row, width, inks) for row in block]
            rows += block
        return marked


def _diffs(reviewed: Review, width: int, inks: Inks) -> list[Text]:
    rows = []
    styles = {"+": inks.good, "-": inks.bad, "@": inks.muted}
    for change in reviewed.plan.changes:
        if change.old == change.new:
            continue
        rows += [
            Text(),
            *paragraph(str(change.path), width, BOLD, ("New " if change.old is None else "Changed ", inks.key)),
        ]
        # Fingerprints are for the program, and their JSON would bury the rest.
        if change.path.suffix == ".vero":
            diff = list(
                difflib.unified_diff((change.old or "").splitlines(), change.new.splitlines(), n=2, lineterm="")
            )
            for entry in diff[2 if change.old else 3 :]:
                for part in chop_cells(entry, width):
                    rows.append(line((part, styles.get(entry[0], Style.null()))))
    return rows

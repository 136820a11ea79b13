"""The main screen: steps, page, Vero, log and diagnosis around one prompt."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.widgets import Input

from verotui.console import picker_view, views
from verotui.console.desk import Desk
from verotui.console.footer import footer
from verotui.console.inks import Inks
from verotui.console.page_view import page_view
from verotui.console.preview.paint import Mode
from verotui.console.questions import Question
from verotui.console.screens.base import ConsoleScreen
from verotui.console.views import BOLD, line, paragraph
from verotui.console.widgets.page import PagePane
from verotui.console.widgets.pane import Pane
from verotui.console.widgets.prompt import Prompt
from verotui.model.errors import VerotuiError
from verotui.session.fixing import ElementPicker
from verotui.session.live_vero import LiveVero
from verotui.session.script import State

if TYPE_CHECKING:
    from verotui.console.app import ConsoleApp
    from verotui.session.step_picker import StepPicker

WIDE = (120, 32)
TABS = ("page", "log", "vero", "diagnosis")
_REDRAW_SECONDS = 0.01


class BenchScreen(ConsoleScreen):
    def __init__(self, app: ConsoleApp) -> None:
        super().__init__()
        self.desk = Desk(app, self)
        self.prompt = Prompt(self.desk.intercept, complete=self.desk.complete, paste_lines=self.desk.paste, id="prompt")
        self.page = PagePane("page")
        names = ("title", "steps", "vero", "log", "diagnosis", "ask", "caret", "keys")
        self.panes: dict[str, Pane] = {"page": self.page, **{name: Pane(name) for name in names}}
        self.tab: str | None = None
        """The pane that is shown alone. With None, all of them if there is room, else the page."""
        self.is_stale = False
        self.vero = LiveVero(app.bench)
        self._seen: dict[str, object] = {}
        self._opened_diagnosis = False
        self._answer_rows: dict[int, str] = {}
        self._step_rows: list[int] = []

    def compose(self) -> ComposeResult:
        yield self.panes["title"]
        with Container(id="panes"):
            for name in ("steps", "page", "vero", "log", "diagnosis", "ask"):
                yield self.panes[name]
        with Horizontal(id="entry"):
            yield self.panes["caret"]
            yield self.prompt
        yield self.panes["keys"]

    def on_mount(self) -> None:
        self.prompt.focus()
        self._arrange()

    # Panes

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= WIDE[0] and self.app.size.height >= WIDE[1]

    @property
    def shown_tab(self) -> str | None:
        if self.desk.driver.picker:
            return None if self.is_wide and self.tab is None else "page"
        return self.tab or (None if self.is_wide else "page")

    @property
    def scrolled_pane(self) -> Pane:
        return self.panes[self.shown_tab or "page"]

    def next_pane(self) -> str | None:
        order: list[str | None] = [None, *TABS] if self.is_wide else list(TABS)
        return order[(order.index(self.shown_tab) + 1) % len(order)]

    def choose_pane(self, name: str | None) -> None:
        if name is not None and name not in TABS:
            raise VerotuiError(f'There is no pane "{name}".', f"Use one of {', '.join(TABS)}.")
        self.tab, self._opened_diagnosis = name, False

    def leave_diagnosis(self) -> None:
        """Goes back to the page, if a failure rather than the tester opened the diagnosis."""
        if self._opened_diagnosis:
            self.choose_pane(None)

    def _arrange(self) -> None:
        tab, is_asking = self.shown_tab, bool(self.desk.question or self.desk.driver.picker)
        self.set_class(tab is not None, "-tabbed")
        for name in TABS:
            replaced = is_asking and name in ("log", "diagnosis")
            self.panes[name].display = name == tab if tab else not replaced
        if not self.page.display:
            self.page.hide_picture()
        self.panes["ask"].display = is_asking
        self.panes["steps"].display = not (tab and is_asking)

    def _tab_labels(self) -> list[str]:
        news = {"diagnosis": self._failure() is not None, "log": self._log_news() not in (None, self._seen.get("log"))}
        return [
            f"[{name.title()}]" if name == self.shown_tab else name.title() + "!" * news.get(name, False)
            for name in TABS
        ]

    def _failure(self) -> object:
        step = self.desk.current
        return self.desk.driver.problem or (step.result if step and step.state is State.FAILED else None)

    def _log_news(self) -> object:
        return next((entry for entry in reversed(self.desk.driver.log) if entry.tone == "notice"), None)

    # Drawing

    def redraw_soon(self) -> None:
        """Changes come in bursts, and one frame for each burst is enough."""
        if not self.is_stale and self.is_mounted:
            self.is_stale = True
            self.set_timer(_REDRAW_SECONDS, self._redraw)

    def _redraw(self) -> None:
        self.is_stale = False
        desk, inks = self.desk, self.app.inks
        desk.sync()
        failure = self._failure()
        if failure is not None and desk.selected is None and failure is not self._seen.get("failure"):
            self._seen["failure"] = failure
            if self.shown_tab:
                self.tab, self._opened_diagnosis = "diagnosis", True
        if self.shown_tab in (None, "log"):
            self._seen["log"] = self._log_news()
        self._arrange()
        for name in ("title", "steps", *TABS, "ask", "keys"):
            pane = self.panes[name]
            if pane.display and pane.size.width:
                getattr(self, f"_draw_{name}")(pane, inks)
            elif pane.display:
                # It has only now been shown. It gets a width with the next frame, and is drawn then.
                pane.show(())

    def _entitle(self, pane: Pane, title: str, subtitle: str = "") -> None:
        if self.shown_tab:
            pane.entitle("  ".join(self._tab_labels()), " · ".join(filter(None, [title.partition(": ")[2], subtitle])))
        else:
            pane.entitle(title, subtitle)

    def _status(self, inks: Inks) -> tuple[str, Style]:
        driver, script = self.desk.driver, self.desk.bench.script
        if self.desk.question or driver.asking.name:
            return "NEEDS YOU", inks.notice
        if driver.picker:
            return "CHOOSE ONE", inks.notice
        if driver.activity:
            return ("STARTING THE BROWSER" if driver.activity == "starting" else driver.activity.upper()), inks.key
        if thinking := self.desk.actions.consulting.thinking:
            return thinking.upper(), inks.key
        if driver.is_paused:
            return f"PAUSED, {len(script.in_state(State.QUEUED))} WAITING", inks.notice
        if self._failure():
            return "FAILED", inks.bad
        return ("READY" if not script.is_proven else "INCOMPLETE" if script.is_incomplete else "PROVEN"), inks.good

    def _draw_title(self, pane: Pane, inks: Inks) -> None:
        script, stage = self.desk.bench.script, self.desk.driver.stage
        status, style = self._status(inks)
        name = views.fitted(script.title, pane.columns // 3).rstrip() + " *" * script.is_unsaved
        address = stage.variables.redact(stage.url.removeprefix("about:blank").split("://", 1)[-1])
        live = views.environment(stage.settings, inks)
        room = pane.columns - cell_len(name) - cell_len(live[0]) - len(status) - 5
        shown = (views.fitted(address, max(room, 1)), inks.muted)
        pane.show([line(" ", live, (name, BOLD), "   ", shown, " ", (status, style + BOLD))])

    def _draw_steps(self, pane: Pane, inks: Inks) -> None:
        desk, steps = self.desk, self.desk.bench.script.steps
        pane.entitle("Steps")
        if desk.current:
            at = steps.index(desk.current)
            redact, roomy = desk.driver.stage.variables.redact, not self.shown_tab
            rows, self._step_rows = views.steps(steps, desk.current, pane.columns, inks, redact, roomy=roomy)
            if desk.bench.script.is_untouched and desk.driver.is_paused:
                words = "Press enter to run these steps"
                words += ", or type one of your own." if desk.bench.script is self.app.sample else "."
                ending = [Text(), *paragraph(words, pane.columns, inks.good, (" ", BOLD))]
                if desk.bench.script is self.app.sample:
                    words = "The shop has requirements too: try :coverage and :ask."
                    ending += paragraph(words, pane.columns, inks.muted, (" ", BOLD))
                rows = replace(rows, ending=ending)
            pane.show(rows, range(self._step_rows[max(0, at - 1)], self._step_rows[at + 1] + 1))
        elif desk.driver.stage.latest:
            welcome = views.welcome(pane.columns, inks, desk.keymap.label("open"), desk.keymap.label("help"))
            pane.show([row for row in welcome if row or not self.shown_tab], top=0)
        else:
            pane.show(paragraph("Your steps will be listed here.", pane.columns, inks.muted))

    def _draw_page(self, pane: PagePane, inks: Inks) -> None:
        desk, mode, graphics = self.desk, self.app.preferences.preview, self.app.graphics
        # Words can be read, and carry hints, where a small picture cannot.
        mode = (
            Mode.TEXT
            if mode is Mode.PICTURE and desk.driver.picker and (graphics or desk.driver.picker.hints)
            else mode
        )
        view = page_view(desk.driver, desk.current, following=desk.selected is None, flipped=desk.flipped)
        self._entitle(pane, f"Page: {view.title}", "" if mode == "text" else mode)
        dialog = desk.driver.stage.held_dialog
        if dialog is not None and view.title == "now":
            advice = paragraph('Answer it with a step: "Accept the dialog" or "Dismiss the dialog".', pane.columns)
            pane.show_words([*paragraph(f"The page is showing a dialog: {dialog}", pane.columns, BOLD), *advice])
        elif view.capture:
            pane.show_capture(view.capture, view.marks, mode, graphics)
        elif desk.current:
            pane.show_words(
                paragraph("The page will appear here once a step has opened one.", pane.columns, inks.muted)
            )
        else:
            pane.show_words(views.welcome(pane.columns, inks, desk.keymap.label("open"), desk.keymap.label("help")))

    def _draw_vero(self, pane: Pane, inks: Inks) -> None:
        self._entitle(pane, "Vero")
        lines, span = self.vero.lines(self.desk.current)
        if not lines:
            words = self.vero.problem or "The Vero of each step that passes will appear here."
            pane.show(paragraph(words, pane.columns, inks.bad if self.vero.problem else inks.muted))
            return
        rows, marked = views.vero_pane(lines, span, pane.columns, inks)
        pane.show(rows, range(marked.start, marked.stop + 1) if marked else None)

    def _draw_log(self, pane: Pane, inks: Inks) -> None:
        self._entitle(pane, "Log")
        log = self.desk.driver.log
        rows = views.log(log, pane.columns, inks)
        rows = rows or paragraph("What happens will be logged here.", pane.columns, inks.muted)
        latest = log[-1] if log else None
        has_grown, self._seen["log line"] = self._seen.get("log line") is not latest, latest
        pane.show(rows, range(len(rows) - 1, len(rows)), len(rows) if has_grown else None)

    def _draw_diagnosis(self, pane: Pane, inks: Inks) -> None:
        self._entitle(pane, "Diagnosis")
        driver, step, width = self.desk.driver, self.desk.current, pane.columns
        redact = driver.stage.variables.redact
        failed, notes = self.desk.actions.mending.explained(step) or (None, [])
        if found := driver.problem or failed:
            rows = views.diagnosis(
                found, notes if found is failed else [], self.desk.keymap.label("apply"), width, inks, redact
            )
        elif step and step.state is not State.QUEUED:
            rows = views.outcome(step, width, inks, redact)
        else:
            rows = paragraph("If a step fails, the reason and what to try will appear here.", width, inks.muted)
        if step and not driver.problem and step.picture:
            rows += paragraph(str(step.picture), width, inks.muted, ("Picture  ", inks.muted))
        pane.show(rows, top=None if self._seen.get("diagnosed") == (step, found) else 0)
        self._seen["diagnosed"] = (step, found)

    def _draw_ask(self, pane: Pane, inks: Inks) -> None:
        if self.desk.question:
            self._draw_question(pane, inks, self.desk.question)
        elif self.desk.driver.picker:
            self._draw_picker(pane, inks, self.desk.driver.picker)
        # Every answer must be in sight, however long the question is.
        is_hinting = self.desk.driver.picker and self.desk.driver.picker.hints
        height = len(pane.rows) + 2 if (self.desk.question or is_hinting) and self.shown_tab else None
        if height != self._seen.get("ask height"):
            self._seen["ask height"] = pane.styles.height = height

    def _draw_question(self, pane: Pane, inks: Inks, question: Question) -> None:
        redact = self.desk.driver.stage.variables.redact
        pane.entitle(redact(question.title))
        rows = [row for part in redact(question.text).split("\n") for row in paragraph(part, pane.columns)]
        rows += [Text()] * (not self.shown_tab)
        self._answer_rows = {}
        for answer in question.answers:
            self._answer_rows[len(rows)] = answer.key
            rows += paragraph(answer.label, pane.columns, lead=(f"{answer.key:>6}  ", inks.key))
        pane.show(rows, top=0)

    def _draw_picker(self, pane: Pane, inks: Inks, picker: ElementPicker | StepPicker) -> None:
        redact = self.desk.driver.stage.variables.redact
        below = self.vero.for_pick(picker, self.redraw_soon) if isinstance(picker, ElementPicker) else ""
        number = self.desk.bench.script.number(picker.step) if picker.step else 0
        pane.entitle(redact(picker_view.title(picker, number)), "searching…" if picker.is_searching else redact(below))
        at = picker.position or 0
        pane.show(picker_view.rows(picker, pane.columns, inks, redact), range(at, at + 1))

    def _draw_keys(self, pane: Pane, inks: Inks) -> None:
        desk = self.desk
        placeholder, pairs = footer(desk)
        if self.prompt.placeholder != placeholder:
            self.prompt.placeholder = placeholder
        self.panes["caret"].show([line((" ?" if desk.is_picking else " >", inks.key))])
        rows = [Text(" ") + views.hints(pairs, inks)]
        if desk.message:
            rows = paragraph(desk.message[0], pane.columns, inks.bad if desk.message[1] else inks.good, (" ", BOLD))
        if pane.size.height != len(rows):
            pane.styles.height = len(rows)
        pane.show(rows)

    # Events

    async def take(self, event: events.Key | events.Paste) -> None:
        picker = self.desk.driver.picker
        if picker and isinstance(event, events.Key):
            self.desk.sync()
            if event.key in ("enter", "right", "equals_sign") or self.desk.keymap.command(event.key) in (
                "previous",
                "next",
            ):
                await picker.searched()
        await self.prompt.take(event)

    @on(Pane.Resized)
    @on(events.Resize)
    @on(events.ScreenResume)
    def _resized(self) -> None:
        self.redraw_soon()

    @on(events.ScreenSuspend)
    def _covered(self) -> None:
        self.page.hide_picture()

    @on(Input.Changed)
    def _typed(self) -> None:
        if self.desk.driver.picker:
            self.redraw_soon()

    @on(Pane.Clicked)
    def _clicked(self, click: Pane.Clicked) -> None:
        self.desk.attempt(partial(self._follow_click, click.pane.id or "", click.row, click.column))

    def _follow_click(self, name: str, row: int, column: int) -> None:
        desk, picker = self.desk, self.desk.driver.picker
        if desk.question:
            if name == "ask" and row in self._answer_rows:
                desk.intercept(self._answer_rows[row])
        elif picker:
            desk.sync(insist=True)
            spot = self.page.spot_at(row, column) if name == "page" else None
            if name == "ask" and 0 <= row < len(picker.rows) and not picker.hints:
                picker.position = row
            elif spot and (element := picker.targets.at(*spot)):
                picker.point_at(element)
        elif name == "page" and row >= 0 and desk.selected is None and not desk.flipped:
            if (spot := self.page.spot_at(row, column)) and not self.prompt.value:
                desk.actions.steps.do_point(spot)
        elif name == "steps" and row >= 0:
            desk.select(bisect_right(self._step_rows, row) - 1)
        elif name in TABS and row < 0 and not self.shown_tab:
            self.choose_pane(name)
        elif name in TABS and row < 0:
            for tab, label in zip(TABS, self._tab_labels(), strict=True):
                if 0 <= column < len(label):
                    self.choose_pane(None if tab == self.tab else tab)
                column -= len(label) + 2

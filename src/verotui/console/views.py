"""What each text pane shows, as rows. Text from a page or a tester is only ever appended, never parsed as markup."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from pygments.token import Comment, Keyword, Literal, Name
from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style
from rich.text import Text

from verotui.console.inks import Inks
from verotui.console.rows import LazyRows
from verotui.diagnosis.explain import Diagnosis
from verotui.display import printable_line
from verotui.session.log import LogLine
from verotui.session.script import ScriptStep, State
from verotui.settings import Settings

Redact = Callable[[str], str]

BOLD = Style(bold=True)
GLYPHS = {
    State.QUEUED: "·",
    State.RUNNING: "…",
    State.PASSED: "✓",
    State.ASKING: "?",
    State.FAILED: "✗",
    State.STALE: "~",
    State.SKIPPED: "-",
}
EXAMPLES = ("Type ada into Username", "Click the Log in button", 'Verify "Welcome" is visible')
# A target's description is left off when the step's own words leave it less room than this.
_LEAST_NOTE_WIDTH = 14


def line(*parts: str | tuple[str, Style]) -> Text:
    return Text.assemble(*(printable_line(p) if isinstance(p, str) else (printable_line(p[0]), p[1]) for p in parts))


def fitted(text: str, width: int) -> str:
    """Exactly `width` cells."""
    text = printable_line(text)
    return set_cell_size(text, max(width, 0)) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


@lru_cache(maxsize=4096)
def _folded(text: str, width: int) -> tuple[str, ...]:
    rows = [""]
    for word in printable_line(text).split(" "):
        for part in chop_cells(word, width) or [""]:
            if rows[-1] and cell_len(rows[-1]) + 1 + cell_len(part) > width:
                rows.append(part)
            else:
                rows[-1] += f" {part}" if rows[-1] else part
    return tuple(rows)


def paragraph(text: str, width: int, style: Style | None = None, lead: tuple[str, Style] | None = None) -> list[Text]:
    """Wrapped, with later rows indented to clear `lead`."""
    lead = lead or ("", Style.null())
    indent = cell_len(lead[0])
    return [
        line(" " * indent if at else lead, (row, style or Style.null()))
        for at, row in enumerate(_folded(text, max(width - indent, 8)))
    ]


def environment(settings: Settings, inks: Inks) -> tuple[str, Style]:
    """For the header: which environment and login are live."""
    login = settings.login or (settings.storage_state.name if settings.storage_state else None)
    words = " ".join(filter(None, [settings.env, "PROTECTED" * settings.protected, login and f"as {login}"]))
    return f"[{words}] " if words else "", (inks.bad if settings.protected else inks.key) + BOLD


def hints(pairs: Iterable[tuple[str, str]], inks: Inks) -> Text:
    return Text("  ").join(line((key, inks.key), f" {does}") for key, does in pairs)


def highlighted(row: Text, width: int, inks: Inks) -> Text:
    row = row.copy()
    row.pad_right(max(0, width - row.cell_len))
    row.stylize_before(inks.selected)
    return row


def state_style(state: State, inks: Inks) -> Style:
    styles = {State.PASSED: inks.good, State.FAILED: inks.bad, State.ASKING: inks.notice, State.STALE: inks.notice}
    return styles.get(state, inks.key if state is State.RUNNING else inks.muted)


def _step_note(step: ScriptStep) -> str:
    if step.state is State.PASSED and step.result and step.result.heals:
        return "healed"
    if step.state is State.PASSED:
        return _account(step)
    if step.state is State.FAILED and step.result and step.result.error:
        return step.result.error.kind.replace("_", " ")
    return ("by hand" if step.is_by_hand else "not run") if step.state is State.STALE else step.state.value


def _account(step: ScriptStep) -> str:
    return "; ".join(step.result.understood) if step.result and step.state is State.PASSED else ""


def steps(
    all_steps: Sequence[ScriptStep], current: ScriptStep | None, width: int, inks: Inks, redact: Redact, *, roomy: bool
) -> tuple[LazyRows, list[int]]:
    """With the row at which each step begins. What a step did has a row of its own: if `roomy`, for every step."""
    digits, listed = len(str(len(all_steps))), tuple(all_steps)
    room = width - digits - 4
    starts = list(accumulate((1 + bool((roomy or one is current) and _account(one)) for one in listed), initial=0))

    def row_of(place: int) -> Text:
        at = bisect_right(starts, place) - 1
        step = listed[at]
        if place > starts[at]:
            row = line(" " * (digits + 4), (fitted(f"↳ {redact(_account(step))}", room), inks.muted))
            return highlighted(row, width, inks) if step is current else row
        text, note = printable_line(step.text), redact(_step_note(step))
        note = "" if starts[at + 1] - place > 1 and note != "healed" else note
        spare = min(room - cell_len(text) - 2, cell_len(note))
        words = room - spare if spare >= min(cell_len(note), _LEAST_NOTE_WIDTH) else room
        style = state_style(step.state, inks)
        row = line(
            (">" if step is current else " ", inks.key),
            (GLYPHS[step.state], style),
            (f" {at + 1:>{digits}} ", inks.muted),
            (fitted(text, words), inks.muted if step.state is State.SKIPPED else Style.null()),
            (fitted(note, room - words) if room > words else "", inks.muted if step.state is State.PASSED else style),
        )
        return highlighted(row, width, inks) if step is current else row

    return LazyRows(starts[-1], row_of), starts


def log(lines: Iterable[LogLine], width: int, inks: Inks) -> list[Text]:
    return [row for entry in lines for row in _logged(entry, width, inks)]


@lru_cache(maxsize=512)
def _logged(entry: LogLine, width: int, inks: Inks) -> list[Text]:
    marks = {
        "plain": ("· ", inks.muted),
        "good": ("✓ ", inks.good),
        "bad": ("✗ ", inks.bad),
        "notice": ("! ", inks.notice),
    }
    mark, style = marks[entry.tone]
    return paragraph(entry.text, width, lead=(f"{entry.clock} {mark}" if width > 70 else mark, style))


def diagnosis(
    found: Diagnosis, notes: Sequence[str], apply_key: str, width: int, inks: Inks, redact: Redact
) -> list[Text]:
    rows = paragraph(found.headline, width, inks.bad + BOLD) + paragraph(redact(found.cause), width)
    rows += paragraph(redact(found.verdict), width) if found.verdict else []
    ready = found.edit and f"{found.edit.description} {apply_key} shows the change."
    for fix in filter(None, [ready or "", *found.fixes]):
        rows += paragraph(redact(fix), width, lead=("→ ", inks.good))
    for note in notes:
        rows += paragraph(redact(note), width, lead=("! ", inks.notice))
    for fact in filter(None, [*found.evidence, found.prevention and f"To prevent it: {found.prevention}"]):
        rows += paragraph(redact(fact), width, inks.muted, ("· ", inks.muted))
    return rows


def outcome(step: ScriptStep, width: int, inks: Inks, redact: Redact) -> list[Text]:
    """What a step that has not failed did."""
    rows = paragraph(f"{step.state.value.capitalize()}: {step.text}", width, state_style(step.state, inks))
    for heal in step.result.heals if step.result else ():
        rows += paragraph(heal.was, width, lead=("Was      ", inks.notice))
        rows += paragraph(heal.now, width, lead=("Healed   ", inks.notice))
    for words in step.result.understood if step.result else ():
        rows += paragraph(redact(words), width, lead=("Did      ", inks.muted))
    for words in step.result.meaning if step.result else ():
        rows += paragraph(redact(words), width, lead=("You said ", inks.muted))
    for choice in (one for one in step.choices if one.chosen and one.reason):
        rows += paragraph(redact(choice.reason), width, lead=("Why      ", inks.muted))
    return rows


def _coloured(code: str, inks: Inks) -> Text:
    from verotui.vero.highlight import VeroLexer

    styles = ((Comment, inks.muted), (Keyword, inks.key), (Literal, inks.good), (Name, inks.name))
    return Text.assemble(
        *(
            (words, next((style for kind, style in styles if token[: len(kind)] == kind), Style.null()))
            for _, token, words in VeroLexer().get_tokens_unprocessed(printable_line(code))
        )
    )


def vero_pane(lines: Sequence[str], span: range, width: int, inks: Inks) -> tuple[LazyRows, range]:
    """The lines in `span` are highlighted. Also gives the rows that those take."""
    starts = list(accumulate((len(_breaks(code, width)) + 1 for code in lines), initial=0))
    marked = range(starts[span.start], starts[span.stop]) if span else range(0)

    def row_of(at: int) -> Text:
        place = bisect_right(starts, at) - 1
        row = vero_rows(lines[place], width, inks)[at - starts[place]]
        return highlighted(row, width, inks) if at in marked else row

    return LazyRows(starts[-1], row_of), marked


def _overhang(code: str, width: int) -> str:
    return " " * (min(len(code) - len(code.lstrip()) + 2, width // 2) - 1)


@lru_cache(maxsize=16384)
def _breaks(code: str, width: int) -> tuple[int, ...]:
    """Where a line of Vero is folded: at a space, if there is one."""
    text, overhang = printable_line(code), _overhang(code, width)
    breaks, start, lead = [], 0, ""
    while cell_len(row := lead + text[start:]) > width > 8:
        fits = len(set_cell_size(row, width))
        space = row.rfind(" ", len(overhang) + 2, fits + 1)
        start, lead = start + (space if space > 0 else fits) - len(lead), overhang
        breaks.append(start)
    return tuple(breaks)


@lru_cache(maxsize=512)
def vero_rows(code: str, width: int, inks: Inks) -> list[Text]:
    """Highlighted and folded, with what is carried over indented. The rows are shared: copy one before changing it."""
    first, *rest = _coloured(code, inks).divide(_breaks(code, width))
    return [first, *(Text(_overhang(code, width)) + row for row in rest)]


def welcome(width: int, inks: Inks, open_key: str, help_key: str) -> list[Text]:
    return [
        *paragraph("Type a step in English and press enter.", width, BOLD),
        Text(),
        *(line((f"  {example}", inks.good)) for example in EXAMPLES),
        Text(),
        *paragraph("points at an element, and writes the step for you.", width, lead=("tab ", inks.key)),
        *paragraph("opens a saved scenario.", width, lead=(f"{open_key} ", inks.key)),
        *paragraph("adds the steps of a file, such as those in sample_steps/.", width, lead=(":load ", inks.key)),
        *paragraph("shows every key.", width, lead=(f"{help_key} ", inks.key)),
    ]

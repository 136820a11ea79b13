"""A requirements file to its criteria, and to the passages of prose around them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from verotui.files import read_text
from verotui.knowledge import gherkin, tables
from verotui.knowledge.criteria import (
    QUOTED,
    Criterion,
    CriterionStep,
    Passage,
    as_check,
    is_addition,
    is_check,
    is_order,
    steps_in,
)
from verotui.knowledge.rows import Row, cells_of, rows_of, rows_of_gherkin
from verotui.project.steplines import file_title

# Headings that say nothing of the subject.
_GENERIC = re.compile(
    r"((acceptance|success) )?(criteria|criterion|tests?)|ACs?|(functional )?requirements|scenarios?|examples?|"
    r"(test )?steps( to reproduce)?|test cases",
    re.IGNORECASE,
)
_NO_CRITERIA = re.compile(
    r"(out[ -]of[ -]scope|not in scope|non-?goals)\b.*|"
    r"(open )?questions|references|(table of )?contents|see also|links|glossary|"
    r"change ?log|(revision )?history|notes?|assumptions|authors?|stakeholders|test (data|accounts?)",
    re.IGNORECASE,
)
# The team's checklist for every story, such as "Code is reviewed".
_CHECKLIST = re.compile(r"[\d. ]*(definition of (done|ready)( \(Do[DR]\))?|DoD)", re.IGNORECASE)
_NO_CRITERION = re.compile(r"~~.*~~|\[[^\]]*\]\([^)]*\)|https?://\S+|\W*")
_TICKET_FIELD = re.compile(
    r"(priority|assignee|reporter|owner|author|epic|sprint|story points|estimate|labels|fix version):( \S+){1,3}",
    re.IGNORECASE,
)
_EXPECTED = re.compile(r"expected(?: results?| outcomes?| behaviou?r)?(?:\s*:\s*(.*))?", re.IGNORECASE)
_BEFOREHAND = re.compile(r"(?:pre-?conditions?|prerequisites?|set-?up)(?:\s*:\s*(.*))?", re.IGNORECASE)
_MOST_LABEL_WORDS = 10
_MOST_GROUP_WORDS = 3
_LABEL_LEVEL = 7


def read_requirements(path: Path, root: Path) -> list[Passage]:
    """In the order of the file. Those that are criteria are of that class."""
    rows = rows_of_gherkin if path.suffix.lower() == ".feature" else rows_of
    return _Reader(path, root, rows(read_text(path))).read()


class _Reader:
    def __init__(self, path: Path, root: Path, rows: list[Row]) -> None:
        self._path, self._root, self._rows = path, root, rows
        self._at = 0
        self._labels = {row.line: row.label for row in rows if row.label}
        self._found: list[Passage] = []
        self._trail: dict[int, str] = {0: file_title(path)}
        self._background: dict[int, list[CriterionStep]] = {}
        """By the level of the heading that it holds for."""
        self._section_start = 0
        self._last: tuple[int, list[int]] = (-1, [])
        """The row after the latest criteria with steps, and their places among those found."""

    def read(self) -> list[Passage]:
        while self._at < len(self._rows):
            row = self._rows[self._at]
            if row.kind == "blank":
                self._at += 1
            elif not (self._expectation(row) or self._setup(row) or self._titled(row) or self._steps()):
                {"heading": self._heading, "item": self._list, "table": self._table}.get(row.kind, self._paragraph)()
        self._end_section()
        return self._found

    # Where we are

    def _enter(self, level: int, title: str) -> None:
        if not _GENERIC.fullmatch(title):
            self._end_section()
        self._trail = {at: one for at, one in self._trail.items() if at < level} | {level: title}
        self._background = {at: steps for at, steps in self._background.items() if at < level}

    def _end_section(self) -> None:
        """The only criterion under a heading takes its name from it."""
        own = [at for at in range(self._section_start, len(self._found)) if isinstance(self._found[at], Criterion)]
        if len(own) == 1 and isinstance(only := self._found[own[0]], Criterion) and only.steps and not only.name:
            self._found[own[0]] = replace(only, name=only.headings[-1])
        self._section_start = len(self._found)

    def _headings(self, *more: str) -> tuple[str, ...]:
        titles = [title for level, title in self._trail.items() if level or 1 not in self._trail]
        return tuple(one for one in (*titles, *more) if one and not _GENERIC.fullmatch(one)) or (self._trail[0],)

    def _heading(self) -> None:
        row = self._rows[self._at]
        self._enter(row.depth, row.text.rstrip(":"))
        self._at += 1

    def _next_filled(self, at: int) -> int:
        return next((one for one in range(at, len(self._rows)) if self._rows[one].kind != "blank"), len(self._rows) - 1)

    # Keeping

    def _add(
        self, line: int, text: str, steps: Sequence[CriterionStep] = (), name: str = "", problem: str = "", *more: str
    ) -> None:
        headings = self._headings(*more)
        sections = [*(title for level, title in self._trail.items() if level > 1), *more]
        is_left_out = any(_NO_CRITERIA.fullmatch(title.lstrip("0123456789. ")) for title in sections)
        is_left_out |= not steps and any(map(_CHECKLIST.fullmatch, [*self._trail.values(), *more]))
        if is_left_out or _NO_CRITERION.fullmatch(text) or _TICKET_FIELD.fullmatch(text):
            self._found.append(Passage(self._path, line, headings, text))
            return
        text = self._labels.get(line, "") + text
        before = [step for steps in self._background.values() for step in steps] if steps else []
        self._found.append(Criterion(self._path, line, headings, text, name, (*before, *steps), problem, self._root))
        after, places = self._next_filled(self._at), [len(self._found) - 1] * bool(steps)
        siblings = [at for at in self._last[1] if self._found[at].line == line]
        self._last = (after, siblings + places)

    def _expectation(self, row: Row) -> bool:
        """What is expected below steps belongs to them. Left out, they would be covered without it."""
        if self._at != self._last[0] or not (places := self._last[1]):
            return False
        if row.kind != "item" and (label := _EXPECTED.fullmatch(row.text)):
            checks, problem = [as_check(text) for text in self._under_label(label[1])], ""
            lines = [check.text for check in checks]
        elif tables.has_expectations(row) and not tables.cases_in(row, self._table_rows()[1:]):
            lines, checks = [one.text for one in self._table_rows()], []
            problem = f"Line {row.line} has what is expected in a table. Write a step for each value."
            self._at += len(lines)
        elif row.kind == "text" and is_addition(row.text):
            lines, checks = self._under_label(row.text), []
            problem = f'Line {row.line} expects more, in prose. Write it as a step that begins with "And".'
        else:
            return False
        for at in places:
            if isinstance(one := self._found[at], Criterion):
                text, steps = "\n".join([one.text, *lines]), (*one.steps, *checks)
                self._found[at] = replace(one, text=text, steps=steps, problem=one.problem or problem)
        self._last = (self._next_filled(self._at), places)
        return True

    def _add_run(self, run: gherkin.Run, line: int, name: str = "") -> None:
        self._at = run.end
        for number, example in enumerate(run.examples or [{}], 1):
            filled = replace(run, lines=[(keyword, _filled(words, example)) for keyword, words in run.lines])
            title = _filled(name, example) + f" (example {number})" * bool(name and example)
            self._add(line, "\n".join(filter(None, [title, filled.text])), list(filled.steps()), title, run.problem)

    # Given/When/Then

    def _setup(self, row: Row) -> bool:
        steps: list[CriterionStep] = []
        if gherkin.BACKGROUND.fullmatch(row.text) or (row.kind == "heading" and row.text == "Background"):
            run = gherkin.run_at(self._rows, self._next_filled(self._at + 1), is_titled=True)
            if run is None or (row.text == "Background" and not run.has("given")):
                return False
            steps, self._at = list(run.steps()), run.end
        elif row.kind != "item" and (label := _BEFOREHAND.fullmatch(row.text)):
            steps = [CriterionStep(text, "given") for text in self._under_label(label[1])]
        else:
            return False
        level = max(at for at in self._trail if row.kind != "heading" or at < row.depth)
        self._background[level] = steps
        self._found.append(Passage(self._path, row.line, self._headings(), "\n".join(step.text for step in steps)))
        return True

    def _titled(self, row: Row) -> bool:
        if not (title := gherkin.TITLE.fullmatch(row.text)):
            return False
        if run := gherkin.run_at(self._rows, self._next_filled(self._at + 1), is_titled=True):
            if row.kind == "heading":
                self._enter(row.depth, "")
            self._add_run(run, row.line, title[1])
        elif row.kind == "item" or title[0].lower().startswith("example"):
            return False
        else:
            self._enter(row.depth if row.kind == "heading" else _LABEL_LEVEL, title[1])
            self._at += 1
        return True

    def _steps(self) -> bool:
        row = self._rows[self._at]
        if run := gherkin.run_at(self._rows, self._at):
            self._add_run(run, row.line)
            return True
        # A bullet or a short line names the steps just below it.
        below = self._next_filled(self._at + 1)
        is_wrapped = below == self._at + 1 and self._rows[below].kind == "text"
        is_parent = row.kind == "item" and (
            self._rows[below].depth > row.depth or is_wrapped or _names(row, self._rows[below])
        )
        is_generic = row.text.endswith(":") and _GENERIC.fullmatch(row.text[:-1])
        is_name = is_parent or (row.kind == "text" and _is_label(row.text) and not is_generic)
        if is_name and self._rows[below].text[:1].isupper() and (run := gherkin.run_at(self._rows, below)):
            self._add_run(run, row.line, "" if _GENERIC.fullmatch(row.text) else row.text.rstrip(":"))
            return True
        return False

    # Lists

    def _items(self) -> list[Row]:
        """With their wrapped lines. Stops before Given/When/Then, and before the item that names it."""
        rows, items, places = self._rows, list[Row](), list[int]()
        while self._at < len(rows):
            row = rows[self._at]
            is_wrapped = row.kind == "text" and items and (rows[self._at - 1].text or row.depth > items[-1].depth)
            if items and not (is_wrapped and row.text[0].islower()) and gherkin.run_at(rows, self._at):
                if (row.depth > items[-1].depth or is_wrapped or _names(items[-1], row)) and len(items) > 1:
                    self._at = places[len(items) - 1]
                    items.pop()
                break
            if row.kind == "item" and not (items and _restarts(items, row, rows[self._at - 1])):
                items.append(row)
                places.append(self._at)
            elif is_wrapped and is_addition(row.text) and _is_procedure(items):
                break
            elif is_wrapped and not (_EXPECTED.fullmatch(row.text) and row.depth <= items[0].depth):
                if gherkin.TITLE.fullmatch(row.text) or (row.text.endswith(":") and row.depth <= items[0].depth):
                    break
                items[-1] = replace(items[-1], text=f"{items[-1].text} {row.text}")
            elif row.kind != "blank":
                break
            self._at += 1
        return items

    def _under_label(self, inline: str | None) -> list[str]:
        self._at += 1
        if not inline:
            self._at = self._next_filled(self._at)
            if self._rows[self._at].kind == "item":
                return [item.text for item in self._items()]
        lines = [inline] if inline else []
        while (row := self._rows[self._at]).kind == "text" and not row.text.endswith(":"):
            if lines and gherkin.run_at(self._rows, self._at):
                break
            lines.append(row.text)
            self._at += 1
        return [" ".join(lines)] if lines else []

    def _list(self) -> None:
        items = self._items()
        following = self._next_filled(self._at)
        label = _EXPECTED.fullmatch(self._rows[following].text)
        if label and is_order(items[0].text):
            self._at = following
            checks = [as_check(text) for text in self._under_label(label[1])]
            steps = [*(step for item in items for step in steps_in(item.text)), *checks]
            self._add(items[0].line, "\n".join(step.text for step in steps), steps)
        else:
            self._group(items)

    def _group(self, items: Sequence[Row], *leads: str) -> None:
        if _is_procedure(items):
            steps = [step for item in items for step in steps_in(item.text)]
            self._add(items[0].line, "\n".join(item.text for item in items), steps, "", "", *leads)
            return
        tops = [0]
        for at, item in enumerate(items):
            tops += [at] * (at > 0 and item.depth <= items[tops[-1]].depth + 1)
        for at, end in zip(tops, [*tops[1:], len(items)], strict=True):
            item, children = items[at], items[at + 1 : end]
            name = item.text.rstrip(":")
            if _is_procedure(children):
                steps = [step for child in children for step in steps_in(child.text)]
                text = "\n".join(one.text for one in (item, *children))
                self._add(item.line, text, steps, name, "", *leads)
                continue
            is_lead = item.text.endswith(":") or len(item.text.split()) <= _MOST_GROUP_WORDS
            below = items[end] if end < len(items) else self._rows[self._next_filled(self._at)]
            if is_lead and item.is_numbered and below.is_bare and not (children or item.label):
                # "3.1 Refunds" above "REQ-7: …" is the heading of a plain text.
                self._found.append(Passage(self._path, item.line, self._headings(*leads), item.text))
            elif not (children and is_lead):
                self._add(item.line, item.text, steps_in(item.text) if _is_test(item.text) else (), "", "", *leads)
            if children:
                self._group(children, *leads, name)

    # The rest

    def _table_rows(self) -> list[Row]:
        end = next(at for at in range(self._at, len(self._rows)) if self._rows[at].kind != "table")
        return self._rows[self._at : end]

    def _table(self) -> None:
        first, *body = self._table_rows()
        if cases := tables.cases_in(first, body):
            self._at += 1 + len(body)
            for line, name, steps, problem in cases:
                self._add(line, "\n".join(filter(None, [name, *(step.text for step in steps)])), steps, name, problem)
            return
        header = cells_of(self._rows[self._at])
        column = next((at for at, name in enumerate(header) if re.search(r"(?i)criteri|requirement$", name)), None)
        self._at += 1
        while (row := self._rows[self._at]).kind == "table":
            cells = cells_of(row)
            if column is None or column >= len(cells):
                text = "; ".join(f"{name}: {cell}" for name, cell in zip(header, cells, strict=False) if cell)
                self._found.append(Passage(self._path, row.line, self._headings(), text))
            elif run := gherkin.run_at([Row("text", cells[column], row.line)], 0):
                self._add(row.line, run.text, list(run.steps()))
            else:
                self._add(row.line, cells[column], steps_in(cells[column]) if _is_test(cells[column]) else ())
            self._at += 1

    def _paragraph(self) -> None:
        first, lines = self._rows[self._at], list[str]()
        while (row := self._rows[self._at]).kind == first.kind:
            is_own = any(label.fullmatch(row.text) for label in (gherkin.TITLE, gherkin.BACKGROUND, _BEFOREHAND))
            is_own = is_own or gherkin.run_at(self._rows, self._at) is not None
            if lines and (is_own or (row.text.endswith(":") and row.text[0].isupper() and _is_label(row.text))):
                break
            lines.append(row.text)
            self._at += 1
        text = "\n".join(lines)
        leads_a_list = self._rows[self._next_filled(self._at)].kind == "item"
        if first.kind == "text" and len(lines) == 1 and _is_label(text) and leads_a_list:
            self._enter(_LABEL_LEVEL + bool(re.match("(?i)(test )?steps", text)), text.rstrip(":"))
        else:
            self._found.append(Passage(self._path, first.line, self._headings(), text))
            if first.kind == "text" and self._last[0] == self._at - len(lines):
                self._mark_unchecked(first.line)

    def _mark_unchecked(self, line: int) -> None:
        """Prose just below steps may be a remark, or one more thing that is expected."""
        for at in self._last[1]:
            if isinstance(one := self._found[at], Criterion):
                self._found[at] = replace(one, caveat=f"The prose below its steps, at line {line}, is not checked.")


def _names(row: Row, below: Row) -> bool:
    return row.is_bare and _is_label(row.text) and not below.label


def _restarts(items: Sequence[Row], row: Row, above: Row) -> bool:
    return above.kind == "blank" and row.depth <= items[0].depth and row.is_numbered != items[0].is_numbered


def _is_label(text: str) -> bool:
    return len(text.split()) <= _MOST_LABEL_WORDS and not text.endswith((".", "!", "?", ","))


def _filled(text: str, example: dict[str, str]) -> str:
    return re.sub(r"<([^<>]+)>", lambda found: example.get(found[1], found[0]), text)


def _is_test(text: str) -> bool:
    """A whole test in one line. "Verify that users can log in" is prose."""
    return len(steps_in(text)) > 1 or (is_check(text) and QUOTED.search(text) is not None)


def _is_procedure(items: Sequence[Row]) -> bool:
    """Steps to take in order, rather than criteria that each stand alone."""
    if len(items) < 2 or not is_order(items[0].text) or all(_is_test(item.text) for item in items):
        return False
    stated = [item for item in items if not is_order(item.text) and not is_check(item.text)]
    ends_in_check = steps_in(items[-1].text)[-1].role == "check"
    opens = re.match(r"(?i)(open|go|navigate|visit)\b", items[0].text) is not None
    if len(stated) * 2 > len(items) or any(item.label for item in items):
        return False
    if items[0].is_numbered:
        return (ends_in_check or opens) and not (stated and _is_test(items[0].text))
    return ends_in_check and not _is_test(items[0].text) and (not stated or (opens and "/" in items[0].text))

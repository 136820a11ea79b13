"""The Vero of the steps that passed, step by step. A further step costs only its own work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.results import StepResult
from verotui.model.selectors import FieldRef
from verotui.project.pages import PageBook
from verotui.session.lowering import Lowering, hoist_dialog_answers, relative_url
from verotui.vero.program import Owner, Program
from verotui.vero.tree import changes_tab, find
from verotui.vero.writer import indented, write_block, write_comment, write_declaration


@dataclass(frozen=True)
class Passage:
    """What one step is saved as."""

    statements: tuple[s.Statement, ...]
    lines: list[str]

    @cached_property
    def nested(self) -> list[str]:
        """As they stand in a scenario within its feature."""
        return indented(indented(self.lines))


class Transcript:
    """Failed steps are left out. It keeps no result, since a result holds whole pages."""

    def __init__(self, results: Sequence[StepResult], book: PageBook, base_url: str | None, *, has_setup: bool) -> None:
        passed = [result for result in results if result.success]
        before = _opening(passed, book.program, base_url, has_setup) if passed else []
        opening, *blocks = hoist_dialog_answers([before, *(result.statements for result in passed)])
        self.book = book
        self.opening = Passage(tuple(opening), write_block(opening))
        """What the steps need before them, such as their first page."""
        self.passages: list[tuple[int, Passage]] = []
        """Each with its step's index."""
        self._lowering = Lowering(book, passed, base_url)
        self._sources: list[object] = []
        self._hidden: set[str] = set()
        self._looked_at = 0
        self._used: set[FieldRef | tuple[str, str]] = set()
        self._declarations: list[tuple[Owner, list[str]]] = []
        for result, block in zip(passed, blocks, strict=True):
            self._add(result, block)

    def extend(self, results: Sequence[StepResult]) -> bool:
        """Takes the steps that follow those it has. False, with no change, if the earlier Vero may not hold."""
        passed, known = [result for result in results if result.success], len(self._sources)
        if not any(passage.statements for _, passage in self.passages):
            return False
        if list(map(_source, passed[:known])) != self._sources or any(map(_reaches_back, passed[known:])):
            return False
        for result in passed[known:]:
            self._add(result, result.statements)
        return True

    def declarations(self) -> list[tuple[Owner, list[str]]]:
        """The pages and page actions, cut down to what the steps use, each with its lines but for its comments."""
        statements = find([passage.statements for _, passage in self.passages[self._looked_at :]], s.Statement)
        self._looked_at, used = len(self.passages), self._used
        if statements:
            owners = {**self.book.program.owners, **self.book.pages, **self.book.actions}
            program, count = Program([p.Document(tuple(owners.values()))]), len(used)
            for block, call in program.reach(statements):
                used |= {program.qualified(one, call.owner if call else None) for one in find(block, FieldRef)}
                used |= {(call.owner.name, call.action.name)} if call else set()
            if len(used) > count:
                kept = filter(None, map(self._cut_down, owners.values()))
                self._declarations = [(owner, write_declaration(replace(owner, comments=()))) for owner in kept]
        return self._declarations

    def _cut_down(self, owner: Owner) -> Owner | None:
        name, used = owner.name, self._used
        owner = replace(owner, actions=tuple(one for one in owner.actions if (name, one.name) in used))
        if isinstance(owner, p.Page):
            owner = replace(owner, fields=tuple(one for one in owner.fields if FieldRef(name, one.name) in used))
        return owner if owner.actions or (isinstance(owner, p.Page) and owner.fields) else None

    def _add(self, result: StepResult, block: Iterable[s.Statement]) -> None:
        statements = self._lowering.block(block, result)
        comment = [] if _is_saved(result) else [write_comment(result.text)]
        self.passages.append((result.index, Passage(statements, comment + write_block(statements, self._hidden))))
        self._sources.append(_source(result))


def _is_saved(result: StepResult) -> bool:
    return any(statement.line for statement in result.statements)


def _source(result: StepResult) -> object:
    """All that a step's Vero depends on. A replay makes new results, and leaves this as it was."""
    if _is_saved(result):
        # Statements that differ only in their comments are equal. The tuple is kept, so its id is not reused.
        return result.index, id(result.statements), result.statements
    return result.index, result.statements, result.text, result.url_before, result.url_after, result.elements


def _reaches_back(result: StepResult) -> bool:
    """Whether a step may change the Vero before it: its opening, a variable's name, or the answer to a dialog."""
    return any(
        one.line or changes_tab(one) or isinstance(one, s.SwitchFrame | s.AnswerDialog)
        for one in find(result.statements, s.Statement)
    )


def _opening(
    passed: Sequence[StepResult], program: Program, base_url: str | None, has_setup: bool
) -> list[s.Statement]:
    statements = [statement for result in passed for statement in result.statements]
    first, url = next(iter(statements), None), passed[0].url_before
    opening: list[s.Statement] = []
    if isinstance(first, p.Perform) and (call := program.call(first)):
        first = next(iter(call.action.body), None)
    is_there = has_setup or (isinstance(first, s.Open) and not first.new_tab)
    if url.startswith(("http", "file")) and not is_there:
        opening.append(s.Open(relative_url(url, base_url)))
    # Upstream prepares for tabs and frames only if it sees such a statement outside every block.
    everywhere = find(statements, s.Statement)
    for is_switch, plain in ((changes_tab, s.SwitchTab(1)), (_changes_frame, s.SwitchFrame(None))):
        if any(map(is_switch, everywhere)) and not any(map(is_switch, statements)):
            opening.append(plain)
    return opening


def _changes_frame(statement: s.Statement) -> bool:
    return isinstance(statement, s.SwitchFrame)

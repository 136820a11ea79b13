"""Turns the steps that passed into a Vero scenario: as text to show, or as a plan to save."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.errors import VerotuiError
from verotui.model.results import StepResult
from verotui.model.selectors import FieldRef
from verotui.project.catalog import name_for
from verotui.project.loading import load_folder
from verotui.project.pages import PageBook
from verotui.project.saving import ProjectEdit, SavePlan
from verotui.session.lowering import Lowering, hoist_dialog_answers, relative_url
from verotui.session.script import DEFAULT_FEATURE, UNTITLED
from verotui.settings import Settings
from verotui.vero.names import RESERVED, snake_case
from verotui.vero.program import Program
from verotui.vero.tree import find
from verotui.vero.writer import EXTENSION, indented, separated, write_block, write_comment, write_declaration


@dataclass(frozen=True)
class Rendering:
    text: str
    spans: dict[int, tuple[int, int]]
    """By each step's index, its first and last line in the text, counted from 1."""


@dataclass(frozen=True)
class _Group:
    result: StepResult | None
    """None for what the recorder adds itself."""
    statements: tuple[s.Statement, ...]
    lines: list[str]


class Recorder:
    """Reads the project's pages once, so make a new one after a save."""

    def __init__(self, settings: Settings, *, has_setup: bool = False) -> None:
        """`has_setup`: the steps follow a `BEFORE EACH`, which leaves the browser on their first page."""
        self._settings, self._has_setup = settings, has_setup
        self._program = load_folder(settings.scenarios)

    def render(
        self, results: Sequence[StepResult], *, title: str = UNTITLED, feature: str = DEFAULT_FEATURE
    ) -> Rendering:
        """The fields in use, then the scenario. Failed steps are left out."""
        book = PageBook(self._program)
        groups = self._groups(results, book)
        lines = separated(map(write_declaration, _in_use(book, [group.statements for group in groups])))
        lines += [""] * bool(lines) + [f"FEATURE {name_for(feature, 'Suite')} {{"]
        lines += indented([f"SCENARIO {name_for(title)} {{"])
        spans = {}
        for group in groups:
            if group.result and group.lines:
                spans[group.result.index] = (len(lines) + 1, len(lines) + len(group.lines))
            lines += indented(indented(group.lines))
        return Rendering("\n".join([*lines, *indented(["}"]), "}"]) + "\n", spans)

    def plan(
        self,
        results: Sequence[StepResult],
        *,
        title: str,
        feature: str,
        tags: Sequence[str] = (),
        replace: bool = False,
        data: Path | None = None,
    ) -> SavePlan:
        """Writes nothing. It is made from the files as they are now."""
        root = self._settings.scenarios
        book = PageBook(load_folder(root))
        edit = ProjectEdit(root, book, feature, title, has_setup=self._has_setup)
        if edit.existing and not replace:
            raise VerotuiError(
                f"{edit.path} already has the scenario {edit.scenario}.", "Replace it, or rename this one."
            )
        groups = self._groups(results, book)
        if not any(group.statements for group in groups if group.result):
            raise VerotuiError("There is nothing to save: no step has passed.", "Run a step first.")
        changes = edit.changes([line for group in groups for line in group.lines], list(map(_tag, tags)), data)
        return SavePlan(
            changes,
            (*_warnings(results, groups), *edit.warnings),
            edit.feature,
            edit.scenario,
            edit.path,
            edit.existing is not None,
            root,
            lambda: self.plan(results, title=title, feature=feature, tags=tags, replace=replace, data=data),
        )

    def lowered(
        self, results: Sequence[StepResult], book: PageBook
    ) -> list[tuple[StepResult | None, tuple[s.Statement, ...]]]:
        """What would be saved for each step, after what the recorder puts before them all."""
        return [(group.result, group.statements) for group in self._groups(results, book)]

    def _groups(self, results: Sequence[StepResult], book: PageBook) -> list[_Group]:
        passed = [result for result in results if result.success]
        if not passed:
            return []
        lowering = Lowering(book, passed, self._settings.base_url)
        opening, *blocks = hoist_dialog_answers(
            [self._opening(passed, book.program), *(result.statements for result in passed)]
        )
        groups = [_Group(None, tuple(opening), write_block(opening))]
        hidden: set[str] = set()
        for result, block in zip(passed, blocks, strict=True):
            statements = lowering.block(block, result)
            is_saved = any(statement.line for statement in result.statements)
            comment = [] if is_saved else [write_comment(result.text)]
            groups.append(_Group(result, statements, comment + write_block(statements, hidden)))
        return groups

    def _opening(self, passed: Sequence[StepResult], program: Program) -> list[s.Statement]:
        statements = [statement for result in passed for statement in result.statements]
        first, url = next(iter(statements), None), passed[0].url_before
        opening: list[s.Statement] = []
        if isinstance(first, p.Perform) and (call := program.call(first)):
            first = next(iter(call.action.body), None)
        is_there = self._has_setup or (isinstance(first, s.Open) and not first.new_tab)
        if url.startswith(("http", "file")) and not is_there:
            opening.append(s.Open(relative_url(url, self._settings.base_url)))
        # Upstream prepares for tabs and frames only if it sees such a statement outside every block.
        everywhere = find(statements, s.Statement)
        for is_switch, plain in ((_is_about_tabs, s.SwitchTab(1)), (_is_about_frames, s.SwitchFrame(None))):
            if any(map(is_switch, everywhere)) and not any(map(is_switch, statements)):
                opening.append(plain)
        return opening


def _is_about_tabs(statement: s.Statement) -> bool:
    return isinstance(statement, s.SwitchTab | s.CloseTab) or (isinstance(statement, s.Open) and statement.new_tab)


def _is_about_frames(statement: s.Statement) -> bool:
    return isinstance(statement, s.SwitchFrame)


def _tag(text: str) -> str:
    tag = text.lstrip("@")
    tag = tag if re.fullmatch(r"[A-Za-z_]\w*", tag, re.ASCII) else snake_case(tag)
    return tag if tag[:1].isalpha() and tag.lower() not in RESERVED else f"tag_{tag}"


def _in_use(book: PageBook, statements: object) -> list[p.Declaration]:
    owners = {**book.program.owners, **book.pages, **book.actions}
    program = Program([p.Document(tuple(owners.values()))])
    fields, actions = set(), set()
    for block, call in program.reach(find(statements, s.Statement)):
        fields |= {program.qualified(one, call.owner if call else None) for one in find(block, FieldRef)}
        actions |= {(call.owner.name, call.action.name)} if call else set()
    used: list[p.Declaration] = []
    for name, owner in owners.items():
        owner = replace(owner, actions=tuple(one for one in owner.actions if (name, one.name) in actions))
        if isinstance(owner, p.Page):
            owner = replace(owner, fields=tuple(one for one in owner.fields if FieldRef(name, one.name) in fields))
        if owner.actions or (isinstance(owner, p.Page) and owner.fields):
            used.append(owner)
    return used


def _warnings(results: Sequence[StepResult], groups: Sequence[_Group]) -> list[str]:
    warnings = [f'Left out, as it failed: "{result.text}"' for result in results if not result.success]
    for group in groups:
        if group.result is None:
            continue
        step = f'"{group.result.text}"'
        if any(element.proposal.by_position for element in group.result.elements.values()):
            warnings.append(f"{step} finds its element by position, which breaks when the order changes.")
        if any(line.lstrip().startswith(EXTENSION) for line in group.lines):
            warnings.append(f"{step} needs a #! line, which only verotui and its exports run.")
        elif any("\\" in text for text in find(group.result.statements, str)):
            warnings.append(f"{step} holds a backslash, which upstream Vero reads differently.")
    statements = find([group.statements for group in groups], s.Statement)
    if not any(isinstance(one, s.Check | s.WaitFor | s.WaitForUrl | p.Perform) for one in statements):
        warnings.append('The scenario checks nothing. End it with a step such as: Verify "Saved" is visible.')
    return warnings

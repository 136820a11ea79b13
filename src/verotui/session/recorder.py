"""Turns the steps that passed into a Vero scenario: as text to show, or as a plan to save."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from pathlib import Path

from verotui.browser.effects import is_an_effect
from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.errors import VerotuiError
from verotui.model.results import StepResult
from verotui.project.catalog import name_for
from verotui.project.loading import Stamps, files_under, load_folder, stamps_of
from verotui.project.origins import origin_of, title_to_record
from verotui.project.pages import PageBook
from verotui.project.saving import ProjectEdit, SavePlan, project_lock, write_changes
from verotui.project.steplines import StepScenario
from verotui.session.discretion import for_saving
from verotui.session.script import DEFAULT_FEATURE, UNTITLED
from verotui.session.transcript import Passage, Transcript
from verotui.settings import Settings
from verotui.vero.names import RESERVED, snake_case
from verotui.vero.program import Program
from verotui.vero.tree import checks_in, find
from verotui.vero.writer import EXTENSION, indented, separated, write_comment, write_statement


@dataclass(frozen=True)
class Rendering:
    lines: list[str]
    spans: dict[int, range]
    """By each step's index, the places of its lines."""
    pages: dict[str, str]
    """The text of each page and each set of page actions in it, by name."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"


class Recorder:
    def __init__(self, settings: Settings, *, has_setup: bool = False) -> None:
        """`has_setup`: the steps follow a `BEFORE EACH`, which leaves the browser on their first page."""
        self.settings, self.has_setup = settings, has_setup
        self._stamps: Stamps = ()
        self._program = Program(())
        self._shown: Transcript | None = None

    def render(
        self, results: Sequence[StepResult], *, title: str = UNTITLED, feature: str = DEFAULT_FEATURE
    ) -> Rendering:
        """The fields in use, then the scenario. Steps that this recorder rendered last time are not done again."""
        root = self.settings.scenarios
        if (stamps := stamps_of(files_under(root))) != self._stamps:
            self._stamps, self._program, self._shown = stamps, load_folder(root), None
        shown, self._shown = self._shown, None  # One that an error has left half extended is of no use.
        if not (shown and shown.extend(results)):
            shown = self._transcript(results, PageBook(self._program))
        self._shown, declared = shown, shown.declarations()
        lines = separated([*map(write_comment, owner.comments), *text] for owner, text in declared)
        lines += [""] * bool(lines) + [f"FEATURE {name_for(feature, 'Suite')} {{"]
        lines += indented([f"SCENARIO {name_for(title)} {{", *indented(shown.opening.lines)])
        spans = {}
        for index, passage in shown.passages:
            if passage.lines:
                spans[index] = range(len(lines), len(lines) + len(passage.lines))
                lines += passage.nested
        pages = {owner.name: "\n".join(text) for owner, text in declared}
        return Rendering([*lines, *indented(["}"]), "}"], spans, pages)

    def plan(
        self,
        results: Sequence[StepResult],
        *,
        title: str,
        feature: str,
        tags: Sequence[str] = (),
        replace: bool = False,
        data: Path | None = None,
        origin: object = None,
    ) -> SavePlan:
        """Writes nothing. It is made from the files as they are now."""
        root = self.settings.scenarios
        book = PageBook(load_folder(root))
        edit = ProjectEdit(root, book, feature, title, has_setup=self.has_setup)
        if edit.existing and not replace:
            raise VerotuiError(
                f"{edit.path} already has the scenario {edit.scenario}.", "Replace it, or rename this one."
            )
        safe = for_saving(list(results), self.settings, has_setup=self.has_setup)
        transcript = self._transcript(safe, book)
        passages = [passage for _, passage in transcript.passages]
        if not any(passage.statements for passage in passages):
            raise VerotuiError("There is nothing to save: no step has passed.", "Run a step first.")
        lines = [line for passage in (transcript.opening, *passages) for line in passage.lines]
        changes = edit.changes(lines, list(map(_tag, tags)), data, origin)
        return SavePlan(
            changes,
            (*_warnings(safe, passages), *edit.warnings),
            edit.feature,
            edit.scenario,
            edit.path,
            edit.existing is not None,
            root,
            lambda: self.plan(
                results, title=title, feature=feature, tags=tags, replace=replace, data=data, origin=origin
            ),
        )

    def save(
        self,
        results: Sequence[StepResult],
        title: str,
        feature: str,
        source: StepScenario | None,
        data: Path | None = None,
    ) -> SavePlan:
        """Over the earlier recording of that step file's scenario, and never over another."""
        root, tags = self.settings.scenarios, source.tags if source else ()
        origin = origin_of(source, root) if source else None
        title = str(origin.get("title", title)) if origin else title
        with project_lock(root):
            free = title_to_record(root, feature, title, origin, [result.text for result in results])
            plan = self.plan(results, title=free, feature=feature, tags=tags, replace=True, data=data, origin=origin)
            write_changes(root, plan.changes)
        renamed = [f'Another scenario is called "{title}", so this one is "{free}".'] * (
            free != title and not plan.replaces
        )
        return changed(plan, warnings=(*renamed, *plan.warnings))

    def _transcript(self, results: Sequence[StepResult], book: PageBook) -> Transcript:
        return Transcript(results, book, self.settings.base_url, has_setup=self.has_setup)


def _tag(text: str) -> str:
    tag = text.lstrip("@")
    tag = tag if re.fullmatch(r"[A-Za-z_]\w*", tag, re.ASCII) else snake_case(tag)
    return tag if tag[:1].isalpha() and tag.lower() not in RESERVED else f"tag_{tag}"


def _without_read_backs(passage: Passage) -> list[str]:
    """Upstream does the step all the same where it skips the reading of its effect."""
    if all(isinstance(one, s.Check) for one in passage.statements):
        return passage.lines
    read_backs = {
        line
        for one in passage.statements
        if isinstance(one, s.Check) and is_an_effect(one)
        for line in write_statement(one)
    }
    return [line for line in passage.lines if line not in read_backs]


def _warnings(results: Sequence[StepResult], passages: Sequence[Passage]) -> list[str]:
    warnings = [f'Left out, as it failed: "{result.text}"' for result in results if not result.success]
    for result, passage in zip((result for result in results if result.success), passages, strict=True):
        step = f'"{result.text}"'
        if any(element.proposal.by_position for element in result.elements.values()):
            warnings.append(f"{step} finds its element by position, which breaks when the order changes.")
        if any(line.lstrip().startswith(EXTENSION) for line in _without_read_backs(passage)):
            warnings.append(f"{step} needs a #! line, which only verotui and its exports run.")
        elif any("\\" in text for text in find(result.statements, str)):
            warnings.append(f"{step} holds a backslash, which upstream Vero reads differently.")
    statements = find([passage.statements for passage in passages], s.Statement)
    is_checked = any(isinstance(one, s.WaitFor | s.WaitForUrl | p.Perform) for one in statements)
    if not is_checked and not checks_in([passage.statements for passage in passages]):
        warnings.append('The scenario checks nothing. End it with a step such as: Verify "Saved" is visible.')
    return warnings

"""Writes steps that several scenarios use: as a page action, or as a feature's `BEFORE EACH`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.errors import VerotuiError
from verotui.model.selectors import FieldRef, Selector
from verotui.project.bundles import Bundle
from verotui.project.loading import subfolder
from verotui.project.saving import FileChange, ProjectEdit
from verotui.vero.parser import parse
from verotui.vero.program import Program
from verotui.vero.tree import declared_by, find, variables_read
from verotui.vero.validator import validate
from verotui.vero.writer import indented, write_block, write_comment

Block = tuple[s.Statement, ...]
_DROPPED_CHECKS = (s.VerifyState, s.VerifyContent, s.VerifyAttribute, s.VerifyReading, s.VerifyShown)


def action_lines(action: p.Action) -> list[str]:
    """What upstream would drop from an action in silence, or crash on, is a `#!` line."""
    head = action.name + (f" WITH {', '.join(action.parameters)}" if action.parameters else "")
    hidden: set[str] = set()
    body = [line for one in action.body for line in write_block([one], hidden, _is_trap(one))]
    return [*map(write_comment, action.comments), head + " {", *indented(body), "}"]


def _is_trap(statement: s.Statement) -> bool:
    conditions = [one.condition for one in find(statement, s.If) if isinstance(one.condition, s.VerifyState)]
    for one in find(statement, s.Statement):
        is_inline = isinstance(getattr(one, "target", None), Selector)
        is_kept = isinstance(one, s.VerifyState) and (one.state, one.negated) == ("visible", False)
        is_kept |= any(one is condition for condition in conditions)
        if is_inline or (isinstance(one, _DROPPED_CHECKS) and not is_kept):
            return True
    return False


def require_closed(block: Block, later: Block) -> None:
    """Variables reach neither into shared steps nor out of them."""
    if crossing := _crossing(block, later):
        raise VerotuiError(
            f'"{crossing[0]}" is remembered on one side of these steps and used on the other.',
            "Share the steps that remember it and use it together, or none of them.",
        )


def _crossing(block: Block, later: Block) -> list[str]:
    def read(statements: Block) -> set[str]:
        return {name for one in find(statements, s.Statement) for name in variables_read(one)}

    declared = {declared_by(one) or getattr(one, "item", None) for one in find(block, s.Statement)}
    return sorted((read(block) - declared) | (read(later) & declared))


class SharingEdit(ProjectEdit):
    """The project's files as they would be after sharing some steps."""

    def add_action(self, page: str, action: p.Action) -> str:
        """Returns the name of its owner."""
        owner = self._book.actions_for(page)
        home = self._book.program.homes.get(owner.name)
        path = home.path if home else subfolder(self._root, "PageActions") / f"{owner.name}.vero"
        self._add_owners(action.body)
        lines = action_lines(action)
        whole = [f"PAGEACTIONS {owner.name} FOR {page} {{", *indented(lines), "}"]
        self._put(path, owner.name, p.PageActions, ["", *lines], whole)
        return owner.name

    def add_hook(self, when: str, block: Block) -> None:
        self._add_owners(block)
        document, lines = self._document(self.path), write_block(block)
        feature = next((one for one in document.features if one.name == self.feature), None)
        hook = [f"{when.upper()} EACH {{", *indented(lines), "}"]
        if feature and (hooks := feature.hook(when, "each")):
            brace = hooks[-1].span[1] - 1
            added = "\n".join(indented([*indented(lines), "}"]))
            self._texts[self.path] = f"{document.text[:brace].rstrip()}\n{added}{document.text[brace + 1 :]}"
        else:
            whole = [f"FEATURE {self.feature} {{", *indented(hook), "}"]
            self._put(self.path, self.feature, p.Feature, ["", *hook], whole)

    def replace_beginnings(self, block: Block, instead: Callable[[p.Feature], Block | None]) -> list[p.Scenario]:
        """In each saved scenario that begins with exactly `block`, and for whose feature `instead` gives something."""
        changed = []
        for path in [one.path for one in self._book.program.documents if one.features and not one.outline]:
            for feature in self._document(path).features:
                for scenario in reversed(feature.scenarios):
                    new, rest = instead(feature), scenario.body[len(block) :]
                    fits = scenario.body[: len(block)] == block and not _crossing(block, rest)
                    if new is not None and fits and self._splice(path, feature.name, scenario.name, len(block), new):
                        changed.append(scenario)
        return changed

    def _splice(self, path: Path, feature: str, name: str, count: int, new: Block) -> bool:
        """By whole lines. False, with nothing changed, for a layout in which that would take more or less."""

        def scenario_in(document: p.Document) -> Iterable[p.Scenario]:
            return (one for f in document.features if f.name == feature for one in f.scenarios if one.name == name)

        document = self._document(path)
        (scenario,), lines = scenario_in(document), document.text.split("\n")
        first, last = scenario.body[0], scenario.body[count - 1]
        start = first.line - 1 - bool(first.comments and lines[first.line - 2].lstrip().startswith("# "))
        end = last.line - 1 + len(write_block([replace(last, comments=())]))
        text = "\n".join([*lines[:start], *indented(indented(write_block(new))), *lines[end:]])
        after = parse(text, path)
        if after.problems or [one.body for one in scenario_in(after)] != [new + scenario.body[count:]]:
            return False
        self._texts[path] = text
        return True

    def _add_owners(self, used: Sequence[s.Statement]) -> None:
        """Only the new fields that the shared steps use."""
        book, wanted = self._book, set(find(used, FieldRef))
        for owner in book.actions.values():
            new = [one for one in owner.actions if not one.line]
            wanted |= {FieldRef(owner.page, one.field) for one in find(new, FieldRef)}
        for page in book.pages.values():
            unwanted = [one.name for one in page.fields if not one.line and FieldRef(page.name, one.name) not in wanted]
            for name in unwanted:
                book.new_records.get(page.name, {}).pop(name, None)
            self._add_owner(replace(page, fields=tuple(f for f in page.fields if f.name not in unwanted)), "Pages")
        for owner in book.actions.values():
            if owner.actions:
                self._add_owner(owner, "PageActions")

    def checked_changes(self) -> tuple[FileChange, ...]:
        """Refuses to leave a file that does not validate."""
        written = {path: self._document(path) for path in self._texts if path.suffix.lower() == ".vero"}
        program = Program(({one.path: one for one in self._book.program.documents} | written).values())
        for problem in validate(program, written.values()):
            if not problem.warning:
                raise VerotuiError(f"These steps cannot be shared: {problem}", "Nothing was written.")
        for path, document in written.items():
            for feature in document.features:
                for scenario in feature.scenarios:
                    bundle = Bundle(self._root, feature.name, scenario.name)
                    if bundle.file(".meta.md").exists():
                        self._texts[bundle.file(".meta.md")] = bundle.meta_markdown(program, feature, scenario, path)
        return self._changed()

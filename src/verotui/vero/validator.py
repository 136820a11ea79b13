"""Checks every name and reference of a program, at any depth, before anything runs."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.selectors import FieldRef
from verotui.model.values import Constant
from verotui.vero.generation import pieces
from verotui.vero.program import Owner, Program
from verotui.vero.tree import blocks_of, changes_tab, declared_by, find, variables_read

# All that can run in a BEFORE ALL or AFTER ALL hook, where no page exists.
PAGELESS = (s.Log, s.Sleep, s.Repeat, p.Declare, p.VerifyVariable, p.IfVariable, p.ForEach, p.Try, p.Perform, p.Return)


def validate(program: Program, documents: Iterable[p.Document] | None = None) -> list[p.Problem]:
    """Syntax errors too, in file order. With `documents`, only the problems of those."""
    # What did not parse may be the very name that another line uses, so references would give false errors.
    broken = any(document.problems for document in program.documents)
    scenarios: set[tuple[str, str]] = set()
    problems = []
    for document in program.documents if documents is None else documents:
        found = _Validator(program, document, scenarios, broken).run()
        problems += sorted([*document.problems, *found], key=lambda problem: (problem.line, problem.column))
    return problems


def _suggestion(name: str, known: Iterable[str]) -> str:
    near = get_close_matches(name, list(known), 1)
    return f"; did you mean {near[0]}?" if near else ""


class _Validator:
    def __init__(self, program: Program, document: p.Document, scenarios: set[tuple[str, str]], broken: bool) -> None:
        self._program = program
        self._document = document
        self._scenarios = scenarios
        self._broken = broken
        self._problems: list[p.Problem] = []

    def run(self) -> list[p.Problem]:
        for declaration in self._document.declarations:
            if isinstance(declaration, p.Feature):
                self._feature(declaration)
            else:
                self._owner(declaration)
        return list(dict.fromkeys(self._problems))

    def _report(self, at: s.Statement, message: str, *, warning: bool = False) -> None:
        self._problems.append(p.Problem(self._document.path, at.line, at.column, message, warning))

    def _unknown(self, at: s.Statement, message: str, name: str, known: Iterable[str]) -> None:
        pattern = re.compile(rf"\b{name}\b")
        for document in self._program.documents if self._broken else ():
            lines = document.text.split("\n")
            if any(pattern.search(lines[problem.line - 1]) for problem in document.problems):
                return
        self._report(at, message + _suggestion(name, known))

    def _owner(self, owner: Owner) -> None:
        if self._program.owners[owner.name] is not owner:
            first, home = self._program.owners[owner.name], self._program.homes[owner.name]
            self._report(owner, f"{owner.name} is already declared at {home.path}:{first.line}")
            return
        if not re.fullmatch("[A-Z][A-Za-z0-9]*", owner.name):
            self._report(owner, f"the name {owner.name} is not PascalCase", warning=True)
        if isinstance(owner, p.Page):
            self._members(owner)
        elif owner.page not in self._program.pages:
            self._unknown(owner, f"no PAGE named {owner.page} is declared", owner.page, self._program.pages)
        signatures = set()
        for action in owner.actions:
            if (action.name, len(action.parameters)) in signatures:
                self._report(action, f"the action {action.name} is declared twice with as many parameters")
            signatures.add((action.name, len(action.parameters)))
            if len(set(action.parameters)) < len(action.parameters):
                self._report(action, f"the action {action.name} has two parameters of one name")
            self._block(action.body, {*self._program.constants_of(owner), *action.parameters}, owner)
            for statement in find(action.body, s.Statement) if isinstance(owner, p.PageActions) else ():
                if changes_tab(statement):
                    self._report(statement, "tab statements are not allowed in PAGEACTIONS; move it to the scenario")

    def _members(self, page: p.Page) -> None:
        names = set()
        members: list[p.Field | p.PageConstant] = [*page.fields, *page.constants]
        for member in sorted(members, key=lambda member: member.line):
            if member.name in names:
                self._report(member, f'"{member.name}" is declared twice in {page.name}')
            names.add(member.name)
        for field in page.fields:
            if not re.fullmatch("[a-z][A-Za-z0-9]*", field.name):
                self._report(field, f"the field name {field.name} is not camelCase", warning=True)
            self._references(field, set(), page)

    def _feature(self, feature: p.Feature) -> None:
        for hook in feature.hooks:
            self._block(hook.body, set(), None)
            for block, call in self._program.reach(hook.body) if hook.scope == "all" else ():
                for statement in find(block, s.Statement):
                    if not isinstance(statement, PAGELESS):
                        message = f"no page exists in {hook.when.upper()} ALL; use {hook.when.upper()} EACH"
                        self._report(hook if call else statement, message)
        for scenario in feature.scenarios:
            if (feature.name, scenario.name) in self._scenarios:
                self._report(scenario, f"{feature.name} already has a scenario named {scenario.name}")
            self._scenarios.add((feature.name, scenario.name))
            self._block(scenario.body, set(), None)

    def _block(self, block: Sequence[s.Statement], outer: set[str], within: Owner | None) -> None:
        known, declared = set(outer), set()
        for statement in block:
            self._references(statement, known, within)
            self._statement(statement, within)
            for inner in blocks_of(statement).values():
                self._block(inner, known | {statement.item} if isinstance(statement, p.ForEach) else known, within)
            if name := declared_by(statement):
                if name in declared:
                    self._report(statement, f"the variable {name} is declared twice in one block")
                declared.add(name)
                known.add(name)

    def _statement(self, statement: s.Statement, within: Owner | None) -> None:
        try:
            match statement:
                case p.Return() | p.ReturnReading() if within is None:
                    self._report(statement, "RETURN belongs in an action")
                case p.Declare(expression=p.Generate(str(pattern))):
                    pieces(pattern)
                case s.VerifyPage(_, str(pattern), True) | s.VerifyContent(_, "class", str(pattern)):
                    re.compile(pattern)
        except re.error as error:
            self._report(statement, f"this is read as a regular expression, and is not one: {error.msg}")
        except (OverflowError, RecursionError):
            self._report(statement, "this is read as a regular expression, and repeats or nests too much to be one")
        except ValueError as error:
            self._report(statement, str(error))

    def _references(self, at: s.Statement, variables: set[str], within: Owner | None) -> None:
        program = self._program
        for name in variables_read(at):
            if name not in variables:
                self._unknown(at, f"no variable named {name} is declared here", name, variables)
        for reference in find(at, FieldRef, into_blocks=False):
            page = program.qualified(reference, within).page
            if page is None and within is None:
                self._report(at, f"a bare field name works only in an action; write Page.{reference.field}")
            elif page and self._has_page(at, page) and not program.field(reference, within):
                known = (field.name for field in program.pages[page].fields)
                self._unknown(at, f"{page} has no field named {reference.field}", reference.field, known)
        for constant in find(at, Constant, into_blocks=False):
            if self._has_page(at, constant.page) and not program.constant(constant):
                known = (declared.name for declared in program.pages[constant.page].constants)
                self._unknown(at, f"{constant.page} has no constant named {constant.name}", constant.name, known)
        for perform in find(at, p.Perform, into_blocks=False):
            if not program.call(perform, within):
                self._bad_call(at, perform, within)

    def _has_page(self, at: s.Statement, name: str) -> bool:
        if name not in self._program.pages:
            self._unknown(at, f"no PAGE named {name} is declared", name, self._program.pages)
        return name in self._program.pages

    def _bad_call(self, at: s.Statement, perform: p.Perform, within: Owner | None) -> None:
        owners = self._program.owners
        owner = within if perform.owner is None else owners.get(perform.owner)
        if owner is None and perform.owner is None:
            self._report(at, f"outside an action, name its owner: PERFORM Owner.{perform.action}")
        elif owner is None:
            self._unknown(at, f"no PAGE or PAGEACTIONS named {perform.owner} is declared", str(perform.owner), owners)
        elif counts := [str(len(action.parameters)) for action in owner.actions if action.name == perform.action]:
            self._report(at, f"{perform.action} takes {' or '.join(counts)} values, not {len(perform.arguments)}")
        else:
            known = (action.name for action in owner.actions)
            self._unknown(at, f"{owner.name} has no action named {perform.action}", perform.action, known)

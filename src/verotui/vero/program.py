"""The files of one project, with their project-wide names looked up."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from verotui.model.program import Action, Document, Feature, Field, Page, PageActions, PageConstant, Perform, Scenario
from verotui.model.selectors import FieldRef
from verotui.model.statements import Statement
from verotui.model.values import FRESH_NAMES, Constant, Environment
from verotui.vero.tree import find

Owner = Page | PageActions


@dataclass(frozen=True)
class Call:
    owner: Owner
    action: Action


class Program:
    """Where a name is declared twice the first wins; the validator reports the second."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents = list(documents)
        self.owners: dict[str, Owner] = {}
        self.homes: dict[str, Document] = {}
        """The file of each page and of each set of page actions."""
        for document in self.documents:
            for declaration in document.declarations:
                if not isinstance(declaration, Feature) and declaration.name not in self.owners:
                    self.owners[declaration.name] = declaration
                    self.homes[declaration.name] = document
        self.pages = {name: owner for name, owner in self.owners.items() if isinstance(owner, Page)}
        self._fields = {(page.name, field.name): field for page in self.pages.values() for field in page.fields}

    def page_of(self, owner: Owner | None) -> Page | None:
        return self.pages.get(owner.page) if isinstance(owner, PageActions) else owner

    def qualified(self, reference: FieldRef, within: Owner | None) -> FieldRef:
        """A bare name belongs to the page of the action in which it stands."""
        page = self.page_of(within)
        return FieldRef(page.name, reference.field) if reference.page is None and page else reference

    def field(self, reference: FieldRef, within: Owner | None = None) -> Field | None:
        return self._fields.get((self.qualified(reference, within).page or "", reference.field))

    def constant(self, reference: Constant) -> PageConstant | None:
        page = self.pages.get(reference.page)
        return (
            next((constant for constant in page.constants if constant.name == reference.name), None) if page else None
        )

    def constants_of(self, owner: Owner) -> dict[str, object]:
        """Those that an action may read by their bare names."""
        page = self.page_of(owner)
        return {constant.name: constant.value for constant in page.constants} if page else {}

    def call(self, perform: Perform, within: Owner | None = None) -> Call | None:
        owner = within if perform.owner is None else self.owners.get(perform.owner)
        for action in owner.actions if owner else ():
            if owner and (action.name, len(action.parameters)) == (perform.action, len(perform.arguments)):
                return Call(owner, action)
        return None

    def reach(self, body: Iterable[Statement]) -> Iterator[tuple[tuple[Statement, ...], Call | None]]:
        """A block, then the body of each action that it calls at any depth, once."""
        waiting: list[tuple[tuple[Statement, ...], Call | None]] = [(tuple(body), None)]
        seen = set()
        for block, caller in waiting:
            yield block, caller
            for perform in find(block, Perform):
                call = self.call(perform, caller.owner if caller else None)
                if call and id(call.action) not in seen:
                    seen.add(id(call.action))
                    waiting.append((call.action.body, call))

    def environment_names(self, feature: Feature, scenario: Scenario) -> list[str]:
        """Every `{{NAME}}` that the scenario may read, through its hooks, actions and fields too."""
        body = [statement for hook in feature.hooks for statement in hook.body] + list(scenario.body)
        names = []
        for block, call in self.reach(body):
            fields = [self.field(reference, call.owner if call else None) for reference in find(block, FieldRef)]
            names += [reference.name for reference in find([block, fields], Environment)]
        return [name for name in dict.fromkeys(names) if name not in FRESH_NAMES]

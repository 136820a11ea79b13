"""What only a Vero file can hold: its declarations, and the statements that no English step becomes."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from verotui.model.selectors import Selector, Target
from verotui.model.statements import Check, Reading, Statement
from verotui.model.values import Value

# Statements

SKIPPING_MARKS = ("skip", "fixme")


@dataclass(frozen=True)
class Perform(Statement):
    """With no owner, a sibling of the action in which it stands."""

    owner: str | None
    action: str
    arguments: tuple[Value, ...] = ()


@dataclass(frozen=True)
class Convert:
    """`CONVERT` and `TRIM`."""

    value: Value
    to: Literal["text", "number", "uppercase", "lowercase", "trimmed"]


@dataclass(frozen=True)
class Replace:
    value: Value
    old: str
    new: str


@dataclass(frozen=True)
class Split:
    value: Value
    separator: str


@dataclass(frozen=True)
class RandomNumber:
    """Both ends are included."""

    low: Value
    high: Value


@dataclass(frozen=True)
class Generate:
    """With no pattern, a UUID."""

    pattern: str | None = None


Expression: TypeAlias = Perform | Convert | Replace | Split | RandomNumber | Generate


@dataclass(frozen=True)
class Declare(Statement):
    """A local variable. `kind` is its type word, which nothing checks."""

    kind: str
    name: str
    expression: Expression


@dataclass(frozen=True)
class GetStorage(Statement):
    key: Value
    name: str


@dataclass(frozen=True)
class VerifyVariable(Check):
    """Checked once, with no conversion. `is` goes with TRUE or FALSE."""

    name: str
    test: Literal["is", "is not", "equals", "contains"]
    expected: Value


@dataclass(frozen=True)
class IfVariable(Statement):
    name: str
    then: tuple[Statement, ...]
    otherwise: tuple[Statement, ...] = ()


@dataclass(frozen=True)
class ForEach(Statement):
    item: str
    name: str
    body: tuple[Statement, ...]


@dataclass(frozen=True)
class Try(Statement):
    body: tuple[Statement, ...]
    rescue: tuple[Statement, ...]


@dataclass(frozen=True)
class Return(Statement):
    value: Value


@dataclass(frozen=True)
class ReturnReading(Statement):
    """The text is given as it is in the document, untrimmed."""

    target: Target
    reading: Reading


# Declarations


@dataclass(frozen=True)
class Declaration(Statement):
    """`span` is where it stands in the file's text, its comments aside, so that saving can splice."""

    span: tuple[int, int] = field(default=(0, 0), kw_only=True, compare=False, repr=False)
    closing_comments: tuple[str, ...] = field(default=(), kw_only=True, compare=False, repr=False)


@dataclass(frozen=True)
class Field(Declaration):
    name: str
    selector: Selector


@dataclass(frozen=True)
class PageConstant(Declaration):
    kind: str
    name: str
    value: str | int | float | bool | None


@dataclass(frozen=True)
class Action(Declaration):
    name: str
    parameters: tuple[str, ...]
    body: tuple[Statement, ...]
    returns: str | None = None


@dataclass(frozen=True)
class Page(Declaration):
    name: str
    patterns: tuple[str, ...] = ()
    fields: tuple[Field, ...] = ()
    constants: tuple[PageConstant, ...] = ()
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True)
class PageActions(Declaration):
    name: str
    page: str
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True)
class Hook(Declaration):
    when: Literal["before", "after"]
    scope: Literal["each", "all"]
    body: tuple[Statement, ...]


@dataclass(frozen=True)
class Scenario(Declaration):
    """Marks, such as `skip`, stand before it; tags come after its name."""

    name: str
    body: tuple[Statement, ...]
    tags: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Feature(Declaration):
    name: str
    scenarios: tuple[Scenario, ...] = ()
    hooks: tuple[Hook, ...] = ()
    marks: tuple[str, ...] = ()

    def hook(self, when: str, scope: str) -> list[Hook]:
        return [hook for hook in self.hooks if (hook.when, hook.scope) == (when, scope)]


@dataclass(frozen=True)
class Problem:
    path: Path
    line: int
    column: int
    message: str
    warning: bool = False

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}: {'warning: ' if self.warning else ''}{self.message}"


@dataclass(frozen=True)
class Document:
    """One file. With `problems`, the declarations are those that could be read."""

    declarations: tuple[Page | PageActions | Feature, ...]
    path: Path = field(default=Path("-"), compare=False)
    text: str = field(default="", compare=False, repr=False)
    problems: tuple[Problem, ...] = ()
    outline: bool = field(default=False, compare=False)

    @property
    def features(self) -> list[Feature]:
        return [declaration for declaration in self.declarations if isinstance(declaration, Feature)]

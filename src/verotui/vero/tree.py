"""Walks and rewrites statements, selectors and values, whatever their kind."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

from verotui.model.program import Declare, ForEach, GetStorage, IfVariable, VerifyVariable
from verotui.model.statements import MANUAL, Check, CloseTab, If, Log, Open, Remember, Statement, SwitchTab
from verotui.model.values import Variable

T = TypeVar("T")

BLOCKS = ("then", "otherwise", "body", "rescue")


@cache
def _parts_of(kind: type, into_blocks: bool) -> tuple[str, ...]:
    parts = fields(kind) if is_dataclass(kind) else ()
    return tuple(part.name for part in parts if part.compare and (into_blocks or part.name not in BLOCKS))


def walk(node: object, *, into_blocks: bool = True) -> Iterator[object]:
    """The node and all that it holds, strings and numbers included, in the order written."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, (tuple, list)):
            waiting += node[::-1]
            continue
        yield node
        kind: type = type(node)
        for name in _parts_of(kind, into_blocks)[::-1]:
            waiting.append(getattr(node, name))


def find(node: object, kind: type[T], *, into_blocks: bool = True) -> list[T]:
    return [item for item in walk(node, into_blocks=into_blocks) if isinstance(item, kind)]


def checks_in(node: object) -> list[Check]:
    """Those that must hold. A condition only chooses a branch."""
    conditions = {id(one.condition) for one in find(node, If)}
    return [check for check in find(node, Check) if id(check) not in conditions]


def rewrite(node: T, change: Callable[[Any], Any]) -> T:
    """Offers each part to `change`, outermost first, and looks no further into one that it replaces.

    The blocks of a statement are left alone: they have their own scope.
    """
    if isinstance(node, tuple):
        return cast(T, tuple(rewrite(item, change) for item in node))
    changed = change(node)
    if changed is not node:
        return cast(T, changed)
    kind: type = type(node)
    parts = {name: rewrite(getattr(node, name), change) for name in _parts_of(kind, False)}
    return cast(T, replace(cast(Any, node), **parts)) if parts else node


def blocks_of(statement: Statement) -> dict[str, tuple[Statement, ...]]:
    return {name: getattr(statement, name) for name in BLOCKS if hasattr(statement, name)}


def with_blocks(statement: Statement, change: Callable[[tuple[Statement, ...]], tuple[Statement, ...]]) -> Statement:
    changed: dict[str, Any] = {name: change(block) for name, block in blocks_of(statement).items()}
    return replace(statement, **changed) if changed else statement


def declared_by(statement: Statement) -> str | None:
    return statement.name if isinstance(statement, Declare | GetStorage | Remember) else None


def variables_read(statement: Statement) -> list[str]:
    """By the statement itself, not by its blocks."""
    names = [variable.name for variable in find(statement, Variable, into_blocks=False)]
    return [statement.name, *names] if isinstance(statement, VerifyVariable | IfVariable | ForEach) else names


def changes_tab(statement: Statement) -> bool:
    return isinstance(statement, SwitchTab | CloseTab) or (isinstance(statement, Open) and statement.new_tab)


def is_manual(statement: Statement) -> bool:
    """A step that a person must do, without which its scenario is incomplete."""
    return isinstance(statement, Log) and isinstance(statement.value, str) and statement.value.startswith(MANUAL)

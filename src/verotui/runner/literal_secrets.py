"""Keeps the secrets that a Vero file spells out, by hand or from an earlier recording, out of its export."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.selectors import Selector
from verotui.model.values import Constant, Environment, Joined, Value
from verotui.project.loading import Suite
from verotui.secret_names import evident_secrets, secret_kind
from verotui.variables import Variables
from verotui.vero.program import Owner, Program
from verotui.vero.tree import find


def without_secrets(suite: Suite, variables: Variables) -> Suite:
    """Each moves to `secrets.env`, and the statement reads it from the environment."""
    program = suite.program

    def kept(value: Value, kind: str | None) -> Value:
        constant = program.constant(value) if isinstance(value, Constant) else None
        text = constant.value if constant else value
        if not isinstance(text, str) or not text:
            return value
        if kind:
            return Environment(variables.keep_secret(text, kind))
        for start, end, name in evident_secrets(text):
            variables.keep_secret(text[start:end], name)
        parts = variables.parts_of(text, ordinary=False)
        return value if parts == [text] else parts[0] if len(parts) == 1 else Joined(tuple(parts))

    def changed(node: Any, within: Owner | None) -> Any:
        match node:
            case tuple():
                return tuple(changed(one, within) for one in node)
            case s.Fill(target, value):
                field = None if isinstance(target, Selector) else program.field(target, within)
                names = [field.name, *find(field.selector, str)] if field else find(target, str)
                return replace(node, value=kept(value, next(filter(None, map(secret_kind, names)), None)))
            case s.Open(url):
                return replace(node, url=kept(url, None))
            case s.Store(_, key, value):
                return replace(node, value=kept(value, secret_kind(key) if isinstance(key, str) else None))
            case p.Perform(arguments=arguments) if call := program.call(node, within):
                named = zip(arguments, call.action.parameters, strict=True)
                return replace(node, arguments=tuple(kept(value, secret_kind(name)) for value, name in named))
            case s.Statement() | p.Document() if is_dataclass(node):
                owner = node if isinstance(node, p.Page | p.PageActions) else within
                parts = {one.name: changed(getattr(node, one.name), owner) for one in fields(node) if one.compare}
                return replace(node, **parts)
        return node

    def without_echoes(node: Any) -> Any:
        """A secret that has moved may also stand in a comment, and in the check that reads it back."""
        if isinstance(node, tuple):
            return tuple(map(without_echoes, node))
        if not (isinstance(node, s.Statement | p.Document) and is_dataclass(node)):
            return node
        parts = {one.name: without_echoes(getattr(node, one.name)) for one in fields(node) if one.compare}
        for name in ("expected", "words", "value"):
            if isinstance(text := parts.get(name), str):
                is_read_back = isinstance(node, s.VerifyReading) and node.reading == "entry"
                parts[name] = kept(text, variables.secrets.names.get(text) if is_read_back else None)
        for name in {"comments", "closing_comments"}.intersection(one.name for one in fields(node)):
            parts[name] = tuple(map(variables.redact, getattr(node, name)))
        return replace(node, **parts)

    moved = [changed(document, None) for document in program.documents]
    documents = {id(document): without_echoes(one) for document, one in zip(program.documents, moved, strict=True)}
    return Suite(suite.root, Program(documents.values()), tuple(documents[id(one)] for one in suite.documents))

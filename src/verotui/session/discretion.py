"""Keeps secrets out of what a step records: its words, statements, selectors, fingerprints and pictures."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import partial
from typing import Any, TypeVar

from verotui.controls.step import Step
from verotui.language.masking import values_given
from verotui.model import statements as st
from verotui.model.elements import Element, Fingerprint
from verotui.model.errors import ErrorKind, StepError, StepFailure
from verotui.model.results import Heal, RecordedElement, StepResult
from verotui.model.selectors import By, Selector
from verotui.model.text import letters_of
from verotui.model.values import Joined, Value
from verotui.page import kinds
from verotui.redaction import HIDDEN, Secrets
from verotui.secret_names import secret_kind
from verotui.selectors.landmarks import mark_of
from verotui.session.lowering import relative_url
from verotui.settings import Settings
from verotui.variables import Variables
from verotui.vero.tree import find
from verotui.vero.writer import write_selector

T = TypeVar("T")

# These parts of a fingerprint hold the page's text as bare words: "Blue!Kettle" is "blue kettle" there.
_IN_BARE_WORDS = ("landmarks", "foreign", "lead_in", "icon")


def kind_of_field(element: Element) -> str | None:
    """What secret it takes, by its type or by any of its names."""
    if not kinds.is_field(element) or kinds.is_toggle(element) or kinds.is_select(element):
        return None
    attributes = (element.attributes.get(name, "") for name in ("placeholder", "name", "id", "autocomplete"))
    named = next(filter(None, map(secret_kind, (element.name, element.label, *attributes))), None)
    return named or ("password" if kinds.input_type(element) == "password" else None)


def move_typed_secrets(step: Step, error: StepError | None) -> None:
    """For a step that has ended: moves out the literals whose field, or whose words if it failed, call them secret."""
    found = {one.phrase.text: kind_of_field(one.element) for one in step.searches if one.ranking.rivals}
    if not error and not any(found.values()):
        return
    typed = [one.value for one in find(step.statements, st.Statement) if isinstance(one, st.Fill | st.TypeKeys)]
    # Words that were refused as a value, such as "the text of the page", must not become one.
    was_meant = error is not None and error.kind not in (ErrorKind.BAD_VALUE, ErrorKind.NOT_UNDERSTOOD)
    for target, text in (*step.values.given, *values_given(step.line)):
        kind = found.get(target) or (secret_kind(target) if error and target not in found else None)
        is_value = text.text in typed or "{{" in text.text or (error and text.quoted)
        is_value = is_value or (error and " " not in text.text and (was_meant or not text.text.isalpha()))
        is_apart = all(text.span[1] <= start or end <= text.span[0] for start, end in step.values.moved)
        if kind and is_value and is_apart and text.recalled is None:
            with suppress(StepFailure):  # A variable with no value may be why the step failed.
                step.values.keep_secret(text, kind)
                step.statements[:] = [_typing(one, text.text, step.values.of(text)) for one in step.statements]


def _typing(statement: st.Statement, literal: str, value: Value) -> st.Statement:
    if isinstance(statement, st.VerifyReading) and (statement.reading, statement.expected) == ("entry", literal):
        return replace(statement, expected=value)
    is_it = isinstance(statement, st.Fill | st.TypeKeys) and statement.value == literal
    return replace(statement, value=value) if is_it else statement  # type: ignore[call-arg]


def concealed(result: StepResult, variables: Variables, base_url: str | None) -> StepResult:
    """With a variable wherever a secret stood in what will be saved, so that it still replays."""
    if any(statement.line for statement in result.statements):
        return result
    conceal = partial(_with_variables, variables=variables, base_url=base_url)
    return replace(
        result,
        text=variables.with_names(result.text),
        statements=conceal(result.statements),
        elements={conceal(key): _concealed_element(one, variables) for key, one in result.elements.items()},
        choices=tuple(replace(one, selector=conceal(one.selector)) for one in result.choices),
    )


def concealed_heal(heal: Heal, variables: Variables) -> Heal:
    element = _concealed_element(heal.element, variables)
    return replace(heal, new=write_selector(element.proposal.selector), element=element)


def for_saving(results: list[StepResult], settings: Settings, *, has_setup: bool) -> list[StepResult]:
    """Also without the secrets that only a later step made known, and those in the addresses of the pages."""
    variables, saved = Variables(settings), list[StepResult]()
    is_first = not has_setup
    for result in results:
        before, after = (variables.secrets.redact(url, recording=True) for url in (result.url_before, result.url_after))
        if is_first and result.success:
            is_first, first = False, next(iter(result.statements), None)
            if before != result.url_before and not (isinstance(first, st.Open) and not first.new_tab):
                opening = _with_variables(st.Open(result.url_before), variables, settings.base_url)
                result = replace(result, statements=(opening, *result.statements))
        saved.append(replace(concealed(result, variables, settings.base_url), url_before=before, url_after=after))
    return saved


def concealed_fingerprint(known: Fingerprint, secrets: Secrets) -> Fingerprint:
    marks = [mark for secret in secrets.private if len(mark := letters_of(mark_of(secret))) > 3]

    def is_safe(name: str, part: object) -> bool:
        bare = [letters_of(text) for text in find(part, str)] if name in _IN_BARE_WORDS else []
        # Markup may cut a secret in two, and each piece is then a text of its own.
        is_a_piece = any(
            not text.isalpha() and text in mark and 2 * len(text) >= len(mark) for mark in marks for text in bare
        )
        is_marked = is_a_piece or any(mark in text for mark in marks for text in bare)
        return not (is_marked or _holds(part, partial(secrets.redact, recording=True)))

    changes: dict[str, Any] = {
        name: tuple(one for one in part if is_safe(name, one)) if isinstance(part, tuple) else ""
        for name, part in vars(known).items()
        if name not in ("role", "tag", "family") and not is_safe(name, part)
    }
    return replace(known, **changes)


def _holds(node: object, redact: Callable[[str], str]) -> bool:
    return any(redact(text) != text for text in find(node, str) if not isinstance(text, By))


def _concealed_element(element: RecordedElement, variables: Variables) -> RecordedElement:
    redact = partial(variables.secrets.redact, recording=True)
    return replace(
        element,
        proposal=replace(element.proposal, selector=_with_variables(element.proposal.selector, variables, None)),
        url=redact(element.url),
        words=redact(element.words).replace(HIDDEN, ""),
        fingerprint=element.fingerprint and concealed_fingerprint(element.fingerprint, variables.secrets),
        alternatives=tuple(one for one in element.alternatives if not _holds(one.selector, redact)),
    )


def _with_variables(node: T, variables: Variables, base_url: str | None, *, is_value: bool = False) -> T:
    changed: Any = node
    if isinstance(node, str) and is_value:
        changed = _joined(variables.parts_of(node))
    elif isinstance(node, Selector) and node.by in (By.CSS, By.XPATH, By.TESTID, By.ROLE):
        # An ordinary word in the page's markup is the page's own: input[type="password"].
        parts = [part for piece in _pieces(node.value) for part in _in_markup(piece, variables)]
        rest = _with_variables(replace(node, by=By.TEXT, value=""), variables, base_url)
        changed = replace(rest, by=node.by, value=node.value if parts == _pieces(node.value) else _joined(parts))
    elif isinstance(node, Joined):
        parts = [part for one in node.parts for part in (variables.parts_of(one) if isinstance(one, str) else [one])]
        changed = Joined(tuple(parts))
    elif isinstance(node, tuple):
        changed = tuple(_with_variables(one, variables, base_url, is_value=is_value) for one in node)
    elif is_dataclass(node) and not isinstance(node, type):
        if isinstance(node, st.Open):
            changed = _portable(node, variables, base_url)
        changes = {
            part.name: _with_variables(
                getattr(changed, part.name), variables, base_url, is_value="Value" in str(part.type)
            )
            for part in fields(node)
            if part.compare
        }
        changed = replace(changed, **changes)
    return node if changed == node else changed


def _portable(opening: st.Open, variables: Variables, base_url: str | None) -> st.Open:
    """An address that holds a variable is saved as it stands, so it must lose the base URL here."""
    if not (pieces := _pieces(opening.url)) or not isinstance(first := pieces[0], str):
        return opening
    if len(pieces) == 1 and not variables.secrets.find(first, recording=True):
        return opening
    return replace(opening, url=_joined([relative_url(first, base_url), *pieces[1:]]))


def _in_markup(piece: Value, variables: Variables) -> Iterator[Value]:
    if not isinstance(piece, str):
        yield piece
        return
    # A variable is escaped for a CSS string when it is filled in, so its value must not be escaped already.
    yield from variables.parts_of(piece, ordinary=False, value_of=partial(re.sub, r"\\(.)", r"\1"))


def _pieces(value: Value) -> list[Value]:
    return list(value.parts) if isinstance(value, Joined) else [value]


def _joined(parts: list[Value]) -> Value:
    return parts[0] if len(parts) == 1 else Joined(tuple(parts))

"""Whether a control is enabled, checked, selected, open, empty and so on."""

import re
from collections.abc import Sequence
from typing import NamedTuple, cast, get_args

from verotui.controls.claims import presence
from verotui.controls.claims.checker import Checker, claim
from verotui.controls.claims.holders import PRESSED, holders_of, is_namesake
from verotui.controls.drivers.folding import fold_of
from verotui.controls.drivers.tags import chips_of
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import only_a_name, quoted, state_unknown
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.model.results import Purpose
from verotui.page import kinds
from verotui.page.acts import is_another_act
from verotui.page.labels import widget_of
from verotui.page.structure import common_ancestor, enclosing

OPPOSITES = {
    "unchecked": "checked",
    "enabled": "disabled",
    "collapsed": "expanded",
    "editable": "readonly",
    "valid": "invalid",
}
PURPOSES: dict[str, Purpose] = {
    "checked": "toggle",
    "chosen": "toggle",
    "empty": "read",
    "readonly": "set",
    "required": "set",
    "invalid": "set",
}


class _Bearer(NamedTuple):
    """The element that has the state, and the evaluator's name for that."""

    element: Element
    state: st.State | None
    """None for a control that is empty when it shows no choice, or nothing beside its label."""
    is_native: bool = False
    """Whether Vero's own check would read it rightly."""
    label: str | None = None
    """The words that share the element with a value that may be missing."""


def plan_state(step: Step, sight: Sight, intent: do.InState) -> Plan:
    assert intent.target
    state = OPPOSITES.get(intent.state, intent.state)
    negated = intent.negated != (intent.state in OPPOSITES)
    if state == "expanded" and any(option.kind in ("dialog", "banner", "tooltip") for option in intent.target.options):
        return presence.judge(step, sight, step.values.filled_in(intent.target), negated=negated)
    search = step.search(sight, intent.target, PURPOSES.get(state, "any"))
    if state == "checked" and not (search.ranking.best or search.ranking.guessed):
        search = step.search(sight, Phrase.named("", "checkbox").within("for", intent.target), "toggle")
    if state == "disabled" and search.ranking.best and "abled" in step.line.lower() and _is_a_setting(search):
        state, negated = "checked", not negated
    found = _bearer(search, state) if search.ranking.best else None
    # A text field is never marked as selected, so denying that proves nothing.
    if found is None or (state == "selected" and negated and kinds.takes_text(search.element)):
        return aimed(search, nothing, 0, touches=False)
    if _is_only_a_name(search, state, negated):
        return Plan(search.score, unmet=only_a_name(search))
    if _is_untold(search, found.element, state):
        return Plan(search.score, unmet=state_unknown(found.element, sight))

    async def checks(checker: Checker) -> Sequence[st.Check]:
        element, name, is_native, label = _bearer(search, state) or found
        subject = await checker.subject(element, search.wish(by_content=state != "empty"))
        if name is None:
            return [st.VerifyReading(subject, "text" if label else "choice", "is", "", negated, label=label)]
        if name == "disabled" and negated:
            return [st.VerifyState(subject, "enabled")]
        return [st.VerifyState(subject, name, negated, portable=is_native)]

    word = {"chosen": "selected", "readonly": "read-only"}.get(intent.state, intent.state)
    # "Status is Active" more likely gives a value than a state, unless the thing can be active.
    can_have_it = state != "selected" or (
        kinds.is_toggle(search.element)
        or (
            kinds.is_interactive(search.element)
            and not (kinds.is_field(search.element) or sight.view.column(search.element))
        )
    )
    expected = f"{quoted(intent.target.text)} {'not ' * intent.negated}to be {word}"
    score = search.score * (1.0 if can_have_it else 0.75)
    return claim(step, sight, score, checks, expected, search=search, patient=negated or state == "empty")


def _is_only_a_name(search: Search, state: str, negated: bool) -> bool:
    """ "The account is not disabled" speaks of a thing, where "Save is not disabled" names a button."""
    named = [one for one in search.phrase.options if one.name]
    if named and all(is_another_act(search.sight.view, search.element, one) for one in named):
        return True
    if not negated or not is_namesake(search, search.match):
        return False
    # A button that says "Enable two-factor" does not show that two-factor is enabled.
    label, asked = words_of(search.element.name or search.element.text), words_of(search.phrase.text)
    is_the_control = any(option.kind in PRESSED or option.quoted for option in search.phrase.options)
    is_another = (
        state == "disabled"
        and not is_the_control
        and label.stems[:1] != asked.stems[:1]
        and not label.keys <= asked.keys
    )
    return is_another or re.fullmatch(r"(?i:the|my|your|his|her|their) [a-z ]+", search.phrase.text) is not None


def _is_untold(search: Search, element: Element, state: str) -> bool:
    """Whether the markup is silent on a state that the control surely has."""
    if state in ("checked", "chosen", "selected") and kinds.is_toggle(element) and kinds.is_state_unknown(element):
        return True
    # A custom element with a label is a control, even if it keeps its role to itself.
    is_sealed = "-" in element.tag and not kinds.is_field(element) and bool(element.label or search.element.controls)
    is_marked = any(element.attributes.get(word) == "" for word in ("active", "selected", "current"))
    return is_sealed and state == "selected" and not is_marked and not {"selected", "current"} & element.flags


def _is_a_setting(search: Search) -> bool:
    """ "Alerts are enabled" says that they are on. "The Alerts checkbox is enabled" says that it can be used."""
    element = search.element
    is_the_control = any(option.kind in ("checkbox", "box", "button", "field") for option in search.phrase.options)
    return element.role in ("switch", "checkbox") and "disabled" not in element.flags and not is_the_control


def _bearer(search: Search, state: str) -> _Bearer | None:
    sight = search.sight
    element = sight.view.by_ref(search.element.controls) or search.element
    if state == "empty":
        return _holder_of_nothing(search)
    if state == "chosen" and element.role == "checkbox" and not element.label and enclosing(element, "row"):
        return None  # "Ann is an admin" is not about the box that selects her row.
    row = enclosing(element, "row") if state == "selected" and not kinds.is_toggle(element) else None
    if row and element.role not in ("button", "tab", "gridcell") and not kinds.is_field(element):
        boxes = [one for one in sight.inside(row) if one.role in ("checkbox", "radio")]
        element = boxes[0] if len(boxes) == 1 else element
    if kinds.is_toggle(element) and state in ("checked", "chosen", "selected"):
        return _Bearer(element, "checked", not kinds.on_mark(element))
    if state == "expanded":
        return _Bearer(fold, "expanded") if (fold := fold_of(sight, element)) else None
    if state == "disabled" and not (kinds.is_interactive(element) or kinds.class_for(element, ("disabled",))):
        return _Bearer(element, "disabled") if "disabled" in element.flags else None
    if state not in get_args(st.State):
        return None
    is_native = state == "focused" or ("disabled" in element.flags and kinds.is_control(element))
    return _Bearer(element, cast(st.State, state), is_native)


def _holder_of_nothing(search: Search) -> _Bearer | None:
    for holder in holders_of(search)[:1]:
        element, sight = holder.element, search.sight
        if element is holder.match.element and is_namesake(search, holder.match):
            return None  # A link of that name always has its own words.
        if holder.label:
            return _Bearer(element, None, label=holder.label)
        if holder.form == "choice":
            return _Bearer(widget_of(sight.snapshot, element), None)
        if holder.form == "value" and not element.value and (chips := chips_of(sight, element)):
            return _Bearer(common_ancestor(element, chips[0]), None)
        return _Bearer(element, "empty", holder.form != "option" and not kinds.FITS["table"](element))
    return None

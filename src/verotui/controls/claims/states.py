"""Whether a control is enabled, checked, selected, open, empty and so on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from verotui.controls.claims import presence
from verotui.controls.claims.columns import confirm_column
from verotui.controls.claims.holders import holders_of, is_namesake
from verotui.controls.claims.verdicts import confirm_also, verdict
from verotui.controls.drivers.folding import fold_of
from verotui.controls.drivers.tags import chips_of
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import only_a_name, quoted, state_unknown
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.matching import kinds
from verotui.matching.labels import widget_of
from verotui.matching.strategies import css_of, quote
from verotui.matching.structure import common_ancestor
from verotui.matching.summary import shortened
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.model.results import Purpose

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
PROMPT_WORDS = re.compile(r"(select|choose|pick)\b.*(\.\.\.|…)|please (select|choose)\b.*", re.IGNORECASE)
# How markup says that a state holds, where Vero has no word for it.
MARKS = {
    "checked": '[aria-pressed="true"]',
    "selected": ':is([aria-selected="true"], [aria-current]:not([aria-current="false"]), :checked)',
    "readonly": ':is([readonly], [aria-readonly="true"], :disabled)',
    "required": ':is([required], [aria-required="true"])',
    "invalid": ':is([aria-invalid="true"], :user-invalid)',
    "expanded": '[aria-expanded="true"]',
    "disabled": ':is(:disabled, [aria-disabled="true"], [aria-disabled="true"] *)',
}
FLAGS = {"selected": {"selected", "current"}, "readonly": {"readonly", "disabled"}, "invalid": {"invalid", "rejected"}}
CLASS_WORDS = {
    "selected": ("active", "selected", "current"),
    "disabled": ("disabled",),
    "invalid": ("invalid", "error"),
}


@dataclass(frozen=True)
class _State:
    element: Element
    holds: bool
    plain: st.State | None = None
    mark: str = ""
    actual: str = ""
    around: str = ""
    """For a state that does not hold: a link to the marks, on the element's wrappers too, that would say it does."""


def plan_state(step: Step, sight: Sight, intent: do.InState) -> Plan:
    assert intent.target
    state = OPPOSITES.get(intent.state, intent.state)
    negated = intent.negated != (intent.state in OPPOSITES)
    if state == "expanded" and any(option.kind in ("dialog", "banner", "tooltip") for option in intent.target.options):
        return presence.judge(step, sight, step.values.filled_in(intent.target), negated=negated)
    search = step.search(sight, intent.target, PURPOSES.get(state, "any"))
    if state == "checked" and not search.ranking.best:
        search = step.search(sight, Phrase.named("", "checkbox").within("for", intent.target), "toggle")
    if state == "disabled" and search.ranking.best and _is_a_setting(search):
        state, negated = "checked", not negated
    found = _read(search, state) if search.ranking.best else None
    # A text field is never marked as selected, so denying that proves nothing.
    if found is None or (state == "selected" and negated and kinds.takes_text(search.element)):
        return aimed(search, nothing, 0, touches=False)
    # "The account is not disabled" speaks of a thing, where "Save is not disabled" names a button.
    is_a_thing = re.fullmatch(r"(?i:the|my|your|his|her|their) [a-z ]+", intent.target.text)
    if negated and not found.holds and is_a_thing and is_namesake(search, search.match):
        return Plan(search.score, unmet=only_a_name(search))

    if _is_untold(search, found, state):
        return Plan(search.score, unmet=state_unknown(found.element, sight))

    async def assertions() -> Sequence[st.Statement]:
        now = _read(search, state) or found
        wish = search.wish(by_content=state != "empty")
        selector = await step.selector(sight, now.element, wish)
        await confirm_column(step, sight, now.element, selector)
        if negated and now.around:
            around = step.css(
                f"{step.chain(sight, now.element, wish)} >> {now.around}", f"{state} {search.phrase.text}"
            )
            await confirm_also(step, st.VerifyContent(around, "count", 0))
        if now.plain == "disabled":
            return [st.VerifyState(selector, "enabled" if negated else "disabled")]
        if now.plain:
            return [st.VerifyState(selector, now.plain, negated)]
        mark = f":not({now.mark})" if negated else now.mark
        marked = step.css(f"{step.chain(sight, now.element, wish)} >> :scope{mark}", f"{search.phrase.text} {state}")
        return [st.VerifyContent(marked, "count", 1)]

    word = {"chosen": "selected", "readonly": "read-only"}.get(intent.state, intent.state)
    # "Status is Active" more likely gives a value than a state, unless the thing can be active.
    can_have_it = state != "selected" or (
        kinds.is_toggle(search.element)
        or (
            kinds.is_interactive(search.element)
            and not (kinds.is_field(search.element) or sight.view.column(search.element))
        )
    )
    return verdict(
        step,
        search.score * (1.0 if can_have_it else 0.75),
        is_true=search.is_close_call or found.holds != negated,
        expected=f"{quoted(intent.target.text)} {'not ' * intent.negated}to be {word}",
        actual=found.actual or f"that it is{' not' * (not intent.negated)}",
        assertions=assertions,
        search=search,
        patient=negated or state == "empty",
    )


def _is_untold(search: Search, found: _State, state: str) -> bool:
    """Whether the markup is silent on a state that the control surely has."""
    element = found.element
    if found.mark == kinds.on_mark(element) and kinds.is_state_unknown(element):
        return True
    # A custom element with a label is a control, even if it keeps its role to itself.
    is_sealed = "-" in element.tag and not kinds.is_field(element) and bool(element.label or search.element.controls)
    return is_sealed and state == "selected" and not found.holds


def _is_a_setting(search: Search) -> bool:
    """ "Alerts are enabled" says that they are on. "The Alerts checkbox is enabled" says that it can be used."""
    element = search.element
    is_the_control = any(option.kind in ("checkbox", "box", "button", "field") for option in search.phrase.options)
    return element.role in ("switch", "checkbox") and "disabled" not in element.flags and not is_the_control


def _read(search: Search, state: str) -> _State | None:
    sight, element = search.sight, search.element
    element = sight.view.by_ref(element.controls) or element
    if state == "empty":
        return _emptiness(search)
    if kinds.is_toggle(element) and state in ("checked", "chosen", "selected"):
        mark = kinds.on_mark(element)
        return _State(element, "checked" in element.flags, None if mark else "checked", mark)
    if state == "focused":
        return _State(element, "focused" in element.flags, "focused")
    if state == "expanded":
        fold = fold_of(sight, element)
        if fold and fold.tag == "summary" and fold.parent:
            return _State(fold.parent, "expanded" in fold.flags, mark="[open]")
        return _State(fold, "expanded" in fold.flags, mark=MARKS[state]) if fold else None
    if state not in MARKS:
        return None
    said_by = CLASS_WORDS.get(state, ())
    near = [
        element,
        *(
            outer
            for outer in list(element.ancestors())[:2]
            if outer.text == element.text and not kinds.is_field(element)
        ),
    ]
    if state == "invalid":  # The mark may be on what holds the field and its label.
        near += [up for up in list(element.ancestors())[:3] if sum(map(kinds.is_field, sight.inside(up))) == 1]
    for one in near:
        if FLAGS.get(state, {state}) & one.flags:
            return _State(
                one, True, "disabled" if state == "disabled" and kinds.is_control(one) else None, MARKS[state]
            )
    for one in near:
        if name := kinds.class_for(one, said_by):
            return _State(one, True, mark=f"[class~={quote(name)}]")
        if "-" in one.tag and (name := next((word for word in said_by if one.attributes.get(word) == ""), "")):
            return _State(one, True, mark=f"[{name}]")  # A custom element may keep its ARIA to itself.
    others = [f"[class~={word}], [class*=-{word}]" for word in said_by]
    others += [f'[{word}=""]' for word in said_by if any("-" in one.tag for one in near)]
    mark, levels = f":is({', '.join((MARKS[state], *others))})", element.depth - min(one.depth for one in near)
    around = f"xpath=ancestor-or-self::*[position() <= {levels + 1}] >> :scope{mark}"
    if state == "disabled":
        # A link has no attribute for it, so pages use a class.
        is_native = element.tag in ("button", "input", "select", "textarea")
        return (
            _State(element, False, "disabled", around="" if is_native else around)
            if kinds.is_interactive(element)
            else None
        )
    return _State(element, False, mark=mark, around=around if levels else "")


def _emptiness(search: Search) -> _State | None:
    for holder in holders_of(search)[:1]:
        element, shown = holder.element, holder.texts[0].strip() if holder.texts else ""
        actual = f'"{shortened(shown)}"'
        if holder.form == "option":
            is_blank = element.attributes.get(":blank-option") == "true" or not element.chosen
            return _State(element, is_blank, mark=':not(:has(option:checked:not([value=""])))', actual=actual)
        if holder.form == "choice":
            widget = widget_of(search.sight.snapshot, element)
            prompts = [one.own_text for one in search.sight.inside(widget) if "placeholder" in kinds.hints(one)]
            if (
                not shown
                and (element.tag == "input" or not element.text)
                and not any(
                    one.own_text
                    for one in search.sight.inside(widget)
                    if not kinds.is_label(one) and one.own_text.isalnum()
                )
            ):
                return _State(element, True, "empty")
            if PROMPT_WORDS.fullmatch(shown) and shown not in prompts:
                return _State(widget, True, mark=f":has(:text-is({quote(shown)}):visible)", actual=actual)
            return _State(widget, shown in prompts, mark=":has([class*=placeholder i]:visible)", actual=actual)
        if kinds.FITS["table"](element):
            return _State(
                element,
                not any(
                    one.role in ("cell", "gridcell") and "colspan" not in one.attributes
                    for one in search.sight.inside(element)
                ),
                mark=":not(:has(td:not([colspan]), [role=gridcell]))",
                actual="rows in it",
            )
        if holder.form == "value" and not shown and (chips := chips_of(search.sight, element)):
            box = common_ancestor(element, chips[0])
            mark = f":not(:has({css_of(chips[0])}))"
            return _State(box, False, mark=mark, actual=f'"{shortened(", ".join(one.own_text for one in chips))}"')
        return _State(element, not shown, "empty", actual=actual)
    return None

"""What a step did or checked, and on what, in plain words."""

from verotui.controls.step import Done, Step
from verotui.language.directives import is_a_directive, login_in
from verotui.language.explanations import explained
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.program import Declare, Perform
from verotui.page.summary import shortened, summarise

_AS_WORDS = ("words", "text", "title", "item", "part")


def account_of(step: Step) -> list[str]:
    if not step.done:
        return [_without_intents(step)] * bool(step.statements)
    # A condition comes after its branch, which is all that was done.
    lines = [_told(step, one) for one in step.done if not isinstance(one.intent, do.Conditional)]
    return lines or ["nothing, by its condition"]


def _told(step: Step, done: Done) -> str:
    search, last = done.search, done.statements[-1] if done.statements else None
    on = summarise(search.element, search.sight.snapshot) if search else ""
    if isinstance(done.intent, do.Shown | do.Says | do.Evident):
        on = _seen(step, last) or on
        return explained(do.Shown(done.intent.target, negated=done.intent.negated), on)
    if isinstance(done.intent, do.Holds) and search and isinstance(last, st.VerifyShown):
        on = f"what stands at {on}"
    return explained(done.intent, on)


def _seen(step: Step, check: st.Statement | None) -> str:
    """The page's own words where the check has pinned them, and where it has looked."""
    element = step.recorded.get(target) if (target := getattr(check, "target", None)) else None
    place = f'{element.role or "text"} "{shortened(element.words)}"' if element and element.words else ""
    if not isinstance(check, st.VerifyShown):
        return place
    words = "" if check.words is None else f'"{shortened(step.performer.text(check.words))}"'
    thing = words if check.kind in _AS_WORDS else f"{check.kind} {words}" if words else f"any {check.kind}"
    return f"{thing} at {place}" if place else thing


def _without_intents(step: Step) -> str:
    if call := next((one for one in step.statements if isinstance(one, Perform)), None):
        return f"run the shared action {call.action}"
    if is_a_directive(step.line):
        return "start from that login" if login_in(step.line) else "leave it to a person"
    if kept := next((one for one in step.statements if isinstance(one, st.Remember)), None):
        return f'check the words around {kept.name}, and keep "{step.performer.locals.get(kept.name)}"'
    given = sum(isinstance(one, st.Input | st.TypeKeys | st.Pointer) for one in step.statements)
    is_new = any(isinstance(one, Declare) for one in step.statements)
    if given == 1 and step.searches and step.searches[-1].ranking.rivals:
        search = step.searches[-1]
        return f"make up a {'new ' * is_new}value for {summarise(search.element, search.sight.snapshot)}"
    return "make up values for the form's fields"

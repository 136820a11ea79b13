"""Claims about the page as a whole: its address, its title, and which page it is."""

import re
from urllib.parse import quote, quote_plus, unquote_plus, urlsplit

from verotui.controls.claims import presence
from verotui.controls.claims.contents import VERBS
from verotui.controls.claims.verdicts import ANY_ONE, given, verdict
from verotui.controls.plans import DIRECT, Plan
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching.texts import agreeing, showing, spelling, text_pattern
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.text import find_words, literal_pattern, whole_words
from verotui.model.values import Joined, Value


def plan_page(step: Step, sight: Sight, intent: do.PageIs) -> Plan:
    wanted = step.values.text(intent.expected)
    if intent.subject == "page":
        return _which_page(step, sight, intent, wanted)
    if intent.subject == "url":
        actual, shown = sight.snapshot.url, _in_address(step, sight.snapshot.url, wanted, intent.extent)
    else:
        actual = sight.snapshot.title
        shown = agreeing(wanted, actual, intent.extent, any_case=not intent.expected.quoted)
    value = step.values.spelled(intent.expected, shown or wanted)
    if intent.extent == "is" and not intent.negated:
        statement = st.VerifyPage(intent.subject, value)
    else:
        statement = st.VerifyPage(intent.subject, _pattern(intent, value, shown or wanted), pattern=True)
    subject = "the URL" if intent.subject == "url" else "the title"
    return verdict(
        step,
        DIRECT,
        is_true=(shown is None) == intent.negated,
        expected=f'{subject} {"not " * intent.negated}to {VERBS[intent.extent]} "{wanted}"',
        actual=f'"{actual}"',
        assertions=given(statement),
        patient=intent.negated,
    )


def _in_address(step: Step, url: str, wanted: str, extent: str) -> str | None:
    if extent == "is":
        whole = step.performer.absolute(wanted)
        return url if unquote_plus(whole.rstrip("/")) == unquote_plus(url.rstrip("/")) else None
    spellings = dict.fromkeys((wanted, quote(wanted, safe="/?&=#:%"), quote_plus(wanted, safe="/?&=#:%")))
    return next(
        (
            one
            for one in spellings
            if re.search(literal_pattern(one).join(_bounds("url", extent, one)).replace("[[]", r"\["), url)
        ),
        None,
    )


def _bounds(subject: str, extent: str, text: str) -> tuple[str, str]:
    """An address may be cut anywhere but within a number."""
    before, after = whole_words(text) if subject == "title" else ("", "(?![0-9])" * text[-1:].isdigit())
    start = "^[a-z]+://[^/]*" if subject == "url" and text.startswith("/") else "^"
    return start if extent in ("is", "starts") else before, "$" if extent in ("is", "ends") else after


def _pattern(intent: do.PageIs, value: Value, text: str) -> Value:
    before, after = _bounds(intent.subject, intent.extent, text)
    if intent.negated:
        before, after = f"^(?!.*{before}", f"{after})"
    if isinstance(value, str):
        is_any_case = intent.negated and intent.subject == "title" and not intent.expected.quoted
        return before + (_in_any_case(value) if is_any_case else literal_pattern(value)) + after
    parts = value.parts if isinstance(value, Joined) else (value,)
    return Joined((before, *(literal_pattern(part) if isinstance(part, str) else part for part in parts), after))


def _in_any_case(text: str) -> str:
    """Vero's patterns have no flags."""
    return "".join(f"[{one.upper()}{one.lower()}]" if one.isalpha() else literal_pattern(one) for one in text)


def _which_page(step: Step, sight: Sight, intent: do.PageIs, name: str) -> Plan:
    """A page is known by its main heading, its title, or the end of its address."""
    snapshot = sight.snapshot
    headings = [one for one in sight.elements if one.tag == "h1"] or [
        one for one in sight.elements if one.role == "heading"
    ][:1]
    slug = re.sub(r"\W+", "[-_]?", name.lower())
    # /order/17 is the order page, but /orders/17 is not the list of orders.
    number = "" if name.endswith("s") else "|/[0-9]+"
    address = f"/{slug}([.][a-z]+{number})?/?([?#].*)?$"
    statements: list[st.Statement] = []
    if title := find_words(name, snapshot.title, any_case=True):
        statements.append(st.VerifyPage("title", literal_pattern(title).join(whole_words(title)), pattern=True))
    for heading in headings:
        for hit in showing(snapshot, name, any_case=True, within=heading):
            words = spelling(snapshot, hit, name, any_case=True) or name
            statements[:0] = presence.words_seen(step, f"{heading.tag} >> ", hit, words)
    if re.search(address, snapshot.url) or (name.lower() == "home" and urlsplit(snapshot.url).path == "/"):
        statements.append(
            st.VerifyPage("url", address if name.lower() != "home" else "//[^/]+/(home)?([?#].*)?$", pattern=True)
        )

    async def denials() -> list[st.Statement]:
        heading = f"{headings[0].tag if headings else 'h1'} >> {text_pattern(name, any_case=True, any_space=True)}"
        await step.do(st.VerifyState(step.css(f"{heading} >> {ANY_ONE}", name), "hidden"))
        await step.do(st.VerifyPage("title", f"^(?!.*{_in_any_case(name).join(whole_words(name))})", pattern=True))
        return [st.VerifyPage("url", f"^(?!.*{address})", pattern=True)]

    return verdict(
        step,
        DIRECT,
        is_true=bool(statements) != intent.negated,
        expected=f'{"not " * intent.negated}to be on the page "{name}"',
        actual=f'"{headings[0].text if headings else snapshot.title}" at {snapshot.url}',
        assertions=denials if intent.negated else given(*statements),
        patient=intent.negated,
    )

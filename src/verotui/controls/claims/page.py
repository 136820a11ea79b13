"""Claims about the page as a whole: its address, its title, and which page it is."""

import re
from collections.abc import Callable
from urllib.parse import quote, quote_plus, unquote_plus

from verotui.controls.claims.sightings import words_seen
from verotui.controls.claims.verdicts import ANY_ONE, VERBS, given, verdict
from verotui.controls.plans import DIRECT, Plan
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching.text_links import text_pattern
from verotui.matching.texts import agreeing, showing, spelling
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.text import find_words, literal_pattern, whole_words
from verotui.model.values import Joined, Value

MISSING = re.compile(r"(?i)^(\w+ )?(was )?not found\b|\b404\b.*not found|^(error )?40[134]\b|^forbidden|^access denied")
OVER = r" (was |is )?(successful|succeeded|completed?)\W*"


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
    elif intent.subject == "url" and intent.negated:
        statement = st.VerifyPage("url", _other_address(step, intent.extent, value, wanted), pattern=True)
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
    patterns = {one: re.escape(one).join(_bounds("url", extent, one)) for one in _encodings(wanted)}
    return next((one for one, pattern in patterns.items() if re.search(pattern, url)), None)


def _bounds(subject: str, extent: str, text: str) -> tuple[str, str]:
    """An address may be cut anywhere but within a number."""
    before, after = whole_words(text) if subject == "title" else ("", "(?![0-9])" * text[-1:].isdigit())
    start = "^[a-z]+://[^/]*" if subject == "url" and text.startswith("/") else "^"
    return start if extent in ("is", "starts") else before, "$" if extent in ("is", "ends") else after


def _pattern(intent: do.PageIs, value: Value, text: str) -> Value:
    before, after = _bounds(intent.subject, intent.extent, text)
    if intent.negated:
        before, after = f"^(?!.*{before}", f"{after})"
    return _around(
        value, _in_any_case if intent.negated and not intent.expected.quoted else literal_pattern, before, after
    )


def _other_address(step: Step, extent: str, value: Value, text: str) -> Value:
    """A pattern that rules out each way to spell the address: with its last slash or without, encoded or not."""
    before, after = _bounds("url", extent, text)
    if extent == "is":
        before, after = "^([a-z]+://[^/]*)?", "/?$"
        if isinstance(value, str):
            whole = step.performer.absolute(value)
            value = unquote_plus(whole if whole == value else re.sub("^[a-z]+://[^/]*", "", whole)).rstrip("/")
        elif not text.startswith(("/", "http")):
            before = "/"
    return _around(
        value, _in_any_encoding, f"^(?!{'' if before.startswith('^') else '.*'}{before.lstrip('^')}", f"{after})"
    )


def _around(value: Value, spelled: Callable[[str], str], before: str, after: str) -> Value:
    if isinstance(value, str):
        return before + spelled(value) + after
    parts = value.parts if isinstance(value, Joined) else (value,)
    return Joined((before, *(spelled(part) if isinstance(part, str) else part for part in parts), after))


def _in_any_encoding(text: str) -> str:
    choices = ([literal_pattern(way) for way in _encodings(one)] for one in text)
    return "".join(f"({'|'.join(ways)})" if len(ways) > 1 else ways[0] for ways in choices)


def _encodings(text: str) -> list[str]:
    return list(dict.fromkeys((text, quote(text, safe="/?&=#:%"), quote_plus(text, safe="/?&=#:%"))))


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
    # Not in the query: /login?next=/orders is the login page.
    address = f"(^|#)[^?]*/{slug}([.][a-z]+{number})?/?([?#].*)?$"
    address += "|^[a-z]+://[^/]+/([?][^#]*)?(#/?)?$" * (name.lower() == "home")
    statements: list[st.Statement] = []
    if title := find_words(name, snapshot.title, any_case=True):
        statements.append(st.VerifyPage("title", literal_pattern(title).join(whole_words(title)), pattern=True))
    for heading in headings:
        for hit in showing(snapshot, name, any_case=True, within=heading):
            words = spelling(snapshot, hit, name, any_case=True) or name
            statements[:0] = words_seen(step, f"{heading.tag} >> ", hit, words)
    if re.search(address, snapshot.url):
        statements.append(st.VerifyPage("url", address, pattern=True))
    # A page that is missing keeps its address, and "Checkout complete" is what comes after the checkout.
    says = headings[0].text if headings and not intent.negated else ""
    if (MISSING.search(says) and not MISSING.search(name)) or re.fullmatch(re.escape(name) + OVER, says, re.I):
        statements = []

    async def denials() -> list[st.Statement]:
        heading = f"{headings[0].tag if headings else 'h1'} >> {text_pattern(name, any_case=True, any_space=True)}"
        await step.do(st.VerifyState(step.css(f"{heading} >> {ANY_ONE}", name), "hidden"))
        await step.do(st.VerifyPage("title", f"^(?!.*{_in_any_case(name).join(whole_words(name))})", pattern=True))
        return [st.VerifyPage("url", f"^(?!.*({address}))", pattern=True)]

    return verdict(
        step,
        DIRECT,
        is_true=bool(statements) != intent.negated,
        expected=f'{"not " * intent.negated}to be on the page "{name}"',
        actual=f'"{headings[0].text if headings else snapshot.title}" at {snapshot.url}',
        assertions=denials if intent.negated else given(*statements),
        patient=intent.negated,
    )

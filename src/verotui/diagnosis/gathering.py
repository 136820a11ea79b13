"""Collects the evidence while the page is still as the failed step left it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from verotui.browser.logins import LOGGING_OUT
from verotui.browser.witness import MOST_KEPT, Witness
from verotui.language.words import are_opposed, words_of
from verotui.model import statements as st
from verotui.model.addresses import bare
from verotui.model.errors import ErrorKind, StepError
from verotui.model.evidence import Evidence, Exchange

LONGEST_TEXT = 300
_ENTERING = (st.Fill, st.Clear, st.Select, st.SetChecked, st.Upload)
_LEAST_RESEMBLANCE = 0.5
_SAME_BUT_SPELLING = 85
_LOGGING_IN = re.compile(r"(log|sign)[ _-]?(in|on)|session|auth", re.IGNORECASE)
# In the order of how little each commits the tester to.
_CLOSERS = (r"close|dismiss|[×✕x]$", r"no,? thanks|not now|later|skip", r"got it|reject|decline", r"accept|ok\b|cancel")


async def gather(
    witness: Witness, url: str, names: Sequence[str], earlier: Iterable[str], redact: Callable[[str], str]
) -> Evidence:
    """`names` are what the step may have called its element; `earlier` those that this document showed before."""

    def clean(text: str) -> str:
        return " ".join(redact(text).split())[:LONGEST_TEXT]

    def texts(found: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(clean, found)))[:MOST_KEPT]

    def exchanges(found: Iterable[Exchange]) -> tuple[Exchange, ...]:
        return tuple(dict.fromkeys(replace(one, url=clean(one.url)) for one in found))

    def is_sought(name: str) -> bool:
        return bool(name) and any(words_of(name).stems == words_of(one).stems for one in names)

    page = await witness.look()
    visible = [name for name in page.get("visible", ()) if name]
    is_missing = bool(page) and not any(map(is_sought, visible))
    openers = [opener for name, opener in page.get("hidden", ()) if is_missing and is_sought(name)]
    sought, look_alike = _look_alike(names, visible) if is_missing else ("", "")
    asked_for = witness.asked_for
    was_sent = asked_for != bare(url) and not (_LOGGING_IN.search(asked_for) or LOGGING_OUT.search(asked_for))
    overlaid = page.get("overlaid", ())
    workers = set(map(bare, page.get("workers", ())))  # The browser never says that their scripts have come.
    return Evidence(
        url=clean(bare(url)),
        sought=clean(sought or next(iter(names), "")),
        console_errors=texts(witness.console_errors),
        script_errors=texts(witness.script_errors),
        failed_requests=exchanges(witness.failed_requests),
        pending_requests=exchanges(one for one in witness.pending_requests if one.url not in workers),
        validation_messages=texts(page.get("messages", ())),
        announcements=texts(await witness.announcements() if page else ()),
        sent_to_login_from=clean(asked_for) if was_sent and page.get("passwords") == 1 else "",
        busy_sign=clean(page.get("busy", "")),
        look_alike=clean(look_alike),
        is_concealed=bool(openers),
        opener=clean(next(filter(None, openers), "")),
        has_vanished=is_missing and any(map(is_sought, earlier)),
        closer=clean(next((name for way in _CLOSERS for name in overlaid if re.match(way, name, re.IGNORECASE)), "")),
    )


def without_old_refusal(seen: Evidence, error: StepError, latest: st.Statement | None) -> Evidence:
    """Once the steps have gone on with a form, or checked it, its messages do not explain a missing element."""
    went_on = isinstance(latest, (*_ENTERING, st.Check))
    if error.kind is not ErrorKind.NOT_FOUND or not went_on:
        return seen
    return replace(seen, validation_messages=(), announcements=(*seen.announcements, *seen.validation_messages))


def conflicts(asked: str, name: str) -> bool:
    """Opposite words and different numbers make another control, however alike the rest is."""
    numbers = set(re.findall(r"\d+", asked))
    return are_opposed(words_of(asked).keys, words_of(name).keys) or not numbers <= set(re.findall(r"\d+", name))


def _look_alike(names: Sequence[str], visible: Sequence[str]) -> tuple[str, str]:
    """What was asked for and the shown name that is most like it, if one is clearly ahead."""
    scored = [(_resemblance(asked, name), asked, name) for asked in names for name in set(visible)]
    top = max((score for score, _, _ in scored), default=0)
    leaders = [(asked, name) for score, asked, name in scored if score == top >= _LEAST_RESEMBLANCE]
    return leaders[0] if len({name for _, name in leaders}) == 1 else ("", "")


def _resemblance(asked: str, name: str) -> float:
    one, other = set(words_of(asked).senses), set(words_of(name).senses)
    if not one or not other or conflicts(asked, name):
        return 0
    spelling = fuzz.ratio(asked.casefold(), name.casefold())
    shared = 2 * len(one & other) / (len(one) + len(other))
    # "Orders" in a menu shares a word with "Place order", and is no new name for it.
    return max(0 if other < one and len(other) == 1 else shared, spelling / 100 * (spelling >= _SAME_BUT_SPELLING))

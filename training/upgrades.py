"""Healing, on mock-ups that come in two releases. A control and its successor carry the same mark."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from training.answers import view_of
from training.pages import about, app_names, load_pages
from verotui.grounding.candidates import act_alike
from verotui.healing.fingerprints import fingerprint, identity_of
from verotui.healing.seeker import Seeker
from verotui.model.elements import Element, Fingerprint, Snapshot
from verotui.page.structure import region_of, texts_in
from verotui.page.summary import summarise
from verotui.page.view import View
from verotui.selectors.landmarks import mark_of
from verotui.selectors.proposals import Wish
from verotui.selectors.scopes import Scope

# No fingerprint keeps this attribute, so it gives nothing away.
MARK = "data-same"


@dataclass(frozen=True)
class Case:
    told: str
    wanted: Fingerprint
    view: View
    successor: Element | None


def cases_of(split: str) -> Iterator[Case]:
    for app in (one for one in app_names() if about(one)["split"] == split):
        pages = load_pages(app)
        for name in (one for one in pages if one.endswith("-old") and f"{one[:-4]}-new" in pages):
            old, view = pages[name].snapshot, view_of(pages[f"{name[:-4]}-new"])
            successors = {one.attributes[MARK]: one for one in view.elements if MARK in one.attributes}
            for element in (one for one in old.elements if MARK in one.attributes):
                told = f"{app}/{name}: {summarise(element, old)}"
                yield Case(told, _recorded(element, old), view, successors.get(element.attributes[MARK]))


def _recorded(element: Element, snapshot: Snapshot) -> Fingerprint:
    """As by a step that gives its label, without a count, and for one of several the first words of its row."""
    plain = fingerprint(element, snapshot)
    texts = texts_in(snapshot, region_of(snapshot, element)) if plain.row and plain.foreign else ()
    key = next((one for one in texts if mark_of(one.own_text) in plain.landmarks), None)
    wanted = fingerprint(element, snapshot, Wish(key, scopes=(Scope(key.ref),))) if key else plain
    return replace(wanted, wording=wanted.name if wanted.twins else re.sub(r" \(?\d+\)?$", "", wanted.name))


def _healed(wanted: Fingerprint, view: View) -> tuple[Element | None, str]:
    """A selector may be an id that has survived, and then that element is only asked whether it still fits."""
    seeker = Seeker(wanted, view)
    identity = {one for one in identity_of(dict(wanted.attributes)) if one[0] != "name"}
    kept = [one for one in view.elements if identity & identity_of(one.attributes)]
    if len(kept) == 1 and not seeker.objection(kept[0], pinned=False):
        return kept[0], ""
    finding = seeker.seek()
    return finding.found and finding.found.element, "; ".join(finding.refusals[:2])


def outcomes(split: str) -> Iterator[tuple[str, str]]:
    """Right, missed, refused (rightly) or wrong, and the case in words."""
    for case in cases_of(split):
        (found, why), successor = _healed(case.wanted, case.view), case.successor
        is_right = found and successor and act_alike(case.view, found, successor)
        outcome = ("right" if is_right else "wrong") if found else "missed" if successor else "refused"
        now, taken = (summarise(one, case.view.snapshot) if one else "nothing" for one in (successor, found))
        yield outcome, f"{case.told} is now {now}\n    {why or taken}"


def print_heals(split: str, shown: Sequence[str]) -> None:
    counts: Counter[str] = Counter()
    for outcome, told in outcomes(split):
        counts[outcome] += 1
        if outcome in shown:
            print(f"{outcome}: {told}")
    print(", ".join(f"{counts[one]} {one}" for one in ("right", "missed", "refused", "wrong")))

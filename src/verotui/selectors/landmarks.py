"""The texts and ids around an element that tell it from its twins, whatever becomes of the markup between them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from verotui.language.words import code_words, words_of
from verotui.model.elements import Element, Fingerprint, Snapshot
from verotui.page import kinds
from verotui.page.structure import titles_above
from verotui.selectors.strategies import is_generated

# Elements on either side that count as around it. It bounds the work on a long page.
AROUND = 400
LONGEST_MARK = 60
ENOUGH_MARKS = 0.5
SEVERAL = 3
UNIT_ROLES = ("row", "article")


def mark_of(text: str) -> str:
    return " ".join(words_of(text).plain)


def territory(element: Element, twins: Sequence[Element]) -> list[Element]:
    """The element, and whatever holds it but none of its twins, nearest first."""
    holders = [element]
    for outer in element.ancestors():
        if outer.tag == "html" or any(outer.contains(twin) and not element.contains(twin) for twin in twins):
            break
        holders.append(outer)
    return holders


def marks_by_level(snapshot: Snapshot, holders: Sequence[Element]) -> Iterator[list[str]]:
    """What each holder adds to the one before it. A word of an id begins with `#`."""
    element, inner = holders[0], None
    low, high = element.index - AROUND, element.index + AROUND
    for holder in holders:
        marks = [f"#{word}" for word in _id_words(holder)]
        if inner is not None:
            before = snapshot.elements[max(holder.index, low) : inner.index]
            after = snapshot.elements[inner.last + 1 : min(holder.last, high) + 1]
            texts = (one.own_text for one in (*before, *after) if 0 < len(one.own_text) <= LONGEST_MARK)
            marks += filter(None, map(mark_of, texts))
        if holder is holders[-1] and not any(one.role in UNIT_ROLES for one in holders):
            marks += map(mark_of, islice(titles_above(snapshot, holder), 1))
        yield marks
        inner = holder


def marks_in(snapshot: Snapshot, holders: Sequence[Element]) -> list[str]:
    return list(dict.fromkeys(mark for level in marks_by_level(snapshot, holders) for mark in level))


def _id_words(element: Element) -> tuple[str, ...]:
    name = element.attributes.get("id", "")
    return () if is_generated(name) else code_words(name)


def is_that_twin(wanted: Fingerprint, snapshot: Snapshot, element: Element, twins: Sequence[Element]) -> bool:
    """Going outwards from the element, the recorded one's landmarks must turn up before those of its twins."""
    own, foreign = set(wanted.landmarks), set(wanted.foreign)
    anchor = mark_of(wanted.anchor)
    holders = territory(element, twins)
    unit = next((at for at, one in enumerate(holders) if one.role in UNIT_ROLES), None)
    # A field with a label of its own is laid out in a table, rather than part of a record.
    is_record = bool(wanted.column) and not wanted.label
    if is_record and unit is not None:
        holders = holders[: unit + 1]
    # Ids come and go with the markup, so they count in an element's favour but are not missed.
    texts = {mark for mark in own if mark[0] != "#"} or own
    key = next((mark for mark in wanted.landmarks if mark in texts and not mark.isdigit()), None)
    seen = {mark_of(element.text)} & {anchor}
    for holder, marks in zip(holders, marks_by_level(snapshot, holders), strict=True):
        seen.update(marks, [mark_of(holder.text)] if anchor else [])
        ours, theirs = len(seen & own), sum(not mark.isdigit() for mark in seen & foreign)
        if anchor and anchor in seen:
            return theirs <= ours + 1
        if theirs and not ours and (holder.role in UNIT_ROLES or not _has_only_ids(seen & foreign)):
            return False
        is_enough = len(seen & texts) > ENOUGH_MARKS * len(texts) or (
            not is_record and not theirs and (key in seen or ours >= SEVERAL)
        )
        by_ids = not is_record and not theirs and own - texts and own - texts <= seen
        if not anchor and ours > theirs and (is_enough or by_ids):
            return True
    return False


def _has_only_ids(marks: set[str]) -> bool:
    return all(mark[0] == "#" or mark.isdigit() for mark in marks)


def lead_in(snapshot: Snapshot, element: Element) -> str:
    """The words just before a value, which say what it is: the "Total" of "Total $42"."""
    for earlier in reversed(snapshot.elements[max(0, element.index - 4) : element.index]):
        if earlier.own_text:
            is_beside = earlier.box.gap(element.box) < 40 or earlier.box.shares_line(element.box)
            return mark_of(earlier.own_text)[:LONGEST_MARK] if is_beside and not kinds.is_control(earlier) else ""
    return ""

"""Where the value of a thing is: in a field, in a cell, beside a label, or in the thing's own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from verotui.controls.drivers.choosing import shown_choices
from verotui.controls.drivers.sliders import is_slider, position_of
from verotui.controls.sight import Search, Sight
from verotui.grounding.matches import FLOOR, Match, Ranking
from verotui.language.words import SYNONYM, compare, words_of
from verotui.model.descriptions import Description
from verotui.model.elements import Element, Snapshot
from verotui.model.text import find_words, numbers_in
from verotui.page import kinds
from verotui.page.collections import CHROME_ROLES
from verotui.page.labels import MONEY
from verotui.page.pairs import value_beside
from verotui.page.purposes import is_pressable
from verotui.page.structure import enclosing, full_text, is_header_cell, texts_in
from verotui.selectors.proposals import Wish

# "007" and "1.2.3" are names.
AMOUNT = r"-?[$€£¥]? ?(0|[1-9][\d,]*)(\.\d+)? ?[$€£¥%]?"
PRESSED = frozenset({"button", "link", "tab", "icon", "option", "menu"})
FORMER = words_of("old was original regular former previous list").keys
# All that a column of prices may be called.
PRICE_WORDS = words_of(
    "price cost amount total subtotal sum value rate fee charge fare unit each per line item usd eur gbp"
).keys
# Beside a sum, these say that it is no price. Any other word may be the name of what is sold.
OTHER_SUMS = words_of(
    "discount saving you save off tax vat shipping delivery tip balance refund deposit credit was"
).keys


@dataclass(frozen=True)
class Holder:
    match: Match
    element: Element
    form: Literal["value", "option", "choice", "position", "text", "remainder"]
    """`remainder` is text that follows the label in one element, as in "Total: $48"."""
    texts: tuple[str, ...]
    """The whole value as the snapshot has it, and then its parts. They tell which reading is meant, not what holds."""

    @property
    def wish(self) -> Wish:
        match = self.match
        is_beside = self.element is not match.element and not self.element.contains(match.element)
        anchor = match.element if is_beside and not match.anchor and not match.element.controls else match.anchor
        return Wish(anchor, match.placed, match.ordinal == -1, by_content=False, scopes=match.scopes)

    @property
    def label(self) -> str | None:
        """The words that share the element with the value."""
        if self.form != "remainder":
            return None
        if not self.texts[0]:
            return self.match.element.text.rstrip(": ")
        before, found, after = self.element.text.rpartition(self.texts[0])
        if not found:
            return self.match.element.text if self.match.element is not self.element else None
        return (before.strip(" :-–=(") or after.strip(" :)")) or None


def holders_of(search: Search) -> list[Holder]:
    """One for each equally good subject. The search is narrowed to those that have a value."""
    ranking = search.ranking
    others = [match for match in ranking.matches if match.score >= max(FLOOR, ranking.score - 0.1)]
    for matches in (_without_brand(search), others):
        found = (_holder(search, match) for match in matches)
        if holders := [holder for holder in found if holder and not _is_another_sum(search, holder.element)]:
            # "The total" is the labelled figure, not each cell of a column of that name.
            cells = [
                holder
                for holder in holders
                if holder.match.element.role in ("cell", "gridcell") and not _is_label(search, holder.match)
            ]
            holders = (
                [holder for holder in holders if holder not in cells] if 1 < len(cells) < len(holders) else holders
            )
            # A link that is only called "Spent time" has no value, where a label of that name has.
            holders = [
                one for one in holders if one.element is not one.match.element or not is_namesake(search, one.match)
            ] or holders
            holders = list({holder.element: holder for holder in reversed(holders)}.values())[::-1]
            search.ranking = Ranking(ranking.matches, tuple(holder.match for holder in holders))
            return holders
    return []


def _without_brand(search: Search) -> Sequence[Match]:
    """The name of the site, in its header or sidebar, is not "the heading" of a page that has one of its own."""
    ranking, snapshot = search.ranking, search.sight.snapshot
    is_the_heading = any(one == Description(kind="heading") for one in search.phrase.options)
    headings = [match for match in ranking.matches if match.element.role == "heading"] if is_the_heading else []
    own = [match for match in headings if not any(_is_chrome(snapshot, up) for up in match.element.ancestors())]
    if not own or all(match in own for match in ranking.rivals):
        return ranking.rivals
    top = min(match.element.tag for match in own)
    return [match for match in own if match.element.tag == top]


def _is_chrome(snapshot: Snapshot, element: Element) -> bool:
    is_header = element.tag == "header" or kinds.hints(element) == ("header",)
    is_across_the_top = element.box.y < 100 and element.box.width > 0.9 * snapshot.viewport[0]
    is_the_sites = is_header and is_across_the_top and not enclosing(element, "main")
    return is_the_sites or element.role in CHROME_ROLES or bool(kinds.FITS["sidebar"](element))


def _is_label(search: Search, match: Match) -> bool:
    element = match.element
    if match.whole or kinds.is_control(element) or (kinds.is_message(element) and not element.own_text.endswith(":")):
        return False
    if any(one.kind == "message" for one in search.phrase.options) and re.search(r"\w[,!] ", element.text):
        return False  # "Welcome, Ann" is all of the welcome message.
    header = search.sight.view.column(element)
    is_by_column = header and any(
        one.relations and compare(one.name, header.text).score >= SYNONYM for one in search.phrase.options
    )
    return _bears_the_name(search, element.text) and not is_by_column


def _bears_the_name(search: Search, text: str) -> bool:
    shown = words_of(text).keys
    return any(option.name and not shown.isdisjoint(words_of(option.name).keys) for option in search.phrase.options)


def is_namesake(search: Search, match: Match) -> bool:
    """A link or button that is only called like the subject, as "My account" is like "the account"."""
    element = search.sight.view.owner(match.element)
    is_pressed = kinds.is_interactive(element) and not kinds.is_field(element) and not match.whole
    is_asked_for = any(option.kind in PRESSED or option.pronoun for option in search.phrase.options)
    return is_pressed and not is_asked_for and _bears_the_name(search, element.text or element.name)


def _is_another_sum(search: Search, element: Element) -> bool:
    """Any sum of money answers to "price", but not one that the page calls a discount or a tax."""
    asked = words_of(search.phrase.text).keys
    if not MONEY.fullmatch(element.text) or asked.isdisjoint(PRICE_WORDS):
        return False
    asked |= words_of("price").keys
    if header := search.sight.view.column(element):
        called = frozenset(key for key in words_of(header.text).keys if key.isalpha())
        return asked.isdisjoint(called) and not called <= PRICE_WORDS
    whole = [one for one in element.lineage() if one.text == element.text][-1]
    beside = whole.parent.children[max(0, whole.place - 1) : whole.place] if whole.parent else []
    labels = [one.text for one in beside] + [whole.parent.own_text if whole.parent else ""]
    captions = [words_of(label).keys for label in labels if not numbers_in(label) and len(label.split()) <= 3]
    return any(one & OTHER_SUMS and one <= OTHER_SUMS | PRICE_WORDS and asked.isdisjoint(one) for one in captions)


def _holder(search: Search, match: Match) -> Holder | None:
    sight = search.sight
    fields = (one.element for one in search.ranking.matches if kinds.is_field(one.element))
    captioned = (one for one in fields if (caption := sight.view.caption(one)) and caption.contains(match.element))
    # "Total: $5" has its value, even where a field stands just below.
    line = match.element.parent
    if line and numbers_in(line.own_text) and match.element.text.endswith(":"):
        captioned = (one for one in captioned if line.contains(one))
    element = sight.view.by_ref(match.element.controls) or next(captioned, match.element)
    if kinds.is_field(element) or is_slider(element):
        return _of_field(sight, match, element)
    bars = (one.element for one in search.ranking.matches if one.element.role == "progressbar")
    if bar := next(
        (one for one in (element, *bars) if one.role == "progressbar" and one.name in (element.name, element.text)),
        None,
    ):
        return Holder(
            match,
            bar,
            "position",
            tuple(filter(None, [bar.attributes.get("aria-valuenow") or bar.attributes.get("value")])),
        )
    row, is_label = enclosing(element, "row"), _is_label(search, match)
    # "Ann is Active" is about her whole row.
    if row and len(row.children) > 2 and sight.view.column(element) and (is_label or is_namesake(search, match)):
        cells = tuple(cell.text for cell in row.children if not cell.contains(element))
        return Holder(replace(match, anchor=element), row, "text", (" ".join(cells), *cells))
    if not is_label:
        return _of_text(search, match, _figure_beside(search, match) or element)
    inner = next((one for one in element.children if one.text), None)
    is_a_title = kinds.is_label(element) or kinds.is_in_heading(element) or element.role in kinds.CELL_ROLES
    is_value = inner and (element.own_text.endswith(":") or (not is_a_title and re.match(r"[^\w(]?\w", inner.text)))
    if (
        inner
        and is_value
        and element.own_text
        and element.text.startswith(element.own_text)
        and ": " not in element.own_text
    ):
        return _of_text(search, match, inner)
    if rest := _remainder(search, element):
        return Holder(match, element, "remainder", (rest,))
    beside = value_beside(sight.snapshot, element)
    if beside and beside.contains(element):
        return Holder(match, beside, "remainder", (beside.own_text.strip(" :"),))
    if not beside and element.text.endswith(":"):
        # A label is not its own value, which is missing from the line that they share.
        is_alone = line and line.text == element.text and line.tag not in ("body", "html")
        return Holder(match, line if line and is_alone else element, "remainder", ("",))
    is_header = any(map(is_header_cell, list(element.lineage())[:3]))
    return _of_text(search, match, beside) if beside else None if is_header else _of_text(search, match, element)


def _figure_beside(search: Search, match: Match) -> Element | None:
    """The name in a list of sums may be a link. Words beside a link are more likely another link."""
    if not is_namesake(search, match) or numbers_in(match.element.text):
        return None
    beside = value_beside(search.sight.snapshot, match.element)
    if beside is None or beside.contains(match.element) or not beside.box.shares_line(match.element.box):
        return None
    return beside if re.fullmatch(AMOUNT, beside.text) and not is_pressable(beside) else None


def _remainder(search: Search, element: Element) -> str:
    if after_colon := element.text.partition(": ")[2]:
        return after_colon
    for option in search.phrase.options:
        if option.name and (label := find_words(option.name, element.text, any_case=True)):
            rest = re.sub(r"^(is|are)\b", "", element.text.replace(label, "", 1).strip(" :-–=()")).strip()
            if any(map(str.isdigit, rest)):
                return rest
    return ""


def asks_for_the_former(search: Search) -> bool:
    return bool(words_of(search.phrase.text).keys & FORMER)


def _in_force(search: Search, element: Element) -> Element:
    """A sum that is struck out has been replaced by the next, unless the step asks for the old one."""
    is_struck = element.tag in ("s", "del", "strike") or "struck" in element.flags
    if not is_struck or not element.parent or asks_for_the_former(search):
        return element
    return next((one for one in element.parent.children[element.place + 1 :] if MONEY.fullmatch(one.text)), element)


def _of_text(search: Search, match: Match, element: Element) -> Holder:
    sight, element = search.sight, _in_force(search, element)
    inside = sight.inside(element)
    fields = [one for one in inside if kinds.is_field(one) and not kinds.is_toggle(one) and "hidden" not in one.flags]
    if len(fields) == 1 and element.role in kinds.CELL_ROLES and (not element.text or kinds.is_select(fields[0])):
        return _of_field(sight, match, fields[0])
    whole = full_text(sight.snapshot, element) or next((one.name for one in (element, *inside) if one.name), "")
    if element.role == "row":
        return Holder(match, element, "text", (whole, *(cell.text for cell in element.children)))
    if not whole and (
        match.whole
        or element.tag in ("svg", "i", "img")
        or (kinds.is_interactive(element) and element.role not in kinds.CELL_ROLES)
    ):
        return Holder(match, element, "text", ())  # An empty wrapper or a bare icon says nothing, either way.
    first = next(texts_in(sight.snapshot, element), element)
    # A second line or a button may follow the value in its cell.
    is_apart = first.own_text != first.text or "inline" not in first.flags or any(map(kinds.is_control, inside))
    parts = [first.own_text] if is_apart and first.own_text else []
    if match.whole and first.own_text and first.own_text != first.text:  # Its first line may have words in bold.
        parts.append(first.text)
    return Holder(match, element, "text", (whole, *parts))


def _of_field(sight: Sight, match: Match, field: Element) -> Holder:
    if field.tag == "select":
        return Holder(match, field, "option", (field.value, *field.chosen))
    if is_slider(field) and field.tag != "input":
        return Holder(match, field, "position", (str(position_of(sight, field)),))
    if kinds.is_toggle(field):
        return Holder(match, field, "text", ())
    if kinds.is_select(field):
        field = next((one for one in shown_choices(sight, field) if one.value), field)
    if kinds.is_select(field) and not (field.value and field.tag in ("input", "textarea")):
        parts = [
            one.own_text
            for one in shown_choices(sight, field)
            if any(map(str.isalnum, one.own_text)) and not kinds.is_label(one)
        ]
        return Holder(match, field, "choice", (", ".join(parts), *parts))
    return Holder(match, field, "value" if field.tag in ("input", "textarea") else "text", (field.value or field.text,))

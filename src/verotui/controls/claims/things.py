"""The checks that would find a thing by what a step says of it, for a denial or a condition."""

import re
from dataclasses import dataclass, replace

from verotui.controls.claims.checker import Checker
from verotui.controls.claims.described import cell_value
from verotui.controls.claims.messages import tone_and_topic
from verotui.controls.claims.places import (
    EVERYWHERE,
    Place,
    is_a_drop_down,
    is_any_list,
    place_named,
)
from verotui.controls.claims.signs import WORDY
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.grounding.matches import STRONG
from verotui.language.words import stem
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase
from verotui.model.values import Value
from verotui.page import kinds
from verotui.page.collections import is_in_a_menu
from verotui.page.structure import is_section
from verotui.selectors.proposals import Wish

ROWS = ("items", "rows", "results", "entries", "records")
# A control is named by its label, so the step gives the very words.
LABELLED: dict[str, st.Kind] = {
    **dict.fromkeys(("button", "tab", "icon", "menu"), "button"),
    **dict.fromkeys(("field", "box", "editor", "checkbox", "radio", "switch", "select", "date", "slider"), "field"),
    "link": "link",
    "option": "option",
    "heading": "heading",
    "column": "column",
}
# Of these a page mostly has none, and then it is stricter to deny them all than one by its name.
RARE: dict[str, st.Kind] = {"dialog": "dialog", "form": "form", "tooltip": "tooltip", "spinner": "spinner"}
KINDS: dict[str, st.Kind] = LABELLED | RARE
KINDS |= {"row": "row", "table": "table", "message": "message", "banner": "banner", "image": "image"}


@dataclass(frozen=True)
class Thing:
    """What would be there if the claim were false."""

    check: st.Check
    place: Place = EVERYWHERE

    @property
    def is_an_item(self) -> bool:
        return isinstance(self.check, st.VerifyShown) and self.check.kind in ("item", "cell")

    async def written(self, checker: Checker, *, negated: bool, eventually: bool = False) -> st.Check:
        if isinstance(self.check, st.VerifyState):
            return replace(self.check, negated=negated)
        assert isinstance(self.check, st.VerifyShown)
        check = replace(self.check, negated=negated, eventually=negated and eventually)
        if negated and isinstance(check.words, str):
            # Vero's own absence is of any part of a word, so it would fail on "Inactive" for "Active".
            is_a_part = any(check.words.lower() in one.own_text.lower() for one in checker.sight.elements)
            check = replace(check, portable=not is_a_part)
        return await self.place.holding(checker, check)


def things_called(step: Step, sight: Sight, phrase: Phrase, option: Description, listed: bool) -> list[Thing]:
    place, name = place_named(sight, option) or EVERYWHERE, option.name
    words, any_case = symbolic(name, step.values.symbols) if name else None, not option.quoted

    def thing(kind: st.Kind, said: Value = words, at: Place = place) -> Thing:
        return Thing(st.VerifyShown(kind, said, any_case=any_case and said is not None), at)

    if option.selector:
        return [Thing(st.VerifyState(option.selector, "visible"))]
    tone, topic = tone_and_topic(option)
    if (tone or option.kind == "message") and place.element and is_in_a_menu(place.element):
        return []  # The messages of a folder are not in its entry in the menu.
    if tone:
        named = sight.ranker.rank(Phrase.named(" ".join(topic)), "set") if topic and tone == "error" else None
        # An error need not use the words for what it is about, so only a field tells it from the others.
        if not (named and named.best and named.score >= STRONG and not named.is_close_call):
            return [thing(tone, None)]
        return [thing(tone, None, Place(named.best.element, "under", Wish(by_content=False))), thing(tone, topic[0])]
    if is_a_collection(step, sight, option):
        # "Entries by Ann" are not inside the one that names her.
        is_inside = not option.relations or option.relations[0].link in ("in", "under") or place.within != "in"
        return [thing("row", None)] * (is_inside or not place.element or is_section(place.element))
    is_an_offer = option.kind == "option" or any(is_a_drop_down(one.anchor) for one in option.relations)
    if place.element and name and kinds.is_select(place.element) and (place.element.options or is_an_offer):
        is_open = any(one.role == "option" for one in sight.elements)
        return (
            [thing("option", at=replace(place, within="in") if place.element.options else EVERYWHERE)]
            if place.element.options or is_open
            else []
        )
    if option.kind in RARE and not any(map(kinds.FITS[option.kind], sight.elements)) and not option.quoted:
        return [thing(RARE[option.kind], None)]
    if option.kind not in WORDY or not name:
        return [thing(KINDS[option.kind])] if option.kind in KINDS else [thing("text"), thing("part")] * bool(name)
    if re.fullmatch(r"[Tt]he [a-z]{4,}", phrase.text) and not option.kind:
        return [thing("part")]  # "The pagination" is more likely in the page's markup than in its words.
    kind: st.Kind = "item" if option.kind == "row" or is_listed(option, listed) else "words"
    things = [thing(kind)]
    if (
        not option.quoted
        and name.endswith("s")
        and (name.islower() or is_plural(step.line, option))
        and stem(name) != name
    ):
        things.append(thing(kind, stem(name)))  # Each of the "admins" is an "Admin".
    if re.search(r"\b(available|offered)\b", step.line) and any(one.options for one in sight.elements):
        things.append(thing("option"))  # A closed list offers what it does not show.
    things += _by_class_name(sight, option, place)
    if option.kind == "banner" and not option.quoted:
        things.insert(0, thing("banner"))
    if option.kind in ("", "row", "item") and (value := cell_value(sight, option)):
        # The "#" of "#5" may stand in the column's header.
        things += (thing("cell", symbolic(one, step.values.symbols)) for one in sorted({value, value.lstrip("#")}))
    return things


def _by_class_name(sight: Sight, option: Description, place: Place) -> list[Thing]:
    """A row's "labels" need not say that word, though its markup does."""
    if not is_a_noun_in_a_place(option):
        return []
    hints = (hint for one in sight.elements for hint in kinds.hints(one))
    named = sorted({hint for hint in hints if stem(hint) == stem(option.name)})
    return [Thing(st.VerifyShown("part", hint, any_case=True), place) for hint in named]


def is_a_noun_in_a_place(option: Description) -> bool:
    return bool(option.relations) and option.name.islower() and not (option.quoted or option.kind)


def is_a_collection(step: Step, sight: Sight, option: Description) -> bool:
    """ "No orders", on a page about orders, denies the items of its list and not the word."""
    if option.quoted or option.kind not in ("", "row", "item"):
        return False
    is_noun = (option.name.islower() or is_plural(step.line, option)) and option.name.endswith("s")
    is_subject = is_noun and " " not in option.name and stem(option.name.lower()) in sight.view.subject
    return option.name in ROWS or is_subject or (not option.name and bool(option.kind))


def is_listed(option: Description, listed: bool) -> bool:
    return listed or any(is_any_list(relation.anchor) for relation in option.relations)


def is_plural(line: str, phrase: Phrase | Description) -> bool:
    """ "Admins are…" names a kind of thing, where "Thomas is…" names one. The capital only begins the sentence."""
    name = phrase.text if isinstance(phrase, Phrase) else phrase.name
    is_a_noun = name.endswith("s") and name[1:].islower() and " and " not in name
    return is_a_noun and re.search(rf"{re.escape(name)} (are|were|aren't|do)\b", line) is not None

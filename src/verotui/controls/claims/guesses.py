"""Selectors for things that are not on the page: what must stay absent, and what an untaken branch would use."""

import re
from typing import NamedTuple

from verotui.controls.claims.columns import cells_under, header_at
from verotui.controls.claims.described import cell_value
from verotui.controls.claims.sightings import ANY_WORDS, words_link
from verotui.controls.claims.tones import classes_of, tone_and_topic
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.english.prose import describes_a_thing
from verotui.matching import kinds, lexicon
from verotui.matching.matches import FLOOR, Match
from verotui.matching.selectors import Wish
from verotui.matching.strategies import quote
from verotui.matching.structure import enclosing, region_of
from verotui.matching.text_links import text_pattern
from verotui.model.descriptions import Description, Phrase

PRESSABLE = ":is(a, button, input, summary, [role=button], [role=link], [role=tab], [role=menuitem])"
BY_MARKUP = {
    **dict.fromkeys(("button", "link", "tab", "icon", "menu"), PRESSABLE),
    "option": ":is([role=option], [role=menuitem], label)",
    "heading": ":is(h1, h2, h3, h4, h5, h6, [role=heading])",
    "column": ":is(th, [role=columnheader])",
    "row": ":is(tbody > tr, [role=row])",
    "table": ":is(table, [role=grid])",
    "dialog": ":is(dialog, [role=dialog], [role=alertdialog])",
    "message": ":is([role=alert], [role=status])",
    "banner": ":is([role=dialog], [role=alertdialog], [role=alert], [role=region], aside)",
    "tooltip": "[role=tooltip]",
    "spinner": ":is([role=progressbar], [aria-busy=true])",
    "form": "form",
    "image": "img",
}
ROWS = ("items", "rows", "results", "entries", "records")
LABELLED = frozenset({"field", "box", "editor", "checkbox", "radio", "switch", "select", "date", "slider"})


class Guess(NamedTuple):
    option: Description
    scope: str
    """Empty for the whole page."""
    link: str

    @property
    def chain(self) -> str:
        return " >> ".join(filter(None, (self.scope, self.link)))


def chains_for(step: Step, sight: Sight, phrase: Phrase) -> list[str]:
    return [guess.chain for guess in guesses_for(step, sight, step.values.filled_in(phrase))]


def guesses_for(step: Step, sight: Sight, phrase: Phrase) -> list[Guess]:
    """Those that would catch the most come first."""
    options = [
        one for one in phrase.options if (one.name or one.kind in BY_MARKUP or one.selector) and not _is_prose(one)
    ]
    options.sort(key=lambda one: (not one.relations, len(one.name) if one.name or one.kind else 999))
    scopes = {option: _scope(step, sight, option) for option in options}
    return [
        Guess(option, scope or "", link)
        for option, scope in scopes.items()
        if scope is not None or option.quoted
        for link in (*_cell_links(step, sight, option), *_links(step, option))
    ]


def _is_prose(option: Description) -> bool:
    return not option.quoted and not tone_and_topic(option)[0] and describes_a_thing(option.name)


def _cell_links(step: Step, sight: Sight, option: Description) -> list[str]:
    value = cell_value(sight, option)
    if not value or option.kind not in ("", "row", "item") or any(text in value for text in step.values.symbols):
        return []
    return [f":is(td, [role=cell], [role=gridcell]) >> {text_pattern(value, any_case=True, any_space=True)}"]


def anchor_of(sight: Sight, option: Description) -> Match | None:
    scopes = sight.ranker.matches(option.relations[0].anchor, "scope") if option.relations else []
    return next((scope for scope in scopes if scope.score >= FLOOR), None)


def _scope(step: Step, sight: Sight, option: Description) -> str | None:
    if not (found := anchor_of(sight, option)):
        is_everywhere = not option.relations or any(one.kind == "page" for one in option.relations[0].anchor.options)
        return "" if is_everywhere else None
    anchor = found.element
    if (header := header_at(anchor)) and option.relations[0].link != "near":
        return cells_under(step, sight, header)
    holder = anchor if found.whole or kinds.is_field(anchor) else region_of(sight.snapshot, anchor)
    if (item := enclosing(anchor, "listitem")) and holder is not item and holder.contains(item):
        return step.chain(sight, item, Wish(placed=found.placed))  # An item with only its name is not its whole list.
    if holder is anchor and kinds.is_heading(anchor):
        return ""  # It is the heading of the whole page.
    return step.chain(sight, holder, Wish(placed=found.placed, by_content=holder is not anchor))


def _links(step: Step, option: Description) -> list[str]:
    if option.selector:
        written = str(option.selector.value)
        return [f"xpath={written}" if written.startswith(("/", "(")) else written]
    tone, topic = tone_and_topic(option)
    if tone:
        signs = [classes_of(tone)]
        roles = ["[role=alert]"] * (tone == "error")
        said = f"text=/{re.escape(topic[0])}/i" if topic else ANY_WORDS
        links = [f":is({', '.join(parts)}) >> {said}" for parts in (signs + roles, signs, roles) if parts]
        with_fields = f":is({', '.join(signs + roles)}):not(:empty), [aria-invalid=true]"
        return [with_fields, *links] if tone == "error" and not topic else links
    is_symbolic = any(text in option.name for text in step.values.symbols)
    words = words_link(step, option.name)
    if option.kind in LABELLED and option.name:
        labelled = [f"internal:label={quote(option.name)}{exactness}" for exactness in "is"]
        prompted = f"""{labelled[0]} >> internal:or="[placeholder*='{option.name}' i]" """.strip()
        return [prompted, *labelled] if re.fullmatch(r"[\w -]+", option.name) else labelled
    if option.kind == "image" and option.name:
        return [f":is(img[alt*={quote(option.name)} i], [role=img][aria-label*={quote(option.name)} i])"]
    if not option.quoted and option.name in ROWS:
        rows = "tbody > tr:has(> td:not([colspan])), [role=row]:has([role=gridcell])"
        return [f":is({rows}, li:not(nav *, header *, footer *))", f":is({rows})"]
    markup = BY_MARKUP.get(option.kind)
    hints = [f"[class*={hint} i]" for hint in sorted(lexicon.REGION_HINTS.get(option.kind, ()))]
    hints += [
        f"[id*={hint} i]" for hint in sorted(lexicon.REGION_HINTS.get(option.kind, ())) if option.kind == "banner"
    ]
    holders = [f":is({', '.join((markup, *hints))}):not(html, body)"] if markup and hints else []
    holders += [markup] if markup else []
    if not option.name:
        return holders
    if option.kind in ("dialog", "banner"):
        return [f"{holder}:has-text({quote(option.name)})" for holder in holders]
    exact = [f"text={quote(option.name)}"] if option.quoted or is_symbolic else []
    as_spelled = (
        [text_pattern(option.name, any_case=False, any_space=True)] if option.quoted and not is_symbolic else []
    )
    within = [f"{holder} >> {words}" for holder in holders]
    if markup == PRESSABLE:  # An icon has no words to find.
        named = ", ".join(f"[{attribute}*={quote(option.name)} i]" for attribute in ("aria-label", "title"))
        pressed = f":is([type=submit], [type=button])[value*={quote(option.name)} i]"
        within.insert(0, f"{PRESSABLE}:is(:has-text({quote(option.name)}), {named}, {pressed})")
    return (
        [*within, *exact]
        if markup == PRESSABLE or option.kind in ("column", "heading")
        else [*as_spelled, words, *within, *exact]
    )

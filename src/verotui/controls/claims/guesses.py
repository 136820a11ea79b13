"""Selectors for things that are not on the page: what must stay absent, and what an untaken branch would use."""

import re

from verotui.controls.claims.described import cell_value, tone_and_topic
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching import kinds, lexicon
from verotui.matching.matches import FLOOR
from verotui.matching.selectors import Wish
from verotui.matching.strategies import quote
from verotui.matching.structure import region_of
from verotui.matching.texts import text_pattern
from verotui.matching.words import words_of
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
DESCRIBING = frozenset({"the", "that", "which", "whose", "about", "or", "other", "called", "named"})
LABELLED = frozenset({"field", "box", "editor", "checkbox", "radio", "switch", "select", "date", "slider"})


def chains_for(step: Step, sight: Sight, phrase: Phrase) -> list[str]:
    """Those that would catch the most come first."""
    scoped = [(option, _scope(step, sight, option)) for option in step.values.filled_in(phrase).options]
    usable = [(option, scope) for option, scope in scoped if scope is not None or option.quoted]
    usable = [(option, scope) for option, scope in usable if option.name or option.kind in BY_MARKUP or option.selector]
    usable = [(option, scope) for option, scope in usable if not _only_describes(option)]
    usable.sort(key=lambda pair: (not pair[0].relations, len(pair[0].name) if pair[0].name or pair[0].kind else 999))
    return [
        " >> ".join(filter(None, (scope, link)))
        for option, scope in usable
        for link in (*_cell_links(step, sight, option), *_links(step, option))
    ]


def _only_describes(option: Description) -> bool:
    """No page says "orders that are late", so the absence of those words proves nothing."""
    is_prose = not option.quoted and option.name[:1].islower() and not tone_and_topic(option)[0]
    return is_prose and not DESCRIBING.isdisjoint(words_of(option.name).plain)


def _cell_links(step: Step, sight: Sight, option: Description) -> list[str]:
    value = cell_value(sight, option)
    if not value or option.kind not in ("", "row", "item") or any(text in value for text in step.values.symbols):
        return []
    return [f":is(td, [role=cell], [role=gridcell]) >> {text_pattern(value, any_case=True, any_space=True)}"]


def _scope(step: Step, sight: Sight, option: Description) -> str | None:
    for relation in option.relations[:1]:
        found = [scope for scope in sight.ranker.matches(relation.anchor, "scope") if scope.score >= FLOOR]
        if not found:
            return "" if any(one.kind == "page" for one in relation.anchor.options) else None
        anchor = found[0].element
        holder = anchor if found[0].whole or kinds.is_field(anchor) else region_of(sight.snapshot, anchor)
        if holder is anchor and kinds.is_heading(anchor):
            return ""  # It is the heading of the whole page.
        return step.chain(sight, holder, Wish(placed=found[0].placed, by_content=holder is not anchor))
    return ""


def _links(step: Step, option: Description) -> list[str]:
    if option.selector:
        written = str(option.selector.value)
        return [f"xpath={written}" if written.startswith(("/", "(")) else written]
    tone, topic = tone_and_topic(option)
    if tone:
        signs = [f"[class*={sign} i]" for sign in sorted(lexicon.TONES[tone])]
        roles = ["[role=alert]"] * (tone == "error")
        said = f"text=/{re.escape(topic[0])}/i" if topic else "text=/[!-~]/"
        links = [f":is({', '.join(parts)}) >> {said}" for parts in (signs + roles, signs, roles) if parts]
        with_fields = f":is({', '.join(signs + roles)}):not(:empty), [aria-invalid=true]"
        return [with_fields, *links] if tone == "error" and not topic else links
    is_symbolic = any(text in option.name for text in step.values.symbols)
    words = f":text({quote(option.name)})" if is_symbolic else text_pattern(option.name, any_case=True, any_space=True)
    if option.kind in LABELLED and option.name:
        return [f"internal:label={quote(option.name)}{exactness}" for exactness in "is"]
    if not option.quoted and option.name in ("items", "rows", "results", "entries", "records"):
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
    return (
        [*within, *exact]
        if markup == PRESSABLE or option.kind in ("column", "heading")
        else [*as_spelled, words, *within, *exact]
    )

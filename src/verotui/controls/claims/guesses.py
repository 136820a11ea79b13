"""Selectors for things that are not on the page: what must stay absent, and what an untaken branch would use."""

import re
from dataclasses import replace
from itertools import islice, takewhile

from verotui.controls.claims.described import cell_value, part_called, tone_and_topic, tone_named
from verotui.controls.claims.verdicts import ANY_ONE
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching import kinds, lexicon
from verotui.matching.matches import FLOOR, Match
from verotui.matching.selectors import Wish
from verotui.matching.strategies import quote
from verotui.matching.structure import enclosing, is_header_cell, region_of
from verotui.matching.texts import text_pattern
from verotui.matching.words import words_of
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Element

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
DESCRIBING = frozenset(
    {"the", "that", "which", "whose", "about", "or", "other", "called", "named", "anything", "something", "way"}
)
ROWS = ("items", "rows", "results", "entries", "records")
LABELLED = frozenset({"field", "box", "editor", "checkbox", "radio", "switch", "select", "date", "slider"})


def chains_for(step: Step, sight: Sight, phrase: Phrase) -> list[str]:
    """Those that would catch the most come first."""
    scoped = [(option, _scope(step, sight, option)) for option in step.values.filled_in(phrase).options]
    usable = [(option, scope) for option, scope in scoped if scope is not None or option.quoted]
    usable = [(option, scope) for option, scope in usable if option.name or option.kind in BY_MARKUP or option.selector]
    usable = [(option, scope) for option, scope in usable if not _only_describes(option)]
    usable.sort(key=lambda pair: (not pair[0].relations, len(pair[0].name) if pair[0].name or pair[0].kind else 999))
    if field := field_in_question(sight, phrase):
        return _errors_of(step, sight, field)
    word = part_called(phrase)
    marked = [f":is([class*={word} i], [id*={word} i], [aria-label*={word} i], :text({quote(word)}))"] if word else []
    return marked + [
        " >> ".join(filter(None, (scope, link)))
        for option, scope in usable
        for link in (*_cell_links(step, sight, option), *_links(step, option))
    ]


def as_denied(sight: Sight, phrase: Phrase) -> Phrase:
    """With the plainer things that a denial rules out too. No page says "the customer Dave in the list of users"."""
    wider = [one for option in phrase.options if (one := _without_missing_anchor(sight, option))]
    cores = [one for option in (*phrase.options, *wider) if (one := _core(option))]
    return replace(phrase, options=tuple(dict.fromkeys((*phrase.options, *wider, *cores))))


def _without_missing_anchor(sight: Sight, option: Description) -> Description | None:
    if not option.relations or _anchor(sight, option) or option.ordinal is not None:
        return None
    relation, *others = option.relations
    # "The list" may be all of the page, but "the row for Ann" must be there.
    if relation.link == "in" and option.name and re.fullmatch(r"(?i:the|my) [a-z ]+", relation.anchor.text):
        return replace(option, relations=tuple(others))
    named = [one for one in relation.anchor.options if one.name and not one.relations]
    # Nothing is there "for Dave" as long as Dave is not.
    if relation.link == "for" and named and (option.kind or option.name in ROWS):
        shortest = min(named, key=lambda one: len(one.name))
        kind = "row" if option.kind == "row" or option.name == "rows" else ""
        return Description(shortest.name, shortest.quoted, kind=kind, relations=tuple(others))
    return None


def _core(option: Description) -> Description | None:
    """The name in "the customer Dave", and the value in "Deleted users"."""
    if option.quoted or option.kind not in ("", "row", "item") or tone_and_topic(option)[0]:
        return None
    if named := re.fullmatch(r"(?:the |an? )?(?:[a-z]+ )?(?!to |for |in |of )[a-z]+ ([A-Z].*)", option.name):
        return replace(option, name=named[1])
    counted = re.fullmatch(r"([A-Z]\w+) [a-z]{2,}s", option.name)
    return replace(option, name=counted[1], kind="row") if counted else None


async def confirm_scope(step: Step, sight: Sight, phrase: Phrase) -> None:
    """An absence from a row or card that has itself gone would prove nothing."""
    for option in step.values.filled_in(phrase).options:
        found = _anchor(sight, option)
        if (
            found
            and not (found.whole or kinds.is_field(found.element) or tone_named(option))
            and (scope := _scope(step, sight, option))
        ):
            await step.confirm(st.VerifyState(step.css(f"{scope} >> {ANY_ONE}", found.element.text), "visible"))
            return


def field_in_question(sight: Sight, phrase: Phrase) -> Element | None:
    """For "an error under Email"."""
    for option in phrase.options:
        if tone_named(option) == "error" and (found := _anchor(sight, option)):
            named = sight.ranker.matches(option.relations[0].anchor, "set")[:1]
            if named and named[0].score >= found.score - 0.1 and kinds.is_field(named[0].element):
                return named[0].element
    return None


def _errors_of(step: Step, sight: Sight, field: Element) -> list[str]:
    """Its message is in the box that holds no other field, or just after that."""
    outers = (up for up in islice(field.ancestors(), 4) if up.tag not in ("body", "html"))
    alone = takewhile(lambda up: sum(map(kinds.is_field, sight.inside(up))) <= 1, outers)
    box = f"{step.chain(sight, field)} >> xpath=ancestor-or-self::*[{len(list(alone)) + 1}]"
    signs = ", ".join(f"[class*={sign} i]" for sign in ("error", "danger", "invalid"))
    message = f":is({signs}, [role=alert]):not(:empty, :has(input, select, textarea))"
    within = f":scope [aria-invalid=true], :scope[aria-invalid=true], :scope {message}"
    return [f"{box} >> {within}, :scope + {message}", f"{box} >> {within}"]


def _only_describes(option: Description) -> bool:
    """No page says "orders that are late", so the absence of those words proves nothing."""
    is_prose = not option.quoted and option.name[:1].islower() and not tone_and_topic(option)[0]
    return is_prose and not DESCRIBING.isdisjoint(words_of(option.name).plain)


def _cell_links(step: Step, sight: Sight, option: Description) -> list[str]:
    value = cell_value(sight, option)
    if not value or option.kind not in ("", "row", "item") or any(text in value for text in step.values.symbols):
        return []
    return [f":is(td, [role=cell], [role=gridcell]) >> {text_pattern(value, any_case=True, any_space=True)}"]


def _anchor(sight: Sight, option: Description) -> Match | None:
    scopes = sight.ranker.matches(option.relations[0].anchor, "scope") if option.relations else []
    return next((scope for scope in scopes if scope.score >= FLOOR), None)


def _scope(step: Step, sight: Sight, option: Description) -> str | None:
    if not (found := _anchor(sight, option)):
        is_everywhere = not option.relations or any(one.kind == "page" for one in option.relations[0].anchor.options)
        return "" if is_everywhere else None
    anchor = found.element
    header, table = enclosing(anchor, *kinds.CELL_ROLES), enclosing(anchor, *kinds.TABLE_ROLES)
    if header and table and is_header_cell(header) and option.relations[0].link != "near":
        index = header.attributes.get("aria-colindex")
        place = f"[aria-colindex={quote(index)}]" if index else f":nth-child({header.position})"
        # A fixed head may be a table of its own.
        has_body = any(one.role in ("cell", "gridcell") and not is_header_cell(one) for one in sight.inside(table))
        scope = f"{step.chain(sight, table)} >> " if has_body else ""
        return f"{scope}:is(td, [role=cell], [role=gridcell]){place}"
    holder = anchor if found.whole or kinds.is_field(anchor) else region_of(sight.snapshot, anchor)
    if holder is anchor and kinds.is_heading(anchor):
        return ""  # It is the heading of the whole page.
    return step.chain(sight, holder, Wish(placed=found.placed, by_content=holder is not anchor))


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

"""A selector for an element that is not on the page, for the branch of a conditional that was not taken."""

import re

from verotui.controls.claims.denials import plainest
from verotui.controls.claims.places import place_named
from verotui.controls.claims.things import LABELLED
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.language import lexicon
from verotui.model.descriptions import Description, Phrase
from verotui.selectors.strategies import quote

ANY_ONE = "visible=true >> nth=0"
PRESSABLE = ":is(a, button, input, summary, [role=button], [role=link], [role=tab], [role=menuitem])"
BY_MARKUP = {
    "option": ":is([role=option], [role=menuitem], label)",
    "heading": ":is(h1, h2, h3, h4, h5, h6, [role=heading])",
    "column": ":is(th, [role=columnheader])",
    "row": ":is(tbody > tr, [role=row])",
    "dialog": ":is(dialog, [role=dialog], [role=alertdialog])",
    "message": ":is([role=alert], [role=status])",
    "banner": ":is([role=dialog], [role=alertdialog], [role=alert], [role=region], aside)",
    "form": "form",
}


def guess(step: Step, sight: Sight, phrase: Phrase) -> str | None:
    """As a Playwright chain."""
    option = plainest(sight, step.values.filled_in(phrase))
    if not option or not (link := _link(option)):
        return None
    place = place_named(sight, option)
    is_inside = place and place.element and place.element.children and place.within != "under"
    return (
        f"{step.chain(sight, place.element, place.wish)} >> {link}" if place and place.element and is_inside else link
    )


def _link(option: Description) -> str | None:
    name = quote(option.name)
    if option.selector:
        written = str(option.selector.value)
        return f"xpath={written}" if written.startswith(("/", "(")) else written
    if option.name and LABELLED.get(option.kind) == "field":
        labelled = f"internal:label={name}i"
        is_plain = re.fullmatch(r"[\w -]+", option.name)
        return f"""{labelled} >> internal:or="[placeholder*='{option.name}' i]" """.strip() if is_plain else labelled
    if option.name and LABELLED.get(option.kind) in ("button", "link"):  # An icon has no words to find.
        named = ", ".join(f"[{attribute}*={name} i]" for attribute in ("aria-label", "title"))
        return f"{PRESSABLE}:is(:has-text({name}), {named}, :is([type=submit], [type=button])[value*={name} i])"
    if option.kind not in BY_MARKUP:
        return f":text({name})" if option.name else None
    attributes = ("class", "id") if option.kind == "banner" else ("class",)
    hints = [f"[{one}*={hint} i]" for one in attributes for hint in sorted(lexicon.REGION_HINTS.get(option.kind, ()))]
    holder = f":is({', '.join((BY_MARKUP[option.kind], *hints))}):not(html, body)"
    return f"{holder}:has-text({name})" if option.name else holder

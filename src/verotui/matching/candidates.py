"""The elements that a name or a kind may mean, before position and relations narrow them."""

from verotui.matching import kinds, purposes
from verotui.matching.collections import items_called
from verotui.matching.matches import NAMELESS, Match
from verotui.matching.naming import MARKUP_WORDS, named
from verotui.matching.structure import enclosing, is_header_cell
from verotui.matching.view import View
from verotui.matching.words import compare, words_of
from verotui.model.descriptions import Description
from verotui.model.elements import Element
from verotui.model.text import find_words

# "The field", with no name, is the one that the last step used.
JUST_USED = 1.05
GIVING = ("set", "type", "open")


def by_name(view: View, description: Description, purpose: str) -> list[Match]:
    kind = description.kind
    cells = purpose in ("read", "set", "type", "open") or kind == "cell"
    scores = named(view, description, cells=cells, exact_words=purpose == "scope" and kind in ("", "row", "item"))
    if purpose == "scope":
        return _scopes(view, description, scores)
    fit = purposes.FITS[purpose]
    if description.verb:
        scores = {
            element: score
            for element, score in scores.items()
            if purposes.is_pressable(element) and not kinds.is_field(element)
        }
    if purpose in GIVING:
        # A cell is given a value by the name of its column. Its own words are a label, or the old value.
        scores = {
            element: score
            for element, score in scores.items()
            if element.role not in kinds.CELL_ROLES
            or ((header := view.column(element)) and compare(description.name, header.text).score)
        }
    if kind in kinds.CONTAINERS and not (purpose in GIVING and kind in ("list", "tag", "message")):
        return _containers(view, description, scores, purpose)
    return [
        Match(element, total)
        for element, score in scores.items()
        if (
            total := score
            * _kind_fit(element, kind)
            * (
                max(fit(element), 0.97)
                if kind in ("text", "heading", "column", "cell", "image") and fit(element)
                else fit(element)
            )
        )
    ]


def _kind_fit(element: Element, kind: str) -> float:
    if kind in ("column", "header") and (cell := enclosing(element, *kinds.CELL_ROLES)) and is_header_cell(cell):
        return 1.0
    if kind == "heading" and kinds.is_in_heading(element):
        return 1.0
    if kind in ("field", "box") and element.role in ("cell", "gridcell"):
        return 0.9
    return kinds.FITS[kind](element)


def _containers(view: View, description: Description, scores: dict[Element, float], purpose: str) -> list[Match]:
    """To act on "the Shipping section" is to act on its title, and to read it is to read all of it."""
    kind, fit = description.kind, purposes.FITS[purpose]
    if purpose in ("read", "any") and kind in ("dialog", "message", "banner", "tooltip", "table", "form", "list"):
        wholes = [match for match in _scopes(view, description, scores) if match.whole]
        if wholes or kind == "dialog":
            return wholes
    loose = kind in ("section", "item", "row", "tag", "table", "list", "form", "message", "banner")
    return [
        Match(
            element,
            score
            * max(fit(element), 0.9 * (purpose not in GIVING))
            * (1.0 if inside else 0.95 if purpose in ("read", "any") else 0.89),
        )
        for element, score in scores.items()
        if fit(element)
        and (
            (
                inside := any(map(kinds.FITS[kind], element.lineage()))
                or (kind == "section" and kinds.is_in_heading(element))
            )
            or loose
        )
    ]


def _scopes(view: View, description: Description, scores: dict[Element, float]) -> list[Match]:
    kind, name = description.kind, description.name
    is_container = kind in kinds.CONTAINERS
    if kind in ("", "row", "item", "section"):
        for element in view.elements:
            # A row may be known by a value in one of its fields, or by a few words of a long text.
            shown = (
                element.value if kinds.is_field(element) else element.own_text if len(element.own_text) > 160 else ""
            )
            if shown and find_words(name, shown, any_case=True):
                scores[element] = max(scores.get(element, 0), 0.9 if len(shown) == len(name) else 0.6)
    scopes = []
    for element, score in scores.items():
        if "hidden" in element.flags:
            continue
        holder = next((outer for outer in element.lineage() if kinds.FITS[kind](outer)), None) if is_container else None
        if holder and kind in ("dialog", "message", "banner", "tooltip", "form", "table", "frame"):
            scopes.append(Match(holder, score, whole=True))
        elif kind != "dialog" and (
            fit := (1.0 if holder else 0.95)
            if is_container or kind in ("tab", "menu", "box")
            else _kind_fit(element, kind)
        ):
            holds = (
                bool(element.children)
                and not element.own_text
                and element.text != element.name != ""
                and not kinds.is_control(element)
            )
            scopes.append(Match(element, score * fit, whole=holds))
    return scopes + _hinted(view, description)


def _hinted(view: View, description: Description) -> list[Match]:
    """Regions that only their code names, as in "the results", and messages named by their tone."""
    asked, kind = set(words_of(description.name).stems), description.kind
    if (
        description.quoted
        or (kind and kind not in kinds.CONTAINERS)
        or asked <= {"row", "column", "cell", *MARKUP_WORDS}
    ):
        return []
    tone = {"failure": "error", "validation": "error", "confirmation": "success"}.get(
        description.name.lower(), description.name.lower()
    )
    found = []
    for element in view.elements:
        fit = kinds.FITS[kind](element)
        if kind in ("message", "banner", "") and tone in ("error", "success", "warning"):
            if kinds.is_message(element) and kinds.tone_of(element) == tone:
                found.append(Match(element, 0.95, whole=True))
        elif kind == "dialog" and fit and asked <= {"confirmation", "confirm", "modal", "open", "new"}:
            found.append(Match(element, NAMELESS, whole=True))
        elif element.children and element.tag not in ("html", "body") and not kinds.is_control(element):
            if asked <= words_of(" ".join(kinds.hints(element))).keys:
                found.append(Match(element, 0.8 if fit else 0.72, whole=True))
            elif (kind in ("table", "list") and fit and asked <= view.subject | {"result"}) or (
                asked <= {"search", "result"} and "result" in asked and not kind and kinds.FITS["table"](element)
            ):
                found.append(Match(element, 0.66, whole=True))
    return found


def by_kind(view: View, description: Description, purpose: str) -> list[Match]:
    kind = description.kind
    if kind in ("row", "item") and (description.ordinal is not None or purpose != "scope"):
        return [Match(item, NAMELESS, whole=True) for item in items_called(view, "", kind)]
    fit = purposes.FITS.get(purpose, lambda _: 1.0)
    is_container = kind in kinds.CONTAINERS or (purpose == "scope" and kind in ("menu", "header", "date"))
    found_matches = []
    for element in view.elements:
        suits = kinds.FITS[kind](element)
        if kind == "menu" and purpose == "scope":
            suits = float(
                element.role in ("menu", "menubar", "navigation", "listbox")
                or ("menu" in kinds.hints(element) and bool(element.children))
            )
        elif kind == "section" and purpose in ("expand", "click"):
            suits = bool({"expanded", "collapsed"} & element.flags) * (
                1.0 if kind in words_of(element.name).keys else 0.96
            )
        elif kind in ("field", "box", "select") and element is view.recent and description.ordinal is None:
            suits *= JUST_USED
        elif kind == "option":
            is_listed = element.role in (*kinds.OPTION_ROLES, "radio")
            suits = 1.0 * (is_listed or element.role == "listitem") if element in view.fresh else 0.93 * is_listed
        elif kind == "heading" and element.tag != "h1" and description.ordinal is None:
            suits *= 0.96
        if (
            suits > 0.9
            and (kind not in ("any", "text", "page") or purpose not in ("scope", "any", "read"))
            and view.owner(element) is element
            and fit(element)
        ):
            found_matches.append(
                Match(
                    element,
                    NAMELESS * suits * (1.0 if is_container and purpose in ("scope", "read", "any") else fit(element)),
                    whole=is_container,
                )
            )
    return found_matches

"""The elements that a name or a kind may mean, before position and relations narrow them."""

from collections.abc import Iterator
from itertools import islice

from verotui.grounding.literal.naming import Scores, named
from verotui.grounding.matches import NAMELESS, Match
from verotui.language import lexicon
from verotui.language.words import SYNONYM, compare, words_of
from verotui.model.descriptions import Description
from verotui.model.elements import Element
from verotui.model.text import find_words
from verotui.page import kinds, purposes
from verotui.page.acts import begins_with_a_verb, is_another_act, is_another_field
from verotui.page.collections import items_called
from verotui.page.labels import labels_of
from verotui.page.pictures import is_drawn_as
from verotui.page.structure import enclosing, is_a_mere_figure, is_header_cell
from verotui.page.view import View

GIVING = ("set", "type", "open")
PRESSING = ("click", "choose", "expand")
LOOKING = ("read", "any")
# Kinds that are not controls, and so lose nothing by not being pressable.
INERT = ("text", "heading", "column", "cell", "image")
# Containers that markup tells for certain, and those that people also say of things with no such markup.
MARKED = ("dialog", "message", "banner", "tooltip", "table", "form")
LOOSE = ("section", "item", "row", "tag", "table", "list", "form", "message", "banner")
# "The field", with no name, is the one that the last step used.
JUST_USED = 1.05
# What any box has, and so names no box by itself.
PARTS = frozenset(words_of("body content text").stems)
# A bar of links that begins above this is the header.
TOP_PIXELS = 60
LONG_TEXT = 160
# A toolbar of this many elements may stand between a heading and its table.
TITLE_REACH = 60


def by_name(view: View, description: Description, purpose: str) -> list[Match]:
    kind = description.kind
    cells = purpose in ("read", *GIVING) or kind == "cell"
    scores = named(view, description, cells=cells, exact_words=purpose == "scope" and kind in ("", "row", "item"))
    if kind == "item" or (" " in description.name and description.name[-1].isdigit()):  # "Order 10".
        scores = {
            one: score for one, score in scores.items() if not is_a_mere_figure(view.snapshot, one, description.name)
        }
    if purpose == "scope":
        return _scopes(view, description, scores)
    if purpose in PRESSING:
        scores = _without_other_acts(view, description, scores)
    scores = {element: score for element, score in scores.items() if _may_serve(view, element, description, purpose)}
    if kind in kinds.CONTAINERS and not (purpose in GIVING and kind in ("list", "tag", "message")):
        return list(_containers(view, description, scores, purpose))
    matches = []
    for element, score in scores.items():
        fit = purposes.FITS[purpose](element)
        if total := score * _kind_fit(element, kind) * (max(fit, 0.97) if fit and kind in INERT else fit):
            matches.append(Match(element, total))
    return matches


def _without_other_acts(view: View, description: Description, scores: Scores) -> Scores:
    """With "Reply all" go the word "Reply" inside it, and the toolbar that has those words only through it."""
    others = {element for element in scores if is_another_act(view, element, description)}
    around = {outer for element in others for outer in element.ancestors()}
    return {
        element: score
        for element, score in scores.items()
        if element not in others
        and (not others or kinds.is_interactive(element) or others.isdisjoint(element.ancestors()))
        and (element not in around or score >= SYNONYM)
    }


def _may_serve(view: View, element: Element, description: Description, purpose: str) -> bool:
    if is_another_field(view, element, description):
        return False
    is_a_page = description.kind == "page" or description.name.lower().startswith("page ")
    if is_a_page and description.name.rpartition(" ")[2].isdecimal() and view.column(element):
        return False  # A number in a table's cell is no page's.
    is_bare = not (description.kind or description.verb)
    if purpose == "click" and is_bare and kinds.is_field(element) and begins_with_a_verb(description.name):
        # "Add group" is a button's name, though a Groups field stands under "Add user".
        verb = words_of(description.name).senses[0]
        return any(verb in words_of(text).keys for text, _ in labels_of(view.snapshot, element, view.caption(element)))
    if description.verb:
        return purposes.is_pressable(element) and not kinds.is_field(element)
    if purpose in GIVING and element.role in kinds.CELL_ROLES:
        # A cell is given a value by the name of its column. Its own words are a label, or the old value.
        header = view.column(element)
        return bool(header and compare(description.name, header.text).score)
    return True


def _kind_fit(element: Element, kind: str) -> float:
    if kind in ("column", "header") and (cell := enclosing(element, *kinds.CELL_ROLES)) and is_header_cell(cell):
        return 1.0
    if kind == "heading" and kinds.is_in_heading(element):
        return 1.0
    if kind in ("field", "box") and element.role in ("cell", "gridcell"):
        return 0.9
    return kinds.FITS[kind](element)


def _containers(view: View, description: Description, scores: Scores, purpose: str) -> Iterator[Match]:
    """To act on "the Shipping section" is to act on its title, and to read it is to read all of it."""
    kind = description.kind
    if purpose in LOOKING and kind in (*MARKED, "list"):
        wholes = [match for match in _scopes(view, description, scores) if match.whole]
        if wholes or kind == "dialog":
            yield from wholes
            return
    outside = 0.0 if kind not in LOOSE else 0.95 if purpose in LOOKING else 0.89
    for element, score in scores.items():
        fit = purposes.FITS[purpose](element)
        is_inside = any(map(kinds.FITS[kind], element.lineage())) or (
            kind == "section" and kinds.is_in_heading(element)
        )
        # "Open the Filters dialog" presses what is called that.
        is_its_opener = kind == "dialog" and purpose == "expand" and element.role == "button"
        weight = 1.0 if is_inside else 0.89 if is_its_opener else outside
        if fit and weight:
            yield Match(element, score * (fit if purpose in GIVING else max(fit, 0.9)) * weight)


def _scopes(view: View, description: Description, scores: Scores) -> list[Match]:
    kind = description.kind
    if kind in ("", "row", "item", "section"):
        for element, score in _by_content(view, description.name):
            scores[element] = max(scores.get(element, 0), score)
    titles: dict[Element, Element] = {}
    if kind in ("table", "list", "form"):
        titles = {below: one for one in scores if (below := _titled(view, one, kind))}
        scores |= {below: scores[one] for below, one in titles.items()}
    shown = ((element, score) for element, score in scores.items() if "hidden" not in element.flags)
    # A word in one of its rows is not what a form is called.
    shown = (one for one in shown if kind != "form" or not view.column(one[0]))
    scopes = (_scope(element, score, kind, titles.get(element, element)) for element, score in shown)
    return [*filter(None, scopes), *_hinted(view, description)]


def _titled(view: View, title: Element, kind: str) -> Element | None:
    """The table, list or form that follows a heading, with no other heading between them."""
    if any(map(kinds.FITS[kind], islice(title.ancestors(), 3))) and enclosing(title, "table", "form", "group"):
        return None  # A caption is within what it names.
    for one in view.elements[title.last + 1 : title.last + TITLE_REACH] if kinds.is_in_heading(title) else ():
        if one.role == "heading":
            break
        if kinds.FITS[kind](one) and one.role != "group" and not kinds.is_select(one):
            return one
    return None


def _by_content(view: View, name: str) -> Iterator[tuple[Element, float]]:
    """A row may be known by a value in one of its fields, or by a few words of a long text."""
    for element in view.elements:
        is_long = len(element.own_text) > LONG_TEXT
        shown = element.value if kinds.is_field(element) else element.own_text if is_long else ""
        if shown and find_words(name, shown, any_case=True):
            yield element, 0.9 if len(shown) == len(name) else 0.6


def _scope(element: Element, score: float, kind: str, title: Element) -> Match | None:
    is_container = kind in kinds.CONTAINERS
    holder = next(filter(kinds.FITS[kind], element.lineage()), None) if is_container else None
    if holder and (
        kind in (*MARKED, "frame") or (kind == "list" and holder is element and not kinds.is_select(holder))
    ):
        return Match(holder, score, whole=True, title=title)
    if kind == "dialog":
        return None
    fit = (1.0 if holder else 0.95) if is_container or kind in ("tab", "menu", "box") else _kind_fit(element, kind)
    is_labelled_region = bool(element.name) and element.name != element.text and not kinds.is_control(element)
    holds = is_labelled_region and bool(element.children) and not element.own_text
    return Match(element, score * fit, whole=holds, title=title) if fit else None


def _hinted(view: View, description: Description) -> Iterator[Match]:
    """Regions that only their code names, as in "the results", and messages named by their tone."""
    asked, kind = set(words_of(description.name).stems), description.kind
    names_nothing = asked <= {"row", "column", "cell", *lexicon.MARKUP_WORDS}
    asked |= {kind} if kind and asked <= PARTS else set()
    if description.quoted or names_nothing or (kind and kind not in kinds.CONTAINERS):
        return
    tone = lexicon.TONE_NAMES.get(description.name.lower()) if kind in ("message", "banner", "") else None
    means_results = not kind and "result" in asked and asked <= {"search", "result"}
    for element in view.elements:
        fit = kinds.FITS[kind](element)
        if tone:
            if kinds.is_message(element) and kinds.tone_of(element) == tone:
                yield Match(element, 0.95, whole=True)
        elif kind == "dialog" and fit and asked <= {"confirmation", "confirm", "modal", "open", "new"}:
            yield Match(element, NAMELESS, whole=True)
        elif element.children and element.tag not in ("html", "body") and not kinds.is_control(element):
            is_the_list = kind in ("table", "list") and fit and asked <= view.subject | {"result"}
            if asked <= words_of(" ".join(kinds.hints(element))).keys and not _has_as_a_value(view, element, asked):
                yield Match(element, 0.8 if fit else 0.72, whole=True)
            elif is_the_list or (means_results and kinds.FITS["table"](element)):
                yield Match(element, 0.66, whole=True)


def _has_as_a_value(view: View, region: Element, stems: set[str]) -> bool:
    """Where "admin" stands in a table's cell, it is that value, whatever class the page around it has."""
    cells = (one for one in view.snapshot.inside(region) if one.role in ("cell", "gridcell") and len(one.text) < 40)
    return any(stems == set(words_of(cell.text).stems) for cell in cells)


def by_kind(view: View, description: Description, purpose: str) -> list[Match]:
    kind, is_looked_at = description.kind, purpose in ("scope", *LOOKING)
    if kind in ("row", "item") and purpose == "toggle":
        return []
    if kind in ("row", "item") and (description.ordinal is not None or purpose != "scope"):
        return [Match(item, NAMELESS, whole=True) for item in items_called(view, "", kind)]
    if kind == "page" or (kind in ("any", "text") and is_looked_at):
        return []
    is_container = kind in kinds.CONTAINERS or (purpose == "scope" and kind in ("menu", "header", "date"))
    matches = []
    for element in view.elements:
        suits = _nameless_fit(view, element, description, purpose)
        if suits > 0.9 and (view.owner(element) is element or (kind == "image" and is_looked_at)):
            fit = 1.0 if purpose == "scope" else purposes.FITS[purpose](element)
            if fit:
                weight = 1.0 if is_container and is_looked_at else fit
                matches.append(Match(element, NAMELESS * suits * weight, whole=is_container))
    if kind == "menu" and purpose == "scope":  # "The menu" is the one that has just opened, if one has.
        matches = [one for one in matches if one.element in view.fresh and "floating" in one.element.flags] or matches
    return matches


def _nameless_fit(view: View, element: Element, description: Description, purpose: str) -> float:
    kind, is_counted = description.kind, description.ordinal is not None
    if kind == "menu" and description.place and kinds.is_field(element):
        return 0.0  # "The left menu" leads to pages.
    if kind == "sidebar" and purpose == "scope" and _is_a_side_menu(view, element):
        return max(0.92, kinds.FITS[kind](element))
    if kind == "header" and purpose == "scope" and element.role == "navigation":
        return 0.95 * (element.box.y < TOP_PIXELS and element.box.width > view.snapshot.viewport[0] / 2)
    if kind == "menu" and purpose == "scope":
        is_hinted = "menu" in kinds.hints(element) and bool(element.children) and element.tag not in ("html", "body")
        return float(is_hinted or element.role in ("menu", "menubar", "navigation", "listbox"))
    if kind == "options" and "floating" in element.flags and element in view.fresh and not kinds.is_dialog(element):
        return 0.95 * bool(element.children and element.text)  # A list with no roles has only just opened.
    if kind == "date" and purpose == "scope":
        return float(_is_a_month(view, element))
    if kind == "section" and purpose in ("expand", "click"):
        folds = bool({"expanded", "collapsed"} & element.flags)
        return folds * (1.0 if kind in words_of(element.name).keys else 0.96)
    if kind == "option":
        is_listed = element.role in (*kinds.OPTION_ROLES, "radio")
        return float(is_listed or element.role == "listitem") if element in view.fresh else 0.93 * is_listed
    fit = kinds.FITS[kind](element)
    if kind == "menu" and fit and kinds.is_control(element) and is_drawn_as(view, element, "dots"):
        return max(fit, 0.96)
    if kind in ("field", "box", "select") and element is view.recent and not is_counted:
        return fit * JUST_USED
    # To read "the heading" is to read the main one. Which to press is a question.
    is_minor = kind == "heading" and not is_counted and purpose not in PRESSING and not _is_main_heading(view, element)
    return fit * 0.96 if is_minor else fit


def _is_main_heading(view: View, element: Element) -> bool:
    """Not the site's name at the top of a narrow sidebar."""
    column = element.parent.box if element.parent else element.box
    return element.tag == "h1" and column.right > view.snapshot.viewport[0] / 3


def _is_a_month(view: View, element: Element) -> bool:
    """A calendar is a grid or a popup that holds the days of a month."""
    if (
        element.role not in kinds.TABLE_ROLES
        and "floating" not in element.flags
        and "calendar" not in kinds.hints(element)
    ):
        return False
    return {one.own_text for one in view.snapshot.inside(element)} >= {str(day) for day in range(1, 29)}


def _is_a_side_menu(view: View, element: Element) -> bool:
    """Links, one below another, at the left edge."""
    if element.role not in ("list", "navigation") or element.box.right > view.snapshot.viewport[0] / 3:
        return False
    return len({one.box.y for one in view.snapshot.inside(element) if one.role == "link"}) > 1

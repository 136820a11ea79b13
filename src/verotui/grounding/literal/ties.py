"""Tells equal matches apart as a person would, without being told."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from verotui.grounding.matches import Match
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.acts import is_final
from verotui.page.kinds import address_of
from verotui.page.structure import common_ancestor, enclosing, form_of, stand_in_for
from verotui.page.view import View

STANDS_OUT = 2.5


def break_ties(view: View, rivals: list[Match], *, is_an_action: bool = False) -> list[Match]:
    """More than one left is a close call."""
    rivals = _without_their_captions(view, outermost(rivals))
    for prefer in _preferences(view, [match.element for match in rivals], is_an_action):
        rivals = [match for match in rivals if prefer(match.element)] or rivals
    rivals = _standing_out(rivals)
    return rivals[:1] if len({_effect(match.element) for match in rivals}) == 1 else rivals


def _without_their_captions(view: View, rivals: list[Match]) -> list[Match]:
    """A field and its caption are one thing, and so are words and their picture, or what is pressed through them."""
    first = [match.element for match in rivals[:20]] if len(rivals) > 1 else []
    captions = [*map(view.caption, first), *map(stand_in_for, first)]
    rivals = [match for match in rivals if not any(one and one.contains(match.element) for one in captions)]
    if len(rivals) == 2:
        one, other = (match.element for match in rivals)
        pairs = zip(rivals, (other, one), strict=True)
        return [
            match
            for match, rival in pairs
            if not (_only_pictures(match.element, rival) or _only_titles(match.element, rival))
        ]
    return rivals


def _preferences(view: View, rivals: list[Element], is_an_action: bool) -> Iterator[Callable[[Element], bool]]:
    """The strongest first."""
    if selects := {one.name for one in rivals if one.role == "combobox"}:  # A select, rather than its open list.
        yield lambda element: element.role != "listbox" or element.name not in selects
    if any(one.role == "slider" for one in rivals):  # A handle, rather than its track.
        yield lambda element: kinds.is_field(element) or "slider" not in kinds.hints(element)
    if any(one.text in ("‹", "›", "<", ">") for one in rivals):  # A pager's double arrows lead to its ends.
        yield lambda element: element.text not in ("«", "»")
    yield lambda element: "covered" not in element.flags
    yield lambda element: any(map(kinds.is_dialog, element.lineage()))
    yield lambda element: element in view.fresh
    if (field := view.typed_in) and is_an_action and not any(is_final(one.name or one.text) for one in rivals):
        # A person goes on in the form or the panel in which they have just typed.
        yield lambda element: _share_a_part(element, field, rivals)


def _share_a_part(element: Element, field: Element, rivals: list[Element]) -> bool:
    """Whether the smallest part of the page that holds both has none of the element's rivals."""
    part = common_ancestor(element, field)
    return element is not field and not any(part.contains(one) for one in rivals if one is not element)


def _standing_out(rivals: list[Match]) -> list[Match]:
    """ "The trash can" is the large one, where another is a small one for something else."""
    are_unlike = len({match.element.name for match in rivals}) == len(rivals) > 1
    if not (are_unlike and all(kinds.is_icon(match.element) for match in rivals)):
        return rivals
    largest, second, *_ = sorted(rivals, key=lambda match: -match.element.box.area)
    return [largest] if largest.element.box.area > STANDS_OUT * second.element.box.area else rivals


def _only_pictures(icon: Element, words: Element) -> bool:
    """It is the picture beside those words, and nothing to press by itself."""
    is_decoration = not icon.text and bool(words.text) and not kinds.is_interactive(icon) and not icon.contains(words)
    return is_decoration and any(up.contains(words) and up.text == words.text for up in islice(icon.ancestors(), 3))


def _only_titles(words: Element, control: Element) -> bool:
    """They are all that it says, but for an icon that is written as a word."""
    rest = control.text.removesuffix(words.text).strip()
    is_pressed = kinds.is_interactive(control) or not {"expanded", "collapsed"}.isdisjoint(control.flags)
    is_inside = control.contains(words) and is_pressed and not kinds.is_interactive(words)
    return is_inside and bool(words.text) and rest.islower() and " " not in rest


def _only_serves(part: Element, widget: Element) -> bool:
    """A widget with a role may keep an input of no size for its form or its search, or show its choice as a list."""
    if widget.role == "combobox":
        return part.role == "listbox" or (part.role == "textbox" and not part.box.width)
    return "hidden" in part.flags and kinds.is_toggle(widget)


def _effect(element: Element) -> object:
    """Two links to one address, or one form's button repeated above and below it, do the same thing."""
    if element.role == "link" and (address := address_of(element.attributes)):
        return address, element.name.lower()
    form = form_of(element)
    if (
        form
        and element.attributes.get("type") == "submit"
        and not enclosing(element, "row", "listitem")
        and element.tag == "input"
    ):
        return form, element.attributes.get("name"), element.name
    return element


def outermost(matches: Iterable[Match]) -> list[Match]:
    """An element and its wrapper are one match: the control if either is one, else the better, else the inner."""
    kept: dict[int, Match] = {}
    open_matches: list[Match] = []
    for match in sorted(matches, key=lambda match: match.element.index):
        open_matches = [outer for outer in open_matches if outer.element.contains(match.element)]
        outer = open_matches[-1] if open_matches else None
        if outer and (
            outer.element.text == match.element.text
            or (kinds.is_field(outer.element) and kinds.is_field(match.element))
            or (outer.whole and match.whole and outer.element.role not in ("row", "listitem", "table"))
        ):
            standing = [
                (round(one.score + 0.04 * kinds.is_control(one.element), 2), one.whole and one is outer)
                for one in (outer, match)
            ]
            if standing[0] > standing[1] or _only_serves(match.element, outer.element):
                continue
            del kept[id(outer)]
            open_matches.pop()
        kept[id(match)] = match
        open_matches.append(match)
    return list(kept.values())

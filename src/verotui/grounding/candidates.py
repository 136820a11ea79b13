"""Whatever a person can point at, and when two such things are the same to them."""

from itertools import islice

from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.structure import enclosing, shape, texts_in
from verotui.page.view import View

WHOLES = frozenset(
    {"row", "dialog", "alertdialog", "table", "grid", "list", "listitem", "img", "alert", "status", "heading"}
    | {"cell", "gridcell", "columnheader", "navigation", "tablist", "menu", "toolbar", "progressbar", "tree"}
)
WHOLE_TAGS = frozenset({"canvas", "iframe", "form", "nav", "aside", "header", "footer", "fieldset", "label"})
SHAPES = frozenset({"svg", "rect", "circle", "ellipse", "polygon", "path"})
SMALLEST_SHAPE = 5
# How far above a word or a picture the thing that takes its clicks may be.
DEEPEST_CONTROL = 6


def candidates(view: View) -> list[Element]:
    return [one for one in view.elements if _is_a_candidate(one)]


def _is_a_candidate(element: Element) -> bool:
    parent, flags, box = element.parent, element.flags, element.box
    if parent is None or element.tag in ("html", "body"):
        return False
    if kinds.is_interactive(element):
        return True
    if not flags.isdisjoint(("faint", "invisible", "hidden")):
        return False
    control = next(filter(kinds.is_control, islice(element.ancestors(), 3)), None)
    if control and element.text == control.text:
        return False
    if element.own_text or element.icon:
        return True
    if len(element.children) == 1 and element.role in ("listitem", "cell", "gridcell"):
        return False
    is_a_panel = (bool(element.ground) or "boxed" in flags) and box != parent.box
    is_a_shape = element.tag in SHAPES and min(box.width, box.height) > SMALLEST_SHAPE
    is_whole = element.role in WHOLES or element.tag in WHOLE_TAGS or kinds.is_dialog(element)
    return bool(box.area) and (is_a_panel or is_a_shape or is_whole or is_repeated(element))


def is_repeated(element: Element) -> bool:
    """A row or a card, whatever its markup: it has several parts, and a neighbour that is built like it."""
    if element.role in ("row", "listitem", "article", "treeitem"):
        return True
    if len(element.children) < 2 or element.role in kinds.CELL_ROLES or not element.parent:
        return False
    nearby = element.parent.children[max(0, element.place - 1) : element.place + 2]
    parts = [shape(child) for child in element.children[:2]]
    return any(
        other is not element and shape(other) == shape(element) and parts == list(map(shape, other.children[:2]))
        for other in nearby
    )


def series_of(element: Element) -> list[Element]:
    """The rows, cards or entries of which it is one, or a part of one."""
    for unit in islice(element.lineage(), DEEPEST_CONTROL):
        # Odd and even rows may differ in their classes.
        known = 2 if unit.role else 3
        alike = (
            [one for one in unit.parent.children if shape(one)[:known] == shape(unit)[:known]] if unit.parent else []
        )
        is_built_alike = len(alike) > 1 and unit.role not in kinds.CELL_ROLES and bool(unit.role or shape(unit)[2])
        if is_repeated(unit) or (is_built_alike and unit.text == element.text):
            return [one for one in alike if not any(cell.role == "columnheader" for cell in one.children[:3])]
    return []


def pressed_through(view: View, element: Element) -> Element:
    """What takes a click on the element."""
    for outer in islice(element.lineage(), DEEPEST_CONTROL):
        if outer.controls and (field := view.by_ref(outer.controls)):
            return field
        if kinds.is_interactive(outer):
            return outer
    return element


def act_alike(view: View, one: Element, other: Element) -> bool:
    """Whether it makes no difference which of the two an action is done to."""
    first, second = pressed_through(view, one), pressed_through(view, other)
    address = first.attributes.get("href", "#")
    if first is second or (address == second.attributes.get("href") and _is_a_page(address) and first.tag == "a"):
        return first is second or (_only_leads(first) and _only_leads(second))
    outer, inner = (first, second) if first.contains(second) else (second, first)
    if not outer.contains(inner):
        return False
    # A drop-down that a page draws, and the input within it.
    is_one_field = kinds.is_field(inner) and sum(map(kinds.is_field, view.snapshot.inside(outer))) == 1
    return (is_one_field and outer.box.height < inner.box.height + 30 and kinds.is_interactive(outer)) or (
        outer.text == inner.text and bool(outer.text or outer.box.area < 4 * inner.box.area)
    )


def _is_a_page(address: str) -> bool:
    return address.strip("#!/") != "" and not address.startswith("javascript:")


def _only_leads(link: Element) -> bool:
    """One address may be read, changed or deleted, by a method that a script takes from the link."""
    return not any("method" in name or "confirm" in name for name in link.attributes)


def read_alike(view: View, one: Element, other: Element) -> bool:
    """Whether a person would take the two for one thing to look at, such as a message and the words in it."""
    outer, inner = (one, other) if one.contains(other) else (other, one)
    if not outer.contains(inner):
        return pressed_through(view, one) is pressed_through(view, other)
    if outer is inner or (bool(inner.text) and inner.text in (outer.text, outer.name)) or act_alike(view, one, other):
        return True
    first = next(texts_in(view.snapshot, outer), None)
    is_its_name = first is not None and inner.contains(first) and enclosing(inner, "row", "listitem") is outer
    return is_its_name or (bool(outer.text) and len(inner.text) > 0.6 * len(outer.text))

"""What kind of thing an element is to a person, whatever its markup."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import islice

from verotui.language import lexicon
from verotui.language.words import code_words
from verotui.model.elements import Element
from verotui.model.text import numbers_in
from verotui.page.colours import colour_name

_RECORD = re.compile(r"/\d+(?=/|$)")
TOGGLE_ROLES = frozenset({"checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio"})
FIELD_ROLES = TOGGLE_ROLES | {"slider", "spinbutton", "textbox", "searchbox", "combobox", "listbox"}
# The signs of a field beside its role. `takes_text` and `is_select` read them, and `is_field` looks for any at all.
TEXT_TAGS = frozenset({"input", "textarea"})
TEXT_FLAGS = frozenset({"editable"})
SELECT_FLAGS = frozenset({"selecting"})
SELECT_ATTRIBUTES = {"aria-haspopup": ("listbox", "tree"), "aria-autocomplete": ("list", "inline", "both", "true")}
_FIELD_FLAGS = TEXT_FLAGS | SELECT_FLAGS
_SELECT_NAMES = frozenset(SELECT_ATTRIBUTES)
OPTION_ROLES = frozenset({"option", "menuitem", "menuitemcheckbox", "menuitemradio", "treeitem"})
CELL_ROLES = frozenset({"cell", "gridcell", "rowheader", "columnheader"})
TABLE_ROLES = frozenset({"table", "grid", "treegrid"})
UNTYPED_INPUTS = frozenset({"button", "submit", "reset", "image", "file", "checkbox", "radio", "range"})
ABOUT_ANOTHER = frozenset({"has", "no", "with", "without", "collapsed", "closed", "hidden"})
ICON_PIXELS = 64


def input_type(element: Element) -> str:
    return element.attributes.get("type", "text").lower() if element.tag == "input" else ""


def hints(element: Element) -> tuple[str, ...]:
    """The words of its class names, id and custom tag."""
    custom = element.tag if "-" in element.tag else ""
    return code_words(f"{element.attributes.get('class', '')} {element.attributes.get('id', '')} {custom}")


def is_control(element: Element) -> bool:
    return "control" in element.flags


def is_interactive(element: Element) -> bool:
    return "control" in element.flags or "clickable" in element.flags


def takes_text(element: Element) -> bool:
    if element.tag == "input":
        return input_type(element) not in UNTYPED_INPUTS
    return element.tag in TEXT_TAGS or not TEXT_FLAGS.isdisjoint(element.flags)


def takes_a_number(element: Element) -> bool:
    asks_for_digits = element.attributes.get("inputmode") in ("numeric", "decimal")
    return element.role == "spinbutton" or input_type(element) == "number" or asks_for_digits


def is_editor_input(element: Element) -> bool:
    """The speck of a text area through which a code editor receives its keys."""
    return element.tag == "textarea" and (
        element.box.height < 24 and bool({"faint", "hidden", "clipped", "floating"} & element.flags)
    )


def is_stand_in(element: Element) -> bool:
    """An input of no size that takes the keys for a control drawn around it."""
    is_unseen = "invisible" in element.flags or element.attributes.get("aria-hidden") == "true"
    grows_as_typed = takes_text(element) and not element.box.width and element.box.height > 8
    grows_as_typed &= element.attributes.get("tabindex") != "-1"  # That would be a trap for robots.
    takes_keys = (
        element.role == "combobox" or grows_as_typed or element.attributes.get("autocomplete") == "one-time-code"
    )
    return not is_unseen and ((element.tag == "input" and takes_keys) or is_editor_input(element))


def leads_away(element: Element) -> bool:
    address = element.attributes.get("href", "#")
    return not address.startswith(("#", "javascript:")) and "aria-expanded" not in element.attributes


def is_label(element: Element) -> bool:
    return any(outer.tag in ("label", "legend") for outer in list(element.lineage())[:3])


def is_toggle(element: Element) -> bool:
    return element.role in TOGGLE_ROLES or "aria-pressed" in element.attributes


def on_mark(toggle: Element) -> str:
    """CSS that holds while it is on. Empty where the browser itself can tell."""
    is_pressed = (
        toggle.tag != "input" and "aria-pressed" in toggle.attributes and "aria-checked" not in toggle.attributes
    )
    return '[aria-pressed="true"]' if is_pressed else toggle.attributes.get(":on-mark", "")


def is_state_unknown(toggle: Element) -> bool:
    return ":on-mark" in toggle.attributes and toggle.flags.isdisjoint(("checked", "unchecked"))


def _state_classes(element: Element) -> dict[str, tuple[str, ...]]:
    """Each with its words. "not-disabled" and "disabled:opacity-50" put it in no state."""
    said = ((name, code_words(name)) for name in element.attributes.get("class", "").split() if ":" not in name)
    return {name: words for name, words in said if "not" not in words}


def class_for(element: Element, states: tuple[str, ...]) -> str:
    """The class that ends in one of these states, as "is-selected" does and "selected-items" does not."""
    named = (name for name, words in _state_classes(element).items() if words and words[-1] in states)
    return next((name for name in named if name[-1].isalpha()), "")


def is_marked_open(opener: Element) -> bool:
    near = (opener, *(up for up in list(opener.ancestors())[:2] if up.text == opener.text))
    return any(
        {"selected", "expanded", "current"} & one.flags or class_for(one, ("active", "selected", "current"))
        for one in near
    )


def marks_this_page(opener: Element, url: str) -> bool:
    """The tab Issues stays marked on the page of one issue, which is another page."""
    here, there = (one.partition("#")[0].partition("?")[0] for one in (url, opener.attributes.get("href", "")))
    is_of_one_record = "/" in there and not set(_RECORD.findall(here)) <= set(_RECORD.findall(there))
    return is_marked_open(opener) and not is_of_one_record


def is_called_disabled(element: Element) -> bool:
    classes = _state_classes(element).values()
    return "disabled" in element.flags or any("disabled" in words or "unselectable" in words for words in classes)


def is_disabled(element: Element) -> bool:
    """A class alone may describe what it stands for, such as an account, so the pointer must be turned away too."""
    if "disabled" in element.flags:
        return True
    is_dead = not is_interactive(element) or not {"unhittable", "forbidding"}.isdisjoint(element.flags)
    wrappers = (up for up in islice(element.lineage(), 3) if up.text == element.text and not is_field(element))
    return is_dead and any(class_for(up, ("disabled",)) for up in wrappers)


def is_select(element: Element) -> bool:
    if element.role in ("combobox", "listbox") or not SELECT_FLAGS.isdisjoint(element.flags):
        return True
    return not _SELECT_NAMES.isdisjoint(element.attributes) and any(
        element.attributes.get(name) in values for name, values in SELECT_ATTRIBUTES.items()
    )


def limits_of(element: Element) -> tuple[Decimal | None, Decimal | None]:
    """The least and the greatest number that it says it takes."""
    told = (element.attributes.get(f"aria-value{end}") or element.attributes.get(end, "") for end in ("min", "max"))
    low, high = (next(iter(numbers_in(one)), None) for one in told)
    return low, high


def date_part(element: Element) -> str:
    """Which it is, "day", "month" or "year", of a date that is typed part by part."""
    named = code_words(element.name)[:1] if element.role == "spinbutton" and element.tag != "input" else ()
    return next((word for word in named if word in ("day", "month", "year")), "")


def is_file_input(element: Element) -> bool:
    return input_type(element) == "file"


def is_field(element: Element) -> bool:
    """Whether it holds a value that a person gives it."""
    if element.role in FIELD_ROLES:
        return True
    # This is asked of every element many times a step, and most have none of the signs.
    if (
        element.tag not in TEXT_TAGS
        and _FIELD_FLAGS.isdisjoint(element.flags)
        and _SELECT_NAMES.isdisjoint(element.attributes)
    ):
        return False
    return takes_text(element) or is_select(element) or is_file_input(element)


def is_icon(element: Element) -> bool:
    wordless = (
        len(element.text) <= 1
        or not re.search(r"\w", element.text)
        or element.box.width < 3 * len(element.text) < 200  # Its words are for screen readers: they could not fit.
        or ("icon" in element.icon.lower() and element.text.islower() and " " not in element.text)
    )
    return bool(
        wordless and (element.icon or element.text) and element.box.height <= ICON_PIXELS and not is_field(element)
    )


def is_heading(element: Element) -> bool:
    return element.role == "heading" or element.tag in ("legend", "caption", "summary", "figcaption")


def is_in_heading(element: Element) -> bool:
    return any(map(is_heading, islice(element.lineage(), 3)))


def is_dialog(element: Element) -> bool:
    if element.role in ("dialog", "alertdialog") or "modal" in element.flags:
        return bool(element.text) or "long" in element.flags
    if "floating" not in element.flags and not ("fixed" in element.flags and _is_alone_on_a_veil(element)):
        return False
    return not is_control(element) and element.box.width > 80 and _hinted(element, "dialog")


def _is_alone_on_a_veil(element: Element) -> bool:
    veil = element.parent
    return bool(veil and "floating" in veil.flags and len(veil.children) == 1 and not _hinted(veil, "dialog"))


def is_message(element: Element) -> bool:
    if not element.text or is_control(element):
        return False
    if element.role in ("alert", "status") or _hinted(element, "message"):
        return True
    tone = _own_tone(element)
    return tone == "error" or bool(tone and not _hinted(element, "section"))  # A green card is no news.


def tone_of(element: Element) -> str:
    """Whether a message is an error, a warning or a success: by its classes, else its colour, else its role."""
    nearby = (element, *element.children, *list(element.ancestors())[:2])
    if tone := next(filter(None, (_own_tone(near) for near in nearby if near.text)), ""):
        return tone
    coloured = element
    while not coloured.own_text and (inner := [one for one in coloured.children if one.text]):
        coloured = max(inner, key=lambda one: len(one.text))
    by_colour = {"red": "error", "green": "success", "orange": "warning"}.get(colour_name(coloured.colour), "")
    if by_colour:
        return by_colour
    said = set(code_words(element.text))
    if said & lexicon.BAD_NEWS:
        return "error"
    return "success" if said & lexicon.GOOD_NEWS and not said & lexicon.NEGATIONS else ""


def _own_tone(element: Element) -> str:
    said = _with_beginnings(hints(element))
    return next((tone for tone, signs in lexicon.TONES.items() if not signs.isdisjoint(said)), "")


@lru_cache(maxsize=4096)
def _with_beginnings(words: tuple[str, ...]) -> tuple[str, ...]:
    """A class name may run its words together, as "errortext" and "messagebox" do."""
    return (*words, *(first for first in ("error", "message") if any(word.startswith(first) for word in words)))


def _hinted(element: Element, kind: str) -> bool:
    filled = bool(element.text) or "long" in element.flags or bool(element.children)
    signs = lexicon.REGION_HINTS[kind]
    if not filled or element.tag in ("html", "body") or signs.isdisjoint(_with_beginnings(hints(element))):
        return False
    # "has-sidebar" and "sidebar-collapsed" are said of what stands around one.
    names = f"{element.attributes.get('class', '')} {element.attributes.get('id', '')} {element.tag}".split()
    said = (_with_beginnings(code_words(name)) for name in names)
    return any(not signs.isdisjoint(words) and ABOUT_ANOTHER.isdisjoint(words) for words in said)


def _region(kind: str, *roles_and_tags: str) -> Callable[[Element], float]:
    def fit(element: Element) -> float:
        if element.role in roles_and_tags or element.tag in roles_and_tags:
            return 1.0
        return 0.95 if kind in lexicon.REGION_HINTS and not is_control(element) and _hinted(element, kind) else 0.0

    return fit


def _pressable(element: Element, *roles: str) -> float:
    """People call anything that can be pressed a button or a link, but the real one comes first."""
    if element.role in roles:
        return 1.0
    if is_field(element) and not is_toggle(element) and not is_file_input(element) and element.tag != "button":
        return 0.0
    if is_interactive(element):
        return 0.92
    is_a_title = roles and is_heading(element) and not any(map(is_interactive, islice(element.ancestors(), 4)))
    return 0.0 if is_a_title else 0.85


def _field(element: Element) -> float:
    return 1.0 if takes_text(element) else 0.93 if is_field(element) else 0.0


def _toggle(element: Element, role: str) -> float:
    return 1.0 if element.role.endswith(role) else 0.93 if is_toggle(element) else 0.0


def _dropdown(element: Element) -> float:
    if is_select(element):
        return 1.0
    if leads_away(element):  # It may drop a menu when it is pointed at, but only its very name will do.
        return 0.75
    return 0.9 if is_interactive(element) and not is_toggle(element) else 0.0 if is_control(element) else 0.85


def _heading(element: Element) -> float:
    if is_heading(element) or not element.own_text:
        return float(is_heading(element))
    is_a_title = not {"title", "header"}.isdisjoint(hints(element)) and any(map(is_dialog, element.ancestors()))
    return 0.95 if is_a_title else 0.85 * ("bold" in element.flags)


def _tab(element: Element) -> float:
    if element.role == "tab":
        return 1.0
    fit = 0.97 * _pressable(element)
    return (
        0.98
        if fit and is_interactive(element) and any("tab" in hints(up) for up in islice(element.lineage(), 2))
        else fit
    )


def _menu(element: Element) -> float:
    opens = element.attributes.get("aria-haspopup", "false") not in ("false", "dialog")
    if element.role in ("menu", "menubar") or opens or is_select(element):
        return 1.0
    return 0.0 if is_field(element) else 0.9


# How well an element fits each word for a kind: 1 is the thing itself, and 0 is a veto.
FITS: dict[str, Callable[[Element], float]] = {
    "": lambda _: 1.0,
    "any": lambda _: 1.0,
    "page": lambda element: 0.0 if is_field(element) else 1.0,
    "text": lambda element: 1.0 if element.text else 0.9 * is_field(element),
    "button": lambda element: _pressable(element, "button"),
    "link": lambda element: _pressable(element, "link"),
    "tab": _tab,
    "icon": lambda element: 1.0 if is_icon(element) else 0.86 * _pressable(element),
    "image": lambda element: 1.0 if element.role == "img" or element.tag == "svg" else 0.9 * is_icon(element),
    "field": _field,
    "box": lambda element: 1.0 if element.role == "checkbox" else _field(element),
    "editor": lambda element: 0.0 if not takes_text(element) else 0.9 if element.tag == "input" else 1.0,
    "checkbox": lambda element: _toggle(element, "checkbox"),
    "radio": lambda element: _toggle(element, "radio"),
    "switch": lambda element: _toggle(element, "switch") or 0.9 * is_interactive(element) * (not is_field(element)),
    "select": _dropdown,
    "date": lambda element: 1.0 if takes_text(element) else 0.9 * is_interactive(element),
    "slider": lambda element: (
        1.0 if element.role == "slider" else 0.93 * (is_interactive(element) and "slider" in hints(element))
    ),
    "spinner": lambda element: (
        1.0
        if element.role in ("spinbutton", "progressbar")
        else 0.95 * bool(lexicon.REGION_HINTS["spinner"].intersection(hints(element)))
    ),
    "option": lambda element: 1.0 if element.role in OPTION_ROLES or is_toggle(element) else _pressable(element),
    "options": lambda element: float(any(child.role == "option" for child in element.children)),
    "menu": _menu,
    "heading": _heading,
    "column": lambda element: 1.0 if element.role == "columnheader" else 0.0,
    "header": lambda element: (
        1.0 if element.role in ("columnheader", "banner") or element.tag == "header" or is_heading(element) else 0.0
    ),
    "cell": lambda element: float(element.role in CELL_ROLES),
    "row": lambda element: float(element.role == "row"),
    "item": lambda element: (
        1.0 if element.role in ("listitem", "row", "article") or element.role in OPTION_ROLES else 0.0
    ),
    "tag": _region("tag"),
    "table": lambda element: float(element.role in TABLE_ROLES),
    "list": lambda element: (
        1.0
        if element.role in ("list", "listbox", "tree")
        else 0.95 * (element.role in (*TABLE_ROLES, "group") or is_select(element))
    ),
    "dialog": lambda element: float(is_dialog(element)),
    "message": lambda element: float(is_message(element)),
    "tooltip": _region("tooltip", "tooltip"),
    "banner": lambda element: (
        _region("banner", "banner")(element)
        or 0.95 * (is_message(element) or is_dialog(element) or {"fixed", "floating"} <= element.flags)
    ),
    "section": _region("section", "section", "region", "group", "article", "tabpanel"),
    "form": _region("form", "form", "search"),
    "sidebar": _region("sidebar", "complementary"),
    "navigation": _region("navigation", "navigation", "menubar"),
    "toolbar": _region("toolbar", "toolbar"),
    "footer": _region("footer", "footer", "contentinfo"),
    "frame": _region("frame", "iframe", "frame"),
}

# Kinds that hold other things, and are named by a title or a text within them.
CONTAINERS = frozenset(
    [
        "row",
        "item",
        "table",
        "list",
        "dialog",
        "message",
        "tooltip",
        "banner",
        "section",
        "form",
        "sidebar",
        "navigation",
        "toolbar",
        "footer",
        "frame",
        "tag",
        "options",
    ]
)


def address_of(attributes: Mapping[str, str]) -> str:
    address = attributes.get("href", "")
    return "" if len(address) < 2 or address.startswith(("javascript:", "#!")) else address

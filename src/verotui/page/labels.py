"""The names that a person might call an element by, each with how sure a name it is."""

import re
from collections.abc import Iterator
from itertools import islice

from verotui.language.words import code_words
from verotui.model.elements import Element, Snapshot
from verotui.page.kinds import (
    OPTION_ROLES,
    date_part,
    hints,
    input_type,
    is_control,
    is_editor_input,
    is_field,
    is_in_heading,
    is_interactive,
    is_select,
    is_toggle,
    takes_text,
)
from verotui.page.structure import enclosing, is_header_cell, texts_in

OWN = 1.0
PART = 0.96
NEARBY = 0.95
SECONDARY = 0.93
HINT = 0.92
SHOWN_VALUE = 0.88
FROM_CODE = 0.84
BY_SHAPE = 0.7
LONGEST_LABEL = 160
CAPTION_PIXELS = 60
# An editor's toolbar stands between it and its label.
CAPTION_PIXELS_ABOVE_EDITOR = 150
CAPTION_ROW_PIXELS = 420
# The words in a whole table or page are not its name, however few they are.
NOT_NAMED_BY_TEXT = frozenset({"", "main", "table", "grid", "rowgroup", "list", "navigation", "complementary"})
MONEY = re.compile(r"[$€£¥] ?[\d.,]+|[\d.,]+ ?[$€£¥]")
# "Off ( ) On" says how a switch stands, and not what it is for.
STATES_ALONE = re.compile(r"((on|off|yes|no)\W*){1,2}", re.IGNORECASE)
WORDY = re.compile(r"\w")
PER_PAGE = re.compile(r"(\d+) ?(?:\w+ )?(?:/|per) ?page", re.IGNORECASE)
PAGERS = frozenset({"pagination", "paginator", "pager"})
LEAD_IN = re.compile(r"^(what is|what's|(please )?(enter|type|select|choose)) (your|the|an?) ", re.IGNORECASE)
ASIDE = re.compile(r"\s*[(\[].*?[)\]]|\s+\d+$")


def labels_of(snapshot: Snapshot, element: Element, caption: Element | None) -> Iterator[tuple[str, float]]:
    for text, weight in _labels(snapshot, element, caption):
        if text and len(text) <= LONGEST_LABEL:
            yield text, weight
            # "Date of birth (dd/mm/yyyy)" is the date of birth, and the tab "Inbox 3" is the inbox.
            short = ASIDE.sub("", text) if "(" in text or "[" in text or element.role == "tab" else text
            # "What is your name?" asks for the name.
            if (lead_in := LEAD_IN.match(short)) and is_field(element):
                short = short[lead_in.end() :]
            short = short.removesuffix(" by") if is_select(element) else short  # "Sort by" is the sort dropdown.
            if short and short != text:
                yield short, weight * PART


def _labels(snapshot: Snapshot, element: Element, caption: Element | None) -> Iterator[tuple[str, float]]:
    attributes = element.attributes
    field = is_field(element)
    titled_only = element.name != element.text and element.name in (
        attributes.get("title"),
        attributes.get("placeholder"),
    )
    if not titled_only:
        yield element.name, OWN
    yield element.label, OWN
    if not field or is_toggle(element):
        if is_interactive(element) or element.own_text or element.role not in NOT_NAMED_BY_TEXT:
            yield element.text, OWN
        yield element.own_text, PART
    if (
        prompt := attributes.get("placeholder")
        or attributes.get("aria-placeholder")
        or attributes.get("data-placeholder")
    ):
        # Under a label of other words, it is a hint, which must not tie with a field that is labelled so.
        is_labelled = any("aria-labelledby" in up.attributes and up.box.height < 60 for up in element.ancestors())
        yield prompt, HINT if is_labelled or (caption and caption.tag == "label") else NEARBY
    yield attributes.get("title", ""), SECONDARY
    if MONEY.fullmatch(element.own_text):
        yield "price", BY_SHAPE
    if field or is_interactive(element):
        yield from _labels_of_control(snapshot, element, caption, is_named=bool(element.name) and not titled_only)


def _labels_of_control(
    snapshot: Snapshot, element: Element, caption: Element | None, *, is_named: bool
) -> Iterator[tuple[str, float]]:
    attributes, field = element.attributes, is_field(element)
    if (
        caption
        and not (is_named and is_in_heading(caption))
        and ("aria-haspopup" not in attributes or field or caption.tag == "label")
    ):
        yield caption.text, NEARBY
        yield next(texts_in(snapshot, caption), caption).own_text, NEARBY
        if element.role == "slider":  # "Distance: 5 km"
            yield caption.text.partition(":")[0], NEARBY
    if field and (heading := _row_heading(snapshot, element)):
        yield heading.own_text, NEARBY - 0.03 * bool(element.label)
    if element.tag == "textarea" or "editable" in element.flags:
        yield from ((name, BY_SHAPE) for name in ("body", "body text", "content"))
    if is_select(element) and element.role != "listbox":
        yield element.value or shown_choice(snapshot, element), SHOWN_VALUE
        if element.text and element.name.startswith(f"{element.text} "):  # It is named by its value, then its label.
            yield element.name.removeprefix(f"{element.text} "), OWN
    if is_control(element) and (not field or element.role == "radio"):
        # "GET", "/books" and "List books" may all be written on one button.
        pieces = [inner.own_text for inner in texts_in(snapshot, element)][:6]
        for count, piece in enumerate(pieces if len(pieces) > 1 else ()):
            yield piece, PART if count == 0 else SECONDARY
            yield " ".join(pieces[: count + 1]), PART
    if field or (is_interactive(element) and not element.text):
        for attribute in ("name", "id", "data-testid"):
            yield " ".join(code_words(attributes.get(attribute, ""))), FROM_CODE
    if attributes.get("autocomplete") == "one-time-code" or attributes.get("maxlength") == "1":
        yield from ((name, BY_SHAPE) for name in ("code", "verification code", "one-time code", "otp", "pin"))
    if element.role == "checkbox" and (cell := enclosing(element, "columnheader")) and not cell.text:
        yield "select all", FROM_CODE
    if not element.text and not element.name and is_interactive(element) and (turn := _page_turned(element)):
        yield f"{turn} page", FROM_CODE
    if _sets_page_size(element):
        yield from ((name, FROM_CODE) for name in ("page size", "per page", "rows per page", "items per page"))
    if date_part(element):
        yield next((up.name for up in islice(element.ancestors(), 4) if up.role == "group"), ""), OWN
    if takes_text(element) and not element.name:
        yield from ((re.sub(r"(?<=...)(bar|field|input|box)$", "", word), BY_SHAPE) for word in hints(element))
    if takes_text(element) and "search" in code_words(attributes.get("placeholder", "")):
        yield "search", FROM_CODE
    if input_type(element) in ("search", "email", "password", "date", "time", "file") or element.role == "searchbox":
        yield "search" if element.role == "searchbox" else input_type(element), FROM_CODE


def _sets_page_size(element: Element) -> bool:
    """It says "10 / page", stands in such words, or is a list of round numbers that has no better name."""
    if len(element.options) > 1 and any(PAGERS.intersection(hints(up)) for up in islice(element.ancestors(), 3)):
        return "1" not in element.options and all(re.fullmatch(r"\d+|All", option) for option in element.options)
    if len(element.options) > 1 and (not element.name or "per page" in element.name.lower()):
        return all(re.fullmatch(r"\d*[05]|All", option) for option in element.options)
    if element.role == "button" and element.text.isdecimal():
        return any("per page" in up.own_text for up in islice(element.ancestors(), 3))
    return (
        is_interactive(element)
        and element.role not in OPTION_ROLES
        and bool(PER_PAGE.fullmatch(element.value or element.text))
        and not any(up.role == "menu" or "menu" in hints(up) for up in islice(element.ancestors(), 2))
    )


def _page_turned(arrow: Element) -> str:
    """Which page a bare arrow leads to, by its place at either end of a row of page numbers."""
    item = arrow.parent if arrow.parent and len(arrow.parent.children) == 1 else arrow
    row = item.parent.children if item.parent and len(item.parent.children) < 20 else []
    numbered = [one.place for one in row if one.text.isdecimal() and one.box.shares_line(arrow.box)]
    if len(numbered) < 2 or row[numbered[0]].text != "1":
        return ""
    turns = {numbered[0] - 2: "first", numbered[0] - 1: "previous", numbered[-1] + 1: "next", numbered[-1] + 2: "last"}
    return turns.get(item.place, "")


def _row_heading(snapshot: Snapshot, field: Element) -> Element | None:
    """In a table of names and values, the first words of the row name its field."""
    cell = enclosing(field, "cell", "gridcell")
    cells = cell.parent.children if cell and cell.parent else []
    if not 2 <= len(cells) <= 3 or cells[1] is not cell or any(map(is_field, snapshot.inside(cells[0]))):
        return None
    return None if is_toggle(field) else next(texts_in(snapshot, cells[0]), None)


def widget_of(snapshot: Snapshot, field: Element) -> Element:
    """The box that a person sees as the field. A custom select's input is a sliver inside it."""
    widget = field
    if field.tag == "select" or not (is_select(field) or takes_text(field)):
        return widget
    if is_editor_input(field):
        return next((outer for outer in field.ancestors() if outer.box.width > 60 and outer.box.height > 16), field)
    for outer in field.ancestors():
        others = (
            inner for inner in snapshot.inside(outer) if not widget.contains(inner) and "hidden" not in inner.flags
        )
        taller = outer.box.height > max(widget.box.height + 24, 48) and widget.box.width > 100
        taller &= "boxed" in widget.flags or "boxed" not in outer.flags
        if outer.tag in ("body", "form", "td", "label") or taller or outer.box.height > widget.box.height + 120:
            break
        if any(
            inner.tag in ("label", "legend")
            or (
                is_field(inner) and inner.role != "listbox" and "faint" not in inner.flags and not inner.contains(field)
            )
            for inner in others
        ):
            break
        is_whole = "boxed" in widget.flags or (widget.box.width > 100 and not takes_text(field))
        if is_whole and outer.text != widget.text and not _only_marks(outer.text.replace(widget.text, "", 1)):
            break
        is_plain = not is_select(field) and "editable" not in field.flags
        if is_plain and widget.box.width > 60 and not (widget is field and "plain" in field.flags):
            break
        widget = outer
    return widget


def _only_marks(text: str) -> bool:
    return not any(map(str.isalnum, text))


def shown_choice(snapshot: Snapshot, field: Element) -> str:
    return field.value if field.tag == "select" else field.value or field.text or widget_of(snapshot, field).text


def caption_of(snapshot: Snapshot, field: Element) -> Element | None:
    """The text that stands as a field's label without being tied to it."""
    said = field.label or field.text if is_toggle(field) else ""
    if (said and not STATES_ALONE.fullmatch(said)) or _is_a_tool(field):
        return None
    first = next(texts_in(snapshot, field), None) if field.role == "combobox" else None
    if first and first.tag == "label":  # The role may be on a box around the label too.
        return first
    widget = _drawn_as(field) or widget_of(snapshot, field)
    cell = enclosing(field, "cell", "gridcell", "columnheader")
    top, bottom = widget.box.y - CAPTION_PIXELS_ABOVE_EDITOR, widget.box.bottom
    for outer in islice(widget.ancestors(), 9):
        texts = [
            text
            for text in texts_in(snapshot, outer)
            # Most texts are too far up or down, which is the quickest thing to see.
            if (text is outer or (text.box.y <= bottom and text.box.y + text.box.height >= top))
            and not widget.contains(text)
            and "faint" not in text.flags
            and _is_free(snapshot, text, field, outer)
        ]
        placed = [
            (distance, text.index, text)
            for text in texts
            if (distance := _distance(snapshot, widget, text, outer)) is not None
        ]
        if placed:
            return _whole(min(placed)[2], widget)
        if "long" in outer.flags or (cell and outer.role == "row"):
            break
    return None


def _drawn_as(field: Element) -> Element | None:
    """A slider's track, or the switch that is drawn for a hidden box: a caption stands by that."""
    if field.role == "slider" and field.tag != "input":
        return next(
            (up for up in islice(field.ancestors(), 3) if up.box.width > 3 * field.box.width and up.box.height), None
        )
    is_drawn = (
        is_toggle(field) and field.parent and (field.label or ("hidden" in field.flags and not field.parent.text))
    )
    return field.parent if is_drawn else None


def _is_a_tool(element: Element) -> bool:
    """A list in an editor's toolbar stands under the editor's label without being what it names."""
    return is_select(element) and any(up.role == "toolbar" or "toolbar" in hints(up) for up in element.ancestors())


def _is_free(snapshot: Snapshot, text: Element, field: Element, outer: Element) -> bool:
    """Not the words of another control, and not the label of another field that can be seen."""
    if len(text.own_text) > LONGEST_LABEL or not WORDY.search(text.own_text):
        return False
    for up in text.lineage():
        if up is outer and up is not text:
            break
        if (
            is_control(up)
            or ("tabindex" in up.attributes and is_interactive(up))
            or is_header_cell(up)
            or up.role == "toolbar"
        ) and not up.contains(field):
            return False
        if up.controls and up.controls != field.ref:
            tied = next((one for one in snapshot.inside(outer) if one.ref == up.controls), None)
            if (
                tied
                and "hidden" not in tied.flags
                and tied.box.width > 2
                and tied.attributes.get("aria-hidden") != "true"
            ):
                return False
    return True


def _distance(snapshot: Snapshot, widget: Element, text: Element, outer: Element) -> float | None:
    here, there = widget.box, text.box
    if text.contains(widget):
        # Among several fields, bare words such as "Type:" name the one that has nothing else before it.
        is_first = outer.children[0] is widget and outer.own_text.endswith(":") and outer.own_text.count(":") == 1
        is_first = is_first and outer.text.startswith(outer.own_text)
        return 0.0 if text is outer and (is_first or sum(map(is_field, snapshot.inside(outer))) == 1) else None
    if text.own_text.endswith(":") and any(map(is_field, text.children)):
        return None  # It has its own field.
    gap = here.gap(there)
    if text.tag == "label" and here.x <= there.x < here.right and here.y - 4 <= there.y < there.bottom <= here.bottom:
        return 0.0  # It floats within the field.
    preference = 0.3 if any(up.tag == "label" for up in list(text.lineage())[:2]) else 1.0
    if here.shares_line(there) and there.x < here.x and gap <= CAPTION_ROW_PIXELS:
        blocked = any(
            is_field(other)
            and not widget.contains(other)
            and other.box.width > 2
            and other.box.shares_line(here)
            and there.right <= other.box.x < here.x
            and other.attributes.get("maxlength") != "1"
            and other.box.width > 60
            for other in snapshot.inside(outer)
        )
        return None if blocked else preference * gap / 8
    if here.shares_line(there) and is_toggle(widget) and gap <= CAPTION_PIXELS:
        return gap / 16
    reach = CAPTION_PIXELS_ABOVE_EDITOR if "editable" in widget.flags or here.height > 80 else CAPTION_PIXELS
    if there.bottom <= here.y + here.height / 2 and there.y < here.y + 4 and here.shares_column(there) and gap <= reach:
        blocked = any(
            is_field(other)
            and not other.contains(widget)
            and not widget.contains(other)
            and other.box.height > 8
            and "faint" not in other.flags
            and other.box.shares_column(here)
            and there.bottom <= other.box.y + 2
            and other.box.bottom <= here.y + 2
            for other in snapshot.inside(outer)
            if not _is_a_tool(other)
        )
        return None if blocked else preference * (gap + 10)
    return None


def _whole(text: Element, widget: Element) -> Element:
    """A label may be split over spans, and a slider's may hold its value."""
    if "inline" in text.flags and text.parent and ":" in text.parent.own_text and not text.parent.contains(widget):
        return text.parent
    return next(
        (up for up in list(text.lineage())[:3] if up.tag in ("label", "legend") and not up.contains(widget)), text
    )

"""The step that is likely to come next, by what has followed before and by what the page waits for."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from verotui.assist.instructions import Instruction, text_of
from verotui.assist.names import can_be_quoted
from verotui.assist.sentences import Writer
from verotui.controls.plainness import is_strong
from verotui.controls.sight import Sight
from verotui.model.elements import Element
from verotui.model.text import sentences_in
from verotui.page import kinds
from verotui.page.collections import is_in_a_menu
from verotui.page.structure import form_of

LONGEST_MESSAGE = 200


class Suggestion(NamedTuple):
    line: str
    element: Element | None = None

    @property
    def cursor(self) -> int:
        """Between the quotes of a value that is still to be typed."""
        return self.line.find('""') + 1 or len(self.line)


def next_step(
    writer: Writer, followers: Iterable[str], field: Element | None, *, has_checked: bool
) -> Suggestion | None:
    """`followers` have come after the last step before, and `field` is the one that it gave a value."""
    for line in followers:
        if (found := writer.plan(line)) and is_strong(found[0]):
            search = found[0].search
            return Suggestion(line, search.element if search else None)
    for instruction in _by_the_page(writer.sight, field, has_checked=has_checked):
        if (line := writer.sentence(instruction) or "") and "css=" not in line:
            return Suggestion(line, instruction.element)
    return None


def _by_the_page(sight: Sight, field: Element | None, *, has_checked: bool) -> Iterator[Instruction]:
    news = [one for one in sight.fresh if _is_seen(one) and kinds.is_message(one) and len(one.text) <= LONGEST_MESSAGE]
    for message in () if has_checked or field else news:
        if (said := sentences_in(text_of(sight, message))) and " " in said[0] and can_be_quoted(said[0]):
            yield Instruction("text", message, said[0])
    form = (form_of(field) or next(filter(kinds.is_dialog, field.ancestors()), None)) if field else None
    among = sight.inside(form) if form else sight.fresh
    empty = [one for one in among if _waits_for_words(one) and one.index > (field.index if field else 0)]
    buttons = [one for one in among if field and form and _sends_its_form(one) and one.index > field.index]
    # In a long form, a tester gives what is asked for and leaves the rest.
    needed = [
        one for one in empty if "required" in one.flags or "*" in one.label or kinds.input_type(one) == "password"
    ]
    is_long = field is not None and len(empty) > 2
    yield from (Instruction("type", one, "") for one in (needed if is_long and buttons else empty)[:1])
    yield from (Instruction("click", one) for one in buttons[:1])


def _is_seen(element: Element) -> bool:
    return {"hidden", "faint", "covered"}.isdisjoint(element.flags)


def _waits_for_words(element: Element) -> bool:
    """Not the search box in a site's header, which is empty on every page."""
    is_open = kinds.takes_text(element) and {"disabled", "readonly"}.isdisjoint(element.flags)
    is_empty = not (element.value or element.text or kinds.is_select(element))
    is_for_searching = element.role == "searchbox" or "search" in f"{element.name} {kinds.hints(element)}".lower()
    return is_open and is_empty and _is_seen(element) and not (is_in_a_menu(element) or is_for_searching)


def _sends_its_form(element: Element) -> bool:
    is_a_default = element.tag == "button" and "type" not in element.attributes and form_of(element) is not None
    return (element.attributes.get("type") == "submit" or is_a_default) and _is_seen(element) and bool(element.name)

"""Changes the order of things: dragging an item, and sorting a table."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from verotui.browser.settling import PROMPT, THOROUGH
from verotui.controls import finder
from verotui.controls.drivers import pointing, setting
from verotui.controls.drivers.reading_back import keep_if_true
from verotui.controls.plans import Plan, aimed, best_of, nothing
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.grounding.matches import FLOOR
from verotui.language.words import code_words
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Phrase, Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import Selector
from verotui.page import kinds
from verotui.page.purposes import is_pressable
from verotui.page.structure import enclosing, host_of, is_header_cell, texts_in
from verotui.selectors.proposals import Wish

EDGES: dict[str, Literal["above", "below", "left", "right"]] = {
    "above": "above",
    "under": "below",
    "left": "left",
    "right": "right",
}
HANDLE_WORDS = frozenset({"handle", "grip", "drag", "grab", "move", "reorder"})
# A header cycles through ascending, descending and unsorted.
MOST_SORT_CLICKS = 3


def plan_move(step: Step, sight: Sight, intent: do.Move) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "any")
    goal = None if isinstance(intent.onto, str) else step.search(sight, intent.onto, "any")
    if goal and goal.score < FLOOR:
        return aimed(goal if search.score >= FLOOR else search, nothing, 0)  # The failure names what is missing.
    return aimed(search, partial(_drag, step, search, intent))


def _neighbour(source: Search, way: str) -> Search:
    item = _item_of(source.sight, source.element)
    items = [one for one in item.parent.children if one.text] if item.parent else [item]
    place = {"top": 0, "bottom": len(items) - 1, "up": items.index(item) - 1, "down": items.index(item) + 1}[way]
    if not 0 <= place < len(items) or items[place] is item:
        message = f"It is already at the {'top' if way in ('top', 'up') else 'bottom'}."
        raise StepFailure(ErrorKind.NO_EFFECT, message, "Remove this step, or move another item.")
    return source.sight.among([next(texts_in(source.sight.snapshot, items[place]))], way, "any")


async def _drag(step: Step, source: Search, intent: do.Move) -> None:
    where = intent.onto
    goal = _neighbour(source, where) if isinstance(where, str) else await finder.find(step, where, "any", touches=False)
    sight, edge = goal.sight, EDGES.get(intent.link)
    dragged = sight.again(source.element) or source.element
    item, onto = _item_of(sight, dragged), _item_of(sight, goal.element) if edge else _place_of(sight, goal.element)
    handles = (
        one
        for one in sight.inside(item)
        if "draggable" in one.flags or HANDLE_WORDS & {*kinds.hints(one), *code_words(one.name)}
    )
    handle = next((one for one in handles if one.box.width < item.box.width / 2), dragged)
    held = await step.selector(sight, handle, Wish(anchor=None if handle is dragged else dragged))
    place = await step.selector(sight, onto, Wish(anchor=goal.element if onto is not goal.element else None))
    moved = await step.selector(sight, dragged)
    fixed = await step.selector(sight, goal.element)
    before = [one.text for one in sight.elements if one.own_text]
    await step.do(st.Drag(held, place, edge))
    # A page may show the move at once, and undo it when its server refuses.
    await step.performer.effects.finish(step.performer.locate(place))
    if edge:
        await step.do(st.VerifyOrder(moved, fixed) if edge in ("above", "left") else st.VerifyOrder(fixed, moved))
        return

    home = _home_of(sight, dragged, onto, goal.element)

    def has_arrived(now: Sight) -> bool:
        """It is over the place, or the place has taken it in, as a bin or a folder does."""
        left, there = now.again(dragged), now.again(onto)
        if left and (holder := now.again(home)) and holder.contains(left) and not home.contains(dragged):
            return True
        has_changed = [one.text for one in now.elements if one.own_text] != before
        if not left or not there:
            return has_changed
        # Scrolling to the place moves both alike.
        has_stayed = _offset(left, there) == _offset(dragged, onto)
        has_grown = (there.box.width, there.box.height) != (onto.box.width, onto.box.height)
        is_over_it = not left.box.gap(there.box) and (has_changed or not has_stayed)
        has_passed = (left.index < there.index) != (dragged.index < onto.index) or any(
            one * other < 0 for one, other in zip(_offset(left, there), _offset(dragged, onto), strict=True)
        )
        return is_over_it or has_grown or (has_stayed and there.text != onto.text) or has_passed

    if not await step.watch(has_arrived):
        raise StepFailure(ErrorKind.NO_EFFECT, "It did not end up there.", "Check that it can be dragged there.")
    with suppress(StepFailure):
        async for proof in _proofs(step, sight, dragged, home, goal.element, (moved, fixed)):
            if await keep_if_true(step, proof):
                break


def _offset(one: Element, other: Element) -> tuple[float, float]:
    return one.box.x - other.box.x, one.box.y - other.box.y


def _home_of(sight: Sight, dragged: Element, onto: Element, named: Element) -> Element:
    """What takes in a thing that is dropped there: the column under a heading, or the list of another item."""
    if onto is not named:
        column = next(outer for outer in named.ancestors() if outer.contains(onto))
        return onto if column.contains(dragged) else column
    item, own = _item_of(sight, onto), _item_of(sight, dragged)
    is_its_like = (item.tag, item.role, item.box.width) == (own.tag, own.role, own.box.width)
    return item.parent if is_its_like and item.parent and not item.parent.contains(dragged) else onto


async def _proofs(
    step: Step, before: Sight, dragged: Element, onto: Element, named: Element, names: tuple[Selector, Selector]
) -> AsyncIterator[st.Check]:
    """Checks that were false before the drag, the most telling first."""
    now, (moved, fixed) = await step.look(PROMPT), names
    words = next((one.own_text for one in texts_in(before.snapshot, dragged)), "")
    if there := now.again(onto):
        anchor = now.again(named) if named is not onto else None
        had = {one.own_text for one in texts_in(before.snapshot, onto)}
        gained = [one.own_text for one in texts_in(now.snapshot, there) if one.own_text not in had]
        for text in [words] if words in gained else gained[:1]:
            place = await step.selector(now, there, Wish(anchor=anchor, by_content=False))
            yield st.VerifyShown("words", symbolic(text, step.values.symbols), place, portable=text == words)
    was_first = dragged.box.x < named.box.x if dragged.box.shares_line(named.box) else dragged.box.y < named.box.y
    yield st.VerifyOrder(fixed, moved) if was_first else st.VerifyOrder(moved, fixed)
    if not now.again(dragged):
        yield st.VerifyState(moved, "hidden")
    elif there and dragged.box.gap(onto.box):
        yield st.VerifyOverlap(moved, await step.selector(now, there, Wish(anchor=anchor, by_content=False)))


def _item_of(sight: Sight, text: Element) -> Element:
    draggable = next((outer for outer in list(text.lineage())[:4] if "draggable" in outer.flags), None)
    alone = [
        outer for outer in text.lineage() if sum(len(one.own_text) > 2 for one in texts_in(sight.snapshot, outer)) <= 1
    ]
    return enclosing(text, "listitem", "row") or draggable or (alone[-1] if alone else text)


def _place_of(sight: Sight, named: Element) -> Element:
    """To drop on a column that its heading names is to drop in the list under that heading."""
    if not kinds.is_in_heading(named):
        return named
    for outer in list(named.ancestors())[:4]:
        if below := [
            one for one in outer.children if one.box.y >= named.box.bottom - 2 and one.box.shares_column(named.box)
        ]:
            return max(below, key=lambda one: one.box.area)
    return named


def plan_sort(step: Step, sight: Sight, intent: do.Sort) -> Plan:
    assert intent.target
    options = tuple(replace(option, kind="column") for option in intent.target.options if option.kind in ("", "column"))
    search = step.search(sight, replace(intent.target, options=options), "click")
    by_list = do.Set(Phrase.named("sort"), value=Text(intent.target.text), manner="choose")
    by_header = aimed(search, partial(_sort, step, search, intent.descending))
    if search.ranking.best or intent.descending is not None:
        return by_header
    by_link = do.Click(intent.target.within("near", Phrase.named("sort")))
    return best_of(by_header, setting.plan_set(step, sight, by_list), pointing.plan_click(step, sight, by_link))


def column_cells(sight: Sight, header: Element) -> list[Element]:
    cell = enclosing(header, *kinds.CELL_ROLES) or header
    cells = [one for one in sight.view.by_column.get(cell.text, []) if sight.view.column(one) is cell]
    return sorted(
        (one for one in cells if not any(up.tag == "tfoot" for up in one.ancestors())), key=lambda one: one.box.y
    )


async def _sort(step: Step, search: Search, descending: bool | None) -> None:
    name = search.element.text

    def header_in(sight: Sight) -> Element | None:
        cells = (one for one in sight.elements if one.role in kinds.CELL_ROLES and is_header_cell(one))
        return next(
            (one for one in cells if any(text.own_text == first.own_text for text in texts_in(sight.snapshot, one))),
            None,
        )

    def told(sight: Sight) -> str | None:
        return header.attributes.get("aria-sort") if (header := header_in(sight)) else None

    async def is_done(sight: Sight) -> bool:
        """Keeps the check, so that a replay sees the order too."""
        title = (header := header_in(sight)) and next(texts_in(sight.snapshot, header), None)
        if not title:
            return False
        order = "sorted" if descending is None else "descending" if descending else "ascending"
        check = st.VerifyReading(await step.selector(sight, title), "order", "is", order, portable=False)
        # The rows may still be sliding to their places.
        return await keep_if_true(step, check, step.settings.timeout if told(sight) == order else 0)

    first = next(texts_in(search.sight.snapshot, search.element), search.element)
    sight = search.sight
    for attempt in range(1 if descending is None else MOST_SORT_CLICKS):
        header = header_in(sight) or search.element
        pressed = next((one for one in texts_in(sight.snapshot, header) if one.own_text == first.own_text), header)
        arrows = [one for one in sight.inside(header) if kinds.is_interactive(one) and "sort" in kinds.hints(one)]
        if arrows and not is_pressable(pressed):  # Its words do nothing, and each way has its own arrow.
            pressed = arrows[attempt % len(arrows)]
        await step.do(st.Pointer(await step.selector(sight, host_of(sight.view.owner(pressed)))))
        before, sight = sight, await step.look(PROMPT)
        # A header that tells its order need not be waited for.
        if told(sight) in (None, told(before)):
            sight = await step.look(THOROUGH)
        changed = [one.own_text for one in before.elements] != [one.own_text for one in sight.elements]
        if await is_done(sight) or (descending is None and changed):
            return
    raise StepFailure(
        ErrorKind.NO_EFFECT, f'Clicking "{name}" did not sort the table that way.', "Use the table's own sort control."
    )

"""Opens and closes accordions, branches and menus. "Open" on anything else is a click."""

from functools import partial
from itertools import islice

from verotui.controls.drivers import pointing
from verotui.controls.plans import Plan, aimed
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.matching import kinds
from verotui.matching.purposes import is_pressable
from verotui.matching.selectors import Wish
from verotui.matching.structure import texts_in
from verotui.matching.summary import shown_name, summarise
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure

# Closing something that tells no state is a guess, which any other reading of the step should beat.
BLIND_CLOSE = 0.66


def plan_expand(step: Step, sight: Sight, intent: do.Expand) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "expand")
    is_blind = not intent.open and search.ranking.best and not fold_of(sight, search.element)
    return aimed(search, partial(bring, step, search, open_it=intent.open), BLIND_CLOSE if is_blind else 1.0)


def fold_of(sight: Sight, element: Element) -> Element | None:
    """What tells whether the element is open: itself, or what it is the title of."""
    if leads_away(element):
        return None
    for outer in islice(element.lineage(), 5):
        if {"expanded", "collapsed"} & outer.flags:
            title = next(texts_in(sight.snapshot, outer), outer)
            is_own = (
                outer is element or (kinds.is_control(outer) and outer.role != "treeitem") or element.contains(title)
            )
            return outer if is_own else None
        if outer.role in kinds.OPTION_ROLES:
            break
    holder = next(filter(kinds.is_heading, islice(element.lineage(), 3)), element)
    inner = [one for one in sight.inside(holder) if {"expanded", "collapsed"} & one.flags]
    is_title = not kinds.is_control(holder) and holder.role not in ("row", "article")
    return inner[0] if len(inner) == 1 and is_title and "aria-haspopup" not in inner[0].attributes else None


def leads_away(element: Element) -> bool:
    address = element.attributes.get("href", "#")
    return not address.startswith(("#", "javascript:")) and "aria-expanded" not in element.attributes


async def bring(step: Step, search: Search, *, open_it: bool) -> None:
    sight = search.sight
    fold = fold_of(sight, search.element)
    if fold is None or (fold.role == "tab" and open_it and "selected" not in fold.flags):
        await _click_to_open(step, search, open_it)
        return
    wanted = "expanded" if open_it else "collapsed"
    chain = step.chain(sight, fold, search.wish())
    if fold.tag == "summary":
        other_state = f"{chain} >> xpath=parent::*[{'not(@open)' if open_it else '@open'}]"
    else:
        other_state = f'{chain} >> :scope[aria-expanded="{str(not open_it).lower()}"]'
    name = shown_name(fold, sight.snapshot)
    needs_it = step.css(other_state, f"{name} {'closed' if open_it else 'open'}")
    pressed = await step.selector(sight, await pointing.face_of(step, sight, fold), search.wish())
    with step.aside() as done:
        if wanted in fold.flags:
            step.statements.append(st.Pointer(pressed))
        else:
            await step.do(st.Pointer(pressed))
            await _insist(step, sight, fold, wanted)
    step.statements.append(st.IfState(needs_it, "visible", False, tuple(done)))


async def _insist(step: Step, before: Sight, fold: Element, wanted: str) -> None:
    def is_done(sight: Sight) -> bool:
        now = sight.again(fold)
        return (
            now is None
            or wanted in now.flags
            or (wanted == "expanded" and fold.role != "treeitem" and bool(sight.fresh))
        )

    if await step.watch(is_done, wait=False):
        return
    # A click may only select a branch of a tree, which has an arrow of its own.
    sight = await step.look()
    now = sight.again(fold) or fold
    if arrow := _arrow_of(sight, now):
        await step.do(st.Pointer(await step.selector(sight, arrow)))
    elif fold.role == "treeitem":
        await step.do(st.Press("ArrowRight" if wanted == "expanded" else "ArrowLeft"))
    if not await step.watch(is_done):
        message = f"The {summarise(fold, before.snapshot)} did not {'open' if wanted == 'expanded' else 'close'}."
        raise StepFailure(ErrorKind.NO_EFFECT, message, "Click the arrow or button that does it.")


def _arrow_of(sight: Sight, branch: Element) -> Element | None:
    title = next(texts_in(sight.snapshot, branch), branch)
    arrows = [
        one for one in sight.inside(branch) if one.index < title.index and 0 < one.box.width < 40 and not one.text
    ]
    return next((one for one in arrows if one.icon and not any(map(kinds.is_toggle, one.lineage()))), None)


async def _click_to_open(step: Step, search: Search, open_it: bool) -> None:
    """With no state to read, the page must at least answer a click on plain words, and lose something on a close."""
    before = search.sight
    links = [one for one in before.inside(search.element) if one.role == "link" and one.text]
    if open_it and links and not is_pressable(search.element):
        await step.do(
            st.Pointer(await step.selector(before, links[0], search.wish(by_content=not search.match.placed)))
        )
        return
    # A closed branch may not say that it is one, but for the button before its name.
    arrow = _arrow_of(before, search.element) if search.element.role == "treeitem" else None
    if arrow and arrow.role == "button" and "hidden" not in arrow.flags:
        await step.do(st.Pointer(await step.selector(before, arrow, Wish(anchor=search.element))))
    else:
        await pointing.click(step, search)
        if open_it and is_pressable(search.element):
            return
    shown = {one.ref for one in before.elements if one.own_text}

    def has_folded(sight: Sight) -> bool:
        lost = bool(shown - {one.ref for one in sight.elements})
        return (bool(sight.fresh) or sight.snapshot.url != before.snapshot.url) if open_it else lost

    if not await step.watch(has_folded):
        message = (
            f"Nothing {'opened' if open_it else 'closed'} on clicking {summarise(search.element, before.snapshot)}."
        )
        raise StepFailure(ErrorKind.NO_EFFECT, message, "Name the button or link that does it.")

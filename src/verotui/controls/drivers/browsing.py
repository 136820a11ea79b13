"""What needs no element: addresses, tabs and keys. Also scrolling."""

import re
from functools import partial
from math import ceil

from verotui.browser.performer import WHEEL_PIXELS
from verotui.controls.drivers import pointing
from verotui.controls.plans import DIRECT, Plan, aimed
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.text import find_words
from verotui.page import kinds
from verotui.page.structure import region_of

BARE_HOST = re.compile(
    r"(localhost|\d+(\.\d+){3}|([\w-]+\.)+(?!html?\b|php\b|aspx?\b|jsp\b)[a-z]{2,})(:\d+)?(/|$)", re.I
)


def plan_direct(step: Step, intent: do.Intent) -> Plan | None:
    """For an intent that needs no look at the page."""
    match intent:
        case do.Plain(statement=statement):
            return Plan(DIRECT, partial(_perform, step, statement)) if statement else Plan(DIRECT)
        case do.Visit():
            return Plan(DIRECT, partial(_visit, step, intent))
        case do.GoToTab(which=which):
            return Plan(DIRECT, partial(_switch, step, which))
        case do.Keys(target=None):
            return Plan(DIRECT, partial(_perform, step, _presses(intent)))
        case do.ScrollPage(target=None, way="up" | "down" as way):
            return Plan(DIRECT, partial(_perform, step, st.Scroll(way)))
    return None


def _presses(intent: do.Keys) -> st.Statement:
    return st.Press(intent.key) if intent.times == 1 else st.Repeat(intent.times, (st.Press(intent.key),))


async def _perform(step: Step, statement: st.Statement) -> None:
    await step.performer.settling.settle()
    await step.follow_tabs()
    await step.do(statement)


async def _visit(step: Step, intent: do.Visit) -> None:
    address = step.values.of(intent.address) if intent.address else step.settings.base_url or "/"
    if isinstance(address, str) and (host := BARE_HOST.match(address)):
        address = f"{'https' if host[3] and not host[4] else 'http'}://{address}"
    await step.do(st.Open(address, intent.new_tab))


async def _switch(step: Step, which: int | str) -> None:
    tabs = step.tabs
    await step.performer.settling.settle()
    if which == "new":
        # A step in between may have followed it already.
        if tabs.has_new or len(tabs.all) < 2 or tabs.page is not tabs.all[-1]:
            await step.do(st.SwitchTab() if tabs.has_new or len(tabs.all) < 2 else st.SwitchTab(len(tabs.all)))
        return
    await step.follow_tabs()
    if which == "previous":
        place = tabs.all.index(tabs.page)
        which = place if place else min(2, len(tabs.all))
    if isinstance(which, str):
        titles = [await page.title() for page in tabs.all]
        fitting = [number for number, title in enumerate(titles, 1) if find_words(which, title, any_case=True)]
        if len(fitting) != 1:
            kind = ErrorKind.AMBIGUOUS if fitting else ErrorKind.NOT_FOUND
            message = f'{len(fitting) or "No"} tabs are titled "{which}".'
            raise StepFailure(kind, message, "Name it by its number.", candidates=tuple(titles))
        which = fitting[0]
    await step.do(st.SwitchTab(which))


def plan_keys(step: Step, sight: Sight, intent: do.Keys) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "type")
    if not search.ranking.best:
        search = step.search(sight, intent.target, "click")
    return aimed(search, partial(_press_in, step, search, intent))


async def _press_in(step: Step, search: Search, intent: do.Keys) -> None:
    element = search.element
    if "focused" not in element.flags:
        if not kinds.is_field(element) or kinds.is_toggle(element):
            message = "Only a click can give that element the focus, and a click would also press it."
            raise StepFailure(ErrorKind.BAD_VALUE, message, "Press Tab until it has the focus, then press the key.")
        await pointing.click(step, search)
    await step.do(_presses(intent))


def plan_scroll(step: Step, sight: Sight, intent: do.ScrollPage) -> Plan:
    if intent.target is None:
        return Plan(DIRECT, partial(_scroll_page, step, sight, intent.way == "bottom"))
    search = step.search(sight, intent.target, "any")
    if (
        search.is_close_call
        and intent.way is None
        and len({match.element.text for match in search.ranking.rivals}) == 1
    ):
        search.picked = search.ranking.rivals[0]
    return aimed(search, partial(_scroll, step, search, intent), touches=False)


async def _scroll_page(step: Step, sight: Sight, down: bool) -> None:
    width, height = sight.snapshot.viewport
    panes = [one for one in sight.elements if "scrollable" in one.flags and one.box.area > width * height / 3]
    root = sight.elements[0]
    length = max(one.box.bottom for one in sight.elements if "fixed" not in one.flags) - root.box.y
    if panes and root.box.height <= height + 2:
        await _scroll_within(step, sight, panes[-1], "bottom" if down else "top")
    else:
        await _wheel(step, down, length)


async def _scroll(step: Step, search: Search, intent: do.ScrollPage) -> None:
    sight, element = search.sight, search.element
    if intent.way is None:
        await step.do(st.ScrollTo(await step.target(search)))
        return
    around = (*element.lineage(), *sight.inside(element), *sight.inside(region_of(sight.snapshot, element)))
    pane = element if element.tag == "textarea" else next((one for one in around if "scrollable" in one.flags), None)
    if pane is None:
        raise StepFailure(ErrorKind.NO_EFFECT, "That part of the page does not scroll.", "Scroll the page instead.")
    await _scroll_within(step, sight, pane, intent.way)


async def _scroll_within(step: Step, sight: Sight, pane: Element, way: str) -> None:
    await step.do(st.Pointer(await step.selector(sight, pane), "hover"))
    length = int(pane.attributes.get(":scroll-height", 10 * WHEEL_PIXELS))
    await _wheel(step, way in ("down", "bottom"), length if way in ("top", "bottom") else 1)


async def _wheel(step: Step, down: bool, pixels: float) -> None:
    turn = st.Scroll("down" if down else "up")
    times = ceil(pixels / WHEEL_PIXELS)
    await step.do(st.Repeat(times, (turn,)) if times > 1 else turn)

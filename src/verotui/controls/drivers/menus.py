"""Goes down a path of menus or branches."""

from functools import partial

from verotui.controls import finder
from verotui.controls.drivers import folding, pointing
from verotui.controls.plans import Plan, aimed
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.matches import STRONG
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Phrase


def plan_walk(step: Step, sight: Sight, intent: do.Walk) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "expand")
    return aimed(search, partial(_walk, step, search, intent.path))


def gestures_for(search: Search) -> tuple[pointing.Gesture, ...]:
    """Pointing comes first where a click could leave the page, or shut a submenu that pointing has opened."""
    element = search.element
    in_open_menu = any(outer.role == "menu" for outer in element.ancestors())
    is_button = any(outer.role == "button" or outer.tag == "summary" for outer in list(element.lineage())[:3])
    return ("click", "hover") if is_button and not in_open_menu else ("hover", "click")


async def _walk(step: Step, search: Search, path: tuple[Phrase, ...]) -> None:
    for phrase in path:
        await _reveal(step, search, phrase)
        step.progress += 1
        search = await finder.find(step, phrase, "click")
    await pointing.click(step, search)


async def _reveal(step: Step, opener: Search, phrase: Phrase) -> None:
    fold = folding.fold_of(opener.sight, opener.element)
    if fold and (fold.role == "treeitem" or "expanded" in fold.flags or fold.tag == "summary"):
        await folding.bring(step, opener, open_it=True)
        return
    selector = await pointing.press_target(step, opener)

    def has_appeared(sight: Sight) -> bool:
        found = step.search(sight, phrase, "click")
        return found.score >= STRONG and found.element in sight.view.fresh

    was_there = step.search(opener.sight, phrase, "click").score >= STRONG
    for gesture in gestures_for(opener):
        await step.do(st.Pointer(selector, gesture))
        if await step.watch(has_appeared, wait=False) or (gesture == "click" and was_there):
            return
        if gesture == "click" and not (await step.look()).again(opener.element):
            return

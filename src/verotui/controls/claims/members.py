"""A selector for all the members of a list, and for nothing else."""

from collections.abc import Iterator, Sequence

from verotui.controls.claims.checker import Checker
from verotui.controls.refusals import quoted
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.language.words import stem, words_of
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import Selector
from verotui.model.text import find_words
from verotui.page import kinds
from verotui.page.structure import common_ancestor, enclosing, texts_in
from verotui.selectors.proposals import Wish, in_frame
from verotui.selectors.strategies import css_of, quote


async def selector_of_all(checker: Checker, members: Sequence[Element], words: str, but_for: str = "") -> Selector:
    """It must not find them by the words `but_for`, which are about to be checked in each."""
    step, sight = checker.step, checker.sight
    refs = [member.ref for member in members]
    for chain in _chains(step, sight, members, words):
        if but_for and ":text-is(" in chain.rpartition(" >> ")[2] and find_words(but_for, chain, any_case=True):
            continue
        found = await step.refs_of(selector := step.css(f"{chain} >> visible=true", words))
        if sorted(found) == sorted(refs) or (len(refs) > len(found) > 100 and found == refs[: len(found)]):
            if members[0].role in kinds.CELL_ROLES:
                checker.keep_to_column(members[0], selector)
            return selector
    message = f"No selector matches just {quoted(words)}, so the check cannot be saved."
    raise StepFailure(ErrorKind.AMBIGUOUS, message, "Name them by a selector: Verify there are 3 css=.item")


def _chains(step: Step, sight: Sight, members: Sequence[Element], words: str) -> Iterator[str]:
    first = members[0]
    yield from (str(one.value) for one, found in sight.view.given.items() if found == list(members))
    own = css_of(first)
    if first.role == "heading":
        yield in_frame("role=heading", first, sight.snapshot, step.settings.test_id_attributes)
    links = (
        [f"role={first.role}[name={quote(first.name)}]"]
        if first.name and all(one.name == first.name for one in members)
        else []
    )
    if first.role == "row":
        own = "tr" if first.tag == "tr" else own
        links += [
            f"tbody > {own}:has(> td:not([colspan]))",
            f"{own}:has([role=gridcell], [role=cell])",
            f"{own}:has(> td)",
        ]
    elif first.role in kinds.CELL_ROLES:
        links += [f"tbody > tr > :nth-child({first.position})", f"{own}:nth-child({first.position})"]
        links += [
            f"{own}[aria-colindex={quote(index)}]" for index in filter(None, [first.attributes.get("aria-colindex")])
        ]
    holder = enclosing(first, *kinds.TABLE_ROLES) or (first.parent and common_ancestor(first.parent, members[-1]))
    links += [f"> {first.tag}", f"> {own}", own] if holder is first.parent else [own, first.tag]
    shared = set.intersection(*({one.own_text for one in texts_in(sight.snapshot, member)} for member in members))
    links += [f"{own}:has(:text-is({quote(text)}))" for text in sorted(shared)]
    # "2 Paid orders" must ask for Paid, also on a day when all of them are.
    if asked := [
        text
        for text in sorted(shared)
        if find_words(text, words, any_case=True) or stem(text.lower()) in words_of(words).stems
    ]:
        links.insert(0, own + "".join(f":has(:text-is({quote(text)}))" for text in asked))
    if holder and holder.contains(members[-1]) and holder.tag not in ("html", "body"):
        scope = step.chain(sight, holder, Wish(by_content=False))
        yield from (f"{scope} >> {link}" for link in links)
    yield from (
        in_frame(link, first, sight.snapshot, step.settings.test_id_attributes) for link in links if link[0] != ">"
    )

"""Keeps one word of a text, and checks the rest: `"Issue #<id> created." is shown`."""

import re
from contextlib import suppress

from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.language.grammar.reader import read
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.clauses import quotations
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.values import Joined, Variable
from verotui.page.summary import shortened
from verotui.page.texts import UNSEEN, showing
from verotui.selectors.proposals import Wish

LONGEST_TEXT = 300
# A test of escaping expects to see markup as it was typed.
_SLOT = re.compile(r"<(?!(?:[abipu]|br|em|h\d|div|img|svg|span|script|strong|html|body)>)([A-Za-z_]\w*)>")


async def check_around_a_slot(step: Step) -> bool:
    """False if the line has none, or if the page shows its words just as they stand."""
    quoted = [step.line[start:end] for start, end in quotations(step.line)]
    pieces = _SLOT.split(quoted[0]) if len(quoted) == 1 and "</" not in quoted[0] else []
    if len(pieces) != 3 or not re.search(r"\w", pieces[0] + pieces[2]) or not _says_it_is_shown(step.line):
        return False
    before, name, behind = pieces
    fixed = [
        r"\s+".join(map(re.escape, step.values.text(Text(one, quoted=True)).split(" "))) for one in (before, behind)
    ]
    pattern = re.compile(rf"(?<!\w){fixed[0]}(\S+{'?' * bool(behind)}){fixed[1]}(?!\w)")

    def holders(sight: Sight) -> list[Element]:
        fitting = [one for one in sight.elements if len(one.text) <= LONGEST_TEXT and pattern.search(one.text)]
        seen = [one for one in fitting if not UNSEEN & one.flags]
        return [one for one in seen if not any(other is not one and one.contains(other) for other in seen)]

    if not (found := await step.watch(lambda sight: (sight, ones) if (ones := holders(sight)) else None)):
        return False
    sight, (element, *others) = found
    if showing(sight.snapshot, quoted[0], any_case=False):
        return False
    if any(pattern.findall(one.text) != pattern.findall(element.text)[:1] for one in (element, *others)):
        raise StepFailure(ErrorKind.AMBIGUOUS, f"Several texts fit, each with its own <{name}>.", "Quote more of it.")
    await keep_part(step, sight, element, pattern, name)
    values = (step.values.of(Text(before, quoted=True)), Variable(name), step.values.of(Text(behind, quoted=True)))
    parts = [part for value in values for part in (value.parts if isinstance(value, Joined) else [value]) if part]
    await step.do(st.VerifyShown("words", Joined(tuple(parts))))
    return True


def _says_it_is_shown(line: str) -> bool:
    """And no more than that: a denial, a place or a further step would be lost."""
    with suppress(StepFailure):
        reading = min(read(line), key=lambda one: one.cost)
        intent = reading.intent
        if isinstance(intent, do.Shown | do.Says) and not (intent.negated or reading.rest):
            return not (intent.target and any(one.relations for one in intent.target.options[:1]))
    return False


async def keep_part(step: Step, sight: Sight, element: Element, pattern: re.Pattern[str], name: str) -> None:
    """The pattern's one group. Its spaces are cut out too, so that a "not" beside it cannot pass for a part of it."""
    selector = await step.selector(sight, element, Wish(by_content=False))
    with step.aside():
        await step.do(st.Remember(name, selector))
    whole = str(step.performer.locals.pop(name))
    if found := pattern.search(whole):
        pieces = (whole[: found.start(1)], whole[found.end(1) :])
        # What is new in every run cannot be cut out by its words.
        is_fixed = not any(text in piece for text in step.values.symbols for piece in pieces) and "\n" not in whole
        await step.do(st.Remember(name, selector, around=(*filter(None, pieces), " ")))
        if is_fixed and step.performer.locals[name] == found[1]:
            return
    message = f'I cannot keep "{name}" apart from the rest of "{shortened(element.text)}".'
    raise StepFailure(ErrorKind.BAD_VALUE, message, "Remember an element that shows the value alone.")

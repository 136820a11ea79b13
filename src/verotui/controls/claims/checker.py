"""Runs a claim: its planner names the subject and writes the checks, and the evaluator alone says whether they hold."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from verotui.browser.verification import Known
from verotui.checks.verdicts import Verdict
from verotui.controls.plans import Plan
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.matches import FLOOR
from verotui.model import statements as st
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import By, Selector, Target
from verotui.model.text import find_words, plain
from verotui.page.structure import texts_in
from verotui.selectors.proposals import Wish

# The score of a claim that something is absent, which any reading that finds its subject should beat.
BY_ABSENCE = 0.68
# An element may be described loosely, but one with a longer label is another element.
PRESENT = 0.78
# Words found in a part of the page rank below a reading that takes that part for a field with a value.
SCOPED = 0.9
# What a snapshot does not show may be further down a list, or may have come and gone.
UNSEEN_SO_FAR = FLOOR + 0.001
OPPOSITE: dict[str, st.Comparison] = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
BY_PLACE = (":nth-child(", "aria-colindex", "xpath=/")


class Unmet(StepFailure):
    """A claim is false just now. The step looks again, since a later page may have a better subject."""

    def __init__(self, failure: StepFailure) -> None:
        Exception.__init__(self, *failure.args)
        self.error = failure.error


class Checker:
    """For one try at one claim."""

    def __init__(self, step: Step, sight: Sight, *, waits: bool = False) -> None:
        self.step, self.sight = step, sight
        self.columns: list[st.Check] = []
        """That each subject which is found by its place in a row is still under its header."""
        self._waits = waits
        self._known: dict[Target, Known] = {}

    async def subject(self, element: Element, wish: Wish | None = None) -> Selector:
        selector = await self.step.selector(self.sight, element, wish)
        self._known[selector] = Known(self.sight.frame_of(element), element.ref)
        self.keep_to_column(element, selector)
        return selector

    def keep_to_column(self, element: Element, selector: Selector) -> None:
        header = self.sight.view.column(element)
        title = header and next(texts_in(self.sight.snapshot, header), None)
        if title and any(place in str(selector) for place in BY_PLACE):
            self.columns.append(st.VerifyColumn(selector, title.own_text))

    async def decide(self, check: st.Check, *, once: bool = False, listing: bool = False) -> Verdict:
        """A `listing` only asks what is there, and never waits for the check to hold."""
        performer, target = self.step.performer, getattr(check, "target", None)
        if self._waits and not (once or listing):
            return await performer.decide(check, self.step.settings.timeout)
        return await performer.decide(check, known=self._known.get(target) if target else None, once=once)

    async def is_gone(self, element: Element) -> Verdict:
        """Asks about an element that needs no selector, as no check of it is saved."""
        known, anything = Known(self.sight.frame_of(element), element.ref), Selector(By.CSS, "*")
        return await self.step.performer.decide(st.VerifyState(anything, "hidden"), known=known, once=True)

    async def verify(self, checks: Sequence[st.Check], expected: str, otherwise: Callable[[], str] = str) -> None:
        """Keeps the checks as the step's statements, if they all hold."""
        kept = []
        for check in (*self.columns, *checks):
            verdict = await self.decide(check)
            if not verdict.holds:
                failure = verdict.failure(expected, "" if verdict.actual else otherwise() or "nothing like it")
                raise failure if self._waits else Unmet(failure)
            kept.append(self._as_saved(check, verdict))
        self.step.statements += kept
        self.step.restart_clock()

    def _as_saved(self, check: st.Check, verdict: Verdict) -> st.Check:
        """With the page's own spelling, which is at least as strict, and which Vero's own checks can then ask for."""
        if not isinstance(check, st.VerifyReading) or check.reading == "count":
            return check
        whole, expected, target = verdict.whole, check.expected, check.target
        if whole is None or check.negated or check.test in OPPOSITE or self.step.values.holds_secret(whole):
            return replace(check, portable=False)
        wanted, is_literal = self.step.performer.text(expected), isinstance(expected, str)
        if check.test != "is":
            spelled = find_words(wanted, whole, any_case=check.any_case) if is_literal else None
            is_pattern = target is None and re.search(r"[][?+*(){}|\\^$]", wanted)
            check = replace(check, expected=spelled, any_case=False) if spelled else check
            return replace(check, portable=(bool(spelled) or wanted in whole) and not is_pattern)
        is_all = check.reading != "text" or check.label is not None or plain(whole) == verdict.matched
        if not is_all or not (is_literal or (whole == wanted and check.label is None)):
            return replace(check, portable=False)
        expected = whole if is_literal else expected
        match check.reading, target:
            case ("url" | "title") as subject, None:
                return st.VerifyPage(subject, expected)
            case ("href" | "placeholder" | "type") as attribute, Selector() as on if whole:
                return st.VerifyAttribute(on, attribute, expected)
            case "value", Selector() as on if verdict.is_native:
                return st.VerifyContent(on, "value", expected)
            case "text", Selector() as on if verdict.is_native:
                # Vero's own check would pass a sum that is struck out.
                is_figure = any(map(str.isdigit, whole))
                return (
                    st.VerifyReading(on, "text", "is", expected)
                    if is_figure
                    else st.VerifyContent(on, "text", expected)
                )
        return replace(check, portable=False)


Checks = Callable[[Checker], Awaitable[Sequence[st.Check]]]


def claim(
    step: Step,
    sight: Sight,
    score: float,
    checks: Checks,
    expected: str,
    *,
    search: Search | None = None,
    patient: bool = False,
    otherwise: Callable[[], str] = str,
) -> Plan:
    """`expected` tells the claim in the tester's words, and `otherwise` what is there in place of a missing thing."""

    async def run() -> None:
        # A tester who has chosen the subject is not asked again.
        checker = Checker(step, sight, waits=bool(search and search.reason and search.picked))
        try:
            written = await checks(checker)
        except StepFailure as failure:
            raise Unmet(failure) if failure.error.kind is ErrorKind.NOT_FOUND else failure from None
        await checker.verify(written, expected, otherwise)

    async def condition() -> st.Check:
        return (await checks(Checker(step, sight)))[-1]

    return Plan(score, run, search, None, patient, touches=False, condition=condition)


def given(*checks: st.Check) -> Checks:
    async def written(_: Checker) -> Sequence[st.Check]:
        return checks

    return written

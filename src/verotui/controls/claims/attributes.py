"""Where a link leads, what a field's placeholder is, and whether a field hides what is typed."""

from collections.abc import Sequence
from urllib.parse import urljoin

from verotui.controls.claims.verdicts import verdict
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import quoted
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching.strategies import quote
from verotui.matching.texts import are_same
from verotui.model import intents as do
from verotui.model import statements as st


def plan_attribute(step: Step, sight: Sight, intent: do.HasAttribute) -> Plan:
    assert intent.target
    name, wanted = intent.attribute, step.values.text(intent.expected)
    search = step.search(sight, intent.target, "click" if name == "href" else "type")
    if not search.ranking.best or (name == "href" and name not in search.element.attributes):
        return aimed(search, nothing, 0, touches=False)
    actual = search.element.attributes.get(name, "")
    if name == "href":
        agrees = len({urljoin(sight.snapshot.url, address).rstrip("/") for address in (wanted, actual)}) == 1
    else:
        agrees = are_same(wanted, actual, any_case=not intent.expected.quoted)

    async def assertions() -> Sequence[st.Statement]:
        selector = await step.target(search)
        held = search.element.attributes.get(name, "")
        if intent.negated:
            spellings = (
                (wanted, wanted.removesuffix("/") if wanted.endswith("/") else f"{wanted}/")
                if name == "href"
                else (wanted,)
            )
            flag = " i" * (name != "href" and not intent.expected.quoted)
            denied = ", ".join(f"[{name}={quote(one)}{flag}]" for one in spellings)
            other = f"{step.chain(sight, search.element, search.wish())} >> :scope:not({denied})"
            return [st.VerifyContent(step.css(other, f"{search.phrase.text} {name}"), "count", 1)]
        return [st.VerifyAttribute(selector, name, step.values.spelled(intent.expected, held if agrees else wanted))]

    return verdict(
        step,
        search.score,
        is_true=search.is_close_call or agrees != intent.negated,
        expected=f'the {name} of {quoted(intent.target.text)} {"not " * intent.negated}to be "{wanted}"',
        actual=f'"{actual}"',
        assertions=assertions,
        search=search,
        patient=intent.negated,
    )

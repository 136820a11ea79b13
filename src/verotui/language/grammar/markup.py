"""Expectations about what a person learns without reading an element: where it leads, its placeholder, its mask."""

from collections.abc import Iterator

from verotui.language.grammar.acting import ADDRESS
from verotui.language.grammar.patterns import fits, match
from verotui.language.grammar.phrases import phrase
from verotui.language.grammar.predicates import MODALS
from verotui.language.grammar.prose import WHOLE_PAGE
from verotui.language.grammar.rules import Sense
from verotui.language.grammar.values import text_of
from verotui.language.tokens import Tokens
from verotui.model import intents as do
from verotui.model.descriptions import Text


def of_markup(tokens: Tokens) -> Iterator[Sense]:
    leads = "points|point|links|link|leads|lead|goes|go"
    for pattern, attribute in (
        (f"{{thing}} should|does? no=not? {leads} to|at {{value}}", "href"),
        ("the href|target|address|url|destination of {thing} is|should_be no=not? {value}", "href"),
        ("{thing} should? has|have|shows|show a|the? placeholder text|of? {value}", "placeholder"),
        ("{thing} placeholder text? is|should_be|reads|says no=not? {value}", "placeholder"),
        ("the placeholder text? of|in|for {thing} is|should_be|reads|says no=not? {value}", "placeholder"),
        ("{thing} is|should no=not? be? masked|obscured", "type"),
    ):
        for bound in match(pattern, tokens):
            text, thing = text_of(bound["value"]) if "value" in bound else Text("password"), bound["thing"]
            is_misread = thing[-1].word in (*MODALS, "not") or fits(WHOLE_PAGE, thing)
            if text and not is_misread and (attribute != "href" or ADDRESS.fullmatch(text.text)):
                yield Sense(do.HasAttribute(phrase(thing), attribute=attribute, expected=text, negated="no" in bound))

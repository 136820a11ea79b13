"""Saves that words can be seen, and that a message has its tone."""

import re

from verotui.controls.claims.tones import CONTRARY, DESCRIBED_BY, classes_of, is_toned_by_its_words, marks_of, news_link
from verotui.controls.claims.verdicts import ANY_ONE, confirm_also
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching.selectors import in_frame
from verotui.matching.strategies import is_generated, quote
from verotui.matching.text_links import exact_text, text_pattern
from verotui.model import statements as st
from verotui.model.elements import Element
from verotui.model.text import whole_words

ANY_WORDS = "text=/[!-~]/"


def words_seen(
    step: Step, scope: str, element: Element, words: str, name: str = "", *, affirmed: bool = False, only: str = ""
) -> list[st.Statement]:
    """`scope` is empty, or a chain that ends with its joint. Words that are `affirmed` must not follow a "not".

    `only` is a link that the element with the words must pass.
    """
    links = [exact_text(words)] if element.own_text == words else []
    if any(text in words for text in step.values.symbols):
        # A variable cannot be escaped for a pattern, so one with marks in it is matched with the words around it.
        is_plain = re.fullmatch(r"[\w @.,:'/-]+", words)
        links.append(
            f":text-matches({quote(words.join(whole_words(words)))})" if is_plain else exact_text(element.own_text)
        )
    patterns = [text_pattern(words, any_case=False, any_space=any_space) for any_space in (False, True)]
    links += [unless_denied(patterns[0])] * (affirmed and words[0].isalpha()) + patterns
    if element.children and words[0].isalpha() and " " in words:
        # Markup need have no space between one block and the next, where a person sees one.
        links.append(links[-1].replace(whole_words(words)[0], "", 1))
    ending = " >> ".join(filter(None, (only, ANY_ONE)))
    selectors = (step.css(f"{scope}{link} >> {ending}", name or words) for link in dict.fromkeys(links))
    return [st.VerifyState(selector, "visible") for selector in selectors]


def unless_denied(link: str) -> str:
    return link.replace("text=/", "text=/(?<![Nn]ot |not be |n.t be )", 1)


async def confirm_tone(step: Step, sight: Sight, message: Element, tone: str, words: str = "") -> None:
    """That a message of this tone says the words, or anything. Vero cannot ask for a colour, only for markup."""
    root, name = in_frame("", message, sight.snapshot, step.settings.test_id_attributes), f"{tone} message"
    own = "" if words else f"{step.chain(sight, message)} >> "

    def saying(mark: str) -> str:
        if words:
            return f"{root}{mark} >> {words_link(step, words)} >> {ANY_ONE}"
        return f"{own}:is(:scope{mark}, {mark} :scope) >> {ANY_WORDS} >> {ANY_ONE}"

    ways = [st.VerifyState(step.css(saying(mark), name), "visible") for mark in marks_of(message, tone)]
    if tone == "error" and (own_id := message.attributes.get("id")) and not is_generated(own_id):
        pointers = ", ".join(f"[{link}~={quote(own_id)}]" for link in DESCRIBED_BY)
        field = step.css(f"{root}[aria-invalid=true]:is({pointers}) >> {ANY_ONE}", "invalid field")
        ways.append(st.VerifyState(field, "visible"))
    if not words and is_toned_by_its_words(message, tone):
        ways.append(st.VerifyState(step.css(f"{own}{news_link(tone)} >> {ANY_ONE}", name), "visible"))
    contrary = step.css(saying(f":is({classes_of(CONTRARY[tone])})"), f"{CONTRARY[tone]} message")
    await confirm_also(step, *ways, st.VerifyState(contrary, "hidden"))


def words_link(step: Step, words: str) -> str:
    """A link that finds them in any case. A variable cannot be escaped for a pattern."""
    is_symbolic = any(text in words for text in step.values.symbols)
    return f":text({quote(words)})" if is_symbolic else text_pattern(words, any_case=True, any_space=True)

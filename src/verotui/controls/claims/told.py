"""A message or an outcome in the tester's own words: the scorer finds the message, and its words are saved."""

import re
from collections.abc import Sequence
from itertools import islice

from verotui.controls.claims.checker import Checker, claim
from verotui.controls.claims.messages import BARE, NEGATION, pinned, tone_named
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.refusals import quoted
from verotui.controls.sight import Search
from verotui.controls.step import Step
from verotui.language.grammar.claiming import SMALL_WORDS
from verotui.language.grammar.vocabulary import CARDINALS
from verotui.language.words import words_of
from verotui.model import statements as st
from verotui.model.clauses import Clause
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import kinds
from verotui.page.purposes import is_pressable
from verotui.page.summary import shortened
from verotui.selectors.proposals import Wish

LONGEST_MESSAGE = 300
WORD = r"[\w'’#@.-]*\w"
WORTH_ASKING = 0.5
# Both the judge and the comparison must be so sure of other words, or else the tester is asked.
SURE_OF_A_PARAPHRASE = 0.9
UNTELLING = BARE | SMALL_WORDS | {"that", "this", "should", "gets", "got", "now", "new"}


def plan_told(step: Step, found: Search, clause: Clause) -> Plan:
    # The tester will be asked, so the best guess need not be sure.
    guessed = [one.element for one in found.ranking.matches[:1] if found.ranking.guessed]
    search = found if found.ranking.best else found.sight.among(guessed, found.phrase.text, "any")
    message = _message(search, clause) if search.ranking.best else None
    if message is None:
        return aimed(found, nothing, 0, touches=False)
    told = _same_words(search, message, clause) if found.ranking.best else []
    likeness, reworded = (1.0, []) if told else _other_words(step, message, clause)
    if not (told or reworded):
        return aimed(found, nothing, 0, touches=False)
    is_sure = min(found.score, likeness) >= SURE_OF_A_PARAPHRASE and not _differs(search, message, clause)

    async def checks(checker: Checker) -> Sequence[st.Check]:
        if not (told or is_sure):
            raise _in_doubt(search)
        tone = next(filter(None, map(tone_named, found.phrase.options)), None) if clause.act == "says" else None
        if tone or kinds.is_message(message):
            check = st.VerifyShown(tone or "message")
        else:
            check = st.VerifyShown("words", target=await checker.subject(message, Wish(by_content=False)))
        return [await pinned(checker, check, told or reworded)]

    return claim(step, found.sight, search.score, checks, f"to see {quoted(found.phrase.text)}", search=search)


def _message(search: Search, clause: Clause) -> Element | None:
    """Any sentence on the page may tell the tester something. Only a message shows that something has happened."""
    element = search.element
    is_a_sentence = clause.act == "says" and len(element.text.split()) > 2 and not is_pressable(element)
    message = next(filter(kinds.is_message, islice(element.lineage(), 3)), element if is_a_sentence else None)
    return message if message and len(message.text) <= LONGEST_MESSAGE else None


def _same_words(search: Search, message: Element, clause: Clause) -> list[str]:
    """The tester's words that the message has too. The evaluator then sees that it neither denies nor only promises."""
    # A message gives a thing's name, and seldom what it is: the product "Mug".
    named = (re.sub(r'^(the )?[a-z]+ (?="\w)', "", clause.words(span)) for span in clause.told)
    said = [word for words in named for word in re.findall(WORD, words)]
    shown = set(words_of(message.text).stems)
    figures = {word: str(number) for number, word in enumerate(CARDINALS) if str(number) in shown}
    telling = [figures.get(word.lower(), word) for word in said if word.lower() not in UNTELLING]
    told = [word for word in telling if NEGATION.fullmatch(word) or shown.issuperset(words_of(word).stems)]
    # A message need not say what its page is about. "The payment was sent" is not "The email was sent".
    is_whole = all(word in told or search.sight.view.subject.issuperset(words_of(word).stems) for word in telling)
    return told if is_whole and told[-1:] == telling[-1:] else []


def _other_words(step: Step, message: Element, clause: Clause) -> tuple[float, list[str]]:
    """The sentence that seems to say the same, but for numbers that another run would change."""
    from verotui.language.comparison import likeliest_sentence

    if step.values.holds_secret(message.text):
        return 0, []
    likeness, sentence = likeliest_sentence(message.text, clause)
    words, said = re.findall(WORD, sentence) * (likeness >= WORTH_ASKING), words_of(clause.line).plain
    return likeness, [word for word in words if not any(map(str.isdigit, word)) or set(words_of(word).plain) <= {*said}]


def _differs(search: Search, message: Element, clause: Clause) -> bool:
    """In most of its words, a denial, its tone, or a field, a name or a number of which the message does not speak."""
    told = " ".join(map(clause.words, (*clause.told, *clause.scopes)))
    is_denied, denies = (any(map(NEGATION.fullmatch, re.findall(WORD, one))) for one in (told, message.text))
    if is_denied != denies or (clause.act == "outcome" and not denies and kinds.tone_of(message) == "error"):
        return True
    telling = set(words_of(told).stems) - UNTELLING
    lacking = telling - words_of(message.text).keys
    if 2 * len(lacking) > len(telling):
        return True
    labels = " ".join(one.label or one.name for one in search.sight.elements if kinds.is_field(one))
    names = " ".join(re.findall(r'\d+|(?<=\w )[A-Z]\w+|"[^"]*"', told))
    return not lacking.isdisjoint((*words_of(labels).stems, *words_of(names).stems, *CARDINALS))


def _in_doubt(search: Search) -> StepFailure:
    message = f'I am not sure that this is what the message "{shortened(search.element.text)}" says.'
    return StepFailure(ErrorKind.UNSURE, message, "If it is, confirm it in the console, or quote the message.")

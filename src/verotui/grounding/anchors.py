"""What a step told its element by, so that the saved selector keeps to the same row, section or place."""

from verotui.grounding.descriptions import terms_of
from verotui.grounding.features import Page, is_at_its_place, is_explained
from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import Match
from verotui.grounding.scorer import Grounding, Guess
from verotui.language.words import stem
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.structure import common_ancestor
from verotui.page.view import View
from verotui.selectors.scopes import Scope


def match_of(ranker: Ranker, asked: Phrase, grounding: Grounding, guess: Guess) -> Match:
    match = _by_its_terms(ranker.view, grounding, guess)
    relations = () if match.scopes or match.placed else (one for option in asked.options for one in option.relations)
    return next((placed for one in relations for placed in ranker.related([match], one)), match)


def _by_its_terms(view: View, grounding: Grounding, guess: Guess) -> Match:
    score = guess.probability
    page: Page = view.derived[Page]
    element, item = guess.element, page.describer.item(guess.element)
    own, around = is_explained(guess.fits, "label"), is_explained(guess.fits, "row", "section")
    left = [at for at, term in enumerate(grounding.terms) if term.part in ("target", "scope") and not own[at]]
    words = {stem(grounding.terms[at].word) for at in left if around[at]}
    anchor = _anchor(page, element, item, words)
    placed = next((grounding.terms[at] for at in left if not around[at] and is_at_its_place(guess.fits)[at]), None)
    scopes = [Scope(anchor.ref)] if anchor else []
    if dialog := next(filter(kinds.is_dialog, element.ancestors()), None):
        scopes += [Scope(dialog.ref, by_name=False)] * any(term.part == "scope" for term in grounding.terms)
    if placed:
        return Match(element, score, anchor, item or element, placed.ordinal, scopes=tuple(scopes))
    is_whole = bool(element.children) and not element.own_text and not kinds.is_interactive(element)
    return Match(element, score, anchor, whole=is_whole, scopes=tuple(scopes))


def _anchor(page: Page, element: Element, item: Element | None, words: set[str]) -> Element | None:
    """The text in its row, or the title above it, of which the step has the most."""

    def share(text: Element) -> float:
        shown = set(map(stem, terms_of(text.own_text)))
        return len(shown & words) ** 2 / max(len(shown), 1)

    texts = {text for word in words for text in page.showing.get(word, ()) if not element.contains(text)}
    titles = (text for text in texts if kinds.is_in_heading(text) and text.index < element.index)
    near = [text for text in texts if item and item.contains(text)] or titles
    telling = (text for text in near if share(text) >= 0.5 and not text.contains(element))
    return max(telling, key=lambda text: (share(text), common_ancestor(text, element).depth, text.index), default=None)

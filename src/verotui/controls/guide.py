"""Who the finder turns to when the page alone does not settle which element is meant."""

from collections.abc import Sequence

from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import Ranking
from verotui.model.descriptions import Phrase, Precedent
from verotui.model.elements import Element, Fingerprint
from verotui.model.results import Choice, Purpose
from verotui.model.selectors import Proposal
from verotui.selectors.order import reordered


class Guide:
    """Knows nothing and asks nobody. Memory and the console each override a part, which may run in a thread."""

    def recall(self, wording: str, purpose: Purpose, url: str) -> Fingerprint | None:
        """The element that a tester once chose for these words on this kind of page."""
        return None

    def has_a_meaning(self, line: str) -> bool:
        """On any page."""
        return False

    def meaning(self, line: str, url: str) -> Sequence[str]:
        """The plain steps that a tester once said this line stands for, on this kind of page."""
        return ()

    def advise(self, ranker: Ranker, asked: Phrase, purpose: Purpose, fresh: Ranking) -> tuple[Ranking, str] | None:
        """A better ranking than the page alone gave, and why."""
        return None

    def precedents(self, url: str, names: Sequence[str]) -> Sequence[Precedent]:
        """The words that have meant the elements of these names, anywhere in the application."""
        return ()

    def test_ids(self, url: str) -> list[str]:
        """The application's own test-id attributes."""
        return []

    def prefer(self, proposals: list[Proposal], url: str, preferred: Sequence[str]) -> list[Proposal]:
        """The selectors for one element, in the order in which to try them."""
        return reordered(proposals, preferred, {})

    async def choose(self, choice: Choice) -> Element | None:
        """Settles a close call with an element of `choice.snapshot`, or lets the step fail."""
        return None

"""Who the finder turns to when the page alone does not settle which element is meant."""

from verotui.model.elements import Element, Fingerprint
from verotui.model.results import Choice, Purpose


class Guide:
    """Knows nothing and asks nobody. Memory and the console each override a part."""

    def recall(self, wording: str, purpose: Purpose, url: str) -> Fingerprint | None:
        """The element that a tester once chose for these words on this kind of page."""
        return None

    async def choose(self, choice: Choice) -> Element | None:
        """Settles a close call with an element of `choice.snapshot`, or lets the step fail."""
        return None

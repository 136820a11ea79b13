"""What the page and the network showed when a step failed. All of it is redacted text."""

from dataclasses import dataclass

# What the browser reports, and a diagnosis recognises.
HIDDEN = "The element is hidden."
DETACHED = "The page replaced the element while the step was using it."
NO_OPTION = "The list has no such option."


@dataclass(frozen=True)
class Exchange:
    """A request that failed, or that has had no answer."""

    method: str
    url: str
    """Without its query, which may hold a token."""
    resource: str
    is_own: bool
    """It went to the site under test, and not to a third party."""
    status: int = 0
    failure: str = ""

    def __str__(self) -> str:
        return f"{self.method} {self.url}: {f'HTTP {self.status}' if self.status else self.failure or 'no answer yet'}"


@dataclass(frozen=True)
class Evidence:
    url: str = ""
    sought: str = ""
    """The name of what the step looked for."""
    console_errors: tuple[str, ...] = ()
    script_errors: tuple[str, ...] = ()
    failed_requests: tuple[Exchange, ...] = ()
    pending_requests: tuple[Exchange, ...] = ()
    validation_messages: tuple[str, ...] = ()
    announcements: tuple[str, ...] = ()
    """What the page's alerts and status messages say."""
    sent_to_login_from: str = ""
    busy_sign: str = ""
    look_alike: str = ""
    """The name of the one control that resembles what was sought."""
    is_concealed: bool = False
    """What was sought is in the document, but not shown."""
    opener: str = ""
    """The name of the control that would show it."""
    has_vanished: bool = False
    """It was in this document earlier."""
    closer: str = ""
    """The name of the control that puts an overlay away."""

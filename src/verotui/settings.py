"""Settings of one run."""

from dataclasses import dataclass
from pathlib import Path

TEST_ID_ATTRIBUTES = (
    "data-testid",
    "data-test-id",
    "data-test",
    "data-cy",
    "data-qa",
    "data-automation-id",
    "data-e2e",
)


@dataclass(frozen=True)
class Settings:
    workspace: Path = Path(".verotui")
    scenarios: Path = Path("scenarios")
    base_url: str | None = None
    timeout: float = 10.0
    """Seconds that a step waits for its element, or for an assertion to hold."""
    cdp: str | None = None
    connect: str | None = None
    """The address of a remote Playwright server."""
    browser: str = "chromium"
    headed: bool = False
    viewport: tuple[int, int] = (1280, 720)
    browser_path: str | None = None
    test_id_attributes: tuple[str, ...] = TEST_ID_ATTRIBUTES
    learn: bool = True
    heal: bool = True
    embeddings: bool = True
    """Whether to consult the embedding model when words fail."""

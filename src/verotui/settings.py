"""Settings of one run."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from verotui.confinement import Confinement
from verotui.model.errors import VerotuiError

NAME = re.compile(r"\w[\w-]{0,63}", re.ASCII)
"""Of an environment or a login, which becomes a file's name."""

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
    application: str | None = None
    """The name under which the base URL's site is remembered, so that its environments share what they learn."""
    adapt: bool = True
    patterns: bool = True
    similarity: float = 0.7
    success_rate: float = 0.8
    least_interactions: int = 3
    retention_days: int = 30
    selectors: tuple[str, ...] = ()
    """Strategies to record before all others, in this order."""
    heal: bool = True
    embeddings: bool = True
    """Whether to consult the embedding model when words fail."""
    model: Path | None = None
    """A folder that holds the embedding model, for a host that cannot download it."""
    requirements: Path | None = None
    """A folder of requirements, besides those that `verotui index` was given."""
    rag: bool = True
    """Whether requirements may be indexed, asked about and generated from."""
    index_path: Path | None = None
    """The index's folder, if not the workspace."""
    chunk_size: int = 500
    """In tokens."""
    duplicate_similarity: float = 0.85
    login: str | None = None
    storage_state: Path | None = None
    locale: str | None = None
    timezone: str | None = None
    proxy: str | None = None
    verify_certificates: bool = True
    env: str | None = None
    """The name of the live environment. The settings below it come only from its table."""
    origin: str | None = None
    """Of the environment's own base URL: the one place to which its headers and credentials go."""
    variables: tuple[tuple[str, str], ...] = ()
    headers: tuple[tuple[str, str], ...] = ()
    http_credentials: tuple[str, str] | None = None
    protected: bool = False
    """Nothing may heal or be generated, and the console asks before it replays."""
    video: Path | None = None
    """A folder to film into."""
    trust_llm: bool = False
    """Act on a language model's pick unasked. Only the flag sets this, never a project's file."""
    confinement: Confinement | None = None
    """Set by the servers, whose steps come from another program."""
    flags: tuple[tuple[str, object], ...] = field(default=(), compare=False, repr=False)
    """What the command line gave, to be kept when the console switches the environment."""

    @property
    def private_folder(self) -> Path:
        """For secrets and logins. No environment sees another's."""
        return self.workspace / "environments" / self.env if self.env else self.workspace

    def login_file(self, name: str) -> Path:
        if not NAME.fullmatch(name):
            raise VerotuiError(f'"{name}" cannot name a login.', "Use letters, digits, - and _.")
        return self.private_folder / "logins" / f"{name}.json"

    def logins(self) -> list[str]:
        return sorted(path.stem for path in (self.private_folder / "logins").glob("*.json"))

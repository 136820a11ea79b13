"""The services that verotui can talk to. Model names and prices go stale, so they are all here."""

from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from verotui.model.addresses import is_local

Protocol = Literal["openai", "anthropic"]


class Price(NamedTuple):
    """US dollars for a million tokens."""

    input: float
    output: float


@dataclass(frozen=True)
class Profile:
    base_url: str = ""
    model: str = ""
    protocol: Protocol = "openai"
    key_variable: str = ""
    """The vendor's own environment variable. A service that has one needs a key."""
    most_characters: int | None = None


PROFILES = {
    "openai": Profile("https://api.openai.com/v1", "gpt-4o", key_variable="OPENAI_API_KEY"),
    "deepseek": Profile("https://api.deepseek.com/v1", "deepseek-flash", key_variable="DEEPSEEK_API_KEY"),
    "anthropic": Profile("https://api.anthropic.com/v1", "claude-haiku-4-5-20251001", "anthropic", "ANTHROPIC_API_KEY"),
    # Its context is 4,096 tokens unless the server is told otherwise, and it cuts a longer prompt silently.
    "ollama": Profile("http://localhost:11434/v1", most_characters=9000),
    "custom": Profile(),
}
PRICES = {"gpt-4o": Price(2.5, 10), "claude-haiku-4-5-20251001": Price(1, 5)}


@dataclass(frozen=True)
class Endpoint:
    provider: str
    base_url: str
    model: str
    small_model: str = ""
    """For simple jobs."""
    vision: bool = False
    price: Price | None = None

    @property
    def profile(self) -> Profile:
        return PROFILES[self.provider]

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc

    @property
    def is_local(self) -> bool:
        return is_local(self.base_url)

    def price_of(self, model: str) -> Price | None:
        return self.price or PRICES.get(model) or (Price(0, 0) if self.is_local else None)

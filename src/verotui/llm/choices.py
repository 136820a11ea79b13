"""Changes to the model's settings, as `verotui config` and the console's screen make them."""

from dataclasses import replace

from verotui.llm import keys
from verotui.llm.config import LlmConfig, endpoint_from, load_config, save_endpoint
from verotui.llm.providers import PROFILES, Endpoint
from verotui.model.errors import VerotuiError

NONE = "none"
PROVIDERS = (NONE, *PROFILES)


class Choices:
    """What has been chosen so far, which need not be usable yet."""

    def __init__(self) -> None:
        """Starts from the file alone: what the environment overrides must not be written into it."""
        self._config = load_config(overridden=False)
        self.values: dict[str, object] = {"provider": NONE, "model": "", "base_url": ""}
        if self._config:
            self.values |= {name: value for name, value in vars(self._config.primary).items() if value}

    def set(self, name: str, value: str) -> None:
        """Another provider brings its own model and address."""
        if name != "provider":
            self.values[name] = value
        elif (value := value.lower()) not in PROVIDERS:
            raise VerotuiError(f'There is no provider "{value}".', f"Use one of {', '.join(PROVIDERS)}.")
        elif value != self.values["provider"]:
            profile = PROFILES.get(value, PROFILES["custom"])
            self.values = {"provider": value, "model": profile.model, "base_url": profile.base_url}

    @property
    def is_off(self) -> bool:
        return self.values["provider"] == NONE

    def endpoint(self) -> Endpoint:
        if self.is_off:
            raise VerotuiError("No provider is set.", f"Choose one of {', '.join(PROFILES)}.")
        return endpoint_from(self.values)

    def config(self) -> LlmConfig:
        return replace(self._config, primary=self.endpoint()) if self._config else LlmConfig(self.endpoint())

    def save(self) -> None:
        save_endpoint(None if self.is_off else self.endpoint())

    def shown_key(self) -> str:
        """It may block on the keyring."""
        return "" if self.is_off else keys.key_to_show(self.endpoint())

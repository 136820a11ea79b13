"""What is asked of a model, what it answers, and how that goes wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from verotui.model.errors import VerotuiError

TEXT = {"type": "string"}


def record_of(**properties: Mapping[str, Any]) -> dict[str, Any]:
    """A JSON Schema in the strict form that every provider takes."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


@dataclass(frozen=True)
class Request:
    system: str
    user: str
    max_tokens: int
    schema: Mapping[str, Any] | None = None
    """From `record_of`."""
    image: bytes | None = field(default=None, repr=False)
    """A PNG."""


@dataclass
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Answer:
    text: str
    data: Any
    """The text as JSON that fits the request's schema; None without a schema."""
    provider: str
    model: str
    cached: bool = False
    notices: tuple[str, ...] = ()
    """For the tester: the budget is running out, or the fallback answered."""


class Trouble(StrEnum):
    KEY = "key"
    QUOTA = "quota"
    BUDGET = "budget"
    BUSY = "busy"
    REJECTED = "rejected"
    UNREACHABLE = "unreachable"
    SETUP = "setup"
    DEADLINE = "deadline"
    CUT = "cut"
    BAD_ANSWER = "bad_answer"


class LlmError(VerotuiError):
    """The model gave no usable answer. The caller shows this, and goes on without it."""

    def __init__(self, trouble: Trouble, message: str, advice: str = "", *, retry_after: float | None = None) -> None:
        super().__init__(message, advice)
        self.trouble, self.retry_after = trouble, retry_after

    @property
    def may_pass(self) -> bool:
        """Whether the same request might succeed in a moment."""
        return self.trouble in (Trouble.BUSY, Trouble.UNREACHABLE, Trouble.CUT)

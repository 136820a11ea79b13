"""What the user has spent each month, over all projects."""

import time
from pathlib import Path

from verotui.configuration import user_file
from verotui.files import PRIVATE, locked, read_versioned, versioned_text, write_text
from verotui.llm.config import LlmConfig
from verotui.llm.messages import LlmError, Trouble
from verotui.model.errors import VerotuiError

VERSION = 1
WARN_FROM = 0.8


def spending_path() -> Path:
    return user_file().with_name("llm-spending.json")


def _month() -> str:
    return time.strftime("%Y-%m", time.gmtime())


def spent() -> tuple[int, float]:
    """This month's tokens and dollars."""
    try:
        month = read_versioned(spending_path(), VERSION).get(_month(), {"tokens": 0, "dollars": 0})
        return int(month["tokens"]), float(month["dollars"])
    except (KeyError, TypeError, ValueError) as error:
        raise VerotuiError(f"{spending_path()} is damaged.", "Delete it, which starts the count again.") from error


def spend(tokens: int, dollars: float) -> None:
    path = spending_path()
    with locked(path.with_suffix(".lock")):
        before = spent()
        months = read_versioned(path, VERSION)
        months[_month()] = {"tokens": before[0] + tokens, "dollars": round(before[1] + dollars, 6)}
        write_text(path, versioned_text(months, VERSION), mode=PRIVATE)


def share_used(config: LlmConfig) -> float:
    """Of whichever limit is nearer."""
    limits = (config.monthly_tokens, config.monthly_dollars)
    return max((used / limit for used, limit in zip(spent(), limits, strict=True) if limit), default=0.0)


def require_budget(config: LlmConfig) -> None:
    if share_used(config) >= 1:
        advice = "Raise monthly_tokens or monthly_dollars in llm.toml, or go on without the model."
        raise LlmError(Trouble.BUDGET, "This month's LLM budget is used up.", advice)


def warning(config: LlmConfig) -> str | None:
    share = share_used(config)
    return f"{min(share, 1):.0%} of this month's LLM budget is used." if share >= WARN_FROM else None

"""`{{unique}}`, `{{timestamp}}` and `{{today}}`."""

import secrets
import time
from datetime import date, datetime

_last_milliseconds = 0


def fresh_values() -> dict[str, str]:
    """A unique value begins with a small letter and goes on in digits, so that most names and addresses take it."""
    global _last_milliseconds
    # Two workers may begin in the same millisecond.
    _last_milliseconds = now = max(_last_milliseconds + 1, time.time_ns() // 1_000_000)
    stamp = f"{datetime.fromtimestamp(now // 1000):%Y%m%d%H%M%S}{now % 1000:03}"
    return {"unique": f"u{secrets.randbelow(10**9):09}", "timestamp": stamp, "today": date.today().isoformat()}

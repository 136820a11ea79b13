"""One-time codes as authenticator apps make them (RFC 6238): six digits, SHA-1, 30 seconds."""

import base64
import hmac
import re

from verotui.model.errors import ErrorKind, StepFailure


def one_time_code(seed: str, when: float) -> str:
    letters = re.sub(r"[\s=-]", "", seed).upper()
    try:
        key = base64.b32decode(letters + "=" * (-len(letters) % 8))
    except ValueError:
        key = b""
    if not key:
        advice = "Use the key that the site shows beside its QR code: the letters A to Z and the digits 2 to 7."
        raise StepFailure(ErrorKind.BAD_VALUE, "The seed of the one-time code is not Base32.", advice)
    digest = hmac.digest(key, int(when // 30).to_bytes(8, "big"), "sha1")
    start = digest[-1] & 15
    return f"{(int.from_bytes(digest[start : start + 4], 'big') & 0x7FFFFFFF) % 1_000_000:06}"

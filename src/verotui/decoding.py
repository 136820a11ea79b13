"""Bytes become text here, and nowhere else. chardet names the encoding."""

import re

from verotui.model.errors import VerotuiError

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# What Notepad and Excel call "ANSI", in one country or another.
_WINDOWS = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5")
# A second reading that scores this share of the best one leaves the encoding in doubt.
_RIVAL_SHARE = 0.6
# Nearly any two bytes spell something in these Chinese and Korean encodings, so a low score means nothing.
_LEAST_SCORE = dict.fromkeys(("gb18030", "big5", "cp949"), 0.025)
# No word is half Latin and half Greek, Cyrillic, Hebrew or Arabic, as "José" is when read as cp1251.
_TWO_ALPHABETS = re.compile(r"[A-Za-z]{2}[\u0370-\u06ff]|[\u0370-\u06ff][A-Za-z]{2}")


def decode(data: bytes, name: str = "The input") -> str:
    """Every line end becomes a newline. A doubt is an error, since a denial of a misread word passes on any page."""
    import chardet

    sample = data if 0 in data else _foreign_words(data)
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, max_bytes=len(sample) + 1, include_encodings=_UNICODE + _WINDOWS
    )
    readings = [(text, guess) for guess in guesses if (text := _reading(sample, guess["encoding"])) is not None]
    encoding = readings[0][1]["encoding"] if readings else None
    if readings and encoding and not encoding.lower().startswith("utf") and 0 not in data:
        words, score = readings[0][0], readings[0][1]["confidence"]
        is_weak = score < _LEAST_SCORE.get(encoding.lower(), 0)
        if is_weak or any(text != words and guess["confidence"] > score * _RIVAL_SHARE for text, guess in readings):
            raise VerotuiError(
                f'{name} is not UTF-8, and its encoding is in doubt: "{words.split()[0]}" may be misread.',
                'Save it as UTF-8. In Excel, that is "CSV UTF-8".',
            )
    try:
        if encoding and "\0" not in (text := data.decode(encoding)):
            return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        pass
    cause = ": it holds a zero byte" if 0 in data else ""
    raise VerotuiError(f"{name} is not a text file{cause}.", "Save it as plain text in UTF-8.")


def _reading(sample: bytes, encoding: str | None) -> str | None:
    """None if nobody can have written this."""
    if encoding is None:
        return None
    text = sample.decode(encoding, "replace")
    return None if _TWO_ALPHABETS.search(text) and not encoding.lower().startswith("utf") else text


def _foreign_words(data: bytes) -> bytes:
    """The words that are not ASCII. Shown all of an English file, chardet overlooks its one Russian word.

    The spaces around them keep a word such as "BMW-Händler" from being taken for the start of a bitmap.
    """
    words = dict.fromkeys(word for word in re.findall(rb"[\x30-\x39\x40-\xff]+", data) if not word.isascii())
    return b" %s " % b" ".join(words) if words else b""

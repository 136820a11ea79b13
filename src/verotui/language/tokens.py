"""Splits a line into words, punctuation and quotations, keeping where each stood."""

import re
from typing import NamedTuple, TypeAlias

QUOTES = {"**": ("**",), '"': ('"', "”"), "“": ("”", '"'), "„": ("“", "”"), "”": ("”",), "'": ("'", "’")}
QUOTES |= {"‘": ("’", "'"), "`": ("`",), "«": ("»",), "「": ("」",), "[": ("]",)}
# "Step 2 of 3 is shown" is about a step of the application.
_STEP_NUMBER = r"step\s*\d++(?!\s+(?:of|is|should)\b)\s*[:.)–-]?"
LIST_MARK = re.compile(rf"\s*(?:(?:{_STEP_NUMBER}|\(?\d{{1,3}}(?:\.\d+)*[.)]|[a-z]\)|[-*•–+]|\[[ x]\])\s+)*", re.I)
AFTER_QUOTE = re.compile(r"$|[\s,;:)>]|[.!?](?:\s|$)")
WORD = re.compile(r"\S+")
# An explicit selector runs to the end of its word, but brackets and quotes may hold spaces, as may a combinator.
SELECTOR = re.compile(
    r"""(?:css|xpath)=(?:\[(?:[^\]"']|"[^"]*"|'[^']*')*\]|\([^)]*\)|"[^"]*"|\s+[>+~]+\s+|\S)+""", re.I
)
MENU_PATH = re.compile(r"(?<=[^\W\d_])>(?=[^\W\d_])")
# Unicode's arrows to the right, in all their weights and shapes.
ARROW = re.compile("[→⇒⇨⟶⭢⮕➔➙-➾]")
EXAMPLE = re.compile(r"\(?e\.g\.?,?(?= )|\((?:for example|such as|like),?(?= )")
CONTRACTIONS = {"can't": "cannot", "won't": "will not", "i'm": "i am", "it's": "it is", "there's": "there is"}


class Token(NamedTuple):
    word: str
    """Lower case, for the grammar. Empty for a quotation, whose words the grammar must never read."""
    text: str
    """Without its quotes."""
    raw: str
    start: int
    spaced: bool = True

    @property
    def quoted(self) -> bool:
        return not self.word

    @property
    def end(self) -> int:
        return self.start + len(self.raw)


Tokens: TypeAlias = tuple[Token, ...]


def spell(tokens: Tokens) -> str:
    """The tokens as they were typed."""
    return "".join(_gap(token) + token.raw for token in tokens).strip()


def unquoted(tokens: Tokens) -> str:
    return "".join(_gap(token) + token.text for token in tokens).strip()


def _gap(token: Token) -> str:
    """An idiom may move the first word of the line behind others."""
    return " " if token.raw and (token.spaced or token.start == 0) else ""


def said(*words: str) -> Tokens:
    """Tokens that the grammar adds itself."""
    return tuple(Token(word.lower(), word, word, 0) for word in words)


def tokenise(line: str) -> Tokens:
    tokens: list[Token] = []
    position = mark.end() if (mark := LIST_MARK.match(line)) else 0
    if re.match(r"\s*(can|could) you ", line, re.I):
        line = line.rstrip("? ")
    while found := WORD.search(line, position):
        start, spaced = found.start(), found.start() > position
        if token := _quotation(line, start, spaced):
            tokens.append(token)
            position = token.end
            continue
        if example := EXAMPLE.match(line, start):
            tokens.append(Token("e.g.", example[0], example[0], start, spaced))
            position = example.end()
            line = line.rstrip(". ").removesuffix(")") if example[0][0] == "(" else line
            continue
        found = SELECTOR.match(line, start) or found
        position = found.end()
        tokens.extend(_word(found[0], start, spaced))
    while tokens and tokens[-1].word in (".", ",", ";"):
        tokens.pop()
    return tuple(tokens)


def _quotation(line: str, start: int, spaced: bool) -> Token | None:
    for opening, closings in QUOTES.items():
        if not line.startswith(opening, start):
            continue
        inner = start + len(opening)
        if found := _closing(line, inner, closings):
            end, closing = found
            text = line[inner:end].replace(f"\\{closing}", closing)
            text = text.strip() if opening == "**" else text
            # Brackets quote a label, as in "Click [Save]", but a JSON list is a value as it stands.
            if opening == "[" and not re.fullmatch(r"[^\W\d][\w ]*", text):
                return None
            return Token("", text, line[start : end + len(closing)], start, spaced)
    return None


def _closing(line: str, inner: int, closings: tuple[str, ...]) -> tuple[int, str] | None:
    r"""Where the quotation ends, and with which mark.

    A backslash stands for itself, as in "C:\temp\". It escapes a quote only if a later quote closes the quotation,
    as in "a 5\" nail", before another one opens.
    """
    after_backslash = None
    for end in range(inner, len(line)):
        if not (closing := next((mark for mark in closings if line.startswith(mark, end)), None)):
            continue
        # An editor that makes words bold often takes the next space along: "**Save **and close".
        can_close = AFTER_QUOTE.match(line, end + len(closing)) or (closing == "**" and line[end - 1] == " ")
        if line[end - 1] == "\\":
            after_backslash = (end, closing) if can_close else after_backslash
        elif after_backslash and line[end - 1].isspace() and not can_close:
            break
        elif can_close:
            return end, closing
    return after_backslash


def _word(raw: str, start: int, spaced: bool) -> list[Token]:
    if len(raw) > 1 and raw[-1] in ",;:." and not raw.endswith(".."):
        return [*_word(raw[:-1], start, spaced), Token(raw[-1], raw[-1], raw[-1], start + len(raw) - 1, False)]
    if not SELECTOR.match(raw) and "<" not in raw and (arrow := MENU_PATH.search(raw)):
        cut = arrow.start()
        mark = Token(">", ">", ">", start + cut, False)
        return [*_word(raw[:cut], start, spaced), mark, *_word(raw[cut + 1 :], start + cut + 1, False)]
    word = "→" if ARROW.fullmatch(raw) else raw.lower().replace("’", "'")
    first, _, second = CONTRACTIONS.get(word, re.sub(r"(?<=\w)n't$", " not", word)).partition(" ")
    # The second half of a contraction is seen by the grammar, and spells nothing.
    return [Token(first, raw, raw, start, spaced), *([Token(second, "", "", start + len(raw))] if second else [])]

"""Vero for Pygments, which finds this lexer under the alias `vero`."""

import re
from collections.abc import Callable
from typing import ClassVar

from pygments import lexer
from pygments.lexer import RegexLexer, words
from pygments.token import Comment, Error, Keyword, Name, Number, Operator, Punctuation, String, Whitespace

from verotui.model.selectors import By
from verotui.vero.names import RESERVED

bygroups: Callable[..., object] = lexer.bygroups

_NAME = r"[A-Za-z_]\w*"
_SELECTOR_WORDS = (*By, "NAME", "NTH", "WITHOUT")
_EXTENSION_WORDS = (
    *("BACK", "FORWARD", "TYPE", "ABOVE", "BELOW", "LEFT", "UNTIL", "THROUGH", "FINALLY", "LOGIN"),
    *("HOLDS", "LACKS", "WORDS", "COMES", "LIES", "SORTED", "SAYS", "DATE", "TOTP"),
)


class VeroLexer(RegexLexer):
    name = "Vero"
    aliases: ClassVar[list[str]] = ["vero"]
    filenames: ClassVar[list[str]] = ["*.vero"]
    flags = re.IGNORECASE | re.MULTILINE

    tokens = {  # noqa: RUF012 (Pygments declares it so)
        "root": [
            (r"\s+", Whitespace),
            (r"#!(?=[ \t])", Comment.Preproc),
            (r"(#|//).*", Comment.Single),
            (r"\{\{[^}\n]*\}\}", Name.Variable),
            (r'"(\\.|[^"\\\n])*"', String.Double),
            (r"'(\\.|[^'\\\n])*'", String.Single),
            (r"-?\d+(\.\d+)?", Number),
            (rf"@{_NAME}", Name.Decorator),
            (rf"(FIELD)([ \t]+)({_NAME})", bygroups(Keyword.Declaration, Whitespace, Name.Attribute)),
            (
                rf"(PAGEACTIONS|PAGE|FEATURE|SCENARIO)([ \t]+)(?!TITLE\b)({_NAME})",
                bygroups(Keyword.Declaration, Whitespace, Name.Class),
            ),
            (rf"({_NAME})(\.)({_NAME})", bygroups(Name.Class, Punctuation, Name.Attribute)),
            (words(_SELECTOR_WORDS, suffix=r"\b"), Name.Builtin),
            (words(sorted({*RESERVED, *_EXTENSION_WORDS}), suffix=r"\b"), Keyword),
            (_NAME, Name),
            (r"[<>!]=|[=<>+]", Operator),
            (r"[{}()\[\].,$]", Punctuation),
            (r".", Error),
        ]
    }

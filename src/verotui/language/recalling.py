"""Lets a step say "the project name" for a value that an earlier step has made up or kept."""

import re
from collections.abc import Iterable

from verotui.language.words import code_words
from verotui.model.clauses import quotations

# Here those words name a field, and not what was typed into it.
_BEFORE_A_FIELD = re.compile(
    r"(?i)\b(in|into|as|from|set|clear|fill|change|edit|empty|remember|note|store|save|keep)\s+$"
)
_AFTER_A_FIELD = re.compile(
    r"(?i)\s*(field|box|input|label|column|header|error|cannot|contains|shows|has|[:=]"
    r"|(is|should be)\s+(?!(not |no longer )?(shown|visible|displayed|listed|there|gone|in\b)))"
)


def with_variables(line: str, names: Iterable[str]) -> str:
    for name in sorted(names, key=len, reverse=True):
        words = " ".join(code_words(name.removeprefix("new")))
        for found in reversed(list(re.finditer(rf"(?i)\bthe (new |same )?{re.escape(words)}\b", line))):
            is_quoted = any(start <= found.start() < end for start, end in quotations(line))
            if not (
                is_quoted or _BEFORE_A_FIELD.search(line[: found.start()]) or _AFTER_A_FIELD.match(line, found.end())
            ):
                line = f'{line[: found.start()]}"{{{{{name}}}}}"{line[found.end() :]}'
    return line

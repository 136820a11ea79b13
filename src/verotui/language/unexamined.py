"""Claims about what is not on the page. No page says "console errors", so a search for the words would always pass."""

import re

from verotui.language.tokens import tokenise
from verotui.model.errors import ErrorKind, StepFailure

# In small letters only: "the Clipboard button" and "the Console tab" are on the page.
_SUBJECTS = {
    "the browser's console": r"\bconsole\b|\b(javascript|js|script|uncaught|unhandled) (errors?|exceptions?)\b",
    "where links lead": r"\b(broken|dead) (hyper)?(links?|images?)\b|\b(links?|images?)\b.*\b(broken|dead)\b|\b404s\b",
    "accessibility": r"\b(accessibility|a11y|wcag|axe)\b|\bis accessible$",
    "duplicates": r"\bduplicate[sd]?\b(?! (\w+ )?(error|warning|message))|\b(are|is|be) unique$",
    "the clipboard": r"\bclipboard\b",
    "downloads": r"\b(is|are|was|were|be|been|gets?)( not)? downloaded\b|\bdownloaded file\b|\bno (file )?downloads?\b",
    "the page's requests": r"\b(network|http|api|xhr|ajax|failed|post|get) (requests?|calls?|errors?|responses?)\b"
    r"|\bstatus code\b|\bresponse (status|code|body)\b",
    "cookies and storage": r"\b(local|session) ?storage\b|\bcookies? (is|are|was|were|should|exists?)\b|\bno cookies?$",
    "mail": r"^(\w+ ){0,3}(an?|no|any) (\w+ )?(e-?mail|sms)s? (is|are|was|were|should|has|arrives?)"
    r"\b.*\b(sent|received|delivered)\b",
    "the database or the logs": r"\b(in|from|to) the (database|db|(server )?logs?)\b",
    "spelling": r"\b(typos?|spelling (errors?|mistakes?)|misspell\w+)\b",
    "the layout": r"\b(layout|visual) (shifts?|issues?|errors?|regressions?|bugs?|glitch\w*)\b"
    r"|\boverlap\w*\b|\bscroll ?bars?\b",
    "speed or memory": r"\bmemory leaks?\b|\bperformance (issues?|problems?)\b"
    r"|\bloads? (with)?in (under |less than )?\d",
}
_ON_THE_PAGE = r" (button|link|tab|icon|field|column|menu|section|panel|page|heading|checkbox|banner|dialog|option)\b"
_JOINT = re.compile(r"\b(?:and|then)\b|[,;]")
_GOING = re.compile(
    r"\b(disappear\w*|vanish\w*|gone|goes|go away|no longer|any ?more|any longer"
    r"|wait\w*|until|closes?|fades?|(is|are|was|be|been|gets?) (closed|dismissed|removed))\b"
)


def _unquoted(line: str) -> str:
    """A capital at the start of the line, or in an abbreviation, makes no name."""
    words = ["_" if token.quoted else token.text for token in tokenise(line)]
    return " ".join(word.lower() if not place or not word.istitle() else word for place, word in enumerate(words))


def refusal_of(line: str) -> StepFailure | None:
    said = _unquoted(line)
    if re.search(r"(?i)\b(no|any|without) ", said):  # "No Console Errors" would pass as a denial of a label.
        said = said.lower()
    for subject, pattern in _SUBJECTS.items():
        found = re.search(pattern, said)
        is_a_name = found and (
            re.match(_ON_THE_PAGE, said[found.end() :]) or re.search(r"\bsays?\b", said[: found.start()])
        )
        if found and not is_a_name:
            advice = "Check it another way. If these are words that the page shows, put them in quotes."
            return StepFailure(ErrorKind.NOT_UNDERSTOOD, f"I do not examine {subject}, so I cannot check this.", advice)
    return None


def tells_of_going(line: str, thing: str) -> bool:
    """Whether a denial expects the thing to have been there, as "The toast disappears" does."""
    before, found, after = line.rpartition(thing)
    # Only its own clause counts: not the first of "Close the dialog and check that no error is shown".
    clause = f"{_JOINT.split(before)[-1]} it {_JOINT.split(after)[0]}" if found else _JOINT.split(line)[-1]
    return _GOING.search(_unquoted(clause).lower()) is not None

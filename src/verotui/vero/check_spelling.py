"""Spells checks: as plain Vero, as plain Vero with a `#!` remark that makes it stricter, or on a `#!` line."""

from typing import get_args

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.selectors import By, FieldRef, Nth, Selector, Target
from verotui.vero.check_words import ANY_CASE, ANY_LONGER, IF_STATES, PLACES, REMARKS, TESTS, WORDS_TESTS
from verotui.vero.spelling import Spelling


def _joined(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


class CheckSpelling(Spelling):
    remark = ""
    """What the plain Vero of the line leaves unsaid."""

    def check(self, check: s.Check) -> str:
        self.extended |= not check.portable
        return f"VERIFY {self._claim(self._plain(check))}"

    def condition(self, check: s.Check) -> str:
        # Vero's nearest check may be weaker, but its nearest condition must not choose the other branch.
        is_words = isinstance(check, s.VerifyShown) and check.kind == "words" and not check.target
        self.extended |= not check.portable or not (is_words or isinstance(check, s.VerifyState))
        check = self._plain(check)
        if isinstance(check, s.VerifyState):
            text = f"{self.target(check.target)} IS {'NOT ' * check.negated}{check.state.upper()}"
            return self._extension(text, when=check.state not in IF_STATES)
        self.extended = True
        if isinstance(check, s.VerifyContent) and check.aspect == "count":
            return f"[{self.target(check.target)}] HAS COUNT {self.value(check.expected)}"
        return self._claim(check)

    def _plain(self, check: s.Check) -> s.Check:
        """The nearest check of Vero's own, if there is one. The rest then becomes the remark."""
        if self.extended:
            return check
        match check:
            case s.VerifyShown(kind, str(words), target, within, negated=negated) if within != "each" or not target:
                # Vero's absence is from the whole page, which says more than one from a part of it or of a kind.
                if not negated or (kind == "words" and not target):
                    self.remark = f"AS {CheckSpelling(True)._shown(check, '')}"
                    return s.VerifyState(Selector(By.TEXT, words, modifiers=(Nth(0),)), "visible", negated)
            case s.VerifyReading(target, "count", "=", expected, False, False, None) if target:
                self.remark = "AS SHOWN"
                return s.VerifyContent(target, "count", expected)
            case s.VerifyReading(target, "entry", "is", expected, False, False, None) if target:
                self.remark = "AS TYPED"
                return s.VerifyContent(target, "value", expected)
            case s.VerifyReading(target, "text", "is", expected, False, any_case, None) if target:
                self.remark = _joined("AS SHOWN", any_case and ANY_CASE)
                return s.VerifyContent(target, "text", expected)
            case s.VerifyReading(target, "text" | "url" | "title" as read, test, expected, False, any_case, None):
                if remark := next((words for extent, words in REMARKS.items() if extent == test), None):
                    self.remark = _joined(remark, any_case and ANY_CASE)
                    if read != "text":
                        return s.VerifyPage(read, expected, pattern=True)
                    if target:
                        return s.VerifyContent(target, "contains", expected)
        return check

    def _subject(self, target: Target, verb: str = "") -> str:
        """Brackets set off a target that would run into the words after it."""
        if isinstance(target, FieldRef):
            self.extended |= target.page is None and verb != "HAS"
            return self.target(target)
        if verb == "HAS" and isinstance(target.value, str) and target == Selector(By.TEXT, target.value):
            return self.string(target.value)
        if verb == "HAS" or target.by is By.TITLE:
            return self._extension(f"[{self.selector(target)}]")
        return self.selector(target)

    def _claim(self, check: s.Check) -> str:
        value, subject, extension = self.value, self._subject, self._extension
        match check:
            case s.VerifyState(on, state, negated):
                text = f"{subject(on)} IS {'NOT ' * negated}{state.upper()}"
                return extension(text, when=state not in get_args(s.VeroState))
            case s.VerifyContent(on, "contains", expected):
                return f"{subject(on)} CONTAINS TEXT {value(expected)}"
            case s.VerifyContent(Selector() as on, "count", expected):
                return f"ELEMENT COUNT OF {self.selector(on)} IS {value(expected)}"
            case s.VerifyContent(on, aspect, expected):
                return f"{subject(on, 'HAS')} HAS {aspect.upper()} {value(expected)}"
            case s.VerifyAttribute(on, attribute, expected):
                return f"{subject(on, 'HAS')} HAS ATTRIBUTE {value(attribute)} EQUALS {value(expected)}"
            case s.VerifyPage("url", expected, pattern):
                verb = "EQUALS" if not pattern else "CONTAINS" if self.remark else "MATCHES"
                return f"URL {verb} {value(expected)}"
            case s.VerifyPage("title", expected, pattern):
                return f"TITLE {'CONTAINS' if pattern else 'IS'} {value(expected)}"
            case s.VerifyReading():
                return extension(self._reading(check))
            case s.VerifyShown(words=words, negated=negated):
                return extension(
                    f"PAGE SHOWS {'NO ' * negated}{self._shown(check, '' if words is None else value(words))}"
                )
            case s.VerifyColumn(on, header):
                return extension(f"{subject(on)} IS IN COLUMN {value(header)}")
            case s.VerifyOrder(on, later, stacked):
                return extension(f"{subject(on)} COMES {'ABOVE' if stacked else 'BEFORE'} {self.target(later)}")
            case s.VerifyOverlap(on, place):
                return extension(f"{subject(on)} LIES ON {self.target(place)}")
            case s.VerifySorted(on, descending):
                return extension(f"{subject(on)} IS SORTED {'DESC' if descending else 'ASC'}")
            case s.VerifyDialog(expected, whole):
                return extension(f"DIALOG SAYS {'EXACTLY ' * whole}{value(expected)}")
            case p.VerifyVariable(name, test, expected):
                return f"{name} {test.upper()} {value(expected)}"
        raise TypeError(f"{check!r} has no spelling")

    def _reading(self, check: s.VerifyReading) -> str:
        test = next((words for key, words in TESTS.items() if key == (check.test, check.negated)), check.test)
        is_implied = (check.reading, check.test) == ("value", "contains") or (
            check.reading == "text" and test == check.test
        )
        return _joined(
            self._subject(check.target) if check.target else "TAB",
            not is_implied and check.reading.upper(),
            test,
            self.value(check.expected),
            check.any_case and ANY_CASE,
            check.label is not None and f"BESIDE {self.value(check.label)}",
        )

    def _shown(self, check: s.VerifyShown, words: str) -> str:
        return _joined(
            check.kind.upper(),
            WORDS_TESTS.get(check.test),
            words,
            check.any_case and ANY_CASE,
            check.target and f"{PLACES[check.within]} {self.target(check.target)}",
            check.eventually and ANY_LONGER,
        )

"""Parses checks: Vero's own, the `#!` remark that makes one stricter, and those that have a `#!` line of their own."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar, get_args

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.selectors import By, Nth, Selector, Target
from verotui.model.values import Value
from verotui.vero.check_words import ANY_CASE, ANY_LONGER, IF_STATES, PLACES, REMARKS, TESTS, WORDS_TESTS
from verotui.vero.phrases import HAS_IS_A_MODIFIER, PhraseParser

T = TypeVar("T")


def _keys(choices: Any) -> tuple[str, ...]:
    return tuple(choice.upper() for choice in get_args(choices))


VERO_STATES, STATES, KINDS = _keys(s.VeroState), _keys(s.State), _keys(s.Kind)
OF_ELEMENT, OF_PAGE, COMPARISONS = _keys(s.OfElement), _keys(s.OfPage), _keys(s.Comparison)


class CheckParser(PhraseParser):
    def check(self) -> s.Check:
        """What follows `VERIFY`."""
        return self.refined(self._check())

    def condition(self) -> s.Check:
        """What follows `IF`."""
        if self.extended and (self.at("PAGE", "SHOWS") or self.at("TAB")):
            return self._check()
        target = self.target()
        if self.extended:
            return replace(self._extension(target) or self._of_element(target), portable=False)
        negated = self._after("IS").take("NOT")
        return s.VerifyState(target, self._word(*map(str.upper, IF_STATES)), negated)

    def refined(self, check: s.Check) -> s.Check:
        """With the `#!` remark at the end of its line, if it has one."""
        remark, began = self.upcoming, self.began
        is_on_its_line = remark.line == self.tokens[self.position - 1].line
        if self.extended or not (remark.extended and is_on_its_line and remark.key in ("AS", "AT")):
            return check
        self.began = self.position
        match check:
            case s.VerifyState(Selector(By.TEXT, words, None, () | (Nth(0),)), "visible", negated):
                check = self._shown(self._after("AS")._word(*KINDS), negated, words)
            case s.VerifyContent(target, "count", expected):
                check = s.VerifyReading(target, "count", "=", expected)
                self.expect("AS", "SHOWN")
            case s.VerifyContent(target, "text", expected):
                check = s.VerifyReading(target, "text", "is", expected, any_case=self._after("AS", "SHOWN")._any_case())
            case s.VerifyContent(target, "value", expected):
                check = s.VerifyReading(target, "entry", "is", expected)
                self.expect("AS", "TYPED")
            case s.VerifyContent(target, "contains", expected):
                check = s.VerifyReading(target, "text", self._remark(), expected, any_case=self._any_case())
            case s.VerifyPage(subject, expected, True):
                check = s.VerifyReading(None, subject, self._remark(), expected, any_case=self._any_case())
            case _:
                self.fail("a #! remark goes after TEXT … IS VISIBLE, HAS TEXT, HAS VALUE, HAS COUNT or CONTAINS")
        self.began = began
        return check

    def _check(self) -> s.Check:
        if self.at("RESPONSE"):
            self.refuse("VERIFY RESPONSE (API test)")
        if self.at("SCREENSHOT"):
            self.refuse("VERIFY SCREENSHOT (visual comparison)")
        if self.take("URL"):
            pattern = self.one_of("EQUALS", "CONTAINS", "MATCHES") != "EQUALS"
            return s.VerifyPage("url", self.value(), pattern)
        if self.take("PAGE", "TITLE") or self.take("TITLE"):
            if self.peek().kind == "string":
                self.fail('VERIFY TITLE is about the page\'s title; make TITLE "…" a field of a page')
            pattern = self.one_of("IS", "EQUALS", "CONTAINS") == "CONTAINS"
            return s.VerifyPage("title", self.value(), pattern)
        if self.take("ELEMENT"):
            return s.VerifyContent(self._after("COUNT", "OF").target(), "count", self._after("IS").value())
        if self.take_extension("DIALOG"):
            whole = self._after("SAYS").take("EXACTLY")
            return s.VerifyDialog(self.value(), whole)
        if self.take_extension("PAGE", "SHOWS"):
            negated = self.take("NO")
            return replace(self._shown(self._word(*KINDS), negated), portable=False)
        if self.take_extension("TAB"):
            return replace(self._reading(None, self._word(*OF_PAGE)), portable=False)
        if self.at_variable() and self.peek(1).key in ("IS", "EQUALS", "CONTAINS"):
            return self._of_variable()
        target = self.target()
        if self.extended:
            return replace(self._extension(target) or self._of_element(target), portable=False)
        return self._of_element(target)

    def _of_variable(self) -> s.Check:
        token = self.advance()
        test = self._word("IS", "EQUALS", "CONTAINS")
        negated = test == "is" and self.take("NOT")
        if self.peek().key in VERO_STATES or (self.at("TEXT") and self.at_value(1)):
            self.fail(f"a bare name here is read as a variable; write Page.{token.text}", token)
        if test == "is":
            return p.VerifyVariable(token.text, "is not" if negated else "is", self.one_of("TRUE", "FALSE") == "TRUE")
        return p.VerifyVariable(token.text, test, self.value())

    def _of_element(self, target: Target) -> s.Check:
        if self.at("MATCHES", "SCREENSHOT"):
            self.refuse("MATCHES SCREENSHOT (visual comparison)")
        modifier = self.tokens[self.position - 3]
        if isinstance(target, Selector) and modifier.key == "HAS" and self.peek().key not in ("IS", "CONTAINS"):
            self.fail(HAS_IS_A_MODIFIER, modifier)
        verb = self.one_of("IS", "HAS", "CONTAINS")
        if verb == "IS":
            negated = self.take("NOT")
            return s.VerifyState(target, self._word(*(STATES if self.extended else VERO_STATES)), negated)
        if verb == "CONTAINS":
            return s.VerifyContent(target, "contains", self._after("TEXT").value())
        aspect = self._word("TEXT", "VALUE", "COUNT", "CLASS", "ATTRIBUTE")
        if aspect == "attribute":
            return s.VerifyAttribute(target, self.value(), self._after("EQUALS").value())
        return s.VerifyContent(target, aspect, self.value())

    def _extension(self, target: Target) -> s.Check | None:
        if self.take("COMES"):
            stacked = self.one_of("BEFORE", "ABOVE") == "ABOVE"
            return s.VerifyOrder(target, self.target(), stacked)
        if self.take("LIES", "ON"):
            return s.VerifyOverlap(target, self.target())
        if self.take("IS", "SORTED"):
            return s.VerifySorted(target, self.one_of("ASC", "DESC") == "DESC")
        if self.take("IS", "IN", "COLUMN"):
            return s.VerifyColumn(target, self.value())
        if self.peek().key in OF_ELEMENT:
            return self._reading(target, self._word(*OF_ELEMENT))
        if self.at("HOLDS") or self.at("LACKS"):
            return self._reading(target, "value")
        return self._reading(target, "text") if self.peek().key in COMPARISONS else None

    def _reading(self, target: Target | None, reading: s.OfElement | s.OfPage) -> s.Check:
        if self.peek().key in COMPARISONS or reading == "count":
            test, negated = self._word(*COMPARISONS), False
        else:
            test, negated = self._phrase(TESTS) or self.expected("a comparison, such as IS or SHOWS")
        expected, any_case = self.value(), self._any_case()
        label = self.value() if self.take("BESIDE") else None
        return s.VerifyReading(target, reading, test, expected, negated, any_case, label)

    def _shown(self, kind: s.Kind, negated: bool, words: Value = None) -> s.Check:
        test: Any = self._phrase(WORDS_TESTS) or "shows"
        is_over = self.peek().key in ("IN", "UNDER", "DIRECTLY", "ANY")
        if (words is None and (kind in ("words", "text", "title", "item", "part") or test != "shows")) or (
            words is None and self.at_value() and not is_over
        ):
            words = self.value()
        any_case = self._any_case()
        within = self._phrase(PLACES)
        target = self.target() if within else None
        eventually = negated and self.take(*ANY_LONGER.split())
        return s.VerifyShown(kind, words, target, within or "in", test, negated, any_case, eventually)

    def _remark(self) -> s.Extent:
        return self._phrase(REMARKS) or self.expected(" or ".join(REMARKS.values()))

    def _any_case(self) -> bool:
        return self.take(*ANY_CASE.split())

    def _phrase(self, choices: Mapping[T, str]) -> T | None:
        return next((meaning for meaning, words in choices.items() if self.take(*words.split())), None)

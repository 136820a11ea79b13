"""Parses a Vero file, in braces or in the outline dialect, into a `Document`."""

from pathlib import Path

from verotui.model import program as p
from verotui.vero.grammar import TYPE_WORDS, USE_IS_GONE, StatementParser
from verotui.vero.names import PARAMETER_WORDS
from verotui.vero.outline import add_braces, is_outline
from verotui.vero.phrases import LITERALS
from verotui.vero.tokens import tokenise

FEATURE_MARKS = ("SERIAL", "SKIP", "ONLY")
SCENARIO_MARKS = ("SLOW", "SKIP", "ONLY", "FIXME")
_PARAMETER_NAMES = PARAMETER_WORDS | {"page", "feature", "test"}


def parse(text: str, path: Path = Path("-")) -> p.Document:
    """Never raises: what could not be read is in the document's `problems`."""
    tokens = tokenise(text)
    outline = is_outline(tokens)
    parser = _FileParser(add_braces(tokens) if outline else tokens)
    declarations = parser.sequence(parser.declaration, ("PAGE", "PAGEACTIONS", "FEATURE", "FIXTURE", "@"))
    problems = dict.fromkeys(p.Problem(path, error.line, error.column, error.message) for error in parser.errors)
    return p.Document(declarations, path, text, tuple(problems), outline)


class _FileParser(StatementParser):
    def declaration(self) -> p.Page | p.PageActions | p.Feature:
        if self.at("FIXTURE"):
            self.refuse("FIXTURE (fixture)")
        if self.at("USE"):
            self.fail(USE_IS_GONE)
        if marks := self._marks(FEATURE_MARKS):
            self.expect("FEATURE")
            return self._feature(marks)
        match self.one_of("PAGE", "PAGEACTIONS", "FEATURE"):
            case "PAGE":
                return self._page()
            case "PAGEACTIONS":
                name = self.name("page actions")
                return p.PageActions(name, self._after("FOR").name("a page"), self._members_of_actions())
        return self._feature(())

    def _members_of_actions(self) -> tuple[p.Action, ...]:
        return self.members(self._action, {token.key for token in self.tokens if token.kind == "word"})

    def _marks(self, allowed: tuple[str, ...]) -> tuple[str, ...]:
        marks = []
        while self.take("@"):
            marks.append(self._word(*allowed))
        return tuple(marks)

    def _page(self) -> p.Page:
        name = self.name("a page")
        patterns = []
        if self.take("("):
            while not self.take(")"):
                patterns.append(self.string())
                if not self.at(")"):
                    self.expect(",")
        members = self.members(self._page_member, ("FIELD", *TYPE_WORDS))
        return p.Page(
            name,
            tuple(patterns),
            tuple(member for member in members if isinstance(member, p.Field)),
            tuple(member for member in members if isinstance(member, p.PageConstant)),
            tuple(member for member in members if isinstance(member, p.Action)),
        )

    def _page_member(self) -> p.Declaration:
        if self.take("FIELD"):
            return p.Field(self.name("a field"), self._after("=").field_selector())
        if self.peek().key in TYPE_WORDS:
            kind, name = self.advance().key, self.name("a constant")
            self.expect("=")
            if self.peek().kind in ("string", "number"):
                return p.PageConstant(kind, name, self.string() if self.peek().kind == "string" else self.number())
            if self.peek().key not in LITERALS:
                self.expected("a string, a number, TRUE, FALSE or NULL")
            return p.PageConstant(kind, name, LITERALS[self.advance().key])
        if not self.at_name():
            self.expected("FIELD, a constant, an action or }")
        return self._action()

    def _action(self) -> p.Action:
        name = self.name("an action")
        parameters: list[str] = []
        while self.take(",") or self.take("AND") if parameters else self.take("WITH"):
            allowed = self.peek().kind == "word" and self.peek().text.lower() in _PARAMETER_NAMES
            parameters.append(self.advance().text if allowed else self.name("a parameter"))
        returns = self.one_of(*TYPE_WORDS) if self.take("RETURNS") else None
        return p.Action(name, tuple(parameters), self.block(), returns)

    def _feature(self, marks: tuple[str, ...]) -> p.Feature:
        name = self.name("a feature")
        if self.at("@"):
            self.fail("a feature takes no tags; put them after the name of each scenario")
        if self.at("WITH", "FIXTURE"):
            self.refuse("WITH FIXTURE (fixture)")
        members = self.members(self._feature_member, ("SCENARIO", "BEFORE", "AFTER", "@"))
        scenarios = tuple(member for member in members if isinstance(member, p.Scenario))
        return p.Feature(name, scenarios, tuple(member for member in members if isinstance(member, p.Hook)), marks)

    def _feature_member(self) -> p.Declaration:
        if self.at("USE"):
            self.fail(USE_IS_GONE)
        if self.at("WITH", "FIXTURE"):
            self.refuse("WITH FIXTURE (fixture)")
        if self.at("BEFORE") or self.at("AFTER"):
            when = self._word("BEFORE", "AFTER")
            return p.Hook(when, "each" if self.at("{") else self._word("EACH", "ALL"), self.block())
        marks = self._marks(SCENARIO_MARKS)
        name = self._after("SCENARIO").name("a scenario")
        tags = []
        while self.take("@"):
            tags.append(self.name("a tag"))
            if self.peek().kind in ("error", "number"):
                self.fail("a tag holds only letters, digits and underscores")
        return p.Scenario(name, self.block(), tuple(tags), marks)

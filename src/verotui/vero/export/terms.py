"""Values, selectors and targets as expressions of the exported code."""

from collections.abc import Mapping
from dataclasses import dataclass

from verotui.model import program as p
from verotui.model.selectors import By, FieldRef, Has, Nth, Selector, Target, WithText
from verotui.model.values import FRESH_NAMES, Constant, Environment, Joined, OneTimeCode, RelativeDate, Value, Variable
from verotui.vero.export.languages import Language, Names
from verotui.vero.program import Owner, Program
from verotui.vero.tree import find
from verotui.vero.writer import write_value

_GETTERS = {
    By.LABEL: "get_by_label",
    By.PLACEHOLDER: "get_by_placeholder",
    By.TEXT: "get_by_text",
    By.ALT: "get_by_alt_text",
    By.TITLE: "get_by_title",
    By.TESTID: "get_by_test_id",
}


class Classes:
    """The names that pages, page actions and their members get, shared by all the exported files."""

    def __init__(self, program: Program, language: Language, labels: Mapping[FieldRef, Selector]) -> None:
        self.program, self.language = program, language
        self.labels = labels
        """For fields that a test id finds: their role and name, which the element must have too."""
        self._classes = Names(language.taken_names)
        self._members = {name: Names(language.taken_names) for name in program.owners}
        self.take_data = bool(find(list(program.owners.values()), Environment))
        """Whether they read `{{NAME}}`, and so must be handed a test's data row."""

    def name(self, owner: str) -> str:
        return self._classes.of(owner, owner)

    def member(self, owner: str, member: p.Field | p.Action) -> str:
        key = (member.name, len(member.parameters) if isinstance(member, p.Action) else None)
        return self._members[owner].of(key, self.language.identifier(member.name))


@dataclass(frozen=True)
class Local:
    code: str
    kind: str = "unknown"
    """`text` and `list` need no conversion where one is wanted."""


class Terms:
    """For one function of the exported code."""

    def __init__(self, classes: Classes, within: Owner | None = None, *, has_data: bool = False) -> None:
        self.classes, self.language, self.program = classes, classes.language, classes.program
        self.within = within
        self.data = f"{self.language.this}.data" if within else "data" if has_data else None
        self.names = Names([*self.language.taken_names, *map(classes.name, self.program.owners)])
        self.locals: dict[str, Local] = {}
        self.root = "page"
        """Where inline selectors look: the page, or the variable that follows `SWITCH TO FRAME`."""
        for name, value in self.program.constants_of(within).items() if within else ():
            self.locals[name] = Local(self.language.literal(value), "text" if isinstance(value, str) else "unknown")

    def declare(self, name: str, kind: str = "unknown") -> str:
        """Always a new identifier, since Python has no block scope."""
        self.locals[name] = Local(self.names.fresh(self.language.identifier(name)), kind)
        return self.locals[name].code

    def plain(self, value: Value) -> Value:
        constant = self.program.constant(value) if isinstance(value, Constant) else None
        return constant.value if constant else value

    def kind(self, value: Value) -> str:
        if isinstance(value, Variable):
            return self.locals[value.name].kind
        return (
            "text"
            if isinstance(self.plain(value), str | Environment | Joined | RelativeDate | OneTimeCode)
            else "unknown"
        )

    def value(self, value: Value) -> str:
        language = self.language
        match value:
            case Environment(name) if name in FRESH_NAMES:
                return language.call("fresh", language.string(name))
            case Environment(name):
                key = language.string(name)
                return language.pick(f"{self.data or 'os.environ'}[{key}]", f"{self.data or 'env'}({key})")
            case Variable(name):
                return self.locals[name].code
            case Joined():
                return self.text(value)
            case OneTimeCode(seed):
                return language.call("one_time_code", self.text(seed))
            case RelativeDate(days, months, form):
                return language.call("date_text", language.string(form), days=str(days), months=str(months))
        return language.literal(self.plain(value))

    def text(self, value: Value, escape: str | None = None) -> str:
        """`escape` is the helper that makes the looked-up parts of joined text safe for a selector or a pattern."""
        language, value = self.language, self.plain(value)
        if isinstance(value, Joined):
            parts = [
                language.call(escape, self.text(part)) if escape and not isinstance(part, str) else self.text(part)
                for part in value.parts
            ]
            return " + ".join(parts) or language.string("")
        if value is None or isinstance(value, int | float):
            return language.string(write_value(value).lower())
        code = self.value(value)
        return code if self.kind(value) == "text" else language.call("as_text", code)

    def number(self, value: Value) -> str:
        value = self.plain(value)
        return self.value(value) if type(value) in (int, float) else self.language.call("as_number", self.value(value))

    def whole(self, value: Value) -> str:
        code = self.number(value)
        return code if code.isdigit() else self.language.pick(f"int({code})", f"Math.trunc({code})")

    def object(self, owner: str) -> str:
        if self.within and owner == self.within.name:
            return self.language.this
        return self.names.of(owner, self.language.identifier(owner))

    def selector_of(self, target: Target) -> Target:
        field = self.program.field(target, self.within) if isinstance(target, FieldRef) else None
        return field.selector if field else target

    def target(self, target: Target) -> str:
        if isinstance(target, Selector):
            return self.locator(self.root, target)
        reference: FieldRef = self.program.qualified(target, self.within)
        field, page = self.program.field(reference), str(reference.page)
        assert field is not None, "The program was validated."
        return f"{self.object(page)}.{self.classes.member(page, field)}"

    def locator(self, root: str, selector: Selector) -> str:
        call, code = self.language.call, self._base(root, selector)
        for modifier in selector.modifiers:
            match modifier:
                case Nth(0 | -1 as index):
                    code += (".first" if index == 0 else ".last") + self.language.pick("", "()")
                case Nth(index):
                    code += call(".nth", str(index))
                case WithText(text, negated):
                    code += call(".filter", **{"has_not_text" if negated else "has_text": self.text(text)})
                case Has(inner, negated):
                    code += call(".filter", **{"has_not" if negated else "has": self.locator(root, inner)})
        return code

    def _base(self, root: str, selector: Selector) -> str:
        call, text = self.language.call, self.text(selector.value)
        if selector.by in (By.CSS, By.XPATH):
            return call(f"{root}.locator", self.text(selector.value, "css_text"))
        if selector.by in _GETTERS:
            return call(f"{root}.{_GETTERS[selector.by]}", text)
        if selector.by is not By.ROLE:
            return call(f"{root}.get_by_role", self.language.string(selector.by.lower()), name=text)
        if selector.name is None:
            return call(f"{root}.get_by_role", text)
        return call(f"{root}.get_by_role", text, name=self.text(selector.name), exact=self.language.literal(True))

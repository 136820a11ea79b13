"""How each target language spells a string, a call and a block. Playwright's API is the same in both."""

import builtins
import keyword
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from verotui.vero.names import snake_case, unused
from verotui.vero.writer import write_comment

# What the generated code itself uses, in Python's spelling. The first group is defined by the support file.
HELPERS = (
    *("as_number", "as_options", "as_text", "close_tab", "contains", "css_text", "data_rows", "date_text", "dialogs"),
    *("download", "drag", "env", "escape_pattern", "generate", "holds", "is_same", "one_time_code", "random_number"),
    *("fresh", "read_text", "scroll_until", "verify", "watch"),
    *("settle", "split", "switch_to_new_tab", "switch_to_tab", "upload_through", "uuid"),
)
_OWN_NAMES = ("page", "data", "scope", "expect", "test", "browser", "Page", "Locator", "FrameLocator", "Data", "url")
_SCRIPT_WORDS = """
    arguments await break case catch class console const constructor continue debugger default delete do else enum eval
    export extends false finally for function if implements import in instanceof interface let new null package private
    process protected public return static super switch then this throw true try typeof undefined var void while with
    yield Array Boolean Error JSON Math Number Object Promise RegExp String
"""


class Language(ABC):
    indent: str
    this: str
    constants: dict[object, str]
    taken_names: frozenset[str]

    @abstractmethod
    def name(self, snake: str) -> str:
        """A name of Playwright's, or of a helper, from its Python spelling."""

    @abstractmethod
    def identifier(self, name: str) -> str:
        """A name from the Vero file, in this language's style."""

    @abstractmethod
    def options(self, options: dict[str, str]) -> list[str]: ...

    @abstractmethod
    def awaited(self, expression: str) -> str: ...

    @abstractmethod
    def statement(self, text: str) -> str: ...

    @abstractmethod
    def comment(self, text: str) -> str: ...

    @abstractmethod
    def blocks(self, *parts: tuple[str, Sequence[str]]) -> list[str]:
        """Heads with their bodies, such as an `if` and its `else`."""

    def pick(self, python: str, typescript: str) -> str:
        return python if isinstance(self, Python) else typescript

    def call(self, function: str, *arguments: str, **options: str) -> str:
        owner, dot, name = function.rpartition(".")
        return f"{owner}{dot}{self.name(name)}({', '.join([*arguments, *self.options(options)])})"

    def string(self, text: str) -> str:
        """Any text stays text: nothing in it can close the quotes or the line."""
        quote, other = self.pick('"', "'"), self.pick("'", '"')
        quote = other if quote in text and other not in text else quote
        escapes = {"\\": "\\\\", quote: "\\" + quote, "\n": "\\n", "\t": "\\t"}
        return quote + "".join(escapes.get(c) or (c if c.isprintable() else self._code(c)) for c in text) + quote

    def _code(self, character: str) -> str:
        code = ord(character)
        return f"\\u{code:04x}" if code <= 0xFFFF else self.pick(f"\\U{code:08x}", f"\\u{{{code:x}}}")

    def literal(self, value: object) -> str:
        if isinstance(value, str):
            return self.string(value)
        return self.constants[value] if value is None or isinstance(value, bool) else repr(value).removesuffix(".0")

    def indented(self, lines: Iterable[str]) -> list[str]:
        return [self.indent + line if line else "" for line in lines]


class Python(Language):
    indent = "    "
    this = "self"
    constants = {None: "None", True: "True", False: "False"}  # noqa: RUF012
    taken_names = frozenset({*keyword.kwlist, *dir(builtins), *HELPERS, *_OWN_NAMES, "self", "os", "re", "pytest"})

    def name(self, snake: str) -> str:
        return snake

    def identifier(self, name: str) -> str:
        snake = snake_case(name)
        return snake if snake[:1].isalpha() else f"the_{snake}"

    def options(self, options: dict[str, str]) -> list[str]:
        return [f"{name}={value}" for name, value in options.items()]

    def awaited(self, expression: str) -> str:
        return expression

    def statement(self, text: str) -> str:
        return text

    def comment(self, text: str) -> str:
        return write_comment(text)

    def blocks(self, *parts: tuple[str, Sequence[str]]) -> list[str]:
        lines = []
        for head, body in parts:
            is_empty = all(not line or line.startswith("#") for line in body)
            lines += [f"{head}:", *self.indented([*body, "pass"] if is_empty else body)]
        return lines


def _camel(snake: str) -> str:
    return re.sub(r"_(.)", lambda match: match[1].upper(), snake).replace("Url", "URL")


class TypeScript(Language):
    indent = "  "
    this = "this"
    constants = {None: "null", True: "true", False: "false"}  # noqa: RUF012
    taken_names = frozenset({*_SCRIPT_WORDS.split(), *map(_camel, HELPERS), *_OWN_NAMES})

    def name(self, snake: str) -> str:
        return _camel(snake)

    def identifier(self, name: str) -> str:
        return name[0].lower() + name[1:]

    def options(self, options: dict[str, str]) -> list[str]:
        return ["{ " + ", ".join(f"{_camel(name)}: {value}" for name, value in options.items()) + " }"] * bool(options)

    def awaited(self, expression: str) -> str:
        return f"await {expression}"

    def statement(self, text: str) -> str:
        return f"{text};"

    def comment(self, text: str) -> str:
        return "//" + write_comment(text)[1:]

    def blocks(self, *parts: tuple[str, Sequence[str]]) -> list[str]:
        lines: list[str] = []
        for head, body in parts:
            lines += [f"{'} ' * bool(lines)}{head} {{", *self.indented(body)]
        return [*lines, "}"]


class Names:
    """Gives each thing one identifier that nothing else in its namespace has."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._given: dict[object, str] = {}

    def fresh(self, wish: str) -> str:
        self._taken.add(name := unused(wish, self._taken))
        return name

    def of(self, thing: object, wish: str) -> str:
        if thing not in self._given:
            self._given[thing] = self.fresh(wish)
        return self._given[thing]

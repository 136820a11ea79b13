"""Statements as lines of the exported code, with the meanings that `browser.performer` and `session.replay` give."""

import re
from collections.abc import Container, Sequence

from verotui.checks.data import describe
from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.errors import VerotuiError
from verotui.model.selectors import FieldRef, Target
from verotui.model.values import Variable
from verotui.vero.export.terms import Terms
from verotui.vero.generation import pieces
from verotui.vero.names import slug
from verotui.vero.tree import changes_tab, find, is_manual
from verotui.vero.writer import write_head

WHEEL_PIXELS = 500


class Body(Terms):
    """`opening`, then `block` for each of the blocks that it was told of."""

    def opening(self, statements: Sequence[s.Statement]) -> list[str]:
        """Makes the page objects that the statements use."""
        everything = find(statements, s.Statement)
        owners = [self.program.qualified(field, self.within).page for field in find(statements, FieldRef)]
        owners += [perform.owner for perform in find(statements, p.Perform)]
        self._owners = [name for name in dict.fromkeys(owners) if name and self.object(name) != self.language.this]
        has_tabs = any(map(changes_tab, everything))
        if has_tabs and self.within:
            message = f"An action of {self.within.name} changes the tab, which an export cannot follow."
            raise VerotuiError(message, "Move that statement into the scenario.")
        lines = self._objects(self.language.pick("", "let " if has_tabs else "const "))
        if any(isinstance(statement, s.SwitchFrame) for statement in everything):
            self.root = "scope"
            lines.append(self.language.pick("scope = page", "let scope: Page | FrameLocator = page;"))
        if not self.within and any(
            find(block, s.Open) or find(block, s.Check) for block, _ in self.program.reach(statements)
        ):
            lines.append(self._do("watch", "page"))
        if not self.within and any(find(block, s.VerifyDialog) for block, _ in self.program.reach(statements)):
            lines.append(self.language.statement("dialogs(page)"))
        return lines

    def _objects(self, declaration: str = "") -> list[str]:
        arguments = f"page, {self.data}" if self.data and self.classes.take_data else "page"
        new = self.language.pick("", "new ")
        return [
            self.language.statement(f"{declaration}{self.object(name)} = {new}{self.classes.name(name)}({arguments})")
            for name in self._owners
        ]

    def block(self, statements: Sequence[s.Statement]) -> list[str]:
        outer = dict(self.locals)
        lines: list[str] = []
        for place, statement in enumerate(statements):
            comments = list(map(self.language.comment, statement.comments))
            if isinstance(statement, s.Finally):
                lines = self._with_cleanup(lines, comments + self.block(statements[place + 1 :]), outer)
                break
            lines += comments + self._settling(statement) + self._lines(statement)
        if manual := next((one.value for one in statements if is_manual(one) and isinstance(one, s.Log)), None):
            reason = self.text(manual)
            lines.append(self.language.pick(f"pytest.skip({reason})", f"test.skip(true, {reason});"))
        self.locals = outer
        return lines

    def _with_cleanup(self, lines: list[str], cleanup: list[str], outer: Container[str]) -> list[str]:
        """In TypeScript, what the `try` declares must be known in the `finally`."""
        own = [one.code for name, one in self.locals.items() if name not in outer and self.language.pick("", "hoist")]
        for name in own:
            lines = [
                line.replace(f"const {name} = ", f"{name} = ", 1) if line.startswith("const ") else line
                for line in lines
            ]
        return [*(f"let {name}: any;" for name in own), *self.language.blocks(("try", lines), ("finally", cleanup))]

    def _do(self, function: str, *arguments: str, **options: str) -> str:
        return self.language.statement(self._get(function, *arguments, **options))

    def _get(self, function: str, *arguments: str, **options: str) -> str:
        return self.language.awaited(self.language.call(function, *arguments, **options))

    def _let(self, name: str, code: str, kind: str = "unknown") -> list[str]:
        return [self.language.statement(f"{self.language.pick('', 'const ')}{self.declare(name, kind)} = {code}")]

    def _settling(self, statement: s.Statement) -> list[str]:
        """Before what looks only once."""
        match statement:
            case s.Remember() | p.ReturnReading():
                return [self._do("settle", "page")]
            case s.If(condition) if not isinstance(condition, s.VerifyState) or condition.state in (
                "visible",
                "hidden",
            ):
                return [self._do("settle", "page")]
        return []

    def _lines(self, statement: s.Statement) -> list[str]:
        line = self._action(statement) or self._page_action(statement) or self._assertion(statement)
        lines = [line] if line else self._navigation(statement) or self._control(statement)
        if not lines:
            raise VerotuiError(f"line {statement.line}: {write_head(statement)} cannot be exported.")
        return lines

    def _list(self, items: Sequence[str]) -> str:
        return items[0] if len(items) == 1 else f"[{', '.join(items)}]"

    def _action(self, statement: s.Statement) -> str | None:
        do, target, text, literal = self._do, self.target, self.text, self.language.literal
        match statement:
            case s.Pointer(on, "right"):
                return do(f"{target(on)}.click", button=literal("right"))
            case s.Pointer(on, "force"):
                return do(f"{target(on)}.click", force=literal(True))
            case s.Pointer(on, gesture):
                return do(f"{target(on)}.{'dblclick' if gesture == 'double' else gesture}")
            case s.Fill(on, value):
                return do(f"{target(on)}.fill", text(value))
            case s.Clear(on):
                return do(f"{target(on)}.clear")
            case s.Select(on, options):
                if all(self.kind(one) == "text" or not isinstance(one, Variable) for one in options):
                    return do(f"{target(on)}.select_option", self._list([text(one) for one in options]))
                return do(f"{target(on)}.select_option", self.language.call("as_options", *map(self.value, options)))
            case s.SetChecked(on, checked):
                return do(f"{target(on)}.{'check' if checked else 'uncheck'}")
            case s.Drag(on, onto, edge):
                place = f"[{literal(onto[0])}, {literal(onto[1])}]" if isinstance(onto, tuple) else target(onto)
                return do("drag", target(on), place, *[literal(edge)] * bool(edge))
            case s.ScrollTo(on):
                return do(f"{target(on)}.scroll_into_view_if_needed")
            case s.ScrollUntil(container, on):
                return do("scroll_until", target(container), target(on))
            case s.Upload(on, files, chooser):
                paths = self._list([text(file) for file in files])
                return (
                    do("upload_through", target(on), paths) if chooser else do(f"{target(on)}.set_input_files", paths)
                )
            case s.Download(on, path):
                return do("download", target(on), *([] if path is None else [text(path)]))
            case s.Screenshot(of, label):
                path = f"screenshots/{slug((label or 'screenshot').removesuffix('.png'))}.png"
                return do(f"{target(of) if of else 'page'}.screenshot", path=literal(path))
            case s.WaitFor(on):
                return do(f"{target(on)}.wait_for")
        return None

    def _page_action(self, statement: s.Statement) -> str | None:
        do, text, literal, pick = self._do, self.text, self.language.literal, self.language.pick
        context = pick("page.context", "page.context()")
        match statement:
            case s.Press(key):
                return do("page.keyboard.press", literal(key))
            case s.TypeKeys(value):
                return do("page.keyboard.type", text(value))
            case s.Scroll(direction):
                return do("page.mouse.wheel", "0", str(WHEEL_PIXELS if direction == "down" else -WHEEL_PIXELS))
            case s.AnswerDialog(accept, answer):
                words = "" if answer is None else text(answer)
                return self.language.statement(f"dialogs(page).{'accept' if accept else 'dismiss'}({words})")
            case s.Log(value):
                return self.language.statement(f"{pick('print', 'console.log')}({text(value)})")
            case s.Store("cookie", key, value):
                python = f'{{"name": {text(key)}, "value": {text(value)}, "url": page.url}}'
                cookie = pick(python, f"{{ name: {text(key)}, value: {text(value)}, url: page.url() }}")
                return do(f"{context}.add_cookies", f"[{cookie}]")
            case s.Store(_, key, value):
                script = self._script("([key, value]) => localStorage.setItem(key, value)")
                return do("page.evaluate", script, f"[{text(key)}, {text(value)}]")
            case s.ClearStore("cookie"):
                return do(f"{context}.clear_cookies")
            case s.ClearStore():
                return do("page.evaluate", self._script("() => localStorage.clear()"))
            case s.Sleep(milliseconds):
                return do("page.wait_for_timeout", literal(milliseconds))
            case s.WaitForLoad(state):
                return do("page.wait_for_load_state", literal(state))
            case s.WaitForUrl(value, True):
                return do(
                    "page.wait_for_url", pick(f"lambda url: url == {text(value)}", f"url => url.href === {text(value)}")
                )
            case s.WaitForUrl(value):
                test = pick(f"lambda url: {text(value)} in url", f"url => url.href.includes({text(value)})")
                return do("page.wait_for_url", test)
        return None

    def _script(self, function: str) -> str:
        return self.language.pick(self.language.string(function), function)

    def _navigation(self, statement: s.Statement) -> list[str]:
        language, lines = self.language, []
        if changes_tab(statement):
            match statement:
                case s.SwitchTab(None):
                    tab = self._get("switch_to_new_tab", "page")
                case s.SwitchTab(number):
                    tab = self._get("switch_to_tab", "page", self.whole(number))
                case s.CloseTab():
                    tab = self._get("close_tab", "page")
                case _:
                    tab = self._get(language.pick("page.context.new_page", "page.context().new_page"))
            lines += [language.statement(f"page = {tab}"), *self._objects()]
        match statement:
            case s.Open(url):
                lines.append(self._do("page.goto", self.text(url)))
            case s.Navigate(way):
                lines.append(self._do("page.reload" if way == "refresh" else f"page.go_{way}"))
            case s.SwitchFrame(frame):
                inside = (
                    self.locator("page", frame) + language.pick(".content_frame", ".contentFrame()") if frame else ""
                )
                return [language.statement(f"scope = {inside or 'page'}")]
        return lines + [language.statement("scope = page")] * (bool(lines) and self.root == "scope")

    def _check(self, function: str, check: s.Check) -> str:
        """A call of the evaluator, with the check's data as its options."""
        data = describe(check, self.selector_of)
        in_frame = data.follows_frame and self.root != "page"
        subject = self.language.call(f"{self.root}.locator", self.language.string(":root")) if in_frame else "page"
        subjects = [
            self.target(data.subject) if data.subject else subject,
            *map(self.target, filter(None, [data.other])),
        ]
        escape = "escape_pattern" if data.is_pattern else None
        options = {
            name: self.language.literal(True) if value is True else self.text(value, escape)
            for name, value in data.parts.items()
        }
        if isinstance(check, s.VerifyDialog):
            return self._get("dialogs(page).verify", "page", **options)
        return self._get(function, *subjects, **options)

    def _assertion(self, statement: s.Statement) -> str | None:
        match statement:
            case p.VerifyVariable(name, test, expected):
                actual, wanted = self.value(Variable(name)), self.value(expected)
                if test == "contains":
                    return self.language.pick(*(form % (actual, wanted) for form in _CONTAINS))
                if test == "equals":
                    python = (
                        f"{actual} == {wanted}" if self.kind(expected) == "text" else f"is_same({actual}, {wanted})"
                    )
                else:
                    python = f"{actual} {test} {wanted}"
                negation = ".not" * (test == "is not")
                return self.language.pick(f"assert {python}", f"expect({actual}){negation}.toBe({wanted});")
            case s.Check():
                return self.language.statement(self._check("verify", statement))
        return None

    def _reading(self, on: Target, reading: s.Reading) -> str:
        method = {"text": "text_content", "value": "input_value", "visible": "is_visible"}[reading]
        code = self._get(f"{self.target(on)}.{method}")
        return self.language.pick(f'{code} or ""', f"({code}) ?? ''") if reading == "text" else code

    def _control(self, statement: s.Statement) -> list[str]:
        language, pick = self.language, self.language.pick
        match statement:
            case s.Remember(name, on, "text"):
                return self._let(name, self._get("read_text", self.target(on)), "text")
            case s.Remember(name, on, reading):
                return self._let(name, self._reading(on, reading), "text" if reading == "value" else "unknown")
            case p.Declare(_, name, expression):
                return self._let(name, *self._expression(expression))
            case p.GetStorage(key, name):
                script = self._script("key => localStorage.getItem(key)")
                return self._let(name, self._get("page.evaluate", script, self.text(key)))
            case p.Perform():
                return [language.statement(self._expression(statement)[0])]
            case p.Return(value):
                return [language.statement(f"return {self.value(value)}")]
            case p.ReturnReading(on, reading):
                return [language.statement(f"return {self._reading(on, reading)}")]
            case s.If() | p.IfVariable():
                condition = (
                    self._check("holds", statement.condition)
                    if isinstance(statement, s.If)
                    else self.locals[statement.name].code
                )
                parts = [(pick(f"if {condition}", f"if ({condition})"), self.block(statement.then))]
                return language.blocks(*parts, *[("else", self.block(statement.otherwise))] * bool(statement.otherwise))
            case s.Repeat(times, body):
                count, turn = self.whole(times), self.names.fresh("turn")
                head = pick(f"for _ in range({count})", f"for (let {turn} = 0; {turn} < {count}; {turn}++)")
                return language.blocks((head, self.block(body)))
            case p.ForEach(item, name, body):
                outer, items = dict(self.locals), self.locals[name]
                one = self.declare(item, "text" if items.kind == "list" else "unknown")
                head = pick(f"for {one} in {items.code}", f"for (const {one} of {items.code})")
                lines, self.locals = language.blocks((head, self.block(body))), outer
                return lines
            case p.Try(body, rescue):
                return language.blocks(
                    ("try", self.block(body)), (pick("except Exception", "catch"), self.block(rescue))
                )
        return []

    def _expression(self, expression: p.Expression) -> tuple[str, str]:
        """The code, and the kind of value that it gives."""
        language = self.language
        match expression:
            case p.Perform(_, _, arguments):
                call = self.program.call(expression, self.within)
                assert call is not None, "The program was validated."
                method = f"{self.object(call.owner.name)}.{self.classes.member(call.owner.name, call.action)}"
                last = call.action.body[-1:]
                reads_text = any(isinstance(one, p.ReturnReading) and one.reading != "visible" for one in last)
                code = language.awaited(f"{method}({', '.join(map(self.value, arguments))})")
                return code, "text" if reads_text and not find(call.action.body, p.Return) else "unknown"
            case p.Convert(value, "number"):
                return language.call("as_number", self.value(value)), "unknown"
            case p.Convert(value, "text"):
                return self.text(value), "text"
            case p.Convert(value, to):
                code = self.text(value)
                code = code if re.fullmatch(r"[\w.]+", code) or " + " not in code else f"({code})"
                return f"{code}.{language.pick(*_TEXT_METHODS[to])}()", "text"
            case p.Replace(value, old, new):
                parts, glue = language.call("split", self.text(value), language.string(old)), language.string(new)
                return language.pick(f"{glue}.join({parts})", f"{parts}.join({glue})"), "text"
            case p.Split(value, separator):
                return language.call("split", self.text(value), language.string(separator)), "list"
            case p.RandomNumber(low, high):
                return language.call("random_number", self.whole(low), self.whole(high)), "unknown"
            case p.Generate(pattern):
                return "uuid()" if pattern is None else self._generated(pattern), "text"

    def _generated(self, pattern: str) -> str:
        parts, fixed = [], ""
        for letters, low, high in pieces(pattern):
            if len(letters) == 1 and low == high:
                fixed += letters * low
                continue
            parts += [self.language.string(fixed)] * bool(fixed)
            parts.append(f"generate({self.language.string(letters)}, {low}, {high})")
            fixed = ""
        return " + ".join(parts + [self.language.string(fixed)] * (bool(fixed) or not parts))


_CONTAINS = ("assert contains(%s, %s)", "expect(contains(%s, %s)).toBe(true);")
_TEXT_METHODS = {
    "trimmed": ("strip", "trim"),
    "uppercase": ("upper", "toUpperCase"),
    "lowercase": ("lower", "toLowerCase"),
}

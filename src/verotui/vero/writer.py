"""Spells statements and declarations as Vero. What Vero itself cannot say goes on a `#!` line.

Parsing what is written here gives back the same tree, for any string.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.selectors import By, Selector, Target
from verotui.model.values import Value
from verotui.vero.check_spelling import CheckSpelling
from verotui.vero.spelling import UNSPELLABLE
from verotui.vero.tree import blocks_of, declared_by, variables_read

INDENT = "    "
EXTENSION = "#! "

_GESTURES = {"click": "CLICK", "double": "DOUBLE CLICK", "right": "RIGHT CLICK", "force": "FORCE CLICK"}
_EDGES = {"above": "ABOVE", "below": "BELOW", "left": "LEFT OF", "right": "RIGHT OF"}


def write_selector(selector: Target) -> str:
    return _Line().target(selector)


def write_value(value: Value) -> str:
    return _Line().value(value)


def is_portable(selector: Selector) -> bool:
    """Whether a `FIELD` can hold it."""
    line = _Line()
    line.selector(selector)
    return not line.extended


def write_head(statement: s.Statement) -> str:
    """The statement's own line, without its blocks or a `#!`."""
    line = _spell(statement)
    return line.head + line.remark


def write_statement(statement: s.Statement) -> list[str]:
    return write_block([statement])


def write_comment(text: str) -> str:
    return f"# {UNSPELLABLE.sub(' ', ' '.join(text.splitlines()))}".rstrip()


def write_block(statements: Iterable[s.Statement], hidden: set[str] | None = None, extended: bool = False) -> list[str]:
    """`hidden` collects the variables that only a `#!` line declares: whatever reads one must be such a line too."""
    hidden = set() if hidden is None else hidden
    lines: list[str] = []
    for statement in statements:
        head, remark, needs_extension = _spell(statement, extended or not hidden.isdisjoint(variables_read(statement)))
        prefix = EXTENSION if needs_extension else ""
        if needs_extension and (name := declared_by(statement)):
            hidden.add(name)
        lines += map(write_comment, statement.comments)
        blocks = blocks_of(statement)
        lines.append(prefix + head + (" {" if blocks else "") + remark)
        for name, block in blocks.items():
            if name == "rescue" or (name == "otherwise" and block):
                lines.append(prefix + ("} CATCH {" if name == "rescue" else "} ELSE {"))
            lines += indented(write_block(block, set(hidden), needs_extension))
        if blocks:
            lines.append(prefix + "}")
    return lines


def indented(lines: Iterable[str]) -> list[str]:
    return [INDENT + line if line else "" for line in lines]


def separated(groups: Iterable[Sequence[str]]) -> list[str]:
    """With a blank line between groups."""
    return [line for group in groups if group for line in ("", *group)][1:]


def write_declaration(declaration: p.Declaration) -> list[str]:
    lines = [write_comment(comment) for comment in declaration.comments]
    line = _Line()
    match declaration:
        case p.Field(name, selector):
            text = f"FIELD {name} = {line.selector(selector)}"
            return [*lines, EXTENSION * line.extended + text]
        case p.PageConstant(kind, name, value):
            text = f"{kind} {name} = {'NULL' if value is None else line.value(value)}"
            return [*lines, EXTENSION * line.extended + text]
        case p.Action(name, parameters, body, returns):
            head = name + (f" WITH {', '.join(parameters)}" if parameters else "")
            head, inside = head + (f" RETURNS {returns}" if returns else ""), write_block(body)
        case p.Page(name, patterns, fields, constants, actions):
            head = f"PAGE {name}" + (f" ({line.values(patterns)})" if patterns else "")
            members = [text for member in (*fields, *constants) for text in write_declaration(member)]
            inside = separated([members, *map(write_declaration, actions)])
        case p.PageActions(name, page, actions):
            head, inside = f"PAGEACTIONS {name} FOR {page}", separated(map(write_declaration, actions))
        case p.Hook(when, scope, body):
            head, inside = f"{when} {scope}".upper(), write_block(body)
        case p.Scenario(name, body, tags, marks):
            lines += [f"@{mark}" for mark in marks]
            head, inside = " @".join([f"SCENARIO {name}", *tags]), write_block(body)
        case p.Feature(name, scenarios, hooks, marks):
            lines += [f"@{mark}" for mark in marks]
            head, inside = f"FEATURE {name}", separated(map(write_declaration, (*hooks, *scenarios)))
        case _:
            raise TypeError(f"{declaration!r} has no spelling")
    return [*lines, head + " {", *indented([*inside, *map(write_comment, declaration.closing_comments)]), "}"]


def write_document(declarations: Iterable[p.Declaration]) -> str:
    return "\n".join(separated(map(write_declaration, declarations))) + "\n"


class _Spelled(NamedTuple):
    head: str
    remark: str
    """What a check adds to its plain Vero, after a `#!` at the end of the line."""
    extended: bool


def _spell(statement: s.Statement, extended: bool = False) -> _Spelled:
    line = _Line(extended)
    head = line.statement(statement)
    if line.extended:
        # Some parts are spelled differently on a `#!` line, and only now is it known to be one.
        return _Spelled(line.statement(statement), "", True)
    return _Spelled(head, line.remark and f" {EXTENSION}{line.remark}", False)


class _Line(CheckSpelling):
    """Spells the statement of one line."""

    def statement(self, statement: s.Statement) -> str:
        text = self.check(statement) if isinstance(statement, s.Check) else self._action(statement)
        text = text or self._control(statement)
        if text is None:
            raise TypeError(f"{statement!r} has no spelling")
        return text

    def _action(self, statement: s.Statement) -> str | None:
        value, target, extension = self.value, self.target, self._extension
        match statement:
            case s.Open(url, new_tab):
                return f"OPEN {value(url)}" + " IN NEW TAB" * new_tab
            case s.Navigate(way):
                return extension(way.upper(), when=way != "refresh")
            case s.Finally():
                return extension("FINALLY")
            case s.UseLogin(name):
                return extension(f"LOGIN {value(name)}")
            case s.SwitchTab(number):
                return "SWITCH TO NEW TAB" if number is None else f"SWITCH TO TAB {value(number)}"
            case s.CloseTab():
                return "CLOSE TAB"
            case s.SwitchFrame(frame):
                if frame is None:
                    return "SWITCH TO MAIN FRAME"
                plain = frame.by in (By.CSS, By.XPATH, By.TESTID) and not frame.modifiers
                return extension(f"SWITCH TO FRAME {self.selector(frame)}", when=not plain)
            case s.AnswerDialog(accept, text):
                if not accept:
                    return "DISMISS DIALOG"
                return "ACCEPT DIALOG" if text is None else f"ACCEPT DIALOG WITH {value(text)}"
            case s.Pointer(on, gesture):
                return f"{_GESTURES.get(gesture, 'HOVER')} {target(on)}"
            case s.Fill(on, text):
                return f"FILL {target(on)} WITH {value(text)}"
            case s.Clear(on):
                return f"CLEAR {target(on)}"
            case s.Select(on, options):
                words = ["SELECT", self.values(options), "FROM", target(on)]
                return extension(" ".join(filter(None, words)), when=len(options) != 1)
            case s.SetChecked(on, checked):
                return f"{'CHECK' if checked else 'UNCHECK'} {target(on)}"
            case s.Press(key):
                return f"PRESS {self.string(key)}"
            case s.TypeKeys(text):
                return extension(f"TYPE {value(text)}")
            case s.Drag(on, onto, edge):
                if isinstance(onto, tuple):
                    return f"DRAG {target(on)} TO x={value(onto[0])} y={value(onto[1])}"
                return extension(f"DRAG {target(on)} {_EDGES[edge] if edge else 'TO'} {target(onto)}", when=bool(edge))
            case s.Scroll(direction):
                return f"SCROLL {direction.upper()}"
            case s.ScrollTo(on):
                return f"SCROLL TO {target(on)}"
            case s.ScrollUntil(container, on):
                return extension(f"SCROLL IN {target(container)} UNTIL {target(on)}")
            case s.Upload(on, files, chooser):
                words = ["UPLOAD", self.values(files), "THROUGH" if chooser else "TO", target(on)]
                return extension(" ".join(filter(None, words)), when=chooser or not files)
            case s.Download(on, path):
                return f"DOWNLOAD FROM {target(on)}" + ("" if path is None else f" AS {value(path)}")
            case s.Screenshot(of, label):
                element = "" if of is None else extension(f" OF {target(of)}", when=isinstance(of, Selector))
                return f"TAKE SCREENSHOT{element}" + ("" if label is None else f" AS {self.string(label)}")
            case s.Log(text):
                return f"LOG {value(text)}"
            case s.Store(place, key, text):
                return f"SET {place.upper()} {value(key)} TO {value(text)}"
            case s.ClearStore(place):
                return "CLEAR COOKIES" if place == "cookie" else "CLEAR STORAGE"
            case s.Sleep(milliseconds):
                if milliseconds % 1000 == 0:
                    return f"WAIT {int(milliseconds) // 1000} SECONDS"
                return f"WAIT {value(milliseconds)} MILLISECONDS"
            case s.WaitFor(on):
                return f"WAIT FOR {target(on)}"
            case s.WaitForLoad(state):
                return "WAIT FOR NAVIGATION" if state == "load" else "WAIT FOR NETWORK IDLE"
            case s.WaitForUrl(url, whole):
                return f"WAIT FOR URL {'EQUALS' if whole else 'CONTAINS'} {value(url)}"
        return None

    def _control(self, statement: s.Statement) -> str | None:
        match statement:
            case s.Remember(name, on, reading):
                kind = "FLAG" if reading == "visible" else "TEXT"
                return self._extension(f"{kind} {name} = {reading.upper()} OF {self.target(on)}")
            case s.If(condition):
                return f"IF {self.condition(condition)}"
            case s.Repeat(times):
                return f"REPEAT {self.value(times)} TIMES"
            case p.Perform():
                return self._expression(statement)
            case p.Declare(kind, name, expression):
                return f"{kind} {name} = {self._expression(expression)}"
            case p.GetStorage(key, name):
                return f"GET STORAGE {self.value(key)} INTO {name}"
            case p.IfVariable(name):
                return f"IF {name}"
            case p.ForEach(item, name):
                return f"FOR EACH {item} IN {name}"
            case p.Try():
                return "TRY"
            case p.Return(result):
                return f"RETURN {self.value(result)}"
            case p.ReturnReading(on, reading):
                return self._extension(f"RETURN {reading.upper()} OF {self.target(on)}", isinstance(on, Selector))
        return None

    def _expression(self, expression: p.Expression) -> str:
        value = self.value
        match expression:
            case p.Perform(owner, action, arguments):
                name = action if owner is None else f"{owner}.{action}"
                return f"PERFORM {name}" + (f" WITH {self.values(arguments)}" if arguments else "")
            case p.Convert(source, to):
                return f"TRIM {value(source)}" if to == "trimmed" else f"CONVERT {value(source)} TO {to.upper()}"
            case p.Replace(source, old, new):
                return f"REPLACE {value(source)} {value(old)} WITH {value(new)}"
            case p.Split(source, separator):
                return f"SPLIT {value(source)} BY {value(separator)}"
            case p.RandomNumber(low, high):
                return f"RANDOM NUMBER FROM {value(low)} TO {value(high)}"
            case p.Generate(pattern):
                return "GENERATE UUID" if pattern is None else f"GENERATE {value(pattern)}"

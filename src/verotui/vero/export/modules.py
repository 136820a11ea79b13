"""Whole files of the exported code: one of page objects, and one of tests for each feature."""

import keyword
import re
from collections.abc import Callable, Iterable, Sequence

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.program import SKIPPING_MARKS
from verotui.model.selectors import FieldRef
from verotui.model.values import Environment
from verotui.vero.export.bodies import Body
from verotui.vero.export.languages import HELPERS, Names, Python
from verotui.vero.export.terms import Classes, Terms
from verotui.vero.names import snake_case, title_of
from verotui.vero.program import Owner
from verotui.vero.tree import changes_tab, find
from verotui.vero.writer import separated

HEADER = "Exported from Vero. Remove this line to keep your edits: the next export will then not overwrite the file."
_PYTEST_MARKS = {mark: f'pytest.mark.skip(reason="@{mark}")' for mark in SKIPPING_MARKS} | {"only": "pytest.mark.only"}
# Pytest acts on these markers, so a tag must not set one.
_PYTEST_MARKERS = (
    *("skipif", "xfail", "parametrize", "parameterize", "usefixtures", "filterwarnings"),
    *("only_browser", "skip_browser", "browser_context_args"),
)
_STRINGS_AND_COMMENTS = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:#|//).*""")

# For a data-driven scenario, the path of its data file from the exported code.
DataOf = Callable[[p.Scenario], str | None]


def marker(tag: str) -> str:
    return f"tag_{tag}" if tag in _PYTEST_MARKERS or keyword.iskeyword(tag) or tag.startswith("_") else tag


def _used(lines: Iterable[str]) -> set[str]:
    """The identifiers in some code, attributes aside."""
    return {word for line in lines for word in re.findall(r"(?<![\w.])\w+", _STRINGS_AND_COMMENTS.sub("", line))}


class Modules:
    def __init__(self, classes: Classes) -> None:
        self._classes, self._language, self._program = classes, classes.language, classes.program
        self._is_python = isinstance(self._language, Python)

    def pages(self) -> str:
        return self._file([self._class(owner) for owner in self._program.owners.values()], imports_pages=False)

    def feature(self, feature: p.Feature, data_of: DataOf) -> str:
        each = [hook for hook in feature.hooks if hook.scope == "each"]
        switches = any(
            changes_tab(one) or isinstance(one, s.SwitchFrame) for one in find([h.body for h in each], s.Statement)
        )
        follows_tab = feature.hook("after", "each") and any(map(changes_tab, find(feature.scenarios, s.Statement)))
        # A fixture can neither hand on a tab or a frame, nor see the test's row.
        inline = bool(switches or follows_tab or any(map(data_of, feature.scenarios)))
        names = Names(())
        parts = [self._hook(hook, names) for hook in self._in_order(feature) if hook.scope == "all" or not inline]
        parts += [self._test(feature, one, data_of(one), each if inline else [], names) for one in feature.scenarios]
        if self._is_python:
            marks = ", ".join(_PYTEST_MARKS[mark] for mark in feature.marks if mark in _PYTEST_MARKS)
            return self._file([[f"pytestmark = [{marks}]"] * bool(marks), *parts])
        mode = next((f".{mark}" for mark in ("skip", "only") if mark in feature.marks), "")
        parts.insert(0, ["test.describe.configure({ mode: 'serial' });"] * ("serial" in feature.marks))
        head = f"test.describe{mode}({self._language.string(title_of(feature.name))}, () =>"
        return self._file([self._callback(head, separated(parts))])

    def _in_order(self, feature: p.Feature) -> Sequence[p.Hook]:
        """Pytest tears fixtures down in reverse, so its `AFTER` hooks are declared last first."""
        if not self._is_python:
            return feature.hooks
        return [h for h in feature.hooks if h.when == "before"] + [h for h in feature.hooks[::-1] if h.when == "after"]

    def _callback(self, head: str, body: Sequence[str]) -> list[str]:
        return [*self._language.blocks((head, body))[:-1], "});"]

    def _file(self, parts: Sequence[Sequence[str]], *, imports_pages: bool = True) -> str:
        language, used = self._language, _used(line for part in parts for line in part)
        helpers = [name for name in map(language.name, HELPERS) if name in used]
        pages = sorted(name for name in map(self._classes.name, self._program.owners) if name in used and imports_pages)
        if self._is_python:
            api = ", ".join(name for name in ("Page", "expect") if name in used)
            imports = [
                [f"import {name}" for name in ("os", "re") if name in used],
                ["import pytest"] * ("pytest" in used) + [f"from playwright.sync_api import {api}"] * bool(api),
                [f"from {name} import {', '.join(n)}" for name, n in (("pages", pages), ("support", helpers)) if n],
            ]
        else:
            api = ", ".join(["expect"] * ("expect" in used) + [f"type {n}" for n in _TYPES if n in used])
            sources = {"@playwright/test": api, "./environment": "test" * ("test" in used), "./pages": ", ".join(pages)}
            sources["./support"] = ", ".join(helpers + ["type Data"] * ("Data" in used))
            imports = [[f"import {{ {names} }} from '{source}';" for source, names in sources.items() if names]]
        gap = "\n\n\n" if self._is_python else "\n\n"
        top = "\n".join(separated([[language.comment(HEADER)], *imports]))
        return gap.join([top, *("\n".join(part) for part in parts if part)]) + "\n"

    # Page objects

    def _class(self, owner: Owner) -> list[str]:
        language, classes, this = self._language, self._classes, self._language.this
        terms = Terms(classes, owner)
        fields = {classes.member(owner.name, one): one for one in (owner.fields if isinstance(owner, p.Page) else ())}
        kept = ["page", *["data"] * classes.take_data]
        assignments = [language.statement(f"{this}.{name} = {name}") for name in kept]
        for name, field in fields.items():
            assignments += map(language.comment, field.comments)
            locator = terms.locator("page", field.selector)
            if label := classes.labels.get(FieldRef(owner.name, field.name)):
                locator += f".{language.pick('and_', 'and')}({terms.locator('page', label)})"
            assignments.append(language.statement(f"{this}.{name} = {locator}"))
        methods = [self._method(owner, action) for action in owner.actions]
        if self._is_python:
            head = f"def __init__(self, page: Page{', data=os.environ' * classes.take_data})"
            members = separated([language.blocks((head, assignments)), *methods])
            return language.blocks((f"class {classes.name(owner.name)}", members))
        types = {"page": "Page", "data": "Data"}
        declared = [f"readonly {name}: {types.get(name, 'Locator')};" for name in (*kept, *fields)]
        head = f"constructor(page: Page{', data: Data = env' * classes.take_data})"
        members = separated([declared, language.blocks((head, assignments)), *methods])
        return language.blocks((f"export class {classes.name(owner.name)}", members))

    def _method(self, owner: Owner, action: p.Action) -> list[str]:
        language, body = self._language, Body(self._classes, owner)
        everything = [document.declarations for document in self._program.documents]
        calls = [one for one in find(everything, p.Perform) if one.action == action.name]
        parameters = []
        for place, name in enumerate(action.parameters):
            given = [call.arguments[place] for call in calls if len(call.arguments) == len(action.parameters)]
            is_text = all(isinstance(value, str | Environment) for value in given)
            typed = language.pick(": str", ": string") if is_text else language.pick("", ": any")
            parameters.append(body.declare(name, "text" if is_text else "unknown") + typed)
        lines = body.opening(action.body) + body.block(action.body)
        if "page" in _used(lines):
            lines.insert(0, language.pick("page = self.page", "const page = this.page;"))
        name = self._classes.member(owner.name, action)
        head = language.pick(
            f"def {name}({', '.join(['self', *parameters])})", f"async {name}({', '.join(parameters)})"
        )
        return [*map(language.comment, action.comments), *language.blocks((head, lines))]

    # Tests

    def _hook(self, hook: p.Hook, names: Names) -> list[str]:
        language, body = self._language, Body(self._classes)
        lines, fixture = body.opening(hook.body) + body.block(hook.body), "page"
        if hook.scope == "all":
            fixture = "browser" * ("page" in _used(lines))
            if fixture:
                opening = language.pick("page = browser.new_page()", "const page = await browser.newPage();")
                lines = [opening, *lines, language.statement(language.awaited("page.close()"))]
        if not self._is_python:
            parameter = f"{{ {fixture} }}" if fixture else ""
            return self._callback(f"test.{hook.when}{hook.scope.title()}(async ({parameter}) =>", lines)
        decorator = (
            f"@pytest.fixture({'scope=' + language.string('module') + ', ' if hook.scope == 'all' else ''}autouse=True)"
        )
        head = f"def {names.fresh(f'{hook.when}_{hook.scope}')}({'page: Page' if fixture == 'page' else fixture})"
        return [decorator, *language.blocks((head, ["yield"] * (hook.when == "after") + lines))]

    def _test(
        self, feature: p.Feature, scenario: p.Scenario, data: str | None, hooks: Sequence[p.Hook], names: Names
    ) -> list[str]:
        language, body = self._language, Body(self._classes, has_data=data is not None)
        lines = body.opening([*(one for hook in hooks for one in hook.body), *scenario.body])
        steps = [line for hook in hooks if hook.when == "before" for line in body.block(hook.body)]
        steps += [*body.block(scenario.body), *map(language.comment, scenario.closing_comments)]
        after = [line for hook in hooks if hook.when == "after" for line in body.block(hook.body)]
        lines = separated([lines, language.blocks(("try", steps), ("finally", after)) if after else steps])
        needs = ", ".join(map(language.string, self._program.environment_names(feature, scenario)))
        rows = language.call("data_rows", language.string(data or ""), f"[{needs}]")
        comments = list(map(language.comment, scenario.comments))
        if self._is_python:
            marks = [f"@pytest.mark.{marker(tag)}" for tag in scenario.tags]
            marks += [f"@{_PYTEST_MARKS[mark]}" for mark in scenario.marks if mark in _PYTEST_MARKS]
            marks += [f'@pytest.mark.parametrize("data", {rows}, ids=str)'] * bool(data)
            head = f"def {names.fresh('test_' + snake_case(scenario.name))}(page: Page{', data' * bool(data)})"
            return [*comments, *marks, *language.blocks((head, lines))]
        mode = next((f".{mark}" for mark in (*SKIPPING_MARKS, "only") if mark in scenario.marks), "")
        title = names.fresh(title_of(scenario.name))
        arguments = [f"`{title} [${{data.id}}]`" if data else language.string(title)]
        if scenario.tags:
            arguments.append(f"{{ tag: [{', '.join(language.string('@' + tag) for tag in scenario.tags)}] }}")
        lines = ["test.slow();"] * ("slow" in scenario.marks) + lines
        test = self._callback(f"test{mode}({', '.join(arguments)}, async ({{ page }}) =>", lines)
        return [*comments, *(language.blocks((f"for (const data of {rows})", test)) if data else test)]


_TYPES = ("FrameLocator", "Locator", "Page")

"""Makes steps of the scenario being written into a page action or a `BEFORE EACH`, and notices when to offer that."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from verotui.display import counted
from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.errors import VerotuiError
from verotui.model.results import StepResult
from verotui.model.selectors import FieldRef
from verotui.model.values import Variable
from verotui.project import actions
from verotui.project.catalog import SavedScenario, title_for
from verotui.project.loading import load_folder
from verotui.project.pages import PageBook
from verotui.project.saving import project_lock, write_changes
from verotui.project.sharing import SharingEdit, require_closed
from verotui.redaction import PLACEHOLDER
from verotui.session.parameters import Block, parameters_in, with_parameters
from verotui.session.saved import open_feature
from verotui.session.script import Script, ScriptStep, State
from verotui.session.transcript import Transcript
from verotui.settings import Settings
from verotui.vero.program import Program
from verotui.vero.tree import changes_tab, find

FEWEST_WORTH_SHARING = 2


@dataclass(frozen=True)
class _Selection:
    book: PageBook
    steps: list[tuple[str, Block]]
    """Each step's English, and its statements as they would be saved."""
    results: list[StepResult]

    @property
    def block(self) -> Block:
        return tuple(one for english, block in self.steps for one in _under(english, block))


def _under(english: str, block: Block) -> Block:
    return (replace(block[0], comments=(english,)), *block[1:]) if english and block else block


def _english(result: StepResult, block: Block) -> str:
    is_saved = bool(result.statements and result.statements[0].line)
    return "".join(block[0].comments[-1:]) if is_saved else result.text


def _select(settings: Settings, script: Script, places: range) -> _Selection:
    for at in places:
        if script.steps[at].state not in (State.PASSED, State.SKIPPED):
            raise VerotuiError(f"Step {at + 1} has not passed.", "Replay the scenario, or leave that step out.")
    book, results = PageBook(load_folder(settings.scenarios)), script.recordings()
    chosen = [result for result in results if result.index in places]
    if not any(result.statements for result in chosen):
        raise VerotuiError("These steps do nothing that could be shared.")
    later = [one for result in results if result.index >= places.stop for one in result.statements]
    if later and isinstance(later[0], s.AnswerDialog):
        raise VerotuiError("The next step answers a dialog that these steps open.", "Share it with them.")
    so_far = [result for result in results if result.index < places.stop]
    transcript = Transcript(so_far, book, settings.base_url, has_setup=script.has_setup)
    steps = [
        (_english(result, block), block)
        for result, (_, passage) in zip(so_far, transcript.passages, strict=True)
        if result.index in places and (block := passage.statements)
    ]
    opening = tuple(one for one in transcript.opening.statements if isinstance(one, s.Open | s.AnswerDialog))
    require_closed(tuple(one for result in chosen for one in result.statements), tuple(later))
    return _Selection(book, [("", opening)] * (chosen[0] is results[0]) + steps, chosen)


def share(settings: Settings, script: Script, places: range, name: str, redact: Callable[[str], str]) -> str:
    """Writes the action, and puts one step that calls it in the place of the steps. Says what it did."""
    with project_lock(settings.scenarios):
        chosen = _select(settings, script, places)
        _refuse_traps(chosen, [one for one in script.recordings() if one.index < places.start])
        book = chosen.book
        wording, parameters = parameters_in(name, chosen.steps)
        if not wording[:1].isalpha() or len(actions.SLOT.findall(wording)) != len(parameters):
            raise VerotuiError("The name must begin with a word of its own, and have no { }.", "Try: Log in as ada")
        if redact(wording) != wording:
            raise VerotuiError("The name holds a secret.", "Leave it out, or write its {{NAME}}.")
        for call in actions.calls(book.program):
            if (call.action.name, len(call.action.parameters)) == (actions.name_of(wording), len(parameters)):
                raise VerotuiError(f"{call.owner.name} already has {call.action.name}.", "Call it, or use other words.")
        known = Program([p.Document(tuple(book.pages.values()))])
        body: Block = ()
        for english, block in chosen.steps:
            said = english
            for parameter in parameters:
                said = said.replace(parameter.text, f"{{{parameter.name}}}")
            body += _under(said, with_parameters(english, block, parameters, known))
        for parameter in parameters:
            if Variable(parameter.name) not in find(body, Variable):
                raise VerotuiError(f"None of these steps uses {parameter.text}.", "Take it out of the name.")
        action = p.Action(actions.name_of(wording), tuple(one.name for one in parameters), body, comments=(wording,))
        fields = [str(one.page) for one in find(chosen.block, FieldRef)]
        edit = SharingEdit(settings.scenarios, book, script.feature, script.title)
        owner = edit.add_action(fields[0] if fields else book.page_for(chosen.results[0].url_after).name, action)
        perform = p.Perform(owner, action.name, tuple(one.value for one in parameters))
        others = edit.replace_beginnings(chosen.block, lambda _: _under(name, (perform,)))
        write_changes(settings.scenarios, edit.checked_changes())
    first, last = chosen.results[0], chosen.results[-1]
    result = StepResult(places.start, name, None, (perform,), url_before=first.url_before, url_after=last.url_after)
    before, after = script.steps[places.start].before, script.steps[places[-1]].after
    script.checkpoint("sharing steps, but the action stays in its file")
    script.steps[places.start : places.stop] = [ScriptStep(name, State.PASSED, result, result, before, after)]
    return f'"{wording}" is now {owner}.{action.name}.' + _also(others, "It is called from")


def make_setup(settings: Settings, script: Script, places: range, feature: str) -> str:
    """Moves the scenario's first steps into its feature's `BEFORE EACH`. Says what it did."""
    if places.start:
        raise VerotuiError("Only a scenario's first steps can run before each.", f"Try :before-each 1-{places.stop}.")
    with project_lock(settings.scenarios):
        chosen = _select(settings, script, places)
        edit = SharingEdit(settings.scenarios, chosen.book, feature, script.title)
        if script.opened and script.opened.feature != edit.feature:
            raise VerotuiError(f"This scenario is in {script.opened.feature}.", "Leave out the feature's name.")
        saved = [one for file in chosen.book.program.documents for one in file.features if one.name == edit.feature]
        if not script.has_setup and any(one.hook("before", "each") for one in saved):
            advice = f"Begin a scenario after it with :new {edit.feature}."
            raise VerotuiError(f"{edit.feature} already has a BEFORE EACH, which these steps did not follow.", advice)
        others = edit.replace_beginnings(chosen.block, lambda one: () if one.name == edit.feature else None)
        for scenario in (scenario for one in saved for scenario in one.scenarios):
            if scenario not in others and (edit.feature, scenario.name) != script.saved_as:
                message = f'"{title_for(scenario)}" does not begin with these steps, and would be changed by them.'
                raise VerotuiError(message, "Make them an action with :share, or name another feature.")
        edit.add_hook("before", chosen.block)
        write_changes(settings.scenarios, edit.checked_changes())
    script.move_into_setup(places.stop, open_feature(edit.path, edit.feature))
    return f"These steps now run before each scenario of {edit.feature}." + _also(others, "They were taken out of")


def make_teardown(settings: Settings, script: Script, places: range, feature: str) -> str:
    """Moves the scenario's last steps into its feature's `AFTER EACH`. Says what it did."""
    if places.stop < len(script.steps) or not places.start:
        raise VerotuiError("Only a scenario's last steps can run after each.", f"Try :after-each {len(script.steps)}.")
    with project_lock(settings.scenarios):
        chosen = _select(settings, script, places)
        earlier = [one for result in script.recordings() if result.index < places.start for one in result.statements]
        require_closed(tuple(earlier), tuple(one for result in chosen.results for one in result.statements))
        edit = SharingEdit(settings.scenarios, chosen.book, feature, script.title)
        if script.opened and script.opened.feature != edit.feature:
            raise VerotuiError(f"This scenario is in {script.opened.feature}.", "Leave out the feature's name.")
        edit.add_hook("after", tuple(chosen.block))
        write_changes(settings.scenarios, edit.checked_changes())
    opened = open_feature(edit.path, edit.feature)
    script.move_into_teardown(places.start, opened if script.has_setup else replace(opened, setup=()))
    return f"These steps now run after each scenario of {edit.feature}, also after a failure."


def _also(scenarios: Sequence[p.Scenario], words: str) -> str:
    return f" {words} {counted(len(scenarios), 'saved scenario')}." if scenarios else ""


def _refuse_traps(chosen: _Selection, earlier: Sequence[StepResult]) -> None:
    statements = find(chosen.block, s.Statement)
    if any(map(changes_tab, statements)):
        raise VerotuiError("Vero allows no change of tab in an action.", "Share the steps before or after it.")
    for block in ([result.statements for result in earlier], chosen.block):
        if any(one.frame for one in find(block, s.SwitchFrame)[-1:]):
            raise VerotuiError("An action can neither begin nor end inside a frame.", "Share other steps.")


def common_beginning(script: Script, saved: Sequence[SavedScenario]) -> tuple[int, SavedScenario] | None:
    """How many steps a new scenario has in common with a saved one, once it is clear that there will be no more."""

    def plain(text: str) -> str:
        return re.sub(r"[\s\"']+", " ", PLACEHOLDER.sub(r"{\1}", text)).strip(" .").casefold()

    best: tuple[int, SavedScenario] | None = None
    for other in saved:
        count = 0
        for step, text in zip(script.steps, other.steps, strict=False):
            if step.state is not State.PASSED or step.group or plain(step.text) != plain(text):
                break
            count += 1
        if (other.feature, other.name) != script.saved_as and count > (best[0] if best else FEWEST_WORTH_SHARING - 1):
            best = (count, other)
    return best if best and (best[0] < len(script.steps) or best[0] == len(best[1].steps) or script.saved_as) else None

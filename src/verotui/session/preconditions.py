"""What a precondition such as "logged in as admin" can be tied to, and where a step's test data may go."""

from rapidfuzz import fuzz

from verotui.language.directives import ASSUME, PRECONDITION, USE_LOGIN, after, data_in
from verotui.project.actions import SLOT, calls, shared_program, wordings
from verotui.settings import Settings

MOST_WAYS = 5


def ways_to_meet(line: str, settings: Settings) -> list[str]:
    """As steps, those with most of its words first. An action's one value is taken to be its last word."""
    if not (words := after(PRECONDITION, line)):
        return [f"Set {name} to {value}" for name, value in data_in(line) if name]
    actions = (
        wordings(call.action)[0] for call in calls(shared_program(settings.scenarios)) if not call.action.returns
    )
    last = words.split()[-1].strip(".")
    ways = [last.join(SLOT.split(one)[::2]) for one in actions if len(SLOT.findall(one)) <= 1]
    ways += (f"{USE_LOGIN} {name}" for name in settings.logins())
    ways.sort(key=lambda one: -fuzz.token_set_ratio(one.lower(), words.lower()))
    return [*ways[:MOST_WAYS], f"{ASSUME} {words}"]

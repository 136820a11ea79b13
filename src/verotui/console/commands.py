"""Every action of the console, once: keys, typed commands, the palette, the help and the manual come from here."""

from collections.abc import Mapping
from dataclasses import dataclass

from verotui.model.errors import VerotuiError


@dataclass(frozen=True)
class Command:
    name: str
    """Typed as `:name`, and the id under which its keys are remapped."""
    help: str
    keys: tuple[str, ...] = ()
    argument: str = ""


COMMANDS = (
    Command("fix", "Choose another element for the selected step", ("ctrl+f",)),
    Command("point", "Point at an element, to make a step; so does tab on an empty prompt", ("f3",)),
    Command("replay", "Replay from the start, in a fresh browser context", ("ctrl+r",)),
    Command("save", "Review the scenario and save it", ("ctrl+s",), "[NAME]"),
    Command("open", "Browse the saved scenarios, or open a file", ("ctrl+o",), "[FILE]"),
    Command("rename", "Rename the open scenario, or choose a saved one to rename", argument="[NAME]"),
    Command("remove", "Remove a saved scenario and its bundle", argument="[NAME]"),
    Command("load", "Add the steps of a step file to this scenario", argument="FILE"),
    Command("new", "Start a new scenario; in a feature, after its BEFORE EACH", argument="[FEATURE]"),
    Command("previous", "Select the step above", ("up",)),
    Command("next", "Select the step below", ("down",)),
    Command("edit", "Edit the selected step; so does enter on an empty prompt"),
    Command("insert", "Insert a step above the selected one", argument="[STEP]"),
    Command("delete", "Delete the selected step", ("f8",)),
    Command("up", "Move the selected step up", ("shift+up",)),
    Command("down", "Move the selected step down", ("shift+down",)),
    Command("undo", "Undo the last change to the scenario, not to the site", ("ctrl+z",)),
    Command("pause", "Pause the waiting steps, or resume them", ("ctrl+n",)),
    Command("resume", "Run the waiting steps"),
    Command("stop", "Back out, or stop the running step", ("escape", "ctrl+c")),
    Command("skip", "Leave the selected step out, or take it back in"),
    Command("run", "Run from the selected step, on the page as it is", ("f5",)),
    Command("pane", "Show or enlarge the next pane", ("ctrl+t",), "[NAME]"),
    Command("pageup", "Scroll that pane up", ("pageup",)),
    Command("pagedown", "Scroll that pane down", ("pagedown",)),
    Command("flip", "Show the page before the step, or after it", ("ctrl+y",)),
    Command("refresh", "Capture the page again", ("ctrl+l",)),
    Command("preview", "Change the preview: text, plain or picture", ("f2",), "[MODE]"),
    Command("apply", "Show the fix for a failed step as a diff, and try it", ("f4",)),
    Command("diagnose", "Diagnose a failed step with AI"),
    Command("goal", "Have the language model plan and run steps", argument="GOAL"),
    Command("settings", "Set the optional language model"),
    Command("heal", "Show what healed as a diff, and keep it"),
    Command("memory", "Show what was learned, and why steps chose their elements"),
    Command("theme", "Change the colours", argument="[NAME]"),
    Command("install", "Install a missing browser or embedding model"),
    Command("help", "Show the keys and example steps", ("ctrl+g", "f1")),
    Command("commands", "Search the commands", ("ctrl+p",)),
    Command("quit", "Quit; asks first if there are unsaved steps", ("ctrl+q",)),
    Command("share", "Make steps an action that other scenarios can call", argument="[1-4] [NAME]"),
    Command("before-each", "Move the first steps into the feature's BEFORE EACH", argument="[1-4] [FEATURE]"),
    Command("after-each", "Move the last steps into the feature's AFTER EACH", argument="[5-6] [FEATURE]"),
    Command("triage", "Answer what an import has left open; again, go on to the next case", argument="[FILE]"),
    Command("manual", "Leave the selected step to a person; its scenario is then incomplete"),
    Command("data", "Run this scenario once for each row of a file", argument="FILE"),
    Command("save-login", "Keep the browser's cookies and storage", argument="NAME"),
    Command("login", "Start from a saved login, or from none", argument="[NAME]"),
    Command("env", "Switch to another environment", argument="[NAME]"),
    Command("ask", "Ask about the requirements and the saved scenarios", argument="[QUESTION]"),
    Command("coverage", "Show which criteria have a scenario, and generate the rest", argument="[FOLDER]"),
)
BY_NAME = {command.name: command for command in COMMANDS}

# The prompt needs these, and a terminal sends ctrl+h, ctrl+i and ctrl+m as three of them.
_RESERVED = {"enter", "tab", "backspace", "left", "right", "space", "ctrl+h", "ctrl+i", "ctrl+m"}


class Keymap:
    """Which keys run which command, after the user's remapping."""

    def __init__(self, remapped: Mapping[str, str] | None = None) -> None:
        chosen = {
            name: tuple(key.strip().lower() for key in keys.split(",") if key.strip())
            for name, keys in (remapped or {}).items()
        }
        for name, keys in chosen.items():
            if name not in BY_NAME:
                raise VerotuiError(f'[keys] names "{name}", which is no command.', f"Use one of {', '.join(BY_NAME)}.")
            if bad := [key for key in keys if len(key) == 1 or key in _RESERVED]:
                raise VerotuiError(f'[keys] gives {name} "{bad[0]}", which typing needs.', 'Use one like "f6".')
        taken = {key for keys in chosen.values() for key in keys}
        self._keys = {
            command.name: chosen.get(command.name, tuple(key for key in command.keys if key not in taken))
            for command in COMMANDS
        }
        self._commands = {key: name for name, keys in self._keys.items() for key in keys}

    def command(self, key: str) -> str | None:
        return self._commands.get(key)

    def keys(self, name: str) -> tuple[str, ...]:
        return tuple("esc" if key == "escape" else key for key in self._keys[name])

    def label(self, name: str) -> str:
        """For a sentence: its first key, or its typed form if it has none."""
        return next(iter(self.keys(name)), f":{name}")

    def short(self, name: str) -> str:
        return self.label(name).replace("ctrl+", "^")


def typed_form(command: Command) -> str:
    return f":{command.name} {command.argument}".strip()


def key_table() -> str:
    """The manual's table, in Markdown."""
    keymap = Keymap()
    rows = [
        f"| {' or '.join(f'`{key}`' for key in keymap.keys(command.name))} | `{typed_form(command)}` | {command.help} |"
        for command in COMMANDS
    ]
    return "\n".join(["| Key | Typed | Does |", "|---|---|---|", *rows])

"""Confines the settings, as both servers do before they start."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from verotui.configuration import project_file
from verotui.confinement import Confinement
from verotui.model.errors import VerotuiError
from verotui.redaction import PLACEHOLDER
from verotui.settings import Settings
from verotui.variables import Variables


def confined(settings: Settings, allowed: Iterable[str]) -> Settings:
    """`allowed` are the variables that steps may read, alone or between commas."""
    if settings.cdp:
        message = "A server cannot work over --cdp: it would hand every open tab to its clients."
        raise VerotuiError(message, "Leave out --cdp, or the setting cdp.")
    names = frozenset(name.strip() for given in allowed for name in given.split(","))
    if not all(PLACEHOLDER.fullmatch(f"{{{{{name}}}}}") for name in names):
        raise VerotuiError("--allow-env takes the names of variables.", "Write it as --allow-env USER,PASSWORD.")
    project = (project_file() or Path("verotui.toml")).absolute().parent
    private = (settings.storage_state,) if settings.storage_state else ()
    settings = replace(settings, confinement=Confinement(project, settings.workspace, names, private))
    Variables(settings)  # A broken .env is told now, to whoever can mend it.
    return settings

"""Installs a browser: Playwright's download, or else Chromium from the system's package manager."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator

from verotui.model.errors import VerotuiError

INSTALL_SECONDS = 900
# By the manager's program, the commands that install a package.
PACKAGE_COMMANDS = {
    "apt-get": ("apt-get update", "env DEBIAN_FRONTEND=noninteractive apt-get install -y {}"),
    "dnf": ("dnf install -y {}",),
    "zypper": ("zypper --non-interactive install {}",),
    "pacman": ("pacman -S --needed --noconfirm {}",),
    "apk": ("apk add {}",),
    "brew": ("brew install {}",),
}
BREW_NAMES = {"chromium": "--cask google-chrome"}


def attempts(browser: str, tell: Callable[[str], None]) -> Iterator[None]:
    """Yields after each way of installing that went through; the caller stops as soon as its browser starts.

    Raises with the exact command when what is left to try needs rights that this user lacks.
    """
    playwright = [sys.executable, "-m", "playwright"]
    if _run([*playwright, "install", browser], tell):
        yield
        # It is there but does not start, which on Linux means missing libraries.
        if sys.platform == "linux" and _run_as_root([[*playwright, "install-deps", browser]], tell):
            yield
        return
    if browser == "chromium" and install_package("chromium", tell):
        yield


def install_package(name: str, tell: Callable[[str], None]) -> bool:
    manager = next(filter(shutil.which, PACKAGE_COMMANDS), None)
    if manager is None:
        return False
    if manager == "brew":
        return _run(shlex.split(PACKAGE_COMMANDS[manager][0].format(BREW_NAMES.get(name, name))), tell)
    return _run_as_root([shlex.split(command.format(name)) for command in PACKAGE_COMMANDS[manager]], tell)


def _run_as_root(commands: list[list[str]], tell: Callable[[str], None]) -> bool:
    if os.geteuid() != 0:
        commands = [["sudo", *command] for command in commands]
        # Never prompts: a password is for the user to type, at a command that they have read.
        if not shutil.which("sudo") or subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode:
            needed = " && ".join(map(shlex.join, commands))
            raise VerotuiError("The installation needs administrator rights.", f"Run: {needed}")
    # One stale source fails an index update, and the installation may still succeed.
    return [_run(command, tell) for command in commands][-1]


def _run(command: list[str], tell: Callable[[str], None]) -> bool:
    tell(f"Running: {shlex.join(command)}")
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=INSTALL_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        tell(f"  That failed: {error}")
        return False
    if done.returncode:
        lines = [line.strip() for line in f"{done.stderr}\n{done.stdout}".splitlines() if line.strip()]
        tell(f"  That failed: {next(iter(lines), f'exit status {done.returncode}')}")
    return done.returncode == 0

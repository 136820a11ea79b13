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
# Where a manager has its own name for a package.
PACKAGE_NAMES = {
    ("brew", "chromium"): "--cask google-chrome",
    ("apt-get", "libatomic"): "libatomic1",
    ("zypper", "libatomic"): "libatomic1",
}


def attempts(browser: str, tell: Callable[[str], None]) -> Iterator[None]:
    """Yields after each way of installing that went through; the caller stops as soon as its browser starts.

    Raises with the exact command when what is left to try needs rights that this user lacks.
    """
    playwright = [sys.executable, "-m", "playwright"]
    # Playwright's own Node needs this library, which minimal systems lack.
    if "libatomic" in subprocess.run([*playwright, "--version"], capture_output=True, text=True).stderr:
        install_package("libatomic", tell)
        yield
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
    package = PACKAGE_NAMES.get((manager, name), name)
    commands = [shlex.split(command.format(package)) for command in PACKAGE_COMMANDS[manager]]
    return _run(commands[0], tell) if manager == "brew" else _run_as_root(commands, tell)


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

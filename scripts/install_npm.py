"""Installs npm with the system's package manager, for scripts/test."""

import sys

from verotui.browser.install import install_package
from verotui.model.errors import VerotuiError

try:
    sys.exit(0 if install_package("npm", print) else "Install npm, and run scripts/test again.")
except VerotuiError as error:
    sys.exit(f"{error.message}\n{error.advice}")

"""Ends a command with a message and an exit status, never with a traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

STEP_FAILED = 1
BAD_INPUT = 2
INTERNAL_ERROR = 3
INTERRUPTED = 130
OUTPUT_CLOSED = 141


@contextmanager
def reported(as_json: bool) -> Iterator[None]:
    from verotui.model.errors import VerotuiError

    try:
        yield
    except (click.ClickException, click.exceptions.Exit, click.Abort):
        raise
    except VerotuiError as error:
        _tell(error.message, error.advice, as_json)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Python flushes standard output once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(OUTPUT_CLOSED)
    except OSError as error:
        _tell(str(error), "Check the path, its permissions and the free space.", as_json)
        sys.exit(BAD_INPUT)
    except Exception as error:
        _tell(f"verotui itself went wrong ({type(error).__name__}).", _keep_traceback(), as_json)
        sys.exit(INTERNAL_ERROR)


def require_extra(extra: str, *modules: str) -> None:
    import importlib

    from verotui.model.errors import VerotuiError

    try:
        for module in modules:
            importlib.import_module(module)
    except ImportError as error:
        advice = f'In a clone of verotui, run: {sys.executable} -m pip install ".[{extra}]"'
        raise VerotuiError(f'This command needs the extra "{extra}", which is not installed.', advice) from error


def _tell(message: str, advice: str, as_json: bool) -> None:
    from verotui.redaction import without_evident_secrets

    message = without_evident_secrets(message)
    click.echo(f"{message}\n{advice}".strip(), err=True)
    if as_json:
        import json

        with suppress(BrokenPipeError):
            click.echo(json.dumps({"type": "error", "data": {"message": message, "advice": advice}}))


def _keep_traceback() -> str:
    import tempfile
    import traceback

    try:
        with tempfile.NamedTemporaryFile("w", prefix="verotui-", suffix=".log", delete=False, errors="replace") as log:
            traceback.print_exc(file=log)
    except OSError:
        return "Please report this."
    return f"Please report this, with {log.name}."

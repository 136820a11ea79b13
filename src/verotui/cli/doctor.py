"""`verotui doctor`: checks what verotui needs, and installs what is missing."""

import sys

import click

from verotui.cli import options


@click.command("doctor")
@click.option("--fix", is_flag=True, help="Install what is missing.")
@click.option("--model", type=options.FOLDER, help="Install the embedding model from this folder; with --fix, fill it.")
@options.browser
@options.as_json
@options.workspace
def command(fix: bool, as_json: bool, **flags: object) -> None:
    """Check the browser, the workspace and the embedding model. Exits with 1 if verotui cannot run."""
    import json
    from dataclasses import asdict

    from verotui.configuration import load_settings
    from verotui.runner.health import examine

    findings = examine(load_settings(**flags), fix=fix, tell=lambda line: click.echo(line, err=True))
    healthy = all(finding.ok or finding.optional for finding in findings)
    if as_json:
        click.echo(json.dumps({"ok": healthy, "checks": list(map(asdict, findings))}))
    for finding in () if as_json else findings:
        mark, colour = ("✓", "green") if finding.ok else ("!", "yellow") if finding.optional else ("✗", "red")
        click.echo(f"{click.style(mark, fg=colour)} {finding.name:<10} {finding.detail}")
        if finding.advice:
            click.echo(f"  {'':<10} {finding.advice}")
    sys.exit(0 if healthy else 1)

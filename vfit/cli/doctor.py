"""`vfit doctor`."""

from importlib.metadata import version
from pathlib import Path
from textwrap import indent

import typer

from vfit import __version__
from vfit.cli import console, options
from vfit.diagnosis import Diagnosis, State, examine, is_ready, needs_to_meet
from vfit.install.distributions import UNKNOWN, Distribution, distribution_of, os_release
from vfit.install.plan import Plan, pip_command
from vfit.verify.verifier import configurations

_STYLES = {State.OK: None, State.MISSING: "red"}
_MARGIN = " " * 8


def doctor(config: Path | None = options.CONFIG) -> None:
    """Show each tool, how limits are enforced, and the commands that install what is missing."""
    known, release = configurations(config), os_release()
    distribution = distribution_of(release)
    own = f"{__version__}, with BenchExec {version('benchexec')}"
    system = release.get("PRETTY_NAME", "Linux")
    if distribution is not UNKNOWN:
        system += f"; any commands below are for {distribution.name}"
    findings = [Diagnosis("vfit", State.OK, own), Diagnosis("system", State.OK, system)]
    for finding in findings:
        _show(finding, distribution)
    for finding in examine(known):
        _show(finding, distribution)
        findings.append(finding)
    if ready := is_ready(findings, known):
        console.say("Ready to generate.", "bold")
    else:
        console.say(
            "Not ready: vfit needs all that is marked MISSING, and one verifier such as cbmc.",
            "bold red",
        )
    if needs := needs_to_meet(findings):
        console.say(f"To get {'CBMC 6' if ready else 'all of that'}:")
        _show_plan(Plan(distribution, needs))
    if not ready:
        raise typer.Exit(1)


def _show(finding: Diagnosis, distribution: Distribution) -> None:
    style = _STYLES.get(finding.state, "yellow")
    console.say(f"{finding.state:<8}{finding.name:<14}{finding.detail}", style)
    for note in finding.notes:
        console.say(indent(note, _MARGIN), style)
    if finding.need:
        _show_plan(Plan(distribution, [finding.need]))
    if finding.extra:
        console.say(_MARGIN + pip_command(finding.extra), "cyan")


def _show_plan(plan: Plan) -> None:
    for need in plan.by_hand:
        console.say(f"{_MARGIN}vfit knows no command for this system. Install {need.value}.")
    if plan.command:
        console.say(_MARGIN + plan.command, "cyan")

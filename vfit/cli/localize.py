"""The commands that find a bug: `vfit init` and `vfit localize`."""

import math
import tempfile
from dataclasses import replace
from pathlib import Path

import typer

from vfit.analyses.observe import observe
from vfit.cli import console, options
from vfit.cli.groups import Probing
from vfit.cli.options import argument, flag, option, output
from vfit.cli.progress import note_older_tasks, warn_of_weak_limits
from vfit.errors import InputError, VfitError
from vfit.evaluate.cache import default_cache
from vfit.evaluate.observer import observe_one
from vfit.evaluate.ranking_csv import ranking_text
from vfit.evaluate.ranking_folder import program_hash
from vfit.evaluate.results import has_seen
from vfit.localize.catalogue import ALL_LOCALIZERS
from vfit.pipeline.turns import parse_duration
from vfit.report.ranking_documents import ranking_json, ranking_sarif
from vfit.report.view import View
from vfit.runners.project.drafting.draft import draft, draft_bytes, findings
from vfit.runners.runner import Subject
from vfit.runners.target import chosen_target
from vfit.sandbox.limits import Deadline
from vfit.spectra.budget import GUIDED, Budget
from vfit.spectra.observations import Observations
from vfit.tasks.outputs import claim_file, is_replaceable, write_file
from vfit.tasks.project import PROJECT_FILE, VIEW_FILE, read_project
from vfit.tasks.source import DataModel
from vfit.wording import count
from vfit.workers.local import local_machine

_VIEW = "view"
_TOP, _EXPLAINED = 10, 3


def init(
    folder: Path = argument("DIR", "Describe the C or C++ project in this folder.", default=Path()),
    check: bool = flag("Build and test the project with its existing vfit.yml, and write nothing."),
) -> None:
    """Write a vfit.yml, which says how to build and test a project.

    The command builds a copy of the project and runs its tests, so use it only on code that you
    trust.
    """
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if (path := folder / PROJECT_FILE).exists() and not check:
        raise InputError(f"{path}: exists already; --check tries it")
    if not check:
        claim_file("draft", path)
    warn_of_weak_limits()
    with local_machine() as machine:
        if not check:
            project = draft(folder.resolve(), machine.sandbox, console.say)
            write_file("draft", path, draft_bytes(project))
            console.say(f"Wrote {path}.", "bold")
            if not project.tests:
                console.say("Mend its build if that fails, and add its tests.", "yellow")
                return
        try:
            for finding in findings(read_project(path), machine.sandbox):
                console.say(finding)
        except VfitError as error:
            if check:
                raise
            console.say(f"The draft does not work yet: {error}", "yellow")


def localize(
    program: Path = argument(
        "PROGRAM",
        "Look for the fault in this program. It is a C file, a task's .yml file, a folder with "
        "buggy.c and its tests, or a project with a vfit.yml.",
    ),
    localizer: str | None = option(
        "NAME",
        "Rank with this localizer. "
        f"The names are {', '.join(ALL_LOCALIZERS)}. "
        "Of these, combined ranks best and gives reasons, but takes longer.",
        show_default="ochiai",
    ),
    model: Path | None = option(
        "FILE",
        "Rank with the model in this file, which 'vfit train' wrote, in place of --localizer.",
    ),
    tests: Path | None = option(
        "PATH",
        "Use the tests in this tests.json file, or in this folder of inputs and expected outputs.",
        show_default="the task's, or found by search",
    ),
    exact_output: bool = options.EXACT_OUTPUT,
    top: int | None = option(
        "N",
        "Show this many of the most suspicious lines.",
        min=1,
        show_default="10, and all with --json",
    ),
    as_csv: bool = flag(
        "Print the whole ranking as CSV, in the form that 'vfit score' reads.", name="--csv"
    ),
    as_json: bool = flag(
        "Print the ranked lines and functions, with the reasons, as JSON.", name="--json"
    ),
    as_sarif: bool = flag(
        "Print the most suspicious lines as SARIF, which editors and code review tools can show "
        "beside the source.",
        name="--sarif",
    ),
    time_budget: str | None = option(
        "TIME",
        "Stop after this time, such as 30s or 1m, and rank by what has been found so far. The "
        "first build and run of the tests always finish.",
    ),
    data_model: DataModel | None = option(
        "MODEL",
        "Compile a single C file for 32 bits (ILP32) or for 64 bits (LP64).",
        show_default="ILP32, and LP64 with a folder of tests",
    ),
    *,
    probing: Probing,
    html: Path | None = output(
        "FILE",
        "Write a web page to this file that shows the source, shaded by how suspicious each line "
        "is.",
        default=None,
        show_default=f"{VIEW_FILE} for a project",
    ),
) -> None:
    """Rank the lines of one faulty program by how likely they are to hold the fault."""
    deadline = Deadline.after(math.inf if time_budget is None else parse_duration(time_budget))
    if (is_piped := as_csv + as_json + as_sarif) > 1:
        raise InputError("give only one of --csv, --json and --sarif")
    if localizer and model:
        raise InputError("give --localizer or --model, not both")
    is_default = not (localizer or model)
    names, models = ([], [model]) if model else ([localizer or "ochiai"], [])
    localizers, budget = probing.localizers(names, models)
    [(localizer, chosen)] = localizers.items()
    target = chosen_target(program, tests, data_model, exact_output, budget.seed)
    subject, task = target.subject, target.task
    if task:
        note_older_tasks([task], task.tree)
    if task and html:
        task.require_outside(html)
    if html:  # an earlier view may lie in a project, and is no input
        inputs = [
            tests,
            model,
            probing.operators,
            *(each for each in target.files if each.suffix != ".html"),
        ]
        claim_file(_VIEW, html, inputs, [task.tree] if task else [])
    elif target.folder and not is_piped:
        html = _outside(target.folder)
    if task and not tests and time_budget is None:
        observed = observe_one(task, budget, default_cache())
    else:
        observed = _observe(program, subject, budget, deadline)
    texts, names_files = subject.texts(), subject.names_files
    if lacking := chosen.lacking(observed):
        raise InputError(f"{localizer} is not applicable, as {program} lacks {lacking}")
    ranking, shortfalls = chosen(observed), chosen.shortfalls(observed)
    if deadline.has_passed:
        shortfalls.append("the time budget ended, and this is the ranking so far")
    for shortfall in shortfalls:
        console.warn(f"{localizer}: {shortfall}")
    view, say = View(ranking, observed, texts), console.warn if is_piped else console.say
    if as_csv:
        typer.echo(ranking_text(ranking, list(texts) if names_files else ()), nl=False)
    elif as_json:
        typer.echo(ranking_json(view, localizer, shortfalls, top), nl=False)
    elif as_sarif:
        folder, ranked = target.source_folder, program_hash(task) if task else ""
        typer.echo(
            ranking_sarif(view, localizer, shortfalls, top or _TOP, folder, ranked), nl=False
        )
    else:
        if ranking:
            _show(localizer, view, observed, names_files, top or _TOP)
        else:
            console.say(f"{localizer} finds no suspicious line; try --localizer combined.", "bold")
        if is_default:
            console.warn("--localizer combined takes longer, ranks better, and says why.", "dim")
    title = f"{localizer} on {program.resolve().name if names_files else next(iter(texts))}"
    if task and has_seen(chosen.trained_on, task):
        title += ", whose base it was trained or tuned on"
        say(f"This is {title}.", "yellow")
    if html:
        write_file(_VIEW, html, view.page(title).encode(errors="replace"))
        say(f"The view is {html}", "bold")


def _outside(root: Path) -> Path:
    """In the current folder, unless that would write into the project or over a user's file."""
    is_inside = Path.cwd().resolve().is_relative_to(root.resolve())
    if not is_inside and is_replaceable(_VIEW, Path(VIEW_FILE)):
        return Path(VIEW_FILE)
    lasting = Path(tempfile.gettempdir()).parent  # of the command's scratch folder
    return Path(tempfile.mkdtemp(prefix="vfit-view-", dir=lasting), VIEW_FILE)


def _observe(program: Path, subject: Subject, budget: Budget, deadline: Deadline) -> Observations:
    warn_of_weak_limits()
    with local_machine() as machine:
        try:
            return observe(subject, budget, replace(machine, deadline=deadline), console.warn)
        except VfitError as error:
            kind = InputError if isinstance(error, InputError) else VfitError
            raise kind(f"{program}: {error}") from error


def _show(name: str, view: View, observed: Observations, names_files: bool, top: int) -> None:
    guided = observed.analyses.get(GUIDED)
    failing, probes = int(observed.failing.sum()), len(guided.line if guided else observed.probes)
    used = f"{failing} failing and {count(len(observed.failing) - failing, 'passing test')}"
    console.say(
        f"{name}, from {used}" + (f" and {count(probes, 'probe')}" if probes else ""), "bold"
    )
    ranked, function, source = (
        [("Rank", True), ("Score", True)],
        ("Function", False),
        ("Source", False),
    )
    if names_files:
        functions = ((e.rank, e.score, e.function) for e in view.functions[:top])
        console.table([*ranked, function], functions, padding=1)
        lines = ((e.rank, e.score, f"{e.file}:{e.line}", e.text) for e in view.lines[:top])
        console.table([*ranked, ("Line", False), source], lines, padding=1)
    else:
        rows = ((e.rank, e.score, e.line, e.function, e.text) for e in view.lines[:top])
        console.table([*ranked, ("Line", True), function, source], rows, padding=1)
    if len(view.lines) > top:
        console.say(f"{len(view.lines) - top} more ranked; --top N shows them.")
    for each in view.lines[: min(top, _EXPLAINED)]:
        if reasons := view.reasons(each)[:-1]:  # the last is its coverage, which every line has
            console.say(f"\nWhy {each.file}:{each.line}", "bold")
        for reason in reasons:
            console.say(f"  {reason.text}")
            for row in reason.hunk.splitlines()[1:]:
                console.say(f"    {row}", "red" if row.startswith("-") else "green")

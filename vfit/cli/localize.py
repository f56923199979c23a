"""The commands that find a bug: `vfit init` and `vfit localize`."""

import gc
import math
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from vfit.cli import console, options
from vfit.cli.groups import Probing
from vfit.cli.options import argument, flag, option, output
from vfit.cli.progress import note_older_tasks, warn_of_weak_limits
from vfit.errors import InputError, VfitError
from vfit.evaluate.cache import default_cache
from vfit.evaluate.ranking_csv import ranking_text
from vfit.evaluate.ranking_folder import program_hash
from vfit.evaluate.results import has_seen
from vfit.localization import DEFAULT_LOCALIZER, REFINING_SECONDS, Localization
from vfit.localize.catalogue import ALL_LOCALIZERS
from vfit.pipeline.turns import parse_duration
from vfit.report.sarif import failure_sarif, ranking_sarif
from vfit.report.view import ranking_json
from vfit.runners.project.drafting.draft import initialize
from vfit.sandbox.limits import Deadline
from vfit.sandbox.permissions import NoContainer
from vfit.target import chosen_target
from vfit.tasks.outputs import claim_file, is_replaceable, write_file
from vfit.tasks.project import VIEW_FILE
from vfit.tasks.source import DataModel
from vfit.wording import count
from vfit.workers.local import local_machine

_VIEW = "view"
_TOP, _EXPLAINED, _REASONS = 10, 3, 4


def init(
    folder: Path = argument("DIR", "Describe the C or C++ project in this folder.", default=Path()),
    check: bool = flag("Build and test the project with its existing vfit.yml, and write nothing."),
) -> None:
    """Write a vfit.yml, which says how to build and test a project.

    The command builds a copy of the project and runs its tests, so use it only on code that you
    trust.
    """
    warn_of_weak_limits()
    with local_machine(options.CORES) as machine:
        initialize(folder, check, machine.sandbox, console.say)


def localize(
    program: Path = argument(
        "PROGRAM",
        "Look for the fault in this program. It is a C file, a task's .yml file, a folder with "
        "buggy.c and its tests, or a project or any file or folder in one.",
        default=Path(),
    ),
    localizer: str | None = option(
        "NAME",
        "Rank with this localizer. "
        f"The names are {', '.join(ALL_LOCALIZERS)}. "
        "Of these, combined ranks best and gives reasons, and ochiai needs only one run of the "
        "tests.",
        show_default=DEFAULT_LOCALIZER,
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
    failing: list[str] = option(
        "TEST",
        "Explain this failing test of a project, and leave out the other failing ones. You can "
        "give it several times.",
        default=[],
        show_default="all",
    ),
    since: str | None = option(
        "REF",
        "List the lines that a failing test runs, and that have changed since this commit or since "
        "HEAD parted from this branch.",
        show_default="those that are not committed",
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
        show_default="a minute from a project's first ranking on",
    ),
    data_model: DataModel | None = option(
        "MODEL",
        "Compile a single C file for 32 bits (ILP32) or for 64 bits (LP64).",
        show_default="ILP32, and LP64 with a folder of tests",
    ),
    jobs: int = option(
        "N",
        "Build and test a project on this many cores.",
        default=options.CORES,
        min=1,
        show_default="all cores",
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
    """Rank the lines of one faulty program by how likely they are to hold the fault.

    The exit status is 0 with a ranking, even an empty one, and also if no test fails. It is 2 for
    unusable input, and 1 if the program cannot be ranked for another reason.
    """
    if (is_piped := as_csv + as_json + as_sarif) > 1:
        raise InputError("give only one of --csv, --json and --sarif")
    with _logging_failure(as_sarif):
        deadline = Deadline.after(math.inf if time_budget is None else parse_duration(time_budget))
        if localizer and model:
            raise InputError("give --localizer or --model, not both")
        names, models = ([], [model]) if model else ([localizer or DEFAULT_LOCALIZER], [])
        localizers, budget = probing.localizers(names, models)
        [(localizer, chosen)] = localizers.items()
        target = chosen_target(program, tests, data_model, exact_output, budget.seed, console.warn)
        target = target.explaining(failing).changed_since(since)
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
                *(file for file in target.files if file.suffix != ".html"),
            ]
            claim_file(_VIEW, html, inputs, [task.tree] if task else [])
        warn_of_weak_limits()
        gc.set_threshold(20_000, 5, 5)  # syntax trees are many small objects that all stay

        def on_first(first: Localization) -> None:
            if time_budget is None:
                deadline.set_after(REFINING_SECONDS)
            if first.ranking:
                console.warn("A first ranking, which probes will now refine:")
            for row in first.lines[:_EXPLAINED]:
                console.warn(f"  {row.file}:{row.line}  {row.text}")

        found = target.localize(chosen, budget, default_cache(), deadline, jobs, on_first)
    ranking, shortfalls, view, names_files = (
        found.ranking,
        found.shortfalls,
        found.view,
        subject.names_files,
    )
    for note in found.observed.notes:
        console.warn(note)
    for shortfall in shortfalls:
        console.warn(f"{localizer}: {shortfall}")
    say, texts = console.warn if is_piped else console.say, found.texts
    if not (fails := found.observed.failing.any()):
        say("No test fails, so there is nothing to localize.", "bold")
    if as_csv:
        typer.echo(ranking_text(ranking, list(texts) if names_files else ()), nl=False)
    elif as_json:
        typer.echo(ranking_json(view, localizer, shortfalls, top), nl=False)
    elif as_sarif:
        notes, digest = [*shortfalls, *found.observed.notes], program_hash(task) if task else ""
        log = ranking_sarif(view, localizer, notes, top or _TOP, target.source_folder, digest)
        typer.echo(log, nl=False)
    elif ranking:
        _show(localizer, found, names_files, top or _TOP)
    elif fails:
        advice = "" if localizer == DEFAULT_LOCALIZER else f"; try --localizer {DEFAULT_LOCALIZER}"
        console.say(f"{localizer} finds no suspicious line{advice}.", "bold")
    name = (target.folder or program).resolve().name if names_files else next(iter(texts))
    title = f"{localizer} on {name}"
    if task and has_seen(chosen.trained_on, task):
        title += ", whose base it was trained or tuned on"
        say(f"This is {title}.", "yellow")
    if not html and target.folder and fails and not is_piped:
        html = _outside(target.folder)
    if html:
        write_file(_VIEW, html, view.page(title, shortfalls).encode(errors="replace"))
        say(f"The view is {html}", "bold")


@contextmanager
def _logging_failure(as_sarif: bool) -> Iterator[None]:
    """A CI job uploads the log whatever has happened, so there always is one."""
    try:
        yield
    except (VfitError, NoContainer, OSError) as error:
        if as_sarif:
            typer.echo(failure_sarif(str(error)), nl=False)
        raise


def _outside(root: Path) -> Path:
    """The view's path: in the current folder, unless that is the project's or will not take it."""
    is_inside = Path.cwd().resolve().is_relative_to(root.resolve())
    if not is_inside and os.access(Path.cwd(), os.W_OK) and is_replaceable(_VIEW, Path(VIEW_FILE)):
        return Path(VIEW_FILE)
    lasting = Path(tempfile.gettempdir()).parent  # of the command's scratch folder
    return Path(tempfile.mkdtemp(prefix="vfit-view-", dir=lasting), VIEW_FILE)


def _show(name: str, found: Localization, names_files: bool, top: int) -> None:
    view, observed = found.view, found.observed
    failing, probes = int(observed.failing.sum()), view.probes_tried
    if view.changed:
        console.say(view.changed_title(top), "bold")
        changed = ((row.rank, f"{row.file}:{row.line}", row.text) for row in view.changed[:top])
        console.table([("Rank", True), ("Line", False), ("Source", False)], changed, padding=1)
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
        functions = ((row.rank, row.score, row.function) for row in view.functions[:top])
        console.table([*ranked, function], functions, padding=1)
        lines = (
            (row.rank, row.score, f"{row.file}:{row.line}", row.text) for row in view.lines[:top]
        )
        console.table([*ranked, ("Line", False), source], lines, padding=1)
    else:
        rows = ((row.rank, row.score, row.line, row.function, row.text) for row in view.lines[:top])
        console.table([*ranked, ("Line", True), function, source], rows, padding=1)
    if len(view.lines) > top:
        console.say(f"{len(view.lines) - top} more ranked; --top N shows them.")
    for number, line in enumerate(
        view.lines[:top] if names_files else view.lines[:top][:_EXPLAINED]
    ):
        reasons = view.reasons(line)
        if not names_files:
            reasons.pop()  # its coverage, which the lines of a small program mostly share
        if reasons := reasons[: _REASONS if number < _EXPLAINED else 1]:
            console.say(f"\nWhy {line.file}:{line.line}", "bold")
        for reason in reasons:
            console.say(f"  {reason.text}")
            for row in reason.hunk.splitlines()[1:]:
                console.say(f"    {row}", "red" if row.startswith("-") else "green")

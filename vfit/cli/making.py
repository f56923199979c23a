"""The commands that make tasks: `vfit generate`, `vfit import` and `vfit faults`."""

from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import typer

from vfit.cli import console, options
from vfit.cli.options import argument, flag, option, output
from vfit.cli.progress import GenerationProgress, note_failures, note_left_out, resumable
from vfit.cli.verifying import Verifying
from vfit.inject.candidates import MOST_FAULTS, mutate_patch
from vfit.inject.choice import known_fault_types
from vfit.inject.spec import choose_fault_types
from vfit.pipeline.run import make_tasks
from vfit.pipeline.sharing import SHARE_AFTER_SECONDS
from vfit.pipeline.turns import deadline_for
from vfit.sources.catalogue import Layout, importer_for, source_for
from vfit.sources.programs.settings import SHORT_TIME_LIMIT, Settings
from vfit.sources.source import FaultSource
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.result import Oracle
from vfit.tasks.source import DataModel
from vfit.tasks.suite import MAX_TESTS
from vfit.workers.local import open_workers

NEW_TREE = output(
    "TREE",
    "Write the tasks to this folder. If an earlier run wrote to it, the command goes on from "
    "there.",
)


@dataclass(frozen=True)
class PipelineOptions:
    jobs: int = options.JOBS
    scheduler: str | None = options.SCHEDULER
    spread_after: int = option(
        "SECONDS",
        "Share the remaining candidates of a base among the workers once the base has taken this "
        "long.",
        default=SHARE_AFTER_SECONDS,
        min=0,
    )
    prune: bool = flag(
        "Delete the tasks of bases whose file no longer exists, and the tasks that were set aside."
    )
    time_budget: str | None = option(
        "TIME",
        "Stop after this time, such as 90s, 30m or 2h. The bases take turns, so that they share "
        "the time.",
    )


def run_pipeline(source: FaultSource, tree: Path, given: PipelineOptions) -> NoReturn:
    budget = deadline_for(given.time_budget)
    note_left_out(source.left_out)
    with (
        resumable(),
        open_workers(given.jobs, given.scheduler, source.tools, console.warn) as workers,
        GenerationProgress(len(source.entries), budget) as progress,
    ):
        made = make_tasks(source, tree, workers, progress, given.prune, given.spread_after, budget)
    note_failures(made.failures, tree)
    for line in made.conclusion.details:
        console.say(line)
    if made.conclusion.totals:
        console.say(made.conclusion.totals, "bold")
    raise typer.Exit(made.status)


@dataclass(frozen=True)
class SharedOptions(Verifying):
    """V-FIT's command line has these too."""

    max_per_type: int | None = option(
        "N",
        "Keep at most this many tasks for each base and fault type.",
        min=1,
        show_default="no limit",
    )
    template: Path | None = option(
        "FILE",
        "Inject faults with this Coccinelle semantic patch, in place of the default fault types. "
        "Only one of its rules may change code.",
    )
    strict: bool = flag(
        "Accept a task only if every chosen verifier proves the base safe, and finds the mutant's "
        "failure without being given a failing input."
    )


@dataclass(frozen=True)
class SourceOptions(SharedOptions):
    """A source of faults refuses those that it does not take."""

    root: Path | None = option(
        "DIR",
        "Read the entries of a .set file as paths relative to this folder.",
        show_default="the folder of the file",
    )
    fault_type: list[str] | None = option(
        "TYPE",
        "Inject faults of this type, or of every type if it is 'all'. 'vfit faults' lists the "
        "types. Repeat it for several.",
        show_default="the twelve standard types",
    )
    faults: list[int] | None = option(
        "N",
        f"Also make tasks that have this many faults each, up to {MOST_FAULTS}. Repeat it "
        "for several.",
        min=1,
        max=MOST_FAULTS,
    )
    data_model: DataModel | None = option(
        "MODEL",
        "Compile a C file that has no task definition for 32 bits (ILP32) or for 64 bits (LP64).",
        show_default="ILP32",
    )
    evidence: EvidenceLevel | None = option(
        "LEVEL",
        "Accept a base only with at least this evidence that it is correct: a verifier "
        "proves it (proved), its task definition says so (trusted), or none of its runs "
        f"fails (tested). Below proved, the default of --time-limit is {SHORT_TIME_LIMIT}.",
        show_default="proved",
    )
    oracle: Oracle | None = option(
        "NAME",
        "Choose when a test fails: only if it reaches an error (assertion), or also if its "
        "output, exit status or global variables differ from those of the base (behaviour).",
        show_default="assertion",
    )
    seed: int = option(
        "N",
        "Seed the order of the candidates and the search for inputs with this number.",
        default=0,
    )
    survivor_budget: int | None = option(
        "N",
        "For each base, ask the verifiers about up to this many mutants that no test run made "
        "fail.",
        min=0,
        show_default=f"{Settings.survivor_budget}, and 0 below --evidence proved",
    )
    max_failing: int | None = option(
        "N",
        "Keep at most this many failing tests for each task. In a project, whose tasks have all "
        "tests, drop the faults that make more fail.",
        min=1,
        max=MAX_TESTS // 2,
        show_default=f"{Settings.max_failing}, and no limit in a project",
    )
    max_passing: int | None = option(
        "N",
        "Keep at most this many passing tests for each task.",
        min=1,
        max=MAX_TESTS // 2,
        show_default=str(Settings.max_passing),
    )
    spec: list[Path] | None = options.SPECS
    max_tasks: int | None = option(
        "N", "In a project, stop after this many tasks.", min=1, show_default="one task per line"
    )
    skip_crashes_on_line: bool = flag(
        "In a project, drop the faults that crash on the faulty line itself."
    )
    music: bool = flag(
        "In a project, make the faults of C and C++ alike with the operators of MUSIC, as Yang et "
        "al. do."
    )
    real_mix: bool = flag(
        "In a project, draw from all fault types, and try each kind of edit as often as real "
        "fixes of projects show it."
    )
    definitions: bool = flag(
        "In a project, put the faults into macros and the tables of globals, not into functions."
    )


def generate(
    inputs: list[Path] = argument(
        "INPUT",
        "Inject faults into these correct programs, which are called bases. Each is a .c or .i "
        "file, an SV-COMP task definition (.yml), a folder of those, a .set file that lists them, "
        "or a project with a vfit.yml.",
    ),
    out: Path = NEW_TREE,
    *,
    chosen: SourceOptions,
    pipeline: PipelineOptions,
) -> None:
    """Inject faults into programs or a project, and write the confirmed ones as tasks.

    An option that does not apply to the inputs is refused. After an interruption, the same
    command goes on where it stopped.
    """
    run_pipeline(source_for(inputs, out, options.given_options(chosen)), out, pipeline)


@dataclass(frozen=True)
class ImportOptions:
    project: Path | None = option(
        "FILE",
        "For a project's fixes, build and test it as this vfit.yml describes.",
        show_default="the repository's vfit.yml",
    )
    commit: list[str] | None = option(
        "SHA",
        "For git, try this commit even if it changes no test. Without --range, no other commit is "
        "tried. Repeat it for several.",
    )
    range: str | None = option(
        "A..B",
        "For git, search these commits, written as for 'git rev-list'.",
        show_default="all that lead to HEAD",
    )
    max_tasks: int | None = option(
        "N", "For git, stop after this many tasks. The likeliest commits are tried first.", min=1
    )
    name: str | None = option(
        "PROJECT",
        "For bugscpp and defects4c, import the bugs of the project that has this name there. It is "
        "required.",
    )
    repository: Path | None = option(
        "DIR",
        "For bugscpp, defects4c and swebench, read the project's commits from this git clone. It "
        "is required.",
    )
    data_model: DataModel | None = option(
        "MODEL",
        "For codeflaws and pairs, compile the programs for 32 bits (ILP32) or for 64 bits (LP64).",
        show_default="LP64",
    )
    exact_output: bool = options.EXACT_OUTPUT
    faulty_lines: Path | None = option(
        "PATH",
        "For matrices, read the faulty lines from this CSV file with the header task,file,line, "
        "or from this folder of Defects4J's .buggy.lines files.",
        show_default="the .buggy.lines files in DIR",
    )


DESCRIPTIONS = {
    Layout.GIT: "Make a task of each commit in the git repository DIR that fixes a failing test.",
    Layout.BUGSCPP: "Make a task of each defect of one project in DIR, a clone of BugsC++.",
    Layout.DEFECTS4C: "Make a task of each bug of one project in DIR, a clone of Defects4C.",
    Layout.SWEBENCH: "Make a task of each fix in DIR, which here is a file of SWE-bench records.",
    Layout.CODEFLAWS: "Make a task of each buggy program in DIR, a clone of Codeflaws.",
    Layout.PAIRS: "Make a task of each folder in DIR that holds buggy.c, its tests, and either "
    "fixed.c or faulty-lines.txt.",
    Layout.MATRICES: "Make a task of each folder in DIR that holds the coverage which GZoltar "
    "recorded of a bug.",
}


def import_(
    layout: Layout = argument(
        "KIND",
        "Say what DIR holds: a project's history (git), a clone of BugsC++ (bugscpp), of Defects4C "
        "(defects4c) or of Codeflaws (codeflaws), records in SWE-bench's form (swebench), buggy "
        "programs with their fixes (pairs), or coverage that GZoltar recorded (matrices).",
    ),
    folder: Path = argument("DIR", "Read the faults from this folder, or for swebench this file."),
    out: Path = NEW_TREE,
    *,
    chosen: ImportOptions,
    pipeline: PipelineOptions,
) -> None:
    """Turn real faults into tasks: a project's fixes, buggy programs, or GZoltar's matrices."""
    run_pipeline(importer_for(layout, folder, out, options.given_options(chosen)), out, pipeline)


def faults(
    name: str | None = argument(
        "TYPE",
        "Print the Coccinelle semantic patch of this fault type, in place of the list.",
        default=None,
    ),
    spec: list[Path] | None = options.SPECS,
) -> None:
    """List the fault types, or show the semantic patch of one."""
    known = known_fault_types(spec or [])
    if name is not None:
        typer.echo(mutate_patch(choose_fault_types(known, [name])).rstrip())
        return
    for fault_type in known.values():
        remark = "" if fault_type.is_default else " (only with --fault-type)"
        console.say(f"{fault_type.name:<5} {fault_type.title}{remark}")

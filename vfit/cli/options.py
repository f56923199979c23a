"""Options that several commands take."""

import errno
import os
from pathlib import Path
from typing import Annotated, Any

import typer

from vfit.errors import InputError
from vfit.evaluate.ranks import Ties
from vfit.spectra.budget import Budget

CORES = len(os.sched_getaffinity(0))


def _without_loop(path: Path | None) -> Path | None:
    """The callback of each option that names a place to write to."""
    try:
        if path is not None:
            path.stat()
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise InputError(f"{path}: is a loop of symbolic links") from error
    return path


def output(metavar: str, help: str, *flags: str, default: str | bool = True) -> Any:
    """An option that names a place to write to."""
    return typer.Option(
        *flags, callback=_without_loop, metavar=metavar, help=help, show_default=default
    )


Jobs = Annotated[
    int,
    typer.Option(
        min=1, metavar="N", help="Run this many processes at once.", show_default="all cores"
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help="Do the work on the Dask cluster whose scheduler has this address. --jobs then has no "
        "effect.",
    ),
]
Specs = Annotated[
    list[Path] | None,
    typer.Option(
        "--spec",
        metavar="FILE",
        help="Add a fault type of your own, which this YAML file describes. Repeat it for several.",
    ),
]
Config = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="Add verifiers, or change how they are run, as this YAML file says."
    ),
]
Tree = Annotated[
    Path,
    typer.Argument(
        metavar="TREE",
        help="Use the tasks in this folder, which 'vfit generate' or 'vfit import' wrote.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON in place of the tables.")]
Alternatives = Annotated[
    bool,
    typer.Option(
        "--alternatives",
        help="Also count a line as faulty if a checked repair changes it. 'vfit find-fixes' and "
        "'vfit add-fix' record such repairs.",
    ),
]
TieRule = Annotated[
    Ties,
    typer.Option(
        metavar="RULE",
        help="Choose the rank of a faulty line that has the same score as others: the last of "
        "their ranks (worst), the first (best), the middle (average), or the mean over all of "
        "their orders (expected).",
    ),
]

LineRatio = Annotated[
    float,
    typer.Option(
        metavar="R",
        help="Put probes on this share, from 0 to 1, of the lines that failing tests run, starting "
        "with those that Ochiai ranks highest. A probe is a small change to the faulty "
        "program, on which the tests run again.",
    ),
]
ProbesPerLine = Annotated[
    int,
    typer.Option(
        min=0,
        max=1000,
        metavar="M",
        help="Put up to this many probes on each of the lines that --line-ratio selects.",
    ),
]
ProbeSeed = Annotated[
    int, typer.Option(metavar="N", help="Seed the random choice of probes with this number.")
]
Cache = Annotated[
    Path | None,
    output(
        "DIR",
        "Keep what the test runs showed in this folder, so that later commands need not "
        "repeat them.",
        default="~/.cache/vfit/observations",
    ),
]
FeatureSet = Annotated[
    str,
    typer.Option(
        "--features",
        metavar="SET",
        help="Describe each line by this set of features: paper (nine scores of other localizers), "
        "extended (26 features), combined (those of the localizer combined) or all. 'vfit "
        "train' also takes text, which only reads the program.",
    ),
]


def budget(line_ratio: float, probes_per_line: int, seed: int, stops: bool = False) -> Budget:
    if not 0 <= line_ratio <= 1:
        raise InputError(f"--line-ratio {line_ratio:g}: expected a share from 0 to 1, such as 0.7")
    return Budget(line_ratio, probes_per_line, seed, stops_at_repair=stops)


ExactOutput = Annotated[
    bool,
    typer.Option(
        "--exact-output",
        help="When a test compares the program's output with the expected one, also compare empty "
        "lines and the blanks at the ends of each line.",
    ),
]

Rename = Annotated[
    int | None,
    typer.Option(
        metavar="SEED",
        help="Give the identifiers of each program meaningless names, drawn with this number as "
        "the seed, so that a language model cannot recognize the program by them.",
    ),
]

"""Options that several commands take."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from vfit.cli.outputs import without_loop
from vfit.errors import InputError
from vfit.evaluate.ranks import Ties
from vfit.localize.features import FEATURE_SETS
from vfit.spectra.budget import Budget

CORES = len(os.sched_getaffinity(0))


def output(metavar: str, help: str | None = None, *flags: str, default: str | bool = True) -> Any:
    """An option that names a place to write to."""
    return typer.Option(
        *flags, callback=without_loop, metavar=metavar, help=help, show_default=default
    )


Jobs = Annotated[
    int, typer.Option(min=1, help="Processes to run at once.", show_default="all cores")
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, in place of --jobs."),
]
Specs = Annotated[
    list[Path] | None, typer.Option("--spec", metavar="FILE", help="Add a fault type of your own.")
]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="Add or adjust verifiers.")]
Tree = Annotated[Path, typer.Argument(metavar="TREE", help="A folder that 'vfit generate' wrote.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
Alternatives = Annotated[
    bool, typer.Option("--alternatives", help="Count the locations of checked repairs as hits too.")
]
TieRule = Annotated[Ties, typer.Option(help="Where in a tie the fault is taken to be.")]

LineRatio = Annotated[
    float,
    typer.Option(metavar="R", help="The share of the lines of failing tests that get probes."),
]
ProbesPerLine = Annotated[
    int, typer.Option(min=0, max=1000, metavar="M", help="Probes on each such line.")
]
ProbeSeed = Annotated[int, typer.Option(help="For the choice of probes.")]
Cache = Annotated[
    Path | None, output("DIR", "For observations.", default="~/.cache/vfit/observations")
]
FeatureSet = Annotated[
    str,
    typer.Option(
        "--features", metavar="SET", help=f"{', '.join(FEATURE_SETS)}; for train, also text."
    ),
]


def budget(line_ratio: float, probes_per_line: int, seed: int, stops: bool = False) -> Budget:
    if not 0 <= line_ratio <= 1:
        raise InputError(f"--line-ratio {line_ratio:g}: expected a share from 0 to 1, such as 0.7")
    return Budget(line_ratio, probes_per_line, seed, stops_at_repair=stops)


def feature_set(name: str) -> tuple[str, ...]:
    if name not in FEATURE_SETS:
        raise InputError(f"--features {name}: choose from {', '.join(FEATURE_SETS)}")
    return FEATURE_SETS[name]


ExactOutput = Annotated[
    bool,
    typer.Option(
        "--exact-output", help="In stdin/stdout tests, empty lines and outer blanks count too."
    ),
]

Rename = Annotated[
    int | None,
    typer.Option(metavar="SEED", help="Give each program's identifiers new, meaningless names."),
]

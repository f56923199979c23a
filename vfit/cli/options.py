"""Options that several commands take."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli.outputs import without_loop
from vfit.dataset.workshop import Provers
from vfit.errors import InputError
from vfit.evaluate.ranks import Ties
from vfit.localize.catalogue import LOCALIZERS
from vfit.localize.features import FEATURE_SETS
from vfit.sandbox.limits import Limits
from vfit.spectra.budget import Budget
from vfit.verify.configuration import configurations
from vfit.verify.verifier import choose_verifiers

CORES = len(os.sched_getaffinity(0))
TIME_LIMIT = 30
MEMORY_LIMIT = "4GB"

Jobs = Annotated[
    int, typer.Option(min=1, help="Processes to run at once.", show_default="all cores")
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, in place of --jobs."),
]
TimeLimit = Annotated[
    int, typer.Option(min=1, metavar="SECONDS", help="CPU time per verifier run.")
]
MemoryLimit = Annotated[str, typer.Option(metavar="SIZE", help="Memory per verifier run.")]
Verifiers = Annotated[
    list[str] | None,
    typer.Option("--verifier", metavar="NAME", show_default="cbmc, esbmc and eva, as installed"),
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
ProbeSeed = Annotated[int, typer.Option("--seed", help="For the choice of probes.")]
Operators = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Probe with those that 'vfit study operators' chose."),
]
StopAtRepair = Annotated[
    bool,
    typer.Option("--stop-at-repair", help="Probe no further line once a probe passes all tests."),
]
Cache = Annotated[
    Path | None,
    typer.Option(
        callback=without_loop,
        metavar="DIR",
        help="For observations.",
        show_default="~/.cache/vfit/observations",
    ),
]
FeatureSet = Annotated[
    str, typer.Option("--features", metavar="SET", help=" or ".join(FEATURE_SETS))
]

_MIN_MEMORY = 50 * 10**6


def budget(line_ratio: float, probes_per_line: int, seed: int, stops: bool = False) -> Budget:
    if not 0 <= line_ratio <= 1:
        raise InputError(f"--line-ratio {line_ratio:g}: expected a share from 0 to 1, such as 0.7")
    return Budget(line_ratio, probes_per_line, seed, stops_at_repair=stops)


def require_probes(budget: Budget, who: str) -> None:
    if not budget.line_ratio * budget.probes_per_line:
        raise InputError(f"{who} needs probes: --line-ratio and --probes-per-line above 0")


def feature_set(name: str) -> tuple[str, ...]:
    if name not in FEATURE_SETS:
        raise InputError(f"--features {name}: choose from {', '.join(FEATURE_SETS)}")
    return FEATURE_SETS[name]


def known_localizer(name: str) -> str:
    known = {_plain(each): each for each in LOCALIZERS}
    if _plain(name) not in known:
        raise InputError(f"--localizer {name}: choose from {', '.join(LOCALIZERS)}")
    return known[_plain(name)]


def _plain(name: str) -> str:
    return re.sub(r"[-_ ]", "", name.lower())


def provers(
    names: list[str] | None = None,
    seconds: int = TIME_LIMIT,
    memory: str = MEMORY_LIMIT,
    config: Path | None = None,
) -> Provers:
    verifiers = choose_verifiers(configurations(config), names or [])
    return Provers(tuple(verifiers), Limits(seconds, parse_size(memory)))


def parse_size(text: str) -> int:
    """As in BenchExec, GB is 10^9 bytes; GiB is 2^30."""
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:([KMGT])(I?))?B?", text.strip().upper())
    if found is None:
        raise InputError(f"--memory-limit {text}: expected a size such as 4GB or 500MB")
    size = int(float(found[1]) * (1024 if found[3] else 1000) ** " KMGT".index(found[2] or " "))
    if size < _MIN_MEMORY:
        raise InputError(f"--memory-limit {text}: no verifier starts in less than 50MB")
    return size

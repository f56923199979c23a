"""How a command declares its options, and the options that several commands take.

A parameter's default is a `Declared`. Options that go together are the fields of a dataclass, a
*group*, which a command takes as one parameter. `common.equip` shows them all to Typer.
"""

import errno
import os
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

import typer

from vfit.errors import InputError
from vfit.evaluate.ranks import Ties
from vfit.spectra.budget import Budget

REQUIRED = Parameter.empty
CORES = len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Declared:
    """An option or an argument. `settings` are keywords of its `kind`, which is Typer's."""

    kind: Callable[..., Any]
    default: Any
    settings: dict[str, Any]
    name: str = ""
    """The option's name, if it is not that of its parameter."""

    def with_default(self, default: object) -> "Declared":
        return replace(self, default=default)

    def __get__(self, group: object, owner: type) -> Any:
        """Gives a group's field its plain default."""
        return self.default

    def for_typer(self, parameter: Parameter, **settings: Any) -> Parameter:
        names = [self.name] if self.name else []
        if self.default is False and not names:  # else Typer adds a --no-... to a flag
            names = ["--" + parameter.name.replace("_", "-")]
        annotation = Annotated[parameter.annotation, self.kind(*names, **self.settings, **settings)]  # type: ignore[name-defined]
        return parameter.replace(
            kind=Parameter.KEYWORD_ONLY, default=self.default, annotation=annotation
        )


def option(metavar: str, help: str, default: object = None, name: str = "", **settings: Any) -> Any:
    return Declared(typer.Option, default, {"metavar": metavar, "help": help, **settings}, name)


def flag(help: str, default: bool = False, name: str = "", **settings: Any) -> Any:
    return Declared(typer.Option, default, {"help": help, **settings}, name)


def argument(metavar: str, help: str, default: object = REQUIRED) -> Any:
    return Declared(typer.Argument, default, {"metavar": metavar, "help": help})


def output(metavar: str, help: str, default: object = REQUIRED, **settings: Any) -> Any:
    """An option that names a place to write to."""
    return option(metavar, help, default, callback=_without_loop, **settings)


def _without_loop(path: Path | None) -> Path | None:
    try:
        if path is not None:
            path.stat()
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise InputError(f"{path}: is a loop of symbolic links") from error
    return path


def given_options(group: Any) -> dict[str, Any]:
    """The options of a group that differ from their defaults."""
    return {
        field.name: value
        for field in fields(group)
        if (value := getattr(group, field.name)) not in (field.default, [])
    }


JOBS = option(
    "N", "Run this many processes at once.", default=CORES, min=1, show_default="all cores"
)
SCHEDULER = option(
    "ADDRESS",
    "Do the work on the Dask cluster whose scheduler has this address. --jobs then has no effect.",
)
SPECS = option(
    "FILE", "Add a fault type of your own, which this YAML file describes. Repeat it for several."
)
CONFIG = option("FILE", "Add verifiers, or change how they are run, as this YAML file says.")
TREE = argument(
    "TREE", "Use the tasks in this folder, which 'vfit generate' or 'vfit import' wrote."
)
SAMPLE = option(
    "N",
    "Use a seeded sample of this many tasks, which is spread evenly over the families.",
    min=1,
)
JSON = flag("Print JSON in place of the tables.", name="--json")
ALTERNATIVES = flag(
    "Also count a line as faulty if a checked repair changes it. 'vfit find-fixes' and 'vfit "
    "add-fix' record such repairs."
)
TIE_RULE = option(
    "RULE",
    "Choose the rank of a faulty line that has the same score as others: the last of their ranks "
    "(worst), the first (best), the middle (average), or the mean over all of their orders "
    "(expected).",
    default=Ties.WORST,
)

LINE_RATIO = option(
    "R",
    "Put probes on this share, from 0 to 1, of the lines that failing tests run, starting with "
    "those that Ochiai ranks highest. A probe is a small change to the faulty program, on which "
    "the tests run again.",
    default=Budget.line_ratio,
)
PROBES_PER_LINE = option(
    "M",
    "Put up to this many probes on each of the lines that --line-ratio selects.",
    default=Budget.probes_per_line,
    min=0,
    max=1000,
)
PROBE_SEED = option("N", "Seed the random choice of probes with this number.", default=0)
MUSIC = flag("Make the probes with the operators of MUSIC, as Yang et al. do.")
CACHE = output(
    "DIR",
    "Keep what the test runs showed in this folder, so that later commands need not repeat them.",
    default=None,
    show_default="~/.cache/vfit/observations",
)
FEATURE_SET = option(
    "SET",
    "Describe each line by this set of features: paper (nine scores of other localizers), "
    "extended (26 features), combined or projects (those of the localizer combined, for a single "
    "file or a project), signals (those of projects that need no probe) or all. 'vfit train' "
    "also takes text, which only reads the program.",
    default="paper",
    name="--features",
)


def budget(line_ratio: float, probes_per_line: int, seed: int, music: bool) -> Budget:
    if not 0 <= line_ratio <= 1:
        raise InputError(f"--line-ratio {line_ratio:g}: expected a share from 0 to 1, such as 0.7")
    return Budget(line_ratio, probes_per_line, seed, music=music)


EXACT_OUTPUT = flag(
    "When a test compares the program's output with the expected one, also compare empty lines "
    "and the blanks at the ends of each line."
)

RENAME = option(
    "SEED",
    "Give the identifiers of each program meaningless names, drawn with this number as the seed, "
    "so that a language model cannot recognize the program by them.",
)

"""`vfit import`."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import options
from vfit.cli.groups import given_options, with_groups
from vfit.cli.making import NewTree, PipelineOptions, run_pipeline
from vfit.errors import InputError
from vfit.sources.history.source import HistorySource
from vfit.sources.matrices.source import MatrixSource
from vfit.sources.pairs.source import PairSource
from vfit.sources.source import FaultSource
from vfit.tasks.source import DataModel


class Layout(StrEnum):
    GIT = "git"
    BUGSCPP = "bugscpp"
    CODEFLAWS = "codeflaws"
    PAIRS = "pairs"
    MATRICES = "matrices"


@dataclass(frozen=True)
class ImportOptions:
    project: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="For git and bugscpp.", show_default="the repository's vfit.yml"
        ),
    ] = None
    commit: Annotated[
        list[str] | None, typer.Option(metavar="SHA", help="For git: try this commit.")
    ] = None
    range: Annotated[
        str | None,
        typer.Option(metavar="A..B", help="For git: the commits to search.", show_default="all"),
    ] = None
    max_tasks: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="For git: stop at so many, newest first.")
    ] = None
    name: Annotated[
        str | None, typer.Option(metavar="PROJECT", help="For bugscpp: as it names the project.")
    ] = None
    repository: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For bugscpp: a clone of the project.")
    ] = None
    data_model: Annotated[
        DataModel | None, typer.Option(help="For codeflaws and pairs.", show_default="LP64")
    ] = None
    exact_output: options.ExactOutput = False
    faulty_lines: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="For matrices: CSV with task,file,line, or a folder of .buggy.lines files.",
            show_default="those in DIR",
        ),
    ] = None


_OF_PAIRS = {"data_model", "exact_output"}
_TAKEN = {
    Layout.GIT: {"project", "commit", "range", "max_tasks"},
    Layout.BUGSCPP: {"project", "name", "repository"},
    Layout.CODEFLAWS: _OF_PAIRS,
    Layout.PAIRS: _OF_PAIRS,
    Layout.MATRICES: {"faulty_lines"},
}


@with_groups
def import_(
    layout: Annotated[Layout, typer.Argument(help="What DIR is.")],
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR",
            help="A git repository, a checkout of BugsC++ or Codeflaws, or a folder for each bug.",
        ),
    ],
    out: NewTree,
    chosen: ImportOptions,
    pipeline: PipelineOptions,
) -> None:
    """Turn real faults into tasks: a project's fixes, buggy programs, or GZoltar's matrices."""
    for name in sorted(given_options(chosen).keys() - _TAKEN[layout]):
        raise InputError(f"--{name.replace('_', '-')} does not apply to 'vfit import {layout}'")
    run_pipeline(_source(layout, folder, out, chosen), out, pipeline)


def _source(layout: Layout, folder: Path, out: Path, chosen: ImportOptions) -> FaultSource:
    if layout is Layout.GIT:
        source = HistorySource(folder, chosen.project, out)
        source.add_commits(chosen.commit or (), chosen.range, chosen.max_tasks)
        return source
    if layout is Layout.BUGSCPP:
        if not (chosen.name and chosen.repository):
            raise InputError("'vfit import bugscpp' needs --name and --repository")
        source = HistorySource(chosen.repository, chosen.project, out)
        source.add_bugscpp(folder, chosen.name)
        return source
    if layout is Layout.MATRICES:
        return MatrixSource(folder, chosen.faulty_lines, out)
    data_model = chosen.data_model or DataModel.LP64
    return PairSource(str(layout), folder, out, data_model, chosen.exact_output)

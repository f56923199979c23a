"""Which source of faults takes the inputs of `generate` and `import`, and with which options.

A source takes the options that its constructor, or its function here, names after the tree.
"""

import shlex
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any

from msgspec import ValidationError, convert

from vfit.errors import InputError
from vfit.sources.history.source import HistorySource
from vfit.sources.matrices.source import MatrixSource
from vfit.sources.pairs.source import PairSource
from vfit.sources.programs.source import ProgramSource
from vfit.sources.projects.source import ProjectSource
from vfit.sources.source import FaultSource
from vfit.store.records import Making
from vfit.tasks.documents import read_bytes
from vfit.tasks.project import project_file

OpenSource = Callable[..., FaultSource]


class Layout(StrEnum):
    """What a folder of real faults holds."""

    GIT = "git"
    BUGSCPP = "bugscpp"
    DEFECTS4C = "defects4c"
    SWEBENCH = "swebench"
    CODEFLAWS = "codeflaws"
    PAIRS = "pairs"
    MATRICES = "matrices"


def _commits(
    folder: Path,
    tree: Path,
    project: Path | None = None,
    commit: Sequence[str] = (),
    range: str | None = None,
    max_tasks: int | None = None,
) -> HistorySource:
    source = HistorySource(folder, project, tree)
    source.add_commits(commit, range, max_tasks)
    return source


def _defects(
    layout: Layout,
    folder: Path,
    tree: Path,
    project: Path | None = None,
    name: str | None = None,
    repository: Path | None = None,
) -> HistorySource:
    if not (name and repository):
        raise InputError(f"'vfit import {layout}' needs --name and --repository")
    source = HistorySource(repository, project, tree)
    (source.add_bugscpp if layout is Layout.BUGSCPP else source.add_defects4c)(folder, name)
    return source


def _records(
    file: Path, tree: Path, project: Path | None = None, repository: Path | None = None
) -> HistorySource:
    if not repository:
        raise InputError("'vfit import swebench' needs --repository")
    source = HistorySource(repository, project, tree)
    source.add_swebench(file)
    return source


IMPORTERS: dict[Layout, OpenSource] = {
    Layout.GIT: _commits,
    Layout.BUGSCPP: partial(_defects, Layout.BUGSCPP),
    Layout.DEFECTS4C: partial(_defects, Layout.DEFECTS4C),
    Layout.SWEBENCH: _records,
    Layout.CODEFLAWS: partial(PairSource, "codeflaws"),
    Layout.PAIRS: partial(PairSource, "pairs"),
    Layout.MATRICES: MatrixSource,
}


def source_for(inputs: Sequence[Path], tree: Path, options: Mapping[str, object]) -> FaultSource:
    """The source that injects faults into the inputs. `options` are those that the user gave."""
    source = ProjectSource if any(map(project_file, inputs)) else ProgramSource
    return _opened(source, inputs, tree, options, source.name, ["generate", *inputs])


def importer_for(
    layout: Layout, folder: Path, tree: Path, options: Mapping[str, object]
) -> FaultSource:
    name, words = f"'vfit import {layout}'", ["import", layout, folder]
    return _opened(IMPORTERS[layout], folder, tree, options, name, words)


def options_of(open_source: OpenSource) -> list[str]:
    return list(signature(open_source).parameters)[2:]


def _opened(
    open_source: OpenSource,
    given: object,
    tree: Path,
    options: Mapping[str, object],
    name: str,
    words: Sequence[object],
) -> FaultSource:
    """A caller in Python may give text for a path or a choice."""
    parameters, converted = signature(open_source).parameters, {}
    for option, value in options.items():
        flag = f"--{option.replace('_', '-')}"
        if option not in options_of(open_source):
            raise InputError(f"{flag}: does not apply to {name}")
        try:
            wanted = parameters[option].annotation
            converted[option] = convert(value, wanted, dec_hook=lambda kind, text: kind(text))
        except ValidationError as error:
            raise InputError(f"{flag}: {error}") from error
    source = open_source(given, tree, **converted)
    source.making = _making(words, converted)
    return source


def _making(words: Sequence[object], options: Mapping[str, Any]) -> Making:
    words = ["vfit", *words, "--out", "TREE"]
    for option, given in options.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None and value is not False:
                words += [f"--{option.replace('_', '-')}", *([] if value is True else [value])]
    shown = (word.name if isinstance(word, Path) and word.is_absolute() else word for word in words)
    files = filter(None, [*options.get("spec", ()), options.get("template")])
    specs = {file.name: read_bytes(file).decode(errors="surrogateescape") for file in files}
    return Making(shlex.join(map(str, shown)), specs)

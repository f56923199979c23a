"""A folder of rankings from any tool: finds each task's file, reads it, and says what is amiss."""

import glob
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from vfit.errors import InputError
from vfit.evaluate import cpachecker
from vfit.evaluate.ranking_csv import Reading, read_csv
from vfit.evaluate.results import Attempt, TaskResult, has_seen
from vfit.evaluate.run_log import ranking_in
from vfit.evaluate.training_note import read_trained_on
from vfit.localize.trained_on import TrainedOn
from vfit.spectra.observations import Ranking
from vfit.spectra.places import file_and_line
from vfit.tasks.documents import read_bytes, read_text
from vfit.tasks.fixes import truth_of
from vfit.tasks.inputs import folder_names
from vfit.tasks.task import Task

MAX_RANKING_BYTES = 64 * 2**20
_SUFFIXES = (".csv", ".tsv", ".json", ".yml.log")


@dataclass
class Submission:
    """One tool's files, by the name of their task."""

    files: dict[str, list[Path]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """A message for each file that ranks lines on which no element lies."""
    trained_on: TrainedOn = field(default_factory=TrainedOn)

    def ranking(self, task: Task) -> Ranking:
        """Empty if the file is missing or has an error."""
        files = self.files.get(task.name, [])
        if len(files) > 1:
            self.errors.append(
                f"{files[0]} and {files[1]} both rank {task.name}; "
                "give each tool its own --rankings"
            )
        if len(files) != 1:
            return {}
        try:
            reading = _read(files[0], task)
        except InputError as error:
            self.errors.append(str(error))
            return {}
        self.errors += [f"{files[0]}: {error}" for error in reading.errors]
        if reading.errors:
            return {}
        truth = task.fault.truth
        known = {line for element in truth.elements for line in truth.lines_of(element)}
        if unknown := [line for line in reading.ranking if line not in known]:
            others = f" (nor do {len(unknown) - 1} more)" if len(unknown) > 1 else ""
            self.passed_over.append(
                f"{files[0]}: {reading.places[unknown[0]]}: "
                f"line {file_and_line(unknown[0])[1]} holds no ranked element{others}"
            )
        return reading.ranking


def result_of(task: Task, tools: Mapping[str, Submission], alternatives: bool) -> TaskResult:
    attempts = {
        tool: Attempt(each.ranking(task), trained_on_base=has_seen(each.trained_on, task))
        for tool, each in tools.items()
    }
    return TaskResult(task, truth_of(task, alternatives), attempts)


def find_submissions(
    folders: Sequence[Path], task_names: Mapping[str, str]
) -> tuple[dict[str, Submission], list[Path]]:
    """By tool, and the rankings that are named for no task.

    `task_names` gives the task for each name that a file may have. In a folder that holds only
    BenchExec's logs, each run definition is a tool.
    """
    tools, strays = {}, []
    for tool, folder in zip(folder_names(folders, "--rankings"), folders, strict=True):
        new = partial(Submission, trained_on=read_trained_on(folder))
        written, logged = new(), defaultdict[str, Submission](new)
        for path in _files_below(folder):
            name = next((each for each in _names_of(path, folder) if each in task_names), None)
            if name is None:
                strays += (
                    [path] if path.suffix != ".json" or path.name == cpachecker.FILE_NAME else []
                )
            elif path.suffix == ".log":
                run = path.name.removesuffix(f"{name}.yml.log").removesuffix(".")
                logged[run].files[task_names[name]].append(path)
            else:
                written.files[task_names[name]].append(path)
        if written.files or len(logged) < 2:
            tools[tool] = written if written.files else next(iter(logged.values()), written)
        else:
            prefix = f"{tool}/" if len(folders) > 1 else ""
            tools |= {prefix + run: each for run, each in logged.items()}
    return tools, strays


def _files_below(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(
            f"--rankings {folder}: not a folder" + "; unpack it" * (folder.suffix == ".zip")
        )
    # Unlike Path.rglob, this follows links, and leaves hidden files out.
    paths = (folder / name for name in glob.iglob("**/*", root_dir=folder, recursive=True))  # noqa: PTH207
    named = (p for p in paths if p.name.lower().endswith(_SUFFIXES) and not p.name.startswith("~$"))
    return sorted(filter(Path.is_file, named))


def _names_of(path: Path, folder: Path) -> list[str]:
    if path.name == cpachecker.FILE_NAME:
        return [each.name.removesuffix(".yml") for each in path.relative_to(folder.parent).parents]
    if path.suffix == ".log":  # BenchExec's are <run definition>.<task>.yml.log
        parts = path.stem.removesuffix(".yml").split(".")
        return [".".join(parts[start:]) for start in range(len(parts))]
    return [path.stem]


def _read(path: Path, task: Task) -> Reading:
    if path.stat().st_size > MAX_RANKING_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_RANKING_BYTES >> 20} MiB")
    counts = task.line_counts()
    lines = counts if task.fault.truth.files else counts[task.program_file]
    if path.suffix == ".log":
        return read_output(ranking_in(read_bytes(path).decode(errors="replace")), lines)
    read = cpachecker.read_faults if path.suffix.lower() == ".json" else read_csv
    return read(read_text(path), lines)


def read_output(text: str, lines: int | Mapping[str, int]) -> Reading:
    """What a localizer printed: CSV, or CPAchecker's JSON."""
    text = text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
    return (cpachecker.read_faults if text.lstrip().startswith("{") else read_csv)(text, lines)

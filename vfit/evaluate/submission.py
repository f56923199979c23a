"""A folder of rankings from any tool: finds each task's file, reads it, and says what is amiss."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from vfit.errors import InputError
from vfit.evaluate import cpachecker
from vfit.evaluate.ranking_csv import Reading, read_csv
from vfit.evaluate.run_log import ranking_in
from vfit.spectra.observations import Ranking
from vfit.tasks.documents import read_bytes, read_text
from vfit.tasks.task import Task

MAX_RANKING_BYTES = 64 * 2**20
_SUFFIXES = (".csv", ".json", ".log")


class Submission:
    def __init__(self, folder: Path, task_names: Mapping[str, str]) -> None:
        """`task_names` gives the task for each name that a file may have."""
        if not folder.is_dir():
            raise InputError(f"--rankings {folder}: not a folder")
        self.errors: list[str] = []
        self.passed_over: list[str] = []
        """A message for each file that ranks lines on which no element lies."""
        self.strays: list[Path] = []
        """Files that are named for no task."""
        self._files: dict[str, list[Path]] = defaultdict(list)
        for path in sorted(folder.rglob("*")):
            hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
            if path.suffix.lower() in _SUFFIXES and not hidden and path.is_file():
                names = [task_names[n] for n in _names_of(path, folder) if n in task_names]
                if names:
                    self._files[names[0]].append(path)
                elif path.suffix.lower() == ".csv" or path.name == cpachecker.FILE_NAME:
                    self.strays.append(path)

    def ranking(self, task: Task, line_count: int) -> Ranking:
        """Empty if the file is missing or has an error."""
        found = self._files.get(task.name, [])
        # A tool that wrote a file under BenchExec has a log as well.
        files = [path for path in found if path.suffix != ".log"] or found
        if len(files) > 1:
            self.errors.append(
                f"{files[0]} and {files[1]} both rank {task.name}; "
                "give each tool its own --rankings"
            )
        if len(files) != 1:
            return {}
        try:
            reading = _read(files[0], line_count)
        except InputError as error:
            self.errors.append(str(error))
            return {}
        self.errors += [f"{files[0]}: {error}" for error in reading.errors]
        if reading.errors:
            return {}
        known = {line for element in task.fault.truth.elements for line in element.lines}
        if unknown := [line for line in reading.ranking if line not in known]:
            others = f" (nor do {len(unknown) - 1} more)" if len(unknown) > 1 else ""
            self.passed_over.append(
                f"{files[0]}: {reading.places[unknown[0]]}: "
                f"line {unknown[0]} holds no ranked element{others}"
            )
        return reading.ranking


def tool_names(folders: Sequence[Path]) -> list[str]:
    """A tool is named for its folder, or by the whole path where two folders are named alike."""
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise InputError("--rankings: a folder is given twice")
    names = [folder.resolve().name for folder in folders]
    return [n if names.count(n) == 1 else str(f) for n, f in zip(names, folders, strict=True)]


def line_count(text: bytes) -> int:
    return text.count(b"\n") + (not text.endswith(b"\n"))


def _names_of(path: Path, folder: Path) -> list[str]:
    if path.name == cpachecker.FILE_NAME:
        return [each.name.removesuffix(".yml") for each in path.relative_to(folder.parent).parents]
    if path.suffix == ".log":  # BenchExec's are <run definition>.<task>.yml.log
        parts = path.stem.removesuffix(".yml").split(".") if path.stem.endswith(".yml") else []
        return [".".join(parts[start:]) for start in range(len(parts))]
    return [path.stem]


def _read(path: Path, lines: int) -> Reading:
    if path.stat().st_size > MAX_RANKING_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_RANKING_BYTES >> 20} MiB")
    if path.suffix == ".log":
        return read_output(ranking_in(read_bytes(path).decode(errors="replace")), lines)
    return (cpachecker.read_faults if path.suffix.lower() == ".json" else read_csv)(
        read_text(path), lines
    )


def read_output(text: str, lines: int) -> Reading:
    """What a localizer printed: CSV, or CPAchecker's JSON."""
    text = text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
    return (cpachecker.read_faults if text.lstrip().startswith("{") else read_csv)(text, lines)

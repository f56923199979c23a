"""Tool-info module for any executable that prints a ranking. See docs/benchexec.md."""

import multiprocessing
import os
import sys
import threading
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from benchexec import result, systeminfo
from benchexec.tools.template import BaseTool2, ToolNotFoundException, UnsupportedFeatureException

from vfit import __version__
from vfit.benchexec.runner import reports_in
from vfit.blind.key import answer_for
from vfit.errors import InputError, VfitError
from vfit.evaluate.ranking_folder import read_output
from vfit.evaluate.ranks import Level, Score, Ties, score
from vfit.evaluate.reading import Rankable
from vfit.evaluate.run_log import access_in, ranking_in
from vfit.sandbox.isolation import HARMLESS_VARIABLES
from vfit.tasks.blinding import PROJECT_FOLDER
from vfit.wording import some

_UNRECORDED = ("HOME", "TMPDIR", "TMP", "TEMPDIR", "TEMP")
"""The variables that BenchExec leaves out of its result files."""
_OF_LAUNCH = ("LC_CTYPE", "PWD", "SHLVL", "_")
"""The variables that Python and a shell script set, even after `env -i`."""


class Tool(BaseTool2):  # type: ignore[misc]
    """Runs a localizer on a copy that `vfit stage` made, and scores its ranking."""

    _tool_directory: str | None = None

    def name(self) -> str:
        return "vfit localizer"

    def executable(self, tool_locator: Any) -> str:
        keep_out_of_results()
        self._tool_directory = tool_locator.tool_directory
        return sys.executable

    def version(self, executable: str) -> str:
        return __version__

    def cmdline(self, executable: str, options: list[str], task: Any, rlimits: Any) -> list[str]:
        if "--run" not in options[:-1]:
            raise UnsupportedFeatureException('name the localizer with <option name="--run">')
        try:
            hidden = answer_for(Path(task.single_input_file)).hidden
        except InputError as error:
            raise UnsupportedFeatureException(f"not a task of 'vfit stage': {error}") from error
        own = ["--program", task.single_input_file, "--data-model", task.options["data_model"]]
        own += [f"--hide={folder}" for folder in hidden]
        own += [f"--cpu-limit={rlimits.cputime}"] if rlimits.cputime else []
        if self._tool_directory:
            at = options.index("--run") + 1
            own.append(f"--with={self._tool_directory}")
            options = [
                *options[:at],
                str(Path(self._tool_directory, options[at]).absolute()),
                *options[at + 1 :],
            ]
        for folder in _values_of("--with", [*own, *options[: options.index("--run")]]):
            own += [f"--hide={report}" for report in _reports_in(Path(folder))]
        return [executable, "-m", "vfit.benchexec.runner", *own, *options]

    def determine_result(self, run: Any) -> str:
        """A hit at rank 1 counts as a refutation; no other status scores in table-generator."""
        if run.was_terminated or run.exit_code.value != 0:
            return str(result.RESULT_ERROR)
        scored, is_valid = _scored(run.cmdline[run.cmdline.index("--program") + 1], run.output.text)
        if not is_valid:
            return f"{result.RESULT_ERROR} (invalid ranking)"
        return str(result.RESULT_FALSE_REACH if scored.line.top(1) else result.RESULT_UNKNOWN)

    def get_value_from_output(self, output: Any, identifier: str) -> str | None:
        """`identifier` is `access`, or else: level, figure, tie rule, and the program's path."""
        if identifier.strip() == "access":
            return access_in(output.text)
        level, figure, ties, program = identifier.strip().split(maxsplit=3)
        standing = _scored(program, output.text)[0].at(Level(level))
        if standing is None:
            return None
        if figure.startswith("top"):
            value = standing.top(int(figure.removeprefix("top")), Ties(ties))
        else:
            value = {"rank": standing.rank, "exam": standing.exam}[figure](Ties(ties))
        return f"{value:.6f}".rstrip("0").rstrip(".")


def _values_of(option: str, words: list[str]) -> list[str]:
    words = [
        part for word in words for part in (word.split("=", 1) if word[:2] == "--" else [word])
    ]
    return [value for name, value in pairwise(words) if name == option]


@cache
def _reports_in(folder: Path) -> list[Path]:
    """Reports hold the answers. They are searched for here, as a run's own time is measured."""
    try:
        return reports_in(folder)
    except VfitError as error:
        raise UnsupportedFeatureException(str(error)) from error


@lru_cache(maxsize=16)
def _scored(program: str, log: str) -> tuple[Score, bool]:
    """The ranking's score, and whether it is valid. An invalid one scores as an empty one."""
    answer = answer_for(Path(program))
    root = Path(program).with_name(PROJECT_FOLDER)
    name, is_own = Path(program).name, {root.parent.name: True}.get
    rankable = Rankable(
        answer.line_count, answer.truth, name, root if root.is_dir() else None, is_own
    )
    reading = read_output(ranking_in(log), rankable)
    ranking = {} if reading.errors else reading.ranking
    return score(answer.truth, ranking), not reading.errors


class _SystemInfo(systeminfo.SystemInfo):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        names = filter(os.environ.__contains__, HARMLESS_VARIABLES)
        self.environment = {name: os.environ[name] for name in names}


def keep_out_of_results() -> None:
    """Keeps the user's variables from BenchExec, which writes all of them into each result file.

    With --no-container, a tool-info module runs in BenchExec's process, and can shorten that.
    From BenchExec's container it cannot, so there it starts only beside harmless variables.
    """
    if multiprocessing.parent_process() is None:
        systeminfo.SystemInfo = _SystemInfo
    elif names := sorted(os.environ.keys() - {*HARMLESS_VARIABLES, *_UNRECORDED, *_OF_LAUNCH}):
        threading.Timer(3, os._exit, [1]).start()  # BenchExec would exit and leave this process
        raise ToolNotFoundException(
            f"vfit: BenchExec would write the value of {some(names)} into its result files. "
            "Add --no-container, with which vfit prevents that; each run still gets a container. "
            'Or start it as: env -i PATH="$PATH" benchexec ...'
        )

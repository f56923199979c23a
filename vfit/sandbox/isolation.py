"""BenchExec's containers, with the files of a View."""

import logging
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from benchexec import BenchExecException, container
from benchexec.containerexecutor import ContainerExecutor

from vfit.errors import VfitError
from vfit.sandbox.view import View

HARMLESS_VARIABLES = ("PATH", "LANG", "LC_ALL", "TZ", "PYTHONPATH", "LD_LIBRARY_PATH", "JAVA_HOME")
_RESOLVER = Path("/etc/resolv.conf")
"""A link that often leads into /run."""
_STAND_IN_FOR_ROOT = 1000
"""Root's id inside a container. Id 0 could undo the mounts, and would get random addresses."""


class ShowingView:
    """A mixin for BenchExec's executors.

    BenchExec's directory modes start from the whole machine, and can neither hide a file nor show
    one. So this replaces the step that applies them. Were it not called, nothing would be shown.
    """

    def __init__(self, view: View, **options: Any) -> None:
        self._view = view
        super().__init__(  # type: ignore[call-arg]
            dir_modes={"/": container.DIR_HIDDEN},
            container_system_config=False,
            uid=os.getuid() or _STAND_IN_FOR_ROOT,
            **options,
        )

    def _setup_container_filesystem(self, temp_dir: str, *_: object) -> None:
        self._view.enter(Path(temp_dir).resolve())


class _Executor(ShowingView, ContainerExecutor):  # type: ignore[misc]
    pass


def machine_paths(has_network: bool) -> list[Path]:
    """What a localizer sees of the machine: its devices, for a GPU, and how it finds hosts."""
    return [Path("/dev"), Path("/sys"), *([_RESOLVER] if has_network else [])]


def localizer_environment(folder: Path, variables: Iterable[str]) -> dict[str, str]:
    """The named variables, a few harmless ones, and those that point to a localizer's folder."""
    names = (*HARMLESS_VARIABLES, *variables)
    kept = {name: os.environ[name] for name in names if name in os.environ}
    return kept | dict.fromkeys(("HOME", "PWD", "OLDPWD", "TMPDIR"), str(folder))


def run_isolated(
    arguments: Sequence[str],
    folder: Path,
    visible: Iterable[Path],
    hidden: Iterable[Path],
    has_network: bool = False,
    variables: Iterable[str] = (),
) -> int:
    """A localizer's exit status. It may write to `folder` alone; `hidden` holds in `visible`."""
    view = View.of([folder], [*machine_paths(has_network), *visible], hidden)
    environment = localizer_environment(folder, variables)
    try:
        executor = _Executor(view, network_access=has_network)
        ended = executor.execute_run(list(arguments), str(folder), environ=environment)
    except (BenchExecException, OSError) as error:
        raise VfitError(
            f"no container can be made, so the answers cannot be hidden: {error}"
        ) from error
    return int(128 + ended.signal if ended.signal else ended.value)


class _Appender(logging.Handler):
    """A handler that opens its file anew, since the container's first process closes all."""

    def __init__(self, path: Path) -> None:
        super().__init__(logging.CRITICAL)
        self._path = path

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError), self._path.open("a", encoding="utf-8", errors="replace") as file:
            print(record.getMessage(), file=file)


@contextmanager
def critical_messages() -> Iterator[list[str]]:
    """What BenchExec logs when it cannot make a container, since that names the remedy.

    The list is filled when the block ends, with each line once.
    """
    lines: list[str] = []
    with tempfile.NamedTemporaryFile("r", encoding="utf-8", prefix="vfit-") as file:
        logging.getLogger().addHandler(handler := _Appender(Path(file.name)))
        try:
            yield lines
        finally:
            logging.getLogger().removeHandler(handler)
        lines += dict.fromkeys(file.read().splitlines())

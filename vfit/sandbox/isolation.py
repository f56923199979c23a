"""Runs a command in a container that shows only the system, the compilers and given folders."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from benchexec import BenchExecException, container
from benchexec.containerexecutor import ContainerExecutor

from vfit.errors import InputError, VfitError
from vfit.sandbox.compilers import compiler_folders, is_part_of_installation
from vfit.syntax.compiler import clang, gcc

_SYSTEM = {"bin", "dev", "etc", "nix", "opt", "proc", "sbin", "snap", "sys", "usr"}
_HARMLESS = ("PATH", "LANG", "LC_ALL", "TZ", "PYTHONPATH", "LD_LIBRARY_PATH", "JAVA_HOME")
_RESOLVER = Path("/etc/resolv.conf")
"""It often leads into /run."""


def run_isolated(
    arguments: Sequence[str],
    folder: Path,
    visible: Iterable[Path],
    hidden: Iterable[Path],
    has_network: bool = False,
    variables: Iterable[str] = (),
) -> int:
    """Its exit status. It may write to `folder` alone; `hidden` holds inside `visible` too.

    Of the environment, it gets the named `variables` and a few harmless ones.
    """
    tops = (path for path in Path("/").iterdir() if path.is_dir() and not path.is_symlink())
    others = [top for top in tops if top.name not in _SYSTEM and not top.name.startswith("lib")]
    modes = {"/": container.DIR_READ_ONLY}
    for paths, mode in (
        (others, container.DIR_HIDDEN),
        ([_RESOLVER.resolve().parent] * has_network, container.DIR_READ_ONLY),
        (_installed_compilers(), container.DIR_READ_ONLY),
        (visible, container.DIR_READ_ONLY),
        (hidden, container.DIR_HIDDEN),
        ([folder], container.DIR_FULL_ACCESS),
    ):
        modes |= {str(path.resolve()): mode for path in paths if path.is_dir()}
    places = dict.fromkeys(("HOME", "PWD", "OLDPWD", "TMPDIR"), str(folder))
    names = (*_HARMLESS, *variables)
    kept = {name: os.environ[name] for name in names if name in os.environ}
    if links := _links_to_compilers(folder):
        kept["PATH"] = f"{links}{os.pathsep}{kept.get('PATH', os.defpath)}"
    executor = ContainerExecutor(
        dir_modes=modes, container_system_config=False, network_access=has_network
    )
    try:
        ended = executor.execute_run(list(arguments), str(folder), environ=kept | places)
    except (BenchExecException, OSError) as error:
        raise VfitError(
            f"no container can be made, so the answers cannot be hidden: {error}"
        ) from error
    return int(128 + ended.signal if ended.signal else ended.value)


def _installed_compilers() -> list[Path]:
    """The compilers' folders that have a usual name, such as `bin`. Any other may hold answers."""
    return list(filter(is_part_of_installation, compiler_folders()))


def _links_to_compilers(folder: Path) -> Path | None:
    """A new folder for PATH, since the user's PATH may reach a compiler by a hidden link."""
    shown, links = _installed_compilers(), folder / ".compilers"
    for name, compiler in ("clang", clang), ("gcc", gcc):
        with suppress(InputError):
            if (program := Path(compiler())).parent in shown and not program.is_symlink():
                links.mkdir(exist_ok=True)
                (links / name).symlink_to(program)
    return links if links.exists() else None

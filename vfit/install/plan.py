"""The commands that install some of what vfit needs."""

import os
import re
import shlex
import sys
import sysconfig
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import requires
from importlib.util import find_spec
from pathlib import Path

from vfit.install.distributions import Distribution, Need

_CBMC_SCRIPT = Path(__file__).resolve().with_name("install-cbmc.sh")


@dataclass(frozen=True)
class Plan:
    distribution: Distribution
    needs: Sequence[Need]

    @property
    def packages(self) -> list[str]:
        return _names(self.distribution.packages, self.needs)

    @property
    def further_commands(self) -> list[str]:
        """The commands for what the package manager lacks, to be run after it."""
        scripts = Path(sysconfig.get_path("scripts"))  # vfit finds programs there without PATH
        sudo = "" if os.access(scripts, os.W_OK) else _sudo()
        commands = []
        if from_aur := _names(self.distribution.from_aur, self.needs):
            commands.append(f"yay -S --needed {' '.join(from_aur)}")
        if Need.CLANG in self.needs and self.distribution.clang:
            link = ["ln", "-sf", self.distribution.clang, str(scripts / "clang")]
            commands.append(sudo + shlex.join(link))
        if Need.CBMC in self.needs and self._fetches_cbmc:
            commands.append(sudo + shlex.join(["bash", str(_CBMC_SCRIPT), str(scripts.parent)]))
        if Need.SYSTEMD in self.needs:
            commands.append(pip_command("systemd"))
        return commands

    @property
    def command(self) -> str:
        """One line for a shell, or nothing if no command is known."""
        commands = []
        if self.packages:
            if self.distribution.has_apt:
                commands.append(f"{_sudo()}apt-get update")
            commands.append(f"{_sudo()}{self.distribution.installer} {' '.join(self.packages)}")
        return " && ".join([*commands, *self.further_commands])

    @property
    def by_hand(self) -> list[Need]:
        """The needs that the command does not install."""
        known = {*self.distribution.packages, *self.distribution.from_aur}
        if self._fetches_cbmc:
            known.add(Need.CBMC)
        return [need for need in self.needs if need not in known]

    @property
    def _fetches_cbmc(self) -> bool:
        return self.distribution.has_apt and Need.CBMC not in self.distribution.packages


def pip_command(extra: str) -> str:
    """The command for an extra's packages. It avoids vfit's name, a stranger's on PyPI."""
    stated = (line.partition(";") for line in requires("vfit") or ())
    marker = re.compile(rf"extra == .{extra}.$")
    packages = [package.strip() for package, _, condition in stated if marker.search(condition)]
    return shlex.join([sys.executable, "-m", "pip", "install", *packages])


def lacks_pystemd() -> bool:
    """Whether pystemd would help: only on cgroups v2 does BenchExec ask systemd for a cgroup."""
    signs = Path("/sys/fs/cgroup/cgroup.controllers"), Path("/run/systemd/system")
    return all(sign.exists() for sign in signs) and find_spec("pystemd") is None


def _names(packages: Mapping[Need, str], needs: Iterable[Need]) -> list[str]:
    return list(dict.fromkeys(name for need in needs for name in packages.get(need, "").split()))


def _sudo() -> str:
    return "sudo " if os.geteuid() else ""

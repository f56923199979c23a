"""The versions that must be the same wherever a job runs."""

import hashlib
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version

from vfit import __version__
from vfit.errors import VfitError
from vfit.inject import spatch
from vfit.resources import INSTALLED
from vfit.syntax.compiler import clang_version, gcc_version
from vfit.syntax.libclang import library
from vfit.verify.configuration import Configuration
from vfit.verify.verifier import Verifier

_CODE = (".py", ".c", ".h", ".sh", ".j2", ".yml")


@dataclass(frozen=True)
class Tools:
    """The tools that a command needs, beside vfit and Clang."""

    coccinelle: bool = False
    verifiers: tuple[Configuration, ...] = ()

    def versions(self) -> dict[str, str]:
        """The versions on this machine. A tool that is missing has the reason instead."""
        askers: dict[str, Callable[[], str]] = {
            "vfit": _own_version,
            "python": lambda: f"{sys.version_info.major}.{sys.version_info.minor}",
            "benchexec": partial(version, "benchexec"),
            "libclang": lambda: library().version,
            "clang": clang_version,
            **({"coccinelle": spatch.version} if self.coccinelle else {}),
            **({"gcc": gcc_version} if self.verifiers else {}),
            **{tool.name: partial(_verifier_version, tool) for tool in self.verifiers},
        }
        found = {}
        for name, ask in askers.items():
            try:
                found[name] = ask()
            except VfitError as error:
                found[name] = f"missing ({error})"
        return found


def differences(found: Mapping[str, str], expected: Mapping[str, str]) -> str:
    differing = (name for name in expected if found.get(name) != expected[name])
    return "; ".join(
        f"{name} is {found.get(name)} there, and {expected[name]} here" for name in differing
    )


def _verifier_version(configuration: Configuration) -> str:
    return Verifier(configuration).version


@cache
def _own_version() -> str:
    """vfit's version with a digest, since two checkouts can differ under one number."""
    files = {path for top in INSTALLED for path in top.rglob("*") if path.suffix in _CODE}
    digests = sorted(hashlib.sha256(path.read_bytes()).digest() for path in files)
    return f"{__version__} (code {hashlib.sha256(b''.join(digests)).hexdigest()[:8]})"

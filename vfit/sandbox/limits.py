"""What a run may use, and how this machine can hold it to that."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    cpu_seconds: int
    memory_bytes: int
    reserves_address_space: bool = False
    """True for Java and sanitizers, which a limit on address space would break."""


@dataclass(frozen=True)
class Enforcement:
    cgroups: bool
    container: bool

    @property
    def name(self) -> str:
        return ("cgroups" if self.cgroups else "rlimits") + "+container" * self.container

    @property
    def shortfalls(self) -> list[str]:
        """What is weaker here than BenchExec's full set-up, and the fix."""
        found = []
        if not self.cgroups:
            found.append(
                "No usable cgroups: limits are per process (prlimit) plus a wall-time limit. "
                "For exact limits, set up cgroups as BenchExec's installation guide describes."
            )
        if not self.container:
            found.append(
                "No user namespaces: mutants run without a container, with your rights. "
                "To isolate them, allow unprivileged user namespaces."
            )
        return found

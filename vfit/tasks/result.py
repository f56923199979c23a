"""What the behaviour oracle compares at the end of a run."""

from dataclasses import dataclass
from enum import StrEnum


class Oracle(StrEnum):
    """What makes a test fail."""

    ASSERTION = "assertion"
    """The run calls `reach_error`."""
    BEHAVIOUR = "behaviour"
    """The run calls `reach_error`, or its result is not the base's."""


@dataclass(frozen=True)
class Result:
    exit_status: int | None
    """The status, or None for a run that stops because it asks for more inputs than it has."""
    output: int | None
    """A hash of what it printed. None where any output will do."""
    globals: int
    """A hash of the numbers in its global variables."""

    def differences(self, found: "Result") -> list[str]:
        """The parts in which a run's result is not this expected one."""
        differs = {
            "exit status": found.exit_status != self.exit_status,
            "output": self.output not in (None, found.output),
            "globals": found.globals != self.globals,
        }
        return [part for part, holds in differs.items() if holds]

"""The moment at which a user's time budget ends."""

import math
import time
from dataclasses import dataclass


class OutOfTime(Exception):
    """It ends the probes and analyses, which keep what they have found."""


@dataclass(frozen=True)
class Deadline:
    at: float = math.inf
    """By the monotonic clock."""

    @staticmethod
    def after(seconds: float) -> "Deadline":
        return Deadline(time.monotonic() + seconds)

    @property
    def has_passed(self) -> bool:
        return time.monotonic() >= self.at

    def seconds_left(self) -> float:
        """Raises OutOfTime if there are none."""
        if (left := self.at - time.monotonic()) <= 0:
            raise OutOfTime
        return left

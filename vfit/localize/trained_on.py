"""The bases that a model or a set of operators has learned from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class TrainedOn:
    bases: frozenset[tuple[str, str]] = frozenset()
    """The name and the checksum of each."""

    @staticmethod
    def of(listed: Iterable[Mapping[str, str]]) -> "TrainedOn":
        return TrainedOn(frozenset((each["task"], each["sha256"]) for each in listed))

    def listed(self) -> list[dict[str, str]]:
        return [{"task": name, "sha256": checksum} for name, checksum in sorted(self.bases)]

    def includes(self, name: str, checksum: str) -> bool:
        """Either will do: a base that was renamed or touched up is still no new program."""
        return name in self._known or checksum in self._known

    def __or__(self, other: "TrainedOn") -> "TrainedOn":
        return TrainedOn(self.bases | other.bases)

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(part for base in self.bases for part in base)

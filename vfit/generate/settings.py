"""What the user chose for a run of `generate`."""

import hashlib
from dataclasses import dataclass

from vfit.inject.candidates import Injector
from vfit.sandbox.limits import Limits
from vfit.tasks.source import DataModel
from vfit.tasks.truth import FORMAT_VERSION
from vfit.verify.verifier import Verifier


@dataclass(frozen=True)
class Settings:
    injectors: tuple[Injector, ...]
    verifiers: tuple[Verifier, ...]
    limits: Limits
    data_model: DataModel = DataModel.ILP32
    max_per_type: int | None = None
    survivor_budget: int = 8
    max_failing: int = 10
    max_passing: int = 50
    strict: bool = False
    seed: int = 0
    format_version: int = FORMAT_VERSION

    @property
    def verifier_key(self) -> str:
        """Equal for two runs if a verifier's answer in one holds for the other."""
        tools = [(each.configuration, each.version, *each.method) for each in self.verifiers]
        return _digest(tools, self.limits, self.strict)

    @property
    def candidate_key(self) -> str:
        """Equal for two runs if a candidate's outcome in one holds for the other."""
        return _digest(self.verifier_key, self.survivor_budget, self.seed)

    @property
    def key(self) -> str:
        """Equal for two runs if a base that one finished leaves nothing to do for the other."""
        return _digest(self.candidate_key, self.injectors, self.max_per_type)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

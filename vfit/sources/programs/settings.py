"""What the user chose for the programs of a run."""

from dataclasses import dataclass

from vfit.inject.candidates import Injector
from vfit.sandbox.limits import Limits
from vfit.sources.source import Policy
from vfit.tasks.documents import Facts, key_of
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.result import Oracle
from vfit.tasks.suite import FAILING_TESTS, PASSING_TESTS
from vfit.verify.verifier import Verifier

SHORT_TIME_LIMIT = 2
"""The default below the level `proved`, in seconds."""


@dataclass(frozen=True)
class Settings:
    injectors: tuple[Injector, ...]
    verifiers: tuple[Verifier, ...]
    limits: Limits
    max_per_type: int | None = None
    survivor_budget: int = 8
    max_failing: int = FAILING_TESTS
    max_passing: int = PASSING_TESTS
    strict: bool = False
    seed: int = 0
    evidence: EvidenceLevel = EvidenceLevel.PROVED
    """The least that a task must have."""
    oracle: Oracle = Oracle.ASSERTION
    fault_counts: tuple[int, ...] = ()
    """Besides single faults, there are mutants with so many."""

    @property
    def follows_state(self) -> bool:
        """Whether runs report their globals. The oracle or the search then goes by those."""
        return self.oracle is Oracle.BEHAVIOUR or self.evidence is not EvidenceLevel.PROVED

    @property
    def keeps_cap_for_headline(self) -> bool:
        """Many faults then fail every run, and would crowd out those with a passing test."""
        return self.oracle is Oracle.BEHAVIOUR and self.max_per_type is not None

    @property
    def verifier_key(self) -> str:
        """Equal for two runs if a verifier's answer in one holds for the other."""
        return key_of(self._verification())

    @property
    def policy(self) -> Policy:
        judging = {
            "verification": self._verification(),
            "survivor_budget": self.survivor_budget,
            "seed": self.seed,
            "evidence": str(self.evidence),
            "oracle": str(self.oracle),
            "keeps_cap_for_headline": self.keeps_cap_for_headline,
        }
        choosing = {
            "injectors": [injector.facts() for injector in self.injectors],
            "max_per_type": self.max_per_type,
            "fault_counts": self.fault_counts,
        }
        return Policy(judging, choosing, self.max_per_type, None, self.survivor_budget, self.strict)

    def _verification(self) -> Facts:
        verifiers = [
            {
                "name": verifier.name,
                "module": verifier.configuration.module,
                "options": verifier.configuration.options,
                "directory": verifier.configuration.directory,
                "refutes": verifier.configuration.refutes,
                "version": verifier.version,
                "method": verifier.method,
            }
            for verifier in self.verifiers
        ]
        return {
            "verifiers": verifiers,
            "cpu_seconds": self.limits.cpu_seconds,
            "memory_bytes": self.limits.memory_bytes,
            "strict": self.strict,
        }

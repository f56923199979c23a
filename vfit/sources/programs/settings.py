"""What the user chose for the programs of a run."""

from dataclasses import dataclass

from vfit.inject.candidates import Injector
from vfit.sandbox.limits import Limits
from vfit.sources.source import Policy, key_of
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.result import Oracle
from vfit.tasks.suite import FAILING_TESTS, PASSING_TESTS
from vfit.tasks.truth import FORMAT_VERSION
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
    format_version: int = FORMAT_VERSION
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
        tools = [(each.configuration, each.version, *each.method) for each in self.verifiers]
        return key_of(tools, self.limits, self.strict)

    @property
    def policy(self) -> Policy:
        # The keys of the default level and oracle stay those that existing trees hold.
        options = str(self.evidence), str(self.oracle), self.keeps_cap_for_headline
        chosen = options if self.follows_state else ()
        candidate_key = key_of(self.verifier_key, self.survivor_budget, self.seed, *chosen)
        key = key_of(candidate_key, self.injectors, self.max_per_type, *self.fault_counts)
        return Policy(
            candidate_key, key, self.max_per_type, None, self.survivor_budget, self.strict
        )

"""The localizers that ship with vfit, by name."""

from collections.abc import Callable
from dataclasses import dataclass

from vfit.localize import mutation, position
from vfit.spectra.formulas import FORMULAS, Floats, Spectrum
from vfit.spectra.observations import Observations, Ranking

RANDOM = "random"
"""The floor that ties all lines. It is scored by expectation, as the mean of all random orders."""


@dataclass(frozen=True)
class Localizer:
    rank: Callable[[Observations], Ranking]
    runs_tests: bool = True
    runs_probes: bool = False

    def __call__(self, observed: Observations) -> Ranking:
        return self.rank(observed)

    def cpu_seconds(self, observed: Observations) -> float:
        """What the observations that it uses cost."""
        probes = observed.probe_build_seconds + float(observed.probes.cpu_seconds.sum())
        return self.runs_tests * observed.cpu_seconds + self.runs_probes * probes


def _by_formula(formula: Callable[[Spectrum], Floats]) -> Localizer:
    return Localizer(lambda observed: observed.ranking(formula(observed.spectrum)))


LOCALIZERS: dict[str, Localizer] = {
    **{name: _by_formula(formula) for name, formula in FORMULAS.items()},
    "muse": Localizer(mutation.muse, runs_probes=True),
    "metallaxis": Localizer(mutation.metallaxis, runs_probes=True),
    "path": Localizer(mutation.path, runs_probes=True),
    "stacktrace": Localizer(position.stack_trace),
    "nearness": Localizer(position.nearness),
    RANDOM: Localizer(
        lambda observed: dict.fromkeys(observed.lines.tolist(), 0.0), runs_tests=False
    ),
}

"""The localizers that ship with vfit, by name."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from vfit.localize import mutation, position
from vfit.localize.network import Network
from vfit.localize.text import TextRanker
from vfit.localize.trained_on import TrainedOn
from vfit.spectra.formulas import FORMULAS, Floats, Spectrum
from vfit.spectra.observations import Observations, Ranking

TEXT = "text"
"""The floor that reads the program, and looks at no run."""
RANDOM = "random"
"""The floor that ties all lines. It is scored by expectation, as the mean of all random orders."""


@dataclass(frozen=True)
class Localizer:
    rank: Callable[[Observations], Ranking]
    runs_tests: bool = True
    runs_probes: bool = False
    trained_on: TrainedOn = field(default_factory=TrainedOn)
    trained_with: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """The probe settings, as a model records them."""

    @staticmethod
    def of_model(document: Mapping[str, Any]) -> "Localizer":
        trained_on = TrainedOn.of(document["trained_on"])
        if "term_weights" in document:
            return Localizer(TextRanker.from_document(document), False, False, trained_on)
        probes = document.get("training", {}).get("probes", {})
        return Localizer(Network.from_document(document), True, True, trained_on, probes)

    def __call__(self, observed: Observations) -> Ranking:
        return self.rank(observed)

    def cpu_seconds(self, observed: Observations) -> float:
        """What the observations that it uses cost."""
        return self.runs_tests * observed.cpu_seconds + self.runs_probes * observed.probe_seconds


def _by_formula(formula: Callable[[Spectrum], Floats]) -> Localizer:
    return Localizer(lambda observed: observed.ranking(formula(observed.spectrum)))


def _shipped_models() -> dict[str, Localizer]:
    models = (files(__package__) / "models").iterdir()
    texts = {each.name.removesuffix(".json"): each.read_bytes() for each in models}
    return {name: Localizer.of_model(json.loads(texts[name])) for name in sorted(texts)}


LOCALIZERS: dict[str, Localizer] = {
    **{name: _by_formula(formula) for name, formula in FORMULAS.items()},
    "muse": Localizer(mutation.muse, runs_probes=True),
    "metallaxis": Localizer(mutation.metallaxis, runs_probes=True),
    "path": Localizer(mutation.path, runs_probes=True),
    "stacktrace": Localizer(position.stack_trace),
    **_shipped_models(),
    "nearness": Localizer(position.nearness),
    RANDOM: Localizer(
        lambda observed: dict.fromkeys(observed.lines.tolist(), 0.0), runs_tests=False
    ),
}

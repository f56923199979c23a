"""The localizers that ship with vfit, by name."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from vfit.localize import baselines
from vfit.localize.features import COMBINED, OF_PROJECTS, OF_SIGNALS, analyses_for, needs_probes
from vfit.localize.rankers import Linear, Network, TextRanker, TrainedOn, Trees
from vfit.spectra.analyses import A_PROJECT, DOES_NOT_APPLY, ONE_FILE, STATED_RESULTS
from vfit.spectra.budget import (
    ANALYSES,
    BRANCH,
    FAILURE_TEXT,
    FORMULA,
    GUIDED,
    RECENCY,
    SLICE,
    SWITCH,
)
from vfit.spectra.formulas import FORMULAS, Floats, Spectrum
from vfit.spectra.observations import MUTANTS, PATHS, SOURCE, STACKS, Observations, Ranking

TEXT = "text"
"""The floor that reads the program, and looks at no run."""
RANDOM = "random"
"""The floor that ties all lines. It is scored by expectation, as the mean of all random orders."""
FLOORS = (RANDOM, TEXT, "nearness")
"""The localizers that any useful one must beat."""


@dataclass(frozen=True)
class Localizer:
    rank: Callable[[Observations], Ranking]
    runs_tests: bool = True
    runs_probes: bool = False
    trained_on: TrainedOn = field(default_factory=TrainedOn)
    trained_with: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """The probe settings, as a model records them."""
    analyses: tuple[str, ...] = ()
    """The analyses that it needs."""
    needs: tuple[str, ...] = ()
    """What else a task may lack, apart from what its probes and analyses need."""
    has_features: bool = False
    """Whether it weighs features, which describe only the lines that a failing test runs."""
    is_users: bool = False
    """Whether a caller of the API wrote it."""

    @staticmethod
    def of_model(document: Mapping[str, Any]) -> "Localizer":
        trained_on = TrainedOn.of(document["trained_on"])
        if "term_weights" in document:
            return Localizer(
                TextRanker.from_document(document), False, False, trained_on, needs=(SOURCE,)
            )
        kind = Trees if "trees" in document else Linear if "weights" in document else Network
        ranker = kind.from_document(document)
        analyses, has_probes = analyses_for(ranker.features), needs_probes(ranker.features)
        probes = document.get("training", {}).get("probes", {}) if has_probes else {}
        return Localizer(ranker, True, has_probes, trained_on, probes, analyses, has_features=True)

    @property
    def uses_mutants(self) -> bool:
        return self.runs_probes or GUIDED in self.analyses

    def __call__(self, observed: Observations) -> Ranking:
        return self.rank(observed)

    def cpu_seconds(self, observed: Observations) -> float:
        """What the observations that it uses cost."""
        own = self.runs_tests * observed.cpu_seconds + self.runs_probes * observed.probe_seconds
        return own + sum(observed.analyses[name].cpu_seconds for name in self.analyses)

    def lacking(self, observed: Observations) -> str:
        """The input for lack of which it is not applicable. Empty if it has all."""
        implied = {MUTANTS: self.runs_probes, SOURCE: bool(self.analyses)}
        needed = (*filter(implied.get, implied), *self.needs)
        shortfalls = {analysis.shortfall for analysis in observed.analyses.values()}
        lacks = {
            *observed.lacks,
            *(what for what, why in DOES_NOT_APPLY.items() if why in shortfalls),
        }
        return next((need for need in needed if need in lacks), "")

    def shortfalls(self, observed: Observations) -> list[str]:
        """The reasons why an analysis that it needs does not apply, or stopped early."""
        found = {name: observed.analyses[name].shortfall for name in self.analyses}
        if self.has_features or self.is_users:  # these do without what a kind of task lacks
            found = {
                name: "" if why in DOES_NOT_APPLY.values() else why for name, why in found.items()
            }
        names = {
            text: [name for name in found if found[name] == text] for text in found.values() if text
        }
        if len(found) == 1:
            return list(names)
        return [f"{', '.join(own)}: {text}" for text, own in names.items()]


def _by_formula(formula: Callable[[Spectrum], Floats]) -> Localizer:
    return Localizer(lambda observed: observed.ranking(formula(observed.spectrum)))


def model_file(name: str) -> Traversable:
    return files(__package__) / "models" / f"{name}.json"


def _shipped_model(name: str) -> Localizer:
    return Localizer.of_model(json.loads(model_file(name).read_bytes()))


def _by_kind(of_files: Localizer, of_projects: Localizer) -> Localizer:
    """The localizer that ranks single files by one model, and projects by another."""

    def rank(observed: Observations) -> Ranking:
        return (of_projects if observed.has_signals else of_files)(observed)

    needed = {*of_files.analyses, *of_projects.analyses}
    return replace(
        of_files,
        rank=rank,
        trained_on=of_files.trained_on | of_projects.trained_on,
        analyses=tuple(name for name in ANALYSES if name in needed),
    )


FIRST_RANKING = replace(_shipped_model(OF_SIGNALS), needs=(A_PROJECT,))
"""Ranks a project before any probe has run, and so chooses where they go."""

LOCALIZERS: dict[str, Localizer] = {
    **{name: _by_formula(formula) for name, formula in FORMULAS.items()},
    "muse": Localizer(baselines.muse, runs_probes=True),
    "metallaxis": Localizer(baselines.metallaxis, runs_probes=True),
    "path": Localizer(baselines.path, runs_probes=True, needs=(PATHS,)),
    "stacktrace": Localizer(baselines.stack_trace, needs=(STACKS,)),
    **{name: _shipped_model(name) for name in ("learned", "learned-extended", TEXT)},
    "nearness": Localizer(baselines.nearness, needs=(STACKS,)),
    RANDOM: Localizer(
        lambda observed: dict.fromkeys(observed.lines.tolist(), 0.0), runs_tests=False
    ),
}
"""The localizers that `evaluate` runs unless it is told which."""
COSTLY_LOCALIZERS: dict[str, Localizer] = {
    BRANCH: Localizer(baselines.branch_spectra, analyses=(BRANCH,), needs=(A_PROJECT,)),
    RECENCY: Localizer(baselines.recency, analyses=(RECENCY,), needs=(A_PROJECT,)),
    FAILURE_TEXT: Localizer(baselines.failure_text, analyses=(FAILURE_TEXT,)),
    SLICE: Localizer(baselines.by_scores(SLICE), analyses=(SLICE,), needs=(ONE_FILE,)),
    SWITCH: Localizer(baselines.predicate_switching, analyses=(SWITCH,)),
    FORMULA: Localizer(baselines.formula, analyses=(FORMULA,), needs=(ONE_FILE, STATED_RESULTS)),
    OF_SIGNALS: FIRST_RANKING,
    COMBINED: _by_kind(_shipped_model(COMBINED), _shipped_model(OF_PROJECTS)),
}
"""The localizers that need analyses, which `evaluate` runs only when they are named."""
ALL_LOCALIZERS = LOCALIZERS | COSTLY_LOCALIZERS

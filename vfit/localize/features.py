"""What a learned ranker knows of each line that a failing test covers. All are from 0 to 1."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from vfit.localize import baselines
from vfit.localize.lines import Feature, Lines, ProbedLines, by_rank
from vfit.localize.project_features import BEFORE_PROBES, BY_PROBES, GROUPS
from vfit.spectra.budget import ANALYSES, CALLS, FORMULA, GUIDED, SIGNALS, SLICE, SWITCH
from vfit.spectra.formulas import FORMULAS, Floats, Integers, divide, naish2, share
from vfit.spectra.observations import MUTANTS, SOURCE, Observations, Ranking

_SLIPS = (
    *("boundary", "relation", "other-relation", "arithmetic", "logic", "increment"),
    *("inline-constant", "other-literal", "add-constant", "other-variable", "invert-negation"),
)
"""The operators that change one token."""
_INSERTIONS = ("early-exit", "copy-statement")
_GUARDS = ("add-guard", "add-clause")


def _formula(name: str) -> Feature:
    return lambda s: by_rank(FORMULAS[name](s.observed.spectrum)[s.at])


def _ranked(localizer: Callable[[Observations], Ranking]) -> Feature:
    return lambda s: by_rank(s.scores(localizer(s.observed)))


def _repair(lines: Lines) -> Floats:
    return lines.paper.best(lines.paper.repair)


def _alone(lines: Lines) -> Floats:
    _, tie, sizes = np.unique(lines.ochiai, return_inverse=True, return_counts=True)
    return 1 / sizes[tie]


FROM_COVERAGE: dict[str, Feature] = {
    **{name: _formula(name) for name in FORMULAS},
    "ochiai_score": lambda s: s.ochiai,
    "ochiai_before": lambda s: s.neighbour(s.ochiai, -1),
    "ochiai_after": lambda s: s.neighbour(s.ochiai, 1),
    "ochiai_in_function": lambda s: s.best_in_function(s.ochiai),
    "ochiai_alone": _alone,
    "failing_share": lambda s: divide(s.observed.spectrum.ef[s.at], s.observed.failing.sum()),
    "passing_share": lambda s: divide(s.observed.spectrum.ep[s.at], (~s.observed.failing).sum()),
}
FROM_PROBES: dict[str, Feature] = {
    "muse": _ranked(baselines.muse),
    "metallaxis": _ranked(baselines.metallaxis),
    "path": _ranked(baselines.path),
    "probed": lambda s: s.paper.count.clip(max=1),
    "mended": lambda s: s.paper.best(s.paper.mended),
    "broken": lambda s: s.paper.mean(s.paper.broken),
    "killed": lambda s: s.paper.mean(share(s.observed.probes.kills, s.observed.failing)),
    "repair": _repair,
    "repair_before": lambda s: s.neighbour(_repair(s), -1),
    "repair_after": lambda s: s.neighbour(_repair(s), 1),
    "repair_in_function": lambda s: s.best_in_function(_repair(s)),
}
FROM_STACKS: dict[str, Feature] = {
    "stacktrace": lambda s: s.scores(baselines.stack_trace(s.observed)),
    "nearness": _ranked(baselines.nearness),
}


# The features of `combined`, by the family of localizers that each comes from. Most mean the same
# in a program of any size, since it learns on small ones.


def _of_best(feature: Feature) -> Feature:
    """The feature as a share of its highest value in the program."""
    return lambda s: divide(values := feature(s), values.max(initial=0))


def _lead(feature: Feature) -> Feature:
    """1 over the number of lines that score as high or higher, or 0 where it scores 0."""

    def lead(lines: Lines) -> Floats:
        values = feature(lines)
        return (values > 0) / (len(values) - np.searchsorted(np.sort(values), values))

    return lead


def _in_three_ways(features: Mapping[str, Feature]) -> dict[str, Feature]:
    ways = {"": lambda feature: feature, "_of_best": _of_best, "_lead": _lead}
    return {
        name + way: of(feature) for name, feature in features.items() for way, of in ways.items()
    }


def _beside(features: Mapping[str, Feature]) -> dict[str, Feature]:
    """Missing code shows at the line before it or after it."""

    def neighbour(feature: Feature, step: int) -> Feature:
        return lambda s: s.neighbour(feature(s), step)

    sides = {"_before": -1, "_after": 1}
    return {
        n + side: neighbour(feature, step)
        for n, feature in features.items()
        for side, step in sides.items()
    }


def _by(localizer: Callable[[Observations], Ranking]) -> Feature:
    return lambda s: s.scores(localizer(s.observed)).clip(0)


def _guided(summary: Callable[[ProbedLines], Floats]) -> Feature:
    return lambda s: summary(s.guided)


def _in_slice(lines: Lines) -> Floats:
    """Whether a slice holds each line. Without a slice, no line is ruled out."""
    shares = _by(baselines.by_scores(SLICE))(lines)
    return shares if shares.any() else shares + 1


_SPECTRUM: dict[str, Feature] = {
    **_in_three_ways({"coverage": lambda s: s.ochiai}),
    "coverage_naish": _lead(lambda s: naish2(s.observed.spectrum)[s.at]),
    "coverage_failing": lambda s: divide(s.observed.spectrum.ef[s.at], s.observed.failing.sum()),
}
_STACK: dict[str, Feature] = {"near_frame": _by(baselines.stack_trace)}
_MUTATION = _in_three_ways(
    {
        "mending": _guided(lambda g: g.best(g.mending)),
        "mending_in_place": _guided(lambda g: g.best(g.mending * ~g.made_by(_INSERTIONS))),
        "mending_by_slip": _guided(lambda g: g.best(g.mending * g.made_by(_SLIPS))),
        "repairing": _guided(lambda g: g.best(g.repair)),
        "repairs": _guided(lambda g: 1 - 1 / (1 + g.total(g.repair == 1))),
        "killing": _guided(lambda g: g.best(g.metallaxis)),
        "killing_in_place": _guided(lambda g: g.best(g.metallaxis * ~g.made_by(_INSERTIONS))),
    }
)
_MUTATION |= {
    "mending_by_insertion": _of_best(_guided(lambda g: g.best(g.mending * g.made_by(_INSERTIONS)))),
    "mending_by_guard": _of_best(_guided(lambda g: g.best(g.mending * g.made_by(_GUARDS)))),
    "harmless": _of_best(_guided(lambda g: g.best(g.changed * (g.broken == 0)))),
    "mending_on_average": _guided(lambda g: by_rank(g.mean(g.muse))),
}
_SLICE: dict[str, Feature] = {"in_slice": _in_slice}
_SWITCH = _in_three_ways({"critical": _by(baselines.predicate_switching)})
_FORMULA = _in_three_ways({"diagnosed": _by(baselines.formula)})
_AROUND_MUTATION = _beside(
    {
        name: _MUTATION[name]
        for name in ("mending_of_best", "killing_of_best", "mending_by_insertion")
    }
)

RISING = frozenset(
    {*_SPECTRUM, *_STACK, *_MUTATION, *_AROUND_MUTATION, *_SLICE, *_SWITCH, *_FORMULA}
)
"""Trees may not score a line lower for a higher value of these. That helps on real faults."""

FAMILIES: dict[str, dict[str, Feature]] = {
    "spectrum": _SPECTRUM | _beside({"coverage": _SPECTRUM["coverage_of_best"]}),
    "stack": _STACK,
    "text": {"length": lambda s: by_rank(s.term_counts)},
    SLICE: _SLICE | _beside(_SLICE),
    GUIDED: {
        **_MUTATION,
        **_AROUND_MUTATION,
        "changing": _guided(lambda g: g.mean(g.changed)),
        "breaking": _guided(lambda g: g.mean(g.broken)),
        "guided_probes": _guided(lambda g: 1 - 1 / (1 + g.count / 10)),
    },
    SWITCH: _SWITCH,
    FORMULA: _FORMULA,
}

_EXTENDED = FROM_COVERAGE | FROM_PROBES | FROM_STACKS
FEATURES = _EXTENDED | {
    name: feature
    for family in (*FAMILIES.values(), *GROUPS.values())
    for name, feature in family.items()
}

PAPER = (*FORMULAS, "muse", "metallaxis", "stacktrace")
"""The nine of Yang et al."""
COMBINED, OF_SIGNALS, OF_PROJECTS = "combined", "signals", "projects"
FEATURE_SETS = {
    "paper": PAPER,
    "extended": tuple(dict.fromkeys((*PAPER, *_EXTENDED))),
    COMBINED: tuple(name for key, family in FAMILIES.items() if key != FORMULA for name in family),
    "all": tuple(name for family in FAMILIES.values() for name in family),
    OF_SIGNALS: tuple(name for group in BEFORE_PROBES.values() for name in group),
    OF_PROJECTS: tuple(name for key, group in GROUPS.items() if key != CALLS for name in group),
}


def analyses_for(features: Sequence[str]) -> tuple[str, ...]:
    needed = {key for key, family in FAMILIES.items() if not family.keys().isdisjoint(features)}
    for groups, analyses in (GROUPS, SIGNALS), (BY_PROBES, tuple(BY_PROBES)):
        if any(not group.keys().isdisjoint(features) for group in groups.values()):
            needed.update(analyses)
    return tuple(name for name in ANALYSES if name in needed)


def needs_probes(features: Sequence[str]) -> bool:
    """Whether any feature needs the papers' probes."""
    return not FROM_PROBES.keys().isdisjoint(features)


def input_for(features: Sequence[str]) -> str:
    """What they need that a recording may lack. Without stack traces, their features are 0."""
    return SOURCE if analyses_for(features) else MUTANTS if needs_probes(features) else ""


def feature_table(observed: Observations, names: Sequence[str]) -> tuple[Integers, Floats]:
    """The lines, and an array of lines by features."""
    lines = Lines(observed)
    return lines.places, np.column_stack([FEATURES[name](lines) for name in names])

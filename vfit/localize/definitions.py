"""Ranks definitions, which do not run, through the lines that use them."""

from typing import NamedTuple

from vfit.localize.lines import Lines
from vfit.spectra.analyses import Definitions
from vfit.spectra.budget import DEFINITIONS
from vfit.spectra.formulas import divide
from vfit.spectra.observations import Observations, Ranking

# In the units of a linear ranker, whose scores are logarithms of odds.
_BEHIND_ITS_USE, _FOR_OTHER_USES, _WITHOUT_A_VALUE = 0.01, 8, 2


class Used(NamedTuple):
    score: float
    use: int
    """The place of the line from which the definition has its score."""


def with_definitions(ranking: Ranking, observed: Observations) -> Ranking:
    found = through_uses(ranking, observed).items()
    return ranking | {at: max(used.score, ranking.get(at, used.score)) for at, used in found}


def through_uses(ranking: Ranking, observed: Observations) -> dict[int, Used]:
    """A definition follows its best use, and falls behind as other tests run other uses of it."""
    if DEFINITIONS not in observed.analyses:
        return {}
    pairs, lines = observed.analysis(DEFINITIONS, Definitions), Lines(observed)
    shares = divide(pairs.score, lines.suspicion[lines.rows_of(pairs.use)]).clip(max=1)
    gaps = _BEHIND_ITS_USE + _FOR_OTHER_USES * (1 - shares) + _WITHOUT_A_VALUE * ~pairs.has_value
    found = dict[int, Used]()
    for at, use, gap in zip(pairs.line.tolist(), pairs.use.tolist(), gaps.tolist(), strict=True):
        if use in ranking:
            used = Used(round(ranking[use] - gap, 6), use)
            found[at] = max(used, found.get(at, used))
    return found

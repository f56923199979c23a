"""Localizers that go by where the failing tests fail."""

import numpy as np

from vfit.spectra.observations import Observations, Ranking

_SMALLEST = 1e-300


def stack_trace(observed: Observations) -> Ranking:
    frames = observed.frames
    exponents = (observed.lines[:, None] - frames.line) ** 2.0 + np.log(frames.depth + 1)
    # From 27 lines away the exponential underflows. Such scores keep their order, above 0.
    too_small = _SMALLEST / np.maximum(exponents, 1)
    nearness = np.where(exponents < 690, np.exp(-np.minimum(exponents, 690)), too_small)
    in_function = observed.functions[:, None] == frames.function
    return observed.ranking((nearness * in_function).max(axis=1, initial=0))


def nearness(observed: Observations) -> Ranking:
    """A floor: the fewer lines from a failed assertion, the more suspicious."""
    failures = observed.frames.line[observed.frames.depth == 0]
    if not len(failures):
        return {}
    return observed.ranking(-np.abs(observed.lines[:, None] - failures).min(axis=1))

"""How shortly before its failure a test last ran each line."""

import math

import numpy as np

from vfit.analyses.jumps import Jumps
from vfit.runners.engine import Engine
from vfit.spectra.analyses import Signals
from vfit.spectra.budget import Budget


def recency(engine: Engine, budget: Budget) -> Signals:
    """Each column is a mean over the failing tests, and 1 for what ran last."""
    jumps = Jumps.of(engine)
    by_steps, by_calls, in_last_call = np.zeros((3, len(jumps.lines.at)))
    for trace in (jumps.traces.of_tests[test] for test in jumps.followed):
        entered, longest = trace.entered.astype(np.int64), int(trace.steps_ago.max())
        by_steps += jumps.in_blocks(entered, 1 - np.log1p(trace.steps_ago) / math.log(2 + longest))
        by_calls += jumps.in_blocks(entered, 1 / (1 + np.log1p(trace.calls_ago)))
        in_last_call += jumps.in_blocks(entered, (trace.calls_ago == 0) * 1.0)
    tests = max(len(jumps.followed), 1)
    return Signals.of(
        jumps.lines.places,
        steps=by_steps / tests,
        calls=by_calls / tests,
        last_call=in_last_call / tests,
    )

"""How shortly before its failure a test last ran each line."""

import math

import numpy as np

from vfit.analyses.jumps import Jumps
from vfit.analyses.words import words_at
from vfit.runners.engine import Engine
from vfit.spectra.analyses import Signals
from vfit.spectra.budget import Budget


def recency(engine: Engine, budget: Budget) -> Signals:
    """Each column is a mean over the failing tests, and 1 for what ran last.

    `last_answer` is `last_call` where a test makes several calls, and the last returns a value. One
    that does not is mostly a clean-up.
    """
    jumps = Jumps.of(engine)
    by_steps, by_calls, in_last_call, in_last_answer = np.zeros((4, len(jumps.lines.at)))
    statements = words_at(jumps.lines.places, engine.baseline.texts)
    returns = np.array([words[:1] == [b"return"] and len(words) > 2 for words in statements])
    for trace in (jumps.traces.of_tests[test] for test in jumps.followed):
        entered, longest = trace.entered.astype(np.int64), int(trace.steps_ago.max())
        by_steps += jumps.in_blocks(entered, 1 - np.log1p(trace.steps_ago) / math.log(2 + longest))
        by_calls += jumps.in_blocks(entered, 1 / (1 + np.log1p(trace.calls_ago)))
        in_last_call += (is_last := jumps.in_blocks(entered, (trace.calls_ago == 0) * 1.0))
        entries = entered[trace.is_call & (trace.left == 0) & (trace.calls_ago == 0)]
        called = jumps.lines.best_in_function(jumps.in_blocks(entries, np.ones(len(entries))))
        if trace.calls_ago.any() and (called * is_last * returns).any():
            in_last_answer += is_last
    tests = max(len(jumps.followed), 1)
    return Signals.of(
        jumps.lines.places,
        steps=by_steps / tests,
        calls=by_calls / tests,
        last_call=in_last_call / tests,
        last_answer=in_last_answer / tests,
    )

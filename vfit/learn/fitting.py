"""The only user of PyTorch.

One network has a hundred weights, so a step of training is all overhead. The networks of all folds
therefore take their steps together, as one stack of matrices. They share only the dropout masks.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from vfit.learn.recipe import LabelledLines, Recipe
from vfit.localize.rankers import Network
from vfit.spectra.formulas import Integers

_PAIRS_AT_ONCE = 2**26
"""The most pairs for all networks of a stack, which take 512 MiB."""


@dataclass(frozen=True, eq=False)
class _Pool:
    """The rows of all examples, one after the other."""

    table: torch.Tensor
    owner: Integers
    """The example of each faulty row that can be paired."""
    faulty: Integers
    correct: Integers
    starts: Integers
    """The start of each example's rows in `correct`, and then the end."""

    @staticmethod
    def of(examples: Sequence[LabelledLines]) -> "_Pool":
        sizes = [len(example.faulty) for example in examples]
        owner = np.repeat(np.arange(len(examples)), sizes)
        faulty = np.concatenate([example.faulty for example in examples])
        paired = np.flatnonzero(
            faulty & np.repeat([example.teaches for example in examples], sizes)
        )
        starts = np.searchsorted(owner[~faulty], np.arange(len(examples) + 1))
        table = torch.tensor(
            np.concatenate([example.table for example in examples]), dtype=torch.float32
        )
        return _Pool(table, owner[paired], paired, np.flatnonzero(~faulty), starts)

    def batches(
        self, examples: Integers, recipe: Recipe, random: np.random.Generator
    ) -> NDArray[np.int32]:
        """Steps by 2 by the batch size: faulty rows, and correct rows of the same faults."""
        entries = np.repeat(np.flatnonzero(np.isin(self.owner, examples)), recipe.negatives)
        steps = math.ceil(len(entries) / recipe.batch_size)
        pairs = np.empty((recipe.epochs, steps, 2, recipe.batch_size), np.int32)
        for epoch in pairs:  # the last batch is filled up from the first
            drawn = np.resize(random.permutation(entries), (steps, recipe.batch_size))
            first, end = self.starts[self.owner[drawn]], self.starts[self.owner[drawn] + 1]
            offsets = (random.random(drawn.shape) * (end - first)).astype(np.int64)
            epoch[:, 0], epoch[:, 1] = self.faulty[drawn], self.correct[first + offsets]
        return pairs.reshape(-1, 2, recipe.batch_size)


def fit(
    examples: Sequence[LabelledLines],
    training_sets: Sequence[Integers],
    recipe: Recipe,
    tick: Callable[[], None] = lambda: None,
) -> Iterator[Network]:
    """A network for each set of indices into `examples`."""
    torch.set_num_threads(1)  # more are slower at this size
    pool = _Pool.of(examples)
    most_pairs = recipe.epochs * (len(pool.faulty) * recipe.negatives + recipe.batch_size)
    stacks = math.ceil(len(training_sets) / max(1, _PAIRS_AT_ONCE // max(most_pairs, 1)))
    for numbers in np.array_split(np.arange(len(training_sets)), stacks):
        randoms = [recipe.random("network", number) for number in numbers.tolist()]
        yield from _fit_stack(pool, [training_sets[n] for n in numbers], randoms, recipe, tick)


def _fit_stack(
    pool: _Pool,
    training_sets: Sequence[Integers],
    randoms: Sequence[np.random.Generator],
    recipe: Recipe,
    tick: Callable[[], None],
) -> list[Network]:
    size, width = len(randoms), len(recipe.features)
    # Per network: the hidden weights, then a row of biases, and one of output weights.
    drawn = [random.uniform(-1, 1, (width + 2, width)) / math.sqrt(width) for random in randoms]
    weights = torch.tensor(np.array(drawn), dtype=torch.float32, requires_grad=True)
    streams = [pool.batches(s, recipe, r) for s, r in zip(training_sets, randoms, strict=True)]
    lengths = np.array([len(stream) for stream in streams])
    optimizer = torch.optim.Adam([weights], recipe.learning_rate, fused=True)
    dropout, finished = recipe.random("dropout"), weights.detach().clone()
    for step, rows in enumerate(_side_by_side(streams), 1):
        inputs = pool.table.index_select(0, rows).view(size, -1, width)
        kept = dropout.random((inputs.shape[1], width), np.float32) >= recipe.dropout
        first, bias, second = torch.split(weights, [width, 1, 1], dim=1)
        mask = torch.from_numpy(np.ascontiguousarray(kept.T, np.float32))
        hidden = torch.baddbmm(bias.mT, first.mT, inputs.mT).relu() * mask
        faulty, correct = (second / (1 - recipe.dropout)).bmm(hidden).chunk(2, dim=2)
        loss = (recipe.margin - faulty + correct).relu().sum() / recipe.batch_size
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        if len(done := np.flatnonzero(lengths == step)):  # what these learn later is not kept
            finished[done] = weights.detach()[done]
        tick()
    return [Network(recipe.features, w[:-2], w[-2], w[-1]) for w in finished.double().numpy()]


def _side_by_side(streams: Sequence[NDArray[np.int32]]) -> Iterator[torch.Tensor]:
    """The rows of all networks for each step. A stream that has ended gives row 0."""
    longest, chunk = max(map(len, streams)), 256
    for start in range(0, longest, chunk):
        block = np.zeros(
            (min(chunk, longest - start), len(streams), *streams[0].shape[1:]), np.int32
        )
        for number, stream in enumerate(streams):
            part = stream[start : start + chunk]
            block[: len(part), number] = part
        yield from torch.from_numpy(block.reshape(len(block), -1))

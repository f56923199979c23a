"""How a ranker is trained. The defaults are those of Yang et al."""

from dataclasses import dataclass
from random import Random

import numpy as np

from vfit.localize.features import PAPER


@dataclass(frozen=True)
class Recipe:
    features: tuple[str, ...] = PAPER
    """The hidden layer has as many units."""
    seed: int = 0
    epochs: int = 40
    batch_size: int = 64
    learning_rate: float = 1e-3
    dropout: float = 0.3
    margin: float = 0.1
    negatives: int = 10
    """The correct lines that each faulty line is paired with, drawn anew in each epoch."""

    def random(self, *purpose: str | int) -> np.random.Generator:
        return np.random.default_rng(Random(repr((self.seed, *purpose))).getrandbits(128))

"""How a ranker is trained. The network's defaults are those of Yang et al."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from random import Random

import numpy as np

from vfit.localize.features import PAPER


class Learner(StrEnum):
    NETWORK = "network"
    TREES = "trees"


@dataclass(frozen=True)
class Boosting:
    """Under LightGBM's names."""

    num_iterations: int = 200
    num_leaves: int = 8
    learning_rate: float = 0.05
    min_data_in_leaf: int = 60
    feature_fraction: float = 0.4
    lambdarank_truncation_level: int = 10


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
    learner: Learner = Learner.NETWORK
    boosting: Boosting = field(default_factory=Boosting)
    """For trees, in place of the network's settings."""

    def described(self) -> dict[str, object]:
        """For the record, without what its learner does not use."""
        if self.learner is Learner.TREES:
            return {"features": self.features, "seed": self.seed, **asdict(self.boosting)}
        return {k: v for k, v in asdict(self).items() if k not in ("learner", "boosting")}

    def random(self, *purpose: str | int) -> np.random.Generator:
        return np.random.default_rng(Random(repr((self.seed, *purpose))).getrandbits(128))

"""A table of flags at one bit each, for matrices that would not fit in memory otherwise."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class PackedFlags:
    """It is indexed like an array, and unpacks only the rows that are asked for."""

    bits: NDArray[np.uint8]
    columns: int

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.bits), self.columns

    def __getitem__(self, key: Any) -> NDArray[np.bool_]:
        rows, *columns = key if isinstance(key, tuple) else (key,)
        unpacked = np.unpackbits(self.bits[rows], axis=-1, count=self.columns).view(bool)
        return np.asarray(unpacked[(..., *columns)])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self[:], dtype)

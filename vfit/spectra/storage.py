"""Observations as a NumPy archive, which holds plain arrays and no pickle."""

import io
import zipfile
import zlib
from dataclasses import fields
from typing import Any

import numpy as np

from vfit.spectra.budget import Budget
from vfit.spectra.observations import Frames, Observations, ProbeList, ProbeMatrix, Terms

FORMAT_VERSION = 3

_PARTS = {
    "frames": Frames,
    "probes": ProbeMatrix,
    "unbuilt": ProbeList,
    "budget": Budget,
    "terms": Terms,
}


def to_bytes(observations: Observations) -> bytes:
    arrays: dict[str, Any] = {"format_version": FORMAT_VERSION}
    for field in fields(observations):
        value = getattr(observations, field.name)
        if field.name in _PARTS:
            arrays |= {f"{field.name}.{e.name}": getattr(value, e.name) for e in fields(value)}
        else:
            arrays[field.name] = value
    arrays["budget.seed"] = str(observations.budget.seed)  # it may not fit 64 bits
    np.savez_compressed(buffer := io.BytesIO(), allow_pickle=False, **arrays)
    return buffer.getvalue()


def from_bytes(content: bytes) -> Observations:
    """Raises ValueError if they are damaged, or of another version."""
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            arrays = {name: a if a.ndim else a.item() for name, a in archive.items()}
        if arrays.pop("format_version") != FORMAT_VERSION:
            raise ValueError("written by another version of vfit")
        arrays["budget.seed"] = int(arrays["budget.seed"])
        arrays["budget.operators"] = tuple(map(str, arrays["budget.operators"]))
        for name, part in _PARTS.items():
            own = [key for key in arrays if key.startswith(f"{name}.")]
            arrays[name] = part(**{key.partition(".")[2]: arrays.pop(key) for key in own})
        return Observations(**arrays)
    except (
        EOFError,
        KeyError,
        NotImplementedError,
        TypeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise ValueError(f"damaged: {error}") from error

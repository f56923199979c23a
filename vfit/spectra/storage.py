"""Observations as a NumPy archive, which holds plain arrays and no pickle."""

import io
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, TypeVar

import numpy as np

from vfit.spectra.analyses import Analysis
from vfit.spectra.budget import Budget
from vfit.spectra.observations import (
    Frames,
    Observations,
    ProbeDiffs,
    ProbeList,
    ProbeMatrix,
    Terms,
)

FORMAT_VERSION = 4

T = TypeVar("T")

_PARTS = {
    "frames": Frames,
    "probes": ProbeMatrix,
    "unbuilt": ProbeList,
    "budget": Budget,
    "terms": Terms,
    "diffs": ProbeDiffs,
}
_KINDS = {each.__name__: each for each in Analysis.__subclasses__()}


def to_bytes(observations: Observations) -> bytes:
    """Without the analyses, which are stored one by one."""
    arrays = _fields_of(replace(observations, budget=observations.budget.for_probes))
    for name in _PARTS:
        arrays |= {f"{name}.{key}": value for key, value in _fields_of(arrays.pop(name)).items()}
    del arrays["analyses"], arrays["lacks"], arrays["budget.analyses"]
    arrays["budget.seed"] = str(observations.budget.seed)  # it may not fit 64 bits
    return to_archive(arrays)


def from_bytes(content: bytes) -> Observations:
    """Raises ValueError if they are damaged, or of another version."""
    return from_archive(content, _observations)


def analysis_to_bytes(analysis: Analysis) -> bytes:
    return to_archive({"kind": type(analysis).__name__, **_fields_of(analysis)})


def analysis_from_bytes(content: bytes) -> Analysis:
    """Raises ValueError likewise."""
    return from_archive(content, lambda arrays: _KINDS[arrays.pop("kind")](**arrays))


def _fields_of(value: Any) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value)}


def _observations(arrays: dict[str, Any]) -> Observations:
    arrays["budget.seed"] = int(arrays["budget.seed"])
    arrays["budget.operators"] = tuple(map(str, arrays["budget.operators"]))
    for name, part in _PARTS.items():
        own = [key for key in arrays if key.startswith(f"{name}.")]
        arrays[name] = part(**{key.partition(".")[2]: arrays.pop(key) for key in own})
    return Observations(**arrays)


def to_archive(arrays: dict[str, Any], version: int = FORMAT_VERSION) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, format_version=version, **arrays)
    return buffer.getvalue()


def from_archive(
    content: bytes, make: Callable[[dict[str, Any]], T], version: int = FORMAT_VERSION
) -> T:
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            arrays = {name: a if a.ndim else a.item() for name, a in archive.items()}
        if arrays.pop("format_version") != version:
            raise ValueError("written by another version of vfit")
        return make(arrays)
    except (
        EOFError,
        KeyError,
        NotImplementedError,
        TypeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise ValueError(f"damaged: {error}") from error

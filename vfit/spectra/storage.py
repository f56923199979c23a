"""Observations as a NumPy archive, which holds plain arrays and no pickle."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

import numpy as np

from vfit.spectra.analyses import Analysis
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations

FORMAT_VERSION = 6

T = TypeVar("T")


def to_bytes(observations: Observations) -> bytes:
    """The observations without their analyses, which are stored one by one."""
    arrays = _arrays_of(replace(observations, budget=observations.budget.for_probes))
    del arrays["analyses"]
    return to_archive(arrays)


def from_bytes(content: bytes) -> Observations:
    """Raises ValueError if they are damaged, or of another version."""
    return from_archive(content, lambda arrays: _made_of(arrays, Observations))


def analysis_to_bytes(analysis: Analysis) -> bytes:
    return to_archive({"kind": type(analysis).__name__, **_arrays_of(analysis)})


def analysis_from_bytes(content: bytes) -> Analysis:
    """Raises ValueError if it is damaged, or of another version."""
    classes: list[type[Analysis]] = [Analysis, *Analysis.__subclasses__()]
    kinds = {kind.__name__: kind for kind in classes}
    return from_archive(content, lambda arrays: _made_of(arrays, kinds[arrays["kind"]]))


def _arrays_of(value: Any, prefix: str = "") -> dict[str, Any]:
    """The fields of a dataclass and of those within it. Texts and the budget become JSON."""
    arrays: dict[str, Any] = {}
    for field in fields(value):
        name, part = prefix + field.name, getattr(value, field.name)
        if is_dataclass(part):
            arrays |= _arrays_of(part, f"{name}.")
        elif isinstance(part, np.ndarray) and part.dtype == object:
            arrays[f"{name}:objects"] = json.dumps(part.tolist())
        elif isinstance(part, tuple) or isinstance(value, Budget):  # a seed may not fit 64 bits
            arrays[f"{name}:json"] = json.dumps(part)
        else:
            arrays[name] = part
    return arrays


def _made_of(arrays: dict[str, Any], kind: type[T], prefix: str = "") -> T:
    parts: dict[str, Any] = {}
    for field in fields(cast(Any, kind)):
        name = prefix + field.name
        if isinstance(field.type, type) and is_dataclass(field.type):
            parts[field.name] = _made_of(arrays, field.type, f"{name}.")
        elif f"{name}:objects" in arrays:
            parts[field.name] = np.array(json.loads(arrays[f"{name}:objects"]), object)
        elif f"{name}:json" in arrays:
            part = json.loads(arrays[f"{name}:json"])
            parts[field.name] = tuple(part) if isinstance(part, list) else part
        elif name in arrays:
            parts[field.name] = arrays[name]
    return kind(**parts)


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

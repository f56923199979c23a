"""Keeps observations on disk, by what they are observations of."""

import hashlib
from pathlib import Path

from vfit import __version__
from vfit.resources import user_cache
from vfit.spectra import storage
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.documents import write_whole

_METHOD = 2
"""Goes up when a change to the probes or the runs would change what is observed."""


def default_cache() -> Path:
    return user_cache() / "observations"


class CacheEntry:
    """The place for one program with its tests. A damaged file counts as none."""

    def __init__(self, folder: Path, subject: bytes, budget: Budget) -> None:
        """`subject` is whatever tells the program and its tests from others."""
        method = repr((__version__, storage.FORMAT_VERSION, _METHOD, budget.seed)).encode()
        self._path = folder / f"{_digest(method + subject)}.npz"
        size = repr((float(budget.line_ratio), budget.probes_per_line, *budget.operators))
        size += " stopping" * budget.stops_at_repair
        self._refusal = self._path.with_suffix(f".{_digest(size.encode())[:16]}.refused")
        self._budget = budget

    def load(self) -> Observations | None:
        stored = self._stored()
        return (
            stored.within(self._budget) if stored and stored.budget.includes(self._budget) else None
        )

    def store(self, observed: Observations) -> None:
        """They take the place of any with another budget."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self._path, storage.to_bytes(observed))

    def was_refused(self) -> bool:
        """Whether this budget proved too large. Finding that out again would take minutes."""
        return self._refusal.exists()

    def refuse(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._refusal.touch()

    def _stored(self) -> Observations | None:
        try:
            return storage.from_bytes(self._path.read_bytes())
        except (OSError, ValueError):
            return None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

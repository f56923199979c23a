"""Keeps observations on disk, by what they are observations of."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from vfit import __version__
from vfit.execute.observe import observe
from vfit.execute.server import Machine
from vfit.spectra import storage
from vfit.spectra.observations import Budget, Observations
from vfit.tasks.documents import write_whole
from vfit.tasks.source import Source
from vfit.tasks.suite import Test, suite_bytes

_METHOD = 1
"""Goes up when a change to the probes or the runs would change what is observed."""


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "vfit", "observations")


class CacheEntry:
    """The place for one program with its tests. A damaged file counts as none."""

    def __init__(self, folder: Path, source: Source, tests: Sequence[Test], budget: Budget) -> None:
        self._source, self._tests, self._budget = source, tests, budget
        method = __version__, storage.FORMAT_VERSION, _METHOD, budget.seed
        key = repr((method, str(source.data_model), source.text, dict(source.headers)))
        self._path = folder / f"{hashlib.sha256(key.encode() + suite_bytes(tests)).hexdigest()}.npz"

    def load(self) -> Observations | None:
        stored = self._stored()
        return (
            stored.within(self._budget) if stored and stored.budget.includes(self._budget) else None
        )

    def fill(self, machine: Machine) -> Observations:
        """Takes the place of any observations with another budget."""
        observed = observe(self._source, self._tests, self._budget, machine)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self._path, storage.to_bytes(observed))
        return observed

    def _stored(self) -> Observations | None:
        try:
            return storage.from_bytes(self._path.read_bytes())
        except (OSError, ValueError):
            return None

"""Keeps observations on disk, by what they are observations of."""

import hashlib
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from vfit import __version__
from vfit.execute.observe import observe
from vfit.execute.server import Machine
from vfit.spectra import storage
from vfit.spectra.observations import Budget, Observations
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
        """Observes enough for the earlier budget too, so that it stays cached."""
        budgets = [self._budget, *([stored.budget] if (stored := self._stored()) else [])]
        ratio, probes = max(b.line_ratio for b in budgets), max(b.probes_per_line for b in budgets)
        observed = observe(
            self._source, self._tests, Budget(ratio, probes, self._budget.seed), machine
        )
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(
            dir=self._path.parent, suffix=".part", delete=False
        ) as file:
            file.write(storage.to_bytes(observed))
        Path(file.name).replace(self._path)
        return observed.within(self._budget)

    def _stored(self) -> Observations | None:
        try:
            return storage.from_bytes(self._path.read_bytes())
        except (OSError, ValueError):
            return None

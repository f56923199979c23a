"""Keeps observations on disk, so that no probe runs twice."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from vfit import __version__
from vfit.analyses.probes import OverBudget
from vfit.localize.catalogue import model_file
from vfit.localize.features import OF_SIGNALS
from vfit.resources import user_cache
from vfit.runners.runner import Subject
from vfit.runners.runs import Unobservable
from vfit.spectra import storage
from vfit.spectra.analyses import Analysis
from vfit.spectra.budget import FORMULA, GUIDED, SWITCH, Budget
from vfit.spectra.observations import Observations
from vfit.tasks.cache import note_use
from vfit.tasks.documents import write_whole
from vfit.tasks.suite import Test, suite_bytes

_METHOD = 5
"""Goes up when a change to the probes or the runs would change what is observed."""
_GUIDE = hashlib.sha256(model_file(OF_SIGNALS).read_bytes()).hexdigest()[:16]
"""The first ranking of a project chooses where its guided probes and its flips go."""


def default_cache() -> Path:
    return user_cache() / "observations"


class CacheEntry:
    """The observations of one subject. A damaged file counts as none.

    Its probes are in numbered files, and each analysis has a file of its own.
    """

    def __init__(
        self,
        folder: Path,
        subject: Subject,
        tests: Sequence[Test],
        budget: Budget,
        seen: bytes = b"",
    ) -> None:
        """`seen` is what a run has just shown, on which the stored probes must agree."""
        method = repr((__version__, storage.FORMAT_VERSION, _METHOD, budget.seed)).encode()
        self._stem = folder / _digest(method + subject.identity() + suite_bytes(tests) + seen)
        size = repr(replace(budget.for_probes, line_ratio=float(budget.line_ratio)))
        self._refusal = self._stem.with_suffix(f".{_digest(size.encode())[:16]}.refused")
        self._budget = budget

    def load(self) -> Observations | OverBudget | None:
        """The error is kept if the budget proved too large, which takes minutes to find out."""
        with suppress(OSError):
            return OverBudget(self._refusal.read_text("utf-8"))
        analyses = self._analyses()
        if len(analyses) == len(self._budget.analyses) and (probed := self._probed()):
            return replace(probed, analyses=analyses)
        return None

    def lacking(self) -> Budget:
        """What is yet to be observed."""
        stored = self._analyses()
        missing = tuple(name for name in self._budget.analyses if name not in stored)
        probes = 0 if self._probed() else self._budget.probes_per_line
        return replace(self._budget, probes_per_line=probes, analyses=missing)

    def completed(
        self, fresh: Observations | Unobservable, is_whole: bool = True
    ) -> Observations | Unobservable:
        """All that the budget asks for, given what was lacking. That is kept if it `is_whole`."""
        with suppress(OSError):  # a cache that cannot be written only costs time
            if is_whole and isinstance(fresh, Observations | OverBudget):
                self._store(fresh)
        if isinstance(fresh, Unobservable):
            return fresh
        probed, analyses = self._probed() or fresh, {**self._analyses(), **fresh.analyses}
        return replace(
            probed,
            budget=self._budget,
            analyses={name: analyses[name] for name in self._budget.analyses},
            notes=tuple(dict.fromkeys((*fresh.notes, *probed.notes))),
        )

    def _store(self, observed: Observations | OverBudget) -> None:
        self._stem.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(observed, OverBudget):
            write_whole(self._refusal, str(observed).encode())
            return
        for name, analysis in observed.analyses.items():
            write_whole(self._file_of(name), storage.analysis_to_bytes(analysis))
        if not self._probed():
            free = (
                path
                for path, stored in self._files()
                if not stored or observed.budget.includes(stored.budget)
            )
            write_whole(next(free), storage.to_bytes(observed))  # they replace what they include

    def _probed(self) -> Observations | None:
        enough = (
            stored for _, stored in self._files() if stored and stored.budget.includes(self._budget)
        )
        return next((stored.within(self._budget) for stored in enough), None)

    def _analyses(self) -> dict[str, Analysis]:
        found = {}
        for name in self._budget.analyses:
            with suppress(OSError, ValueError):
                found[name] = storage.analysis_from_bytes(_read(self._file_of(name)))
        return found

    def _file_of(self, analysis: str) -> Path:
        settings = {FORMULA: self._budget.solver_seconds, GUIDED: _GUIDE, SWITCH: _GUIDE}
        setting = f"-{settings[analysis]}" if analysis in settings else ""
        return self._stem.with_suffix(f".{analysis}{setting}.npz")

    def _files(self) -> Iterator[tuple[Path, Observations | None]]:
        """Up to the first that does not exist."""
        for number in count():
            path, stored = self._stem.with_suffix(f".{number}.npz"), None
            with suppress(OSError, ValueError):
                stored = storage.from_bytes(_read(path))
            yield path, stored
            if not path.exists():
                return


def _read(path: Path) -> bytes:
    note_use(path)
    return path.read_bytes()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

"""Shares out the rest of a large base, and puts the results back in their order."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from vfit.generate.ledger import Listing
from vfit.generate.records import Report, Result, Withdrawal
from vfit.generate.units import Guess, Message, Share, Unfinished, Unit
from vfit.workers.pool import Ended, Workers

SPREAD_AFTER_SECONDS = 60


class Agenda(Iterator[Unit]):
    """The units to run: the shares of bases that were handed back, and then new bases."""

    def __init__(self, bases: Iterator[Unit], workers: Workers, spread_after: float) -> None:
        self._bases, self._workers, self._seconds = bases, workers, spread_after
        self._has_bases = True
        self._shares: deque[Unit] = deque()
        self._spreads: dict[str, _Spread] = {}

    def __next__(self) -> Unit:
        if self._shares:
            return self._shares.popleft()
        try:
            unit = next(self._bases)
        except StopIteration:
            self._has_bases = False
            raise
        return replace(unit, seconds=self._seconds) if self._workers.splits_work else unit

    def settled(
        self, unit: Unit, message: Message | Ended
    ) -> Iterator[Report | Withdrawal | Ended]:
        """What one unit that did all of the base would have sent, once that is known."""
        label = unit.base.label
        spread = self._spreads.get(label)
        if isinstance(message, Unfinished):
            self._spreads[label] = _Spread(unit, message)
        elif isinstance(message, Guess):
            yield from spread.take(message) if spread and not spread.end else ()
        elif spread is None:
            yield message
        elif isinstance(message, Ended):
            yield from self._after_unit(spread, message)
        elif not spread.end:  # a share's report on the base, which may overturn its proof
            yield message
            spread.end = None if message.record.outcome is Result.PROVED else Ended()

    def _after_unit(self, spread: "_Spread", ended: Ended) -> Iterator[Report | Ended]:
        spread.running -= 1
        spread.end = spread.end or (ended if ended.failure else None)
        if spread.running:
            return
        # Work ahead of its turn can be wasted, so it goes only to workers with nothing else to do.
        slots = 1 if self._has_bases else self._workers.slots
        if not spread.end and (shares := spread.next_round(slots)):
            self._shares += shares
            return
        del self._spreads[spread.record.base]
        if not spread.end:
            yield spread.last_report()
        yield spread.end or Ended()


class _Spread:
    """It goes in rounds. The first entry of each is judged on the true allowance, so all end."""

    def __init__(self, unit: Unit, rest: Unfinished) -> None:
        self.record, self._ledger = rest.record, rest.ledger
        self._unit, self._rest = replace(unit, record=rest.record, known={}), rest
        self._guesses: dict[str, Guess] = {}
        self.running = 1
        """Its units that have not ended, at first the one that handed it back."""
        self.end: Ended | None = None
        """How the base ends, if that is before its last candidate."""

    def last_report(self) -> Report:
        assert self._ledger.next is None
        return Report(replace(self.record, finished=self._unit.settings.key))

    def next_round(self, slots: int) -> list[Unit]:
        unguessed = (each for each in self._ledger.open_entries() if not self._is_guessed(each))
        entries = list(islice(unguessed, slots * self._rest.entries_per_unit))
        parts = [self._ledger.part(entries[at::slots]) for at in range(min(slots, len(entries)))]
        self.running = len(parts)
        # Twice the plan, so that only a part that is far slower comes back unfinished.
        seconds, answers = 2 * self._rest.seconds_per_unit, self._rest.answers
        return [replace(self._unit, seconds=seconds, share=Share(p, answers)) for p in parts]

    def take(self, guess: Guess) -> Iterator[Report]:
        """The reports that now hold, in order."""
        self._guesses[guess.name] = guess
        while (entry := self._ledger.next) and self._is_guessed(entry):
            yield self._ledger.settle(self._guesses.pop(entry.name).report)
            yield from self._ledger.advance()

    def _is_guessed(self, entry: Listing) -> bool:
        guess = self._guesses.get(entry.name)
        return guess is not None and guess.assumed.acts_like(self._ledger.allowance)

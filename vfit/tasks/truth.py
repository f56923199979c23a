"""What localizers rank, and which of it is faulty."""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True, order=True)
class Element:
    """A statement, an initialized declaration, or the head of a branch or loop."""

    first_line: int
    last_line: int
    function: str

    @property
    def lines(self) -> range:
        return range(self.first_line, self.last_line + 1)


@dataclass(frozen=True)
class Truth:
    function: str
    lines: tuple[int, ...]
    """Physical lines of the mutant. Naming any one is a hit."""
    omission: bool
    """Whether the lines surround removed code, and are not themselves changed."""
    elements: tuple[Element, ...]
    """All that are ranked, faulty or not."""
    files: tuple[str, ...] = ()
    """A project's sources. Its lines are then places: see `vfit.spectra.places`."""

    @cached_property
    def faulty(self) -> frozenset[Element]:
        """A neighbour that only ends or starts on a faulty element's line is not faulty."""
        lines = set(self.lines)
        whole = [each for each in self.elements if lines.issuperset(each.lines)]
        lines.difference_update(*(each.lines for each in whole))
        return frozenset([*whole, *(e for e in self.elements if not lines.isdisjoint(e.lines))])

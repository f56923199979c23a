"""What localizers rank, and which of it is faulty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

FORMAT_VERSION = 3
"""The newest format of a task's definition."""

NO_FUNCTION = "(file scope)"
"""Stands for the function of a definition that lies in none."""


@dataclass(frozen=True, order=True)
class Element:
    """A statement, a declaration of a local, or the head of a branch or loop.

    In a task of a real fault or of a project, each definition and `case` label is an element too.
    """

    first_line: int
    last_line: int
    function: str

    @property
    def lines(self) -> range:
        return range(self.first_line, self.last_line + 1)


@dataclass(frozen=True)
class OneFault:
    """One of the faults of a task that has several."""

    type: str
    made_by: str
    lines: tuple[int, ...]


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
    version: int = FORMAT_VERSION
    faults: tuple[OneFault, ...] = ()
    """The single faults, if there are several. `lines` then holds those of all."""

    @cached_property
    def faulty(self) -> frozenset[Element]:
        """A neighbour that only ends or starts on a faulty element's line is not faulty."""
        lines = set(self.lines)
        whole = [element for element in self.elements if lines.issuperset(element.lines)]
        lines.difference_update(*(element.lines for element in whole))
        return frozenset(
            [*whole, *(other for other in self.elements if not lines.isdisjoint(other.lines))]
        )

    @cached_property
    def of_each_fault(self) -> list["Truth"]:
        """The truth of each single fault, if there are several."""
        return [replace(self, lines=fault.lines, faults=()) for fault in self.faults]

    def lines_of(self, element: Element) -> Sequence[int]:
        """The lines by which a ranking names an element."""
        more = self._lines_without_element.get(element)
        return [*element.lines, *more] if more else element.lines

    @cached_property
    def _lines_without_element(self) -> dict[Element, list[int]]:
        """A faulty line such as `} else {` counts for the nearest faulty element."""
        found: dict[Element, list[int]] = {}
        ordered = sorted(self.faulty)
        for line in (
            set(self.lines).difference(*(element.lines for element in ordered)) if ordered else ()
        ):
            distances = [
                min(abs(line - element.first_line), abs(line - element.last_line))
                for element in ordered
            ]
            found.setdefault(ordered[distances.index(min(distances))], []).append(line)
        return found

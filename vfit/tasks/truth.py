"""What localizers rank, and which of it is faulty."""

from dataclasses import dataclass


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

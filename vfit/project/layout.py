"""One faulty project in a lab: which version each function has, and where its lines are."""

from collections.abc import Iterator
from functools import cached_property

from vfit.project.versions import Version, Versions
from vfit.spectra.places import place
from vfit.syntax.change import Change, classify
from vfit.syntax.node import Node
from vfit.tasks.edit import Edit
from vfit.tasks.truth import Element, Truth


class Layout:
    def __init__(self, versions: Versions, file: str = "", text: bytes = b"") -> None:
        """The project with another text in one file, or as it is. Raises OutsideFunctions."""
        self.files = tuple(versions.programs)
        self.changed: Version | None = None
        self.change: Change | None = None
        self._offsets = {own: place(self.files.index(own.file), 0) for own in versions.own}
        if file:
            replaced, self.changed = versions.add_text(file, text)
            base = versions.programs[file]
            self.change = classify(base, Edit.between(base.text, text))
            growth = text.count(b"\n") - base.text.count(b"\n")
            for own in versions.own:
                if own.file == file and own.body.span > replaced.body.span:
                    self._offsets[own] += growth
            self._offsets[self.changed] = self._offsets.pop(replaced)

    @property
    def switch(self) -> int:
        return self.changed.number if self.changed else 0

    @property
    def versions(self) -> list[Version]:
        return list(self._offsets)

    def place_of(self, version: Version, line: int) -> int:
        return self._offsets[version] + line

    def _element(self, version: Version, node: Node) -> Element:
        own = version.elements.element(node)
        return Element(
            self.place_of(version, own.first_line),
            self.place_of(version, own.last_line),
            version.name,
        )

    def _elements(self) -> Iterator[Element]:
        return (self._element(each, node) for each in self._offsets for node in each.elements.nodes)

    @cached_property
    def statements(self) -> dict[int, tuple[Version, int]]:
        """Per mark: its version, and the place of its statement."""
        return {
            version.first_mark + mark: (version, self.place_of(version, version.marks.line(mark)))
            for version in self._offsets
            for mark in range(len(version.marks.statements))
        }

    def truth(self, change: Change) -> Truth | None:
        """`change` made the changed function. None if that has no element left."""
        if self.changed is None or (within := self.changed.elements.truth(change)) is None:
            return None
        lines = tuple(self.place_of(self.changed, line) for line in within.lines)
        elements = tuple(sorted(self._elements()))
        return Truth(
            self.changed.name, lines, within.omission, elements, self.files, within.version
        )

"""A change to source bytes."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Edit:
    """Replaces the bytes from `start` up to, not including, `end`."""

    start: int
    end: int
    replacement: bytes = b""

    def apply(self, text: bytes) -> bytes:
        return text[: self.start] + self.replacement + text[self.end :]

    @property
    def growth(self) -> int:
        return len(self.replacement) - (self.end - self.start)

    @staticmethod
    def between(old: bytes, new: bytes) -> "Edit":
        """The smallest edit that turns `old` into `new`."""
        head, tail = shared_ends(old, new)
        return Edit(head, len(old) - tail, new[head : len(new) - tail])


def shared_prefix(one: bytes | list[bytes], other: bytes | list[bytes]) -> int:
    """How many leading items the two have in common."""
    shared, most = 0, min(len(one), len(other))
    while shared < most:  # slices are compared many times as fast as single items
        middle = (shared + most + 1) // 2
        if one[shared:middle] == other[shared:middle]:
            shared = middle
        else:
            most = middle - 1
    return shared


def shared_ends(one: bytes | list[bytes], other: bytes | list[bytes]) -> tuple[int, int]:
    """How many leading items the two have in common, and how many trailing ones of the rest."""
    head = shared_prefix(one, other)
    return head, shared_prefix(one[head:][::-1], other[head:][::-1])

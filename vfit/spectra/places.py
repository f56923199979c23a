"""One number for a line of any file of a program, so that a project is ranked like a single file.

In the first file, a line's place is its number.
"""

MAX_LINES = 1_000_000


def place(file_index: int, line: int) -> int:
    return file_index * MAX_LINES + line


def file_and_line(place: int) -> tuple[int, int]:
    return divmod(place, MAX_LINES)

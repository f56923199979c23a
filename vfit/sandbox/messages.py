"""Collects what BenchExec logs when it cannot make a container, since that names the remedy."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


class _Appender(logging.Handler):
    """The container's first process logs too. It closes all open files, so this opens its own."""

    def __init__(self, path: Path) -> None:
        super().__init__(logging.CRITICAL)
        self._path = path

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError), self._path.open("a", encoding="utf-8", errors="replace") as file:
            print(record.getMessage(), file=file)


@contextmanager
def critical_messages() -> Iterator[list[str]]:
    """The list is filled when the block ends, with each line once."""
    lines: list[str] = []
    with tempfile.NamedTemporaryFile("r", encoding="utf-8", prefix="vfit-") as file:
        logging.getLogger().addHandler(handler := _Appender(Path(file.name)))
        try:
            yield lines
        finally:
            logging.getLogger().removeHandler(handler)
        lines += dict.fromkeys(file.read().splitlines())

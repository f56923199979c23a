"""Reads the operators that a study chose, or that a user wrote down."""

from pathlib import Path

from vfit.errors import InputError
from vfit.localize.trained_on import TrainedOn
from vfit.syntax.operators import OPERATORS
from vfit.tasks.documents import read_json


def read_operator_set(path: Path) -> tuple[tuple[str, ...], TrainedOn]:
    document = read_json(path, "operators")
    unknown = [name for name in document["operators"] if name not in OPERATORS]
    if unknown and not document.get("recorded"):  # another tool has operators of its own
        raise InputError(f"{path}: no operator '{unknown[0]}'; choose from {', '.join(OPERATORS)}")
    return tuple(sorted(set(document["operators"]))), TrainedOn.of(document.get("trained_on", ()))

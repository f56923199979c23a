"""What every study gives: tables, and a few sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from vfit.evaluate.observed import ObservedTasks

Row = Mapping[str, str | float | None]


@dataclass(frozen=True)
class Column:
    key: str
    heading: str
    form: str = ""
    """A format for numbers. Text has none."""


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    columns: Sequence[Column]
    """Those to show. The files hold all that the rows do."""
    rows: Sequence[Row]


@dataclass(frozen=True)
class Findings:
    study: str
    datasets: Sequence[ObservedTasks]
    tables: Sequence[Table]
    settings: Mapping[str, object] = field(default_factory=dict)
    conclusions: Mapping[str, object] = field(default_factory=dict)
    """More keys for the JSON."""
    remarks: Sequence[str] = ()
    warnings: Sequence[str] = ()

    def rows(self, table: str) -> Sequence[Row]:
        return next(each.rows for each in self.tables if each.name == table)


TASKS = Column("tasks", "Tasks", "d")
ACCURACY = (
    *(Column(f"top{n}", f"Top-{n}", ".1%") for n in (1, 3, 5)),
    Column("mfr", "MFR", ".2f"),
    Column("exam", "EXAM", ".3f"),
)
TESTS = (Column("p", "p", ".3f"), Column("p_paired", "Paired p", ".3f"))


def fraction(part: float, whole: float) -> float | None:
    return part / whole if whole else None

"""`vfit stats`."""

import json
from collections.abc import Iterable
from pathlib import Path

import typer
from rich import box
from rich.table import Table

from vfit.cli import console
from vfit.cli.notes import note_left_out, version_for_new_tasks
from vfit.cli.options import Json, Tree
from vfit.errors import InputError
from vfit.generate.funnel import Row, funnel
from vfit.generate.journal import JOURNAL_FILE, History
from vfit.generate.records import FAILURES, Record, Result

# Why a candidate that was tried gave no task; "Other" holds the rest.
_COLUMNS = {
    "No failure": (Result.UNREACHABLE, Result.SAFE, Result.SURVIVED),
    "Undefined": (Result.UNDEFINED,),
    "Limit": (Result.TIMEOUT, Result.OUT_OF_MEMORY),
}
_NOT_TRIED = (Result.OVER_CAP, Result.DUPLICATE, Result.SPECIFICATION)


def stats(tree: Tree, as_json: Json = False) -> None:
    """Show what became of the bases and candidates, and the CPU time."""
    if not (tree / JOURNAL_FILE).is_file():
        raise InputError(
            f"{tree}: has no {JOURNAL_FILE}, which 'vfit generate' keeps in its --out "
            "for verification tasks alone"
        )
    history = History(tree)
    if history.damaged:
        console.warn(
            f"{tree / JOURNAL_FILE}: line {min(history.damaged)} is damaged, so outcomes may be "
            "missing here; run the same 'vfit generate' again"
        )
    version_for_new_tasks(tree)
    counts = funnel(history)
    if as_json:
        groups = {"fault_types": counts.by_type, "categories": counts.by_category}
        rows = {
            key: {name: _plain(row) for name, row in group.items()} for key, group in groups.items()
        }
        typer.echo(
            json.dumps(
                {
                    "format_version": 1,
                    "total": _plain(counts.total),
                    **rows,
                    "left_out": history.left_out,
                },
                indent=2,
            )
        )
        return
    console.out.print(_table("Type", counts.by_type, counts.total))
    console.out.print(_table("Category", counts.by_category, counts.total))
    for title, outcomes in ("Bases", counts.total.bases), ("Candidates", counts.total.candidates):
        listed = ", ".join(f"{number} {outcome}" for outcome, number in outcomes.most_common())
        console.say(f"{title}: {listed or 'none'}")
    note_left_out(history.left_out)
    for base in history.bases.values():
        if base.unparsed:
            console.say(f"{base.base}: Coccinelle could not parse {', '.join(base.unparsed)}")
        if not base.finished and base.outcome is Result.PROVED:
            console.say(f"{base.base}: not finished; run the same 'vfit generate' again")
    console.say(f"Each outcome, with its reason and its log, is in {tree / JOURNAL_FILE}")
    report_failures(history, history.bases, tree)


def report_failures(history: History, labels: Iterable[str], tree: Path) -> bool:
    """Prints what needs the user's attention, and says whether there is any."""
    found: list[tuple[str, Record]] = []
    for label in labels:
        records = {label: history.bases[label]} | {
            f"{label} {n}": r for n, r in history.candidates[label].items()
        }
        found += [(name, record) for name, record in records.items() if record.outcome in FAILURES]
    for name, record in found:
        reason = " ".join(record.reason.split())
        if record.outcome is Result.DISAGREEMENT:
            reason += "; this is a bug in a verifier or in vfit, and gives no task"
        console.warn(
            f"{record.outcome.upper()}: {name}: {reason} (see {tree / record.log})", "bold red"
        )
    return bool(found)


def _plain(row: Row) -> dict[str, object]:
    return {
        "bases": dict(row.bases),
        "bases_with_tasks": row.yielding,
        "candidates": dict(row.candidates),
        "cpu_seconds": round(row.cpu_seconds, 1),
    }


def _table(title: str, rows: dict[str, Row], total: Row) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, padding=0)
    table.add_column(title, overflow="fold")
    for heading in (
        "Bases",
        "Proved",
        "Yield",
        "Mutants",
        "Tried",
        *_COLUMNS,
        "Other",
        "Tasks",
        "CPU s",
    ):
        table.add_column(heading, justify="right")
    for name, row in (*rows.items(), ("All", total)):
        outcomes = row.candidates
        tried = outcomes.total() - sum(outcomes[each] for each in _NOT_TRIED)
        dropped = [sum(outcomes[each] for each in group) for group in _COLUMNS.values()]
        other = tried - sum(dropped) - outcomes[Result.TASK]
        bases = [row.bases.total(), row.bases[Result.PROVED], row.yielding]
        cells = [
            *bases,
            outcomes.total(),
            tried,
            *dropped,
            other,
            outcomes[Result.TASK],
            round(row.cpu_seconds),
        ]
        table.add_row(name, *map(str, cells), style="bold" if row is total else None)
    return table

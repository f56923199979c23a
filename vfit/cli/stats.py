"""`vfit stats`."""

import json
from collections import Counter

import typer

from vfit.cli import console
from vfit.cli.notes import note_base, note_failures, note_left_out, note_set_aside
from vfit.cli.options import Json, Tree
from vfit.errors import InputError
from vfit.store.funnel import Row, funnel
from vfit.store.journal import History
from vfit.store.records import USABLE
from vfit.store.set_aside import SetAside
from vfit.tasks.tree import JOURNAL_FILE


def stats(tree: Tree, as_json: Json = False) -> None:
    """Show which programs and candidate faults gave tasks, and why the others did not."""
    if not (tree / JOURNAL_FILE).is_file():
        raise InputError(
            f"{tree}: has no {JOURNAL_FILE}, which 'vfit generate' and 'vfit import' keep"
        )
    history = History(tree)
    if history.damaged:
        console.warn(
            f"{tree / JOURNAL_FILE}: line {min(history.damaged)} is damaged, so outcomes may be "
            "missing here; run the same 'vfit generate' again"
        )
    counts, set_aside = funnel(history), SetAside(tree)
    if as_json:
        groups = {"fault_types": counts.by_type, "categories": counts.by_category}
        rows = {
            key: {name: _plain(row) for name, row in group.items()} for key, group in groups.items()
        }
        document = {"format_version": 1, "total": _plain(counts.total), **rows}
        document["set_aside"] = {str(task.folder): task.reason for task in set_aside}
        typer.echo(json.dumps(document | {"left_out": history.left_out}, indent=2))
        return
    for title, group in ("Type", counts.by_type), ("Category", counts.by_category):
        columns = [(title, False), *((heading, True) for heading in counts.total.figures())]
        named = (*group.items(), ("All", counts.total))
        console.table(columns, ([name, *row.figures().values()] for name, row in named))
    total = counts.total
    for title, outcomes in (
        ("Bases", total.bases),
        ("Candidates", total.candidates),
        ("Evidence of the tasks", total.levels),
    ):
        listed = ", ".join(f"{number} {outcome}" for outcome, number in outcomes.most_common())
        console.say(f"{title}: {listed or 'none'}")
    sizes = Counter(base.family for base in history.bases.values() if base.family).values()
    if shared := [size for size in sizes if size > 1]:
        families = "1 family" if len(shared) == 1 else f"{len(shared)} families"
        console.say(f"Near-copies: {sum(shared)} bases in {families}")
    note_left_out(history.left_out)
    for base in history.bases.values():
        note_base(base)
        note_set_aside(base.base, set_aside.of_base(base.base))
        if not base.finished and base.outcome in USABLE:
            console.say(f"{base.base}: not finished; run the same command again")
    console.say(f"Each outcome, with its reason and its log, is in {tree / JOURNAL_FILE}")
    note_failures(history.failures(history.bases), tree)


def _plain(row: Row) -> dict[str, object]:
    return {
        "bases": dict(row.bases),
        "bases_with_tasks": row.yielding,
        "candidates": dict(row.candidates),
        "evidence": dict(row.levels),
        "cpu_seconds": round(row.cpu_seconds, 1),
    }

"""`vfit stats`."""

import json
from collections import Counter

import typer

from vfit.cli import console
from vfit.cli.notes import note_failures, note_left_out
from vfit.cli.options import Json, Tree
from vfit.store.funnel import funnel, history_of, stats_document
from vfit.store.records import USABLE
from vfit.store.set_aside import SetAside, described
from vfit.tasks.tree import JOURNAL_FILE


def stats(tree: Tree, as_json: Json = False) -> None:
    """Show which programs and candidate faults gave tasks, and why the others did not."""
    history = history_of(tree)
    if history.damaged:
        console.warn(
            f"{tree / JOURNAL_FILE}: line {min(history.damaged)} is damaged, so outcomes may be "
            "missing here; run the same 'vfit generate' again"
        )
    counts, set_aside = funnel(history), SetAside(tree)
    if as_json:
        typer.echo(json.dumps(stats_document(history, tree), indent=2))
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
        for line in *base.remarks(), *described(set_aside.of_base(base.base)):
            console.say(line, "yellow")
        if not base.finished and base.outcome in USABLE:
            console.say(f"{base.base}: not finished; run the same command again")
    console.say(f"Each outcome, with its reason and its log, is in {tree / JOURNAL_FILE}")
    note_failures(history.failures(history.bases), tree)

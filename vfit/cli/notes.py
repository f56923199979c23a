"""What a user must know about the inputs of a command, beside its result."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from vfit.cli import console
from vfit.store.records import Outcome, Record
from vfit.tasks.task import Task
from vfit.wording import count, some


def note_older_tasks(tasks: Sequence[Task], tree: Path) -> None:
    if outdated := sum(task.is_outdated for task in tasks):
        console.warn(
            f"{tree} has {count(outdated, 'task')} whose elements or proof follow older rules. "
            "They count as stored; 'vfit migrate' brings them up to date."
        )


def note_failures(failures: Mapping[str, Record], tree: Path) -> None:
    for name, record in failures.items():
        reason = " ".join(record.reason.split())
        if record.outcome is Outcome.DISAGREEMENT:
            reason += "; this is a bug in a verifier or in vfit, and gives no task"
        console.warn(
            f"{record.outcome.upper()}: {name}: {reason} (see {tree / record.log})", "bold red"
        )


def note_left_out(reasons: Mapping[str, str]) -> None:
    """`reasons` is by path."""
    by_reason = defaultdict(list)
    for path, reason in reasons.items():
        by_reason[reason].append(path)
    for reason, paths in by_reason.items():
        console.say(f"Left out ({reason}): {some(paths)}", "yellow")

"""Chooses the tasks that can be handed out together without giving each other away."""

from collections import defaultdict
from collections.abc import Sequence

from vfit.blind.correct_code import holder_of_correct_code
from vfit.tasks.blinding import blind_name
from vfit.tasks.task import Task


def one_per_base(tasks: Sequence[Task]) -> list[Task]:
    chosen = {task.base_key: task for task in sorted(tasks, key=blind_name)}
    return sorted(chosen.values(), key=lambda task: task.name)


def preferred_first(tasks: Sequence[Task], handed_out: Sequence[str] = ()) -> list[Task]:
    """The earliest of the names `handed_out` comes first, so that editions cannot be compared.

    Then come the tasks with both kinds of test, by a hash and not by their faults.
    """
    earlier = {name: position for position, name in enumerate(handed_out)}

    def preference(task: Task) -> tuple[int, bool, str]:
        return earlier.get(task.name, len(earlier)), not task.fault.is_headline, blind_name(task)

    return sorted(tasks, key=preference)


def one_per_family(tasks: Sequence[Task], handed_out: Sequence[str] = ()) -> list[Task]:
    """A task of each family, unless the programs of other families hold the fix of each."""
    families = defaultdict(list)
    for task in preferred_first(tasks, handed_out):
        families[task.fault.family].append(task)
    code = {family: _code_of(members[0]) for family, members in families.items()}
    chosen = []
    for family, members in reversed(families.items()):  # of two that clash, the preferred stays
        others = {other: text for other, text in code.items() if other != family}
        unrevealed = (task for task in members if not holder_of_correct_code(task, others))
        if first := next(unrevealed, None):
            chosen.append(first)
        else:
            del code[family]
    return sorted(chosen, key=lambda task: task.name)


def _code_of(task: Task) -> bytes:
    """The code that any task of this one's base may show."""
    texts = [*task.texts().values(), *(task.base_texts().values() if task.diff_file else ())]
    return b"\n".join(dict.fromkeys(texts))

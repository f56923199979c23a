"""Chooses the tasks that can be handed out together without giving each other away."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from vfit.tasks.blinding import blind_name
from vfit.tasks.source import code_only
from vfit.tasks.task import Task

_CONTEXT = 2
_LEAST_BYTES = 60
"""Two programs can have a shorter passage in common by chance."""


def one_per_base(tasks: Sequence[Task]) -> list[Task]:
    chosen = {task.base_key: task for task in sorted(tasks, key=blind_name)}
    return sorted(chosen.values(), key=lambda task: task.name)


def one_per_family(tasks: Sequence[Task], handed_out: Sequence[str] = ()) -> list[Task]:
    """A task of each family, unless the programs of other families hold the fix of each.

    The first choice is the earliest of the names `handed_out`, so that two editions cannot be
    compared. Then comes a task with both kinds of test, by a hash and not by its fault.
    """
    earlier = {name: position for position, name in enumerate(handed_out)}

    def preference(task: Task) -> tuple[int, bool, str]:
        return earlier.get(task.name, len(earlier)), not task.fault.is_headline, blind_name(task)

    families = defaultdict(list)
    for task in sorted(tasks, key=preference):
        families[task.fault.family].append(task)
    code = {family: _code_of(members[0]) for family, members in families.items()}
    chosen = []
    for family, members in reversed(families.items()):  # of two that clash, the preferred stays
        others = [text for other, text in code.items() if other != family]
        if unrevealed := next((task for task in members if not _is_fixed_in(others, task)), None):
            chosen.append(unrevealed)
        else:
            del code[family]
    return sorted(chosen, key=lambda task: task.name)


def _is_fixed_in(programs: Iterable[bytes], task: Task) -> bool:
    passages = list(_fixed_passages(task))
    return any(passage in program for program in programs for passage in passages)


def _code_of(task: Task) -> bytes:
    """The code that any task of this one's base may show."""
    texts = [*task.texts().values(), *(task.base_texts().values() if task.diff_file else ())]
    return b"\n".join(line for text in dict.fromkeys(texts) for line in _lines_of(text))


def _fixed_passages(task: Task) -> Iterator[bytes]:
    """The correct code at each place of the fault, with the lines around it."""
    faulty_texts = task.texts()
    for name, text in task.base_texts().items() if task.diff_file else ():
        if text != faulty_texts[name]:
            correct, faulty = _lines_of(text), _lines_of(faulty_texts[name])
            for hunk in SequenceMatcher(None, correct, faulty).get_grouped_opcodes(_CONTEXT):
                if len(passage := b"\n".join(correct[hunk[0][1] : hunk[-1][2]])) >= _LEAST_BYTES:
                    yield passage


def _lines_of(text: bytes) -> list[bytes]:
    """The lines of code, without their layout."""
    lines = code_only(text).translate(None, b" \t\r{}").split(b"\n")
    return [line for line in lines if line]

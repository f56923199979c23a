"""Chooses the core set: injected faults without tells, in the mix of real ones.

Every rule is about the fault, its edit or its text. None asks how a localizer does that runs tests.
"""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress

from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTask, ObservedTasks
from vfit.evaluate.ranks import Level
from vfit.learn.recipe import Folds, Recipe
from vfit.localize.catalogue import TEXT
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.study.experiment import Experiment
from vfit.syntax.front_end import warnings_in
from vfit.syntax.hunks import EditKind, fix_between
from vfit.syntax.terms import terms_of
from vfit.tasks.edit import Edit
from vfit.tasks.fault import Label, UndefinedBehaviour
from vfit.tasks.task import Task

REAL_MIX = {
    EditKind.EXPRESSION: 175,
    EditKind.MISSING_STATEMENT: 156,
    EditKind.CONSTANT: 96,
    EditKind.MISSING_CLAUSE: 70,
    EditKind.VARIABLE: 68,
    EditKind.RELATION: 64,
    EditKind.TYPE: 39,
    EditKind.OFFSET: 30,
    EditKind.EXTRA_CONDITION: 29,
    EditKind.OPERATOR: 21,
    EditKind.MISPLACED: 13,
    EditKind.MISSING_GUARD: 10,
    EditKind.MISSING_INITIALIZER: 9,
}
"""How many of 1,030 fixes in Codeflaws are of each kind that a fault type can give."""

_LEAST_FILLED = 0.9
_TOO_FEW = (
    "--core: the tree has too few kinds of injected fault without tells; "
    "generate it from several bases, with --fault-type all"
)

Site = tuple[str, int]
"""A base, and the line of it on which an edit starts."""


def core_of(tasks: Sequence[Task]) -> list[str]:
    """The names of the largest set that fills nine tenths of the quotas of the kinds of edit."""
    eligible = sorted(filter(_is_eligible, tasks), key=_in_no_order)
    supply: dict[EditKind, list[tuple[str, Site]]] = defaultdict(list)
    for task in _inconspicuous(eligible):
        faulty, base = task.source().text, task.base().text
        if (kind := fix_between([(faulty, base)]).kind) in REAL_MIX:
            line = base.count(b"\n", 0, Edit.between(base, faulty).start)
            supply[kind].append((task.name, (task.base_key, line)))
    for size in range(int(sum(map(len, supply.values())) / _LEAST_FILLED), 0, -1):
        if len(chosen := _filled(supply, size)) >= _LEAST_FILLED * size:
            return sorted(chosen)
    raise InputError(_TOO_FEW)


def _inconspicuous(tasks: Sequence[Task]) -> list[Task]:
    """The tasks whose fault `text` does not rank first, when it is trained on the other bases."""
    if len(set(Folds().groups(tasks))) < 2:
        raise InputError(_TOO_FEW)
    cases = ObservedTasks("", [ObservedTask(task, _unrun(task)) for task in tasks], Budget())
    # Other folds than those by which `vfit train` measures the set.
    experiment = Experiment(recipe=Recipe((TEXT,), seed=1), folds=Folds(repeats=1))
    [is_first] = experiment.learned(cases).of("top1", Level.LINE)
    return list(compress(tasks, is_first == 0))


def _unrun(task: Task) -> Observations:
    """Observations with a task's lines and their terms, and no test."""
    functions = {element.first_line: element.function for element in task.fault.truth.elements}
    observed, source = Observations.without_tests(functions), task.source()
    return replace(observed, terms=terms_of(observed, [source.text], warnings_in(source)))


def _is_eligible(task: Task) -> bool:
    fault = task.fault
    return (
        fault.tells == ()
        and fault.is_headline
        and not fault.truth.faults
        and fault.undefined_behaviour is UndefinedBehaviour.NONE
        and Label.COMPILER_DEPENDENT not in fault.labels
    )


def _in_no_order(task: Task) -> bytes:
    return hashlib.sha256(task.name.encode(errors="replace")).digest()


def _filled(supply: Mapping[EditKind, Sequence[tuple[str, Site]]], size: int) -> list[str]:
    """A line has one fault at the most, and the scarcest kinds choose first."""
    chosen: dict[Site, str] = {}
    for kind in sorted(supply, key=lambda kind: (len(supply[kind]) / REAL_MIX[kind], kind)):
        end = len(chosen) + round(size * REAL_MIX[kind] / sum(REAL_MIX.values()))
        for name, site in supply[kind]:
            if len(chosen) < end:
                chosen.setdefault(site, name)
    return list(chosen.values())

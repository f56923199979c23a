"""The rows of the features' CSV file."""

from collections.abc import Iterator, Mapping, Sequence

from vfit.evaluate.observed import ObservedTasks
from vfit.learn.examples import LabelledLines
from vfit.learn.folds import Folds


def feature_rows(
    cases: ObservedTasks, features: Sequence[str], split: Mapping[str, str]
) -> Iterator[list[str | float | None]]:
    """The header first. `split` has the side of each base, where the tree has a manifest."""
    yield ["task", "base", "group", "split", "file", "line", "function", *features, "faulty"]
    groups = Folds().groups([case.task for case, _ in cases.observed])
    for (case, observed), group in zip(cases.observed, groups, strict=True):
        task, example = case.task, LabelledLines.of(case, features)
        about = task.name, task.fault.base_task, group, split.get(task.fault.base_task)
        functions = dict(zip(observed.lines.tolist(), observed.functions.tolist(), strict=True))
        rows = zip(example.lines.tolist(), example.table.tolist(), example.faulty, strict=True)
        for place, values, is_faulty in rows:
            yield [*about, *task.file_and_line(place), functions[place], *values, int(is_faulty)]

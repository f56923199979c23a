import pytest

from tests.made_up import write_task
from vfit.evaluate.metrics import HEADLINE, Summary
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.results import Attempt, Results, TaskResult
from vfit.evaluate.statistics import Mean
from vfit.report.overview import Overviews
from vfit.tasks.subset import load_tasks

DIFFERENT = "The localizers apply to different tasks, so each pair counts those it shares."


def comparison_of(tree, **ranks):
    """By MFR. Each localizer has a digit per task: its first hit, or 0 where it does not apply."""
    for base in range(len(ranks["a"])):
        write_task(tree, f"b{base:02}")
    results = []
    for at, task in enumerate(load_tasks(tree)):
        attempts = {
            name: Attempt({2: 4, 4: 3, 7: 2, 8: 1, 3: 5.5 - int(own[at])})
            if int(own[at])
            else Attempt({}, lacking="mutants")
            for name, own in ranks.items()
        }
        results.append(TaskResult(task, task.fault.truth, attempts))
    summary = Summary(Results(list(ranks), results, Ties.WORST))
    overviews = Overviews(summary, HEADLINE, Level.LINE, Mean.PER_TASK)
    return overviews.under(Ties.WORST).comparisons["mfr"]


def test_a_better_mean_on_easier_tasks_is_no_lead(tmp_path):
    found = comparison_of(tmp_path, a="2222222200000000", b="1111111155555555")
    assert found.conclusion == f"a has the best MFR. {DIFFERENT} It is clearly behind b."
    assert found.differences.rows == [
        ["b", "a", ("1.0", "1.0", "1.0"), "clear", "8", "0.008", "1.00"]
    ]


@pytest.mark.parametrize(
    ("ranks", "conclusion"),
    [
        ({"a": "1100", "b": "0022"}, f"a has the best MFR. {DIFFERENT} It shares no task with b."),
        ({"a": "3", "b": "1"}, "b has the best MFR. Too few bases tell it from a."),
        ({"a": "111111", "b": "222222"}, "a has the best MFR. Its lead over b is clear."),
        ({"a": "12", "b": "21", "c": "00"}, "a has the best MFR, level with b."),
        ({"a": "12", "b": "00"}, "There is no other localizer to compare a with."),
    ],
)
def test_the_conclusion_claims_no_more_than_the_pairs_show(tmp_path, ranks, conclusion):
    assert comparison_of(tmp_path, **ranks).conclusion == conclusion

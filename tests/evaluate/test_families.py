"""Which tasks count as one: in intervals, in folds, and for a trained model."""

from dataclasses import replace

import numpy as np
import pytest

from tests.made_up import case, observations
from vfit.evaluate.evaluation import localize
from vfit.evaluate.metrics import HEADLINE, Summary
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.results import Attempt, Results, TaskResult, bases_of, has_seen
from vfit.learn.recipe import Folds
from vfit.localize.catalogue import ALL_LOCALIZERS
from vfit.runners.runs import Unobservable
from vfit.tasks.result import Oracle

OBSERVED = observations(["1111"] * 2, "10")


def with_fault(task, **changes):
    return replace(task, fault=replace(task.fault, **changes))


def bugs_of(projects):
    """Each project has four bugs of different commits, in two functions."""
    tasks = []
    for project in range(projects):
        for number, function in enumerate("ffgg"):
            task = case(f"p{project}_{number}", OBSERVED).task
            truth = replace(task.fault.truth, files=("a.c",), function=function)
            tasks.append(with_fault(task, category=f"p{project}", truth=truth))
    return tasks


@pytest.mark.parametrize(("projects", "units", "by_function"), [(7, 14, True), (8, 8, False)])
def test_intervals_resample_projects_once_there_are_eight(projects, units, by_function):
    results = [TaskResult(t, t.fault.truth, {"a": Attempt({3: 1})}) for t in bugs_of(projects)]
    summary = Summary(Results(["a"], results, Ties.WORST))
    assert summary.figures("a", Level.LINE).bases == units
    assert ("faulty function" in summary.note_on_units(Level.LINE, HEADLINE)) == by_function


@pytest.mark.parametrize(("projects", "together"), [(1, 2), (3, 4), (12, 4)])
def test_folds_part_a_project_only_if_it_is_the_only_one(projects, together):
    folds = Folds().draw(bugs_of(projects), np.random.default_rng(0)).reshape(-1, together)
    assert (folds == folds[:, :1]).all() and len(set(folds[:, 0])) == min(len(folds), 10)


def test_a_base_that_two_trees_put_in_different_families_has_one_fold():
    first, copy, again, other = (
        case(name, OBSERVED, base=name[0]).task for name in ("a", "b1", "b2", "c")
    )
    groups = Folds().groups([first, with_fault(copy, near_copy_of="a"), again, other])
    assert groups[0] == groups[1] == groups[2] != groups[3]


def test_a_model_that_saw_one_bug_has_seen_the_project():
    tasks = bugs_of(2)
    assert [has_seen(bases_of(tasks[:1]), task) for task in tasks] == [True] * 4 + [False] * 4


def test_a_localizer_that_cannot_apply_is_left_out_even_where_nothing_ran():
    task = with_fault(case("a", OBSERVED).task, oracle=Oracle.BEHAVIOUR)
    localizers = {name: ALL_LOCALIZERS[name] for name in ("formula", "ochiai")}
    result = localize(task, task.fault.truth, Unobservable("it does not build"), localizers)
    summary = Summary(Results(list(localizers), [result], Ties.WORST))
    assert [summary.figures(name, Level.LINE).tasks for name in localizers] == [0, 1]


def test_the_random_floor_ties_elements_without_coverage_too():
    task = case("a", OBSERVED, lines=(4,)).task
    covered = observations(["11"] * 2, "10")
    result = localize(task, task.fault.truth, covered, {"random": ALL_LOCALIZERS["random"]})
    assert result.scores["random"].line.rank("expected") == 2.5

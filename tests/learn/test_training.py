from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.made_up import case, dataset, observations
from vfit.errors import InputError
from vfit.evaluate.ranks import score
from vfit.learn import training
from vfit.learn.recipe import Folds, Grouping, LabelledLines, Recipe

LINES = 12


def noisy(number, random):
    """The faulty line is covered by few passing tests, and a probe on it often mends."""
    fault = int(random.integers(LINES))
    covered = random.random((10, LINES)) < np.where(np.arange(LINES) == fault, 0.25, 0.7)
    rows = ["1" * LINES, *("".join(map(str, row)) for row in covered.astype(int))]
    mends = random.random(LINES) < np.where(np.arange(LINES) == fault, 0.7, 0.1)
    probes = [
        (n, f"{m:d}" + "1" * 10, f"{m:d}" + "0" * 10, [0] * 11) for n, m in enumerate(mends, 1)
    ]
    observed = observations(rows, "1" + "0" * 10, probes)
    return case(f"task{number}", observed, (fault + 1,), f"base{number // 5}")


CASES = dataset(*(noisy(n, np.random.default_rng(n)) for n in range(150)))
EXAMPLES = [LabelledLines.of(each, Recipe().features) for each in CASES.all]


@pytest.fixture
def fitting():
    """Imported late: PyTorch would slow the start and each container of every test worker."""
    return import_module("vfit.learn.fitting")


def exams(networks):
    """Of each, on the last third of the cases, with their true labels."""
    truths = [known.task.fault.truth for known in CASES.all[100:]]
    runs = ([network.rank(own.lines, own.table) for own in EXAMPLES[100:]] for network in networks)
    return np.array(
        [np.mean([s.line.exam("expected") for s in map(score, truths, run)]) for run in runs]
    )


def test_shuffled_labels_are_no_better_than_no_training(fitting):
    # A single network of either kind follows some feature by chance, so many are compared.
    copies, random = 40, np.random.default_rng(0)
    shuffled = [
        replace(each, faulty=random.permutation(each.faulty))
        for _ in range(copies)
        for each in EXAMPLES[:100]
    ]
    own_labels = np.arange(100 * copies).reshape(copies, 100)
    by_shuffled = exams(fitting.fit(shuffled, own_labels, Recipe()))
    untrained = exams(fitting.fit(shuffled, own_labels, Recipe(epochs=0)))
    trained = exams(fitting.fit(EXAMPLES, [np.arange(100)] * 3, Recipe()))
    error = np.hypot(by_shuffled.std(), untrained.std()) / np.sqrt(copies)
    assert by_shuffled.mean() > untrained.mean() - 2 * error
    assert trained.max() < 0.15 and by_shuffled.mean() > 0.4


def test_a_stack_learns_what_plain_pytorch_does_on_each_alone(fitting):
    import torch

    recipe, sets = Recipe(epochs=3), [np.arange(20), np.arange(10, 70)]
    pool = fitting._Pool.of(EXAMPLES)
    starts = fitting.fit(EXAMPLES, sets, replace(recipe, epochs=0))
    for number, (start, end) in enumerate(
        zip(starts, fitting.fit(EXAMPLES, sets, recipe), strict=True)
    ):
        hidden, output = torch.nn.Linear(9, 9), torch.nn.Linear(9, 1, bias=False)
        hidden.weight.data = torch.tensor(start.hidden_weights.T).float().contiguous()
        hidden.bias.data = torch.tensor(start.hidden_bias).float()
        output.weight.data = torch.tensor(start.output_weights[None]).float()
        optimizer = torch.optim.Adam([*hidden.parameters(), output.weight], 1e-3)
        random, dropout = recipe.random("network", number), recipe.random("dropout")
        random.uniform(size=99)  # the first weights
        for rows in pool.batches(sets[number], recipe, random):
            mask = torch.from_numpy(dropout.random((2, 64, 9), np.float32) >= 0.3) / 0.7
            faulty, correct = output(hidden(pool.table[rows.tolist(), :]).relu() * mask)
            optimizer.zero_grad()
            torch.nn.MarginRankingLoss(0.1)(faulty, correct, torch.ones(64, 1)).backward()
            optimizer.step()
        assert end.hidden_weights == pytest.approx(hidden.weight.data.T.numpy(), abs=1e-4)
        assert end.output_weights == pytest.approx(output.weight.data[0].numpy(), abs=1e-4)


def test_each_pair_is_a_faulty_and_a_correct_line_of_one_chosen_fault(fitting):
    pairs = fitting._Pool.of(EXAMPLES).batches(
        np.arange(7, 39), Recipe(epochs=2), np.random.default_rng(0)
    )
    labels = np.concatenate([each.faulty for each in EXAMPLES])
    faulty, correct = pairs[:, 0].ravel(), pairs[:, 1].ravel()
    assert labels[faulty].all() and not labels[correct].any()
    assert (faulty // LINES == correct // LINES).all()
    assert np.bincount(faulty // LINES).tolist() == [0] * 7 + [2 * 10] * 32


def test_the_seed_decides_the_model():
    first, again, other = (training.train(CASES, Recipe(seed=n, epochs=2)) for n in (1, 1, -1))
    assert (first.hidden_weights == again.hidden_weights).all()
    assert (first.hidden_weights != other.hidden_weights).any()


@given(st.lists(st.integers(0, 14), min_size=1), st.integers(2, 6), st.integers(0, 99))
def test_no_base_is_on_both_sides_of_a_fold(bases, count, seed):
    tasks = [case(f"t{n}", CASES.all[0].observed, base=f"b{b}").task for n, b in enumerate(bases)]
    if len(set(bases)) < 2:
        with pytest.raises(InputError, match="needs two bases"):
            Folds(count).draw(tasks, np.random.default_rng(seed))
        return
    folds = Folds(count).draw(tasks, np.random.default_rng(seed)).tolist()
    assert set(folds) == set(range(min(count, len(set(bases)))))
    assert len(set(zip(bases, folds, strict=True))) == len(set(bases))


@pytest.mark.parametrize("by", list(Grouping))
def test_cross_validation_ranks_with_a_network_that_never_saw_the_base(monkeypatch, by):
    class Witness:
        """Names the tasks that it was trained on."""

        def __init__(self, chosen):
            self.rank = lambda *_: set(chosen.tolist())

    monkeypatch.setattr(training, "_fit", lambda _, sets, *rest: list(map(Witness, sets)))
    runs = training.cross_validate(CASES, Recipe(), Folds(10, 3, by))
    assert len(runs) == 3 and runs[0] != runs[1]
    for run in runs:
        assert all(len(seen) == 135 and at not in seen for at, seen in enumerate(run))
        leaks = any(other // 5 == at // 5 for at, seen in enumerate(run) for other in seen)
        assert leaks == (by is Grouping.FAULT)


def test_an_unobserved_task_gets_the_empty_ranking():
    lost = case("lost", CASES.all[0].observed, unobserved="it does not build")
    cases = dataset(lost, *CASES.all[:10])
    [rankings] = training.cross_validate(cases, Recipe(epochs=1), Folds(3, 1))
    assert rankings[0] == {} and all(len(each) == LINES for each in rankings[1:])
    with pytest.raises(InputError, match="nothing to train on"):
        training.train(dataset(lost), Recipe())

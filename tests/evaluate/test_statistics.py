import numpy as np
import pytest
from scipy import stats

from vfit.evaluate.statistics import Mean, Sample


def sample_of(table, bases):
    """`table` is tasks by localizers, with NaN where one is not applicable."""
    table = np.array(table, float)
    rows = np.where(np.isnan(table), 0, np.arange(1, table.size + 1).reshape(table.shape))
    return Sample(np.append(0, table)[:, None], rows, np.array(bases))


@pytest.mark.parametrize("seed", range(5))
def test_with_one_task_per_base_the_interval_is_that_of_a_paired_t_test(seed):
    table = np.random.default_rng(seed).normal(size=(30, 4))
    sample = sample_of(table, range(30))
    assert len(sample.pairs) == 6
    for (a, b), each in zip(sample.pairs, sample.differences(), strict=True):
        expected = stats.ttest_rel(table[:, a], table[:, b]).confidence_interval(1 - 0.05 / 6)
        margin = each.corrected_margin(6)
        assert [*(each.mean - margin), *(each.mean + margin)] == pytest.approx(expected)


def test_copies_of_a_task_in_its_base_do_not_narrow_the_interval():
    table = np.random.default_rng(0).normal(size=(12, 2))
    [once], [often] = (
        sample_of(np.tile(table, (n, 1)), list(range(12)) * n).differences() for n in (1, 50)
    )
    assert often.corrected_margin(1) == pytest.approx(once.corrected_margin(1))


def test_equally_good_localizers_seldom_have_any_clear_lead():
    """Six of them hit at random, each with its own chance in each base. A few bases are large."""
    random, alarms = np.random.default_rng(0), 0
    for _ in range(400):
        bases = np.repeat(range(25), [40] * 5 + [8] * 20)
        sample = sample_of(random.random((len(bases), 6)) < random.random((25, 6))[bases], bases)
        alarms += any(abs(e.mean) > e.corrected_margin(15) for e in sample.differences())
    assert 0 < alarms <= 0.05 * 400


@pytest.mark.parametrize(("bases", "has_interval"), [(1, False), (5, False), (6, True)])
def test_a_lead_on_a_few_bases_is_not_called_clear(bases, has_interval):
    """A fair coin gives the same side five times with 1/16, and six times with 1/32."""
    [each] = sample_of([[1, 0]] * bases, range(bases)).differences()
    assert np.isnan(each.corrected_margin(1)[0]) != has_interval


def test_a_pair_is_compared_on_the_tasks_that_both_apply_to():
    nan = np.nan
    sample = sample_of([[9, nan, 1], [4, 1, nan], [6, 1, nan], [2, 1, nan]], [0, 1, 1, 2])
    assert sample.pairs == [(0, 1), (0, 2)]
    first, second = sample.differences()
    assert (first.mean, first.weighted(Mean.PER_BASE).mean, second.mean) == (3, 2.5, 8)


@pytest.mark.parametrize("differing", [0, 1, 5])
def test_localizers_that_hardly_differ_get_no_interval(differing):
    [totals] = sample_of([[1, 0]] * differing + [[1, 1]] * 40, range(differing + 40)).differences()
    assert np.isnan(totals.corrected_margin(1)[0]) and not totals.differs_enough(1)[0]


def test_p_values_and_effect_sizes_against_scipy():
    table = np.random.default_rng(1).normal([0, 0.4, 1], 1, (40, 3)).round(1)
    rows = 1 + np.arange(table.size).reshape(table.shape)
    sample = Sample(np.append(0, table)[:, None], rows, np.arange(40), against=1)
    pairs = list(sample.compared(Mean.PER_TASK))
    assert [pair[:2] for pair in pairs] == [(1, 0), (1, 2)]
    for pair in pairs:
        first, second = table[:, pair.first], table[:, pair.second]
        assert pair.p_value[0] == pytest.approx(min(1, 2 * stats.ttest_rel(first, second).pvalue))
        assert pair.superiority[0] == pytest.approx(stats.mannwhitneyu(first, second)[0] / 40**2)

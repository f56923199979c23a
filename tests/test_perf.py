"""The two ways that perf/matrix.py times give the same matrix. No test judges a speed."""

from perf.matrix import measure
from vfit import api
from vfit.spectra.budget import Budget


def test_probes_end_alike_in_one_build_and_in_a_build_each(abs_tree, machine):
    [task] = api.load_tree(abs_tree, fault_types=["MIA"])
    tests = task.tests()[8:12]
    found = measure(task.source(), tests, Budget(probes_per_line=1), machine)
    assert found.cells == 4 * found.probes > 0 and found.differing == []

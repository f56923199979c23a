from dataclasses import replace

from tests.made_up import observations, write_task
from vfit import api
from vfit.evaluate.evaluation import localize, with_handicaps
from vfit.tasks.fault import Maker


def test_only_the_probe_that_undoes_a_probe_made_fault_is_taken_away(tmp_path):
    write_task(tmp_path, "a")
    [injected] = api.load_tree(tmp_path)
    probe_made = replace(injected, fault=replace(injected.fault, made_by=Maker.PROBE_OPERATORS))
    probes = [(3, "11", "10", [0, 0]), (3, "01", "00", [0, 0]), (4, "11", "10", [0, 0])]
    observed = observations(["1111"] * 2, "10", probes)
    assert list(with_handicaps(api.LOCALIZERS, [injected])) == list(api.LOCALIZERS)
    localizers = with_handicaps(api.LOCALIZERS, [injected, probe_made])
    for task, on_fault in (injected, 1), (probe_made, 0):
        attempts = localize(task, task.fault.truth, observed, localizers).attempts
        assert attempts["metallaxis"].ranking == {3: 1, 4: 1}
        assert attempts["metallaxis-no-undo"].ranking == {3: on_fault, 4: 1}

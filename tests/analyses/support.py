from tests.support import HEAD, observe, source
from vfit.localize.catalogue import ALL_LOCALIZERS
from vfit.spectra.budget import Budget
from vfit.tasks.source import DataModel, Source
from vfit.tasks.suite import NondetTest, StdioTest


def analysed(code, tests, machine, *analyses, **budget):
    """A test is its inputs and whether it fails, or its input, its right output and that."""
    if isinstance(tests[0][0], str):
        program = Source(code.encode(), DataModel.LP64)
        tests = [StdioTest("t", fails, 100_000, i.encode(), o.encode()) for i, o, fails in tests]
    else:
        assert "\n" not in HEAD
        program, tests = source(code), [NondetTest(*test) for test in tests]
    return observe(program, tests, Budget(probes_per_line=0, analyses=analyses, **budget), machine)


def ranked(name, code, tests, machine):
    return ALL_LOCALIZERS[name](analysed(code, tests, machine, name))

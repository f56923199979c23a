from random import Random

import pytest

from perf.differential import compare
from tests.support import BASES, PROGRAMS, candidates, program
from vfit.runners.runs import Ending, step_budget
from vfit.runners.single_file.search import Pool
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.syntax.program import DoesNotCompile, Program
from vfit.tasks.base import read_base, read_source
from vfit.tasks.edit import Edit
from vfit.tasks.source import DataModel


@pytest.mark.parametrize("path", BASES, ids=lambda path: path.stem)
def test_switched_mutants_end_as_the_published_text_does(path, machine):
    rows = list(compare(read_base(path, "", DataModel.ILP32).source, machine, 8))
    assert [row for row in rows if row[1] is not row[2]] == []
    assert {Ending.FAILED, Ending.ENDED} <= {row[1] for row in rows}


def test_switched_mutants_of_awkward_c_print_what_they_print_alone(machine):
    parsed = Program(read_source(PROGRAMS / "hazards.c", DataModel.ILP32))
    edits = [candidate.edit for candidate in candidates(parsed)]
    with SwitchedBuild(parsed, edits, machine) as subject:
        pool = Pool(subject.base, Random(0)).runs()[:25]
        switched = list(filter(subject.is_switched, edits))
        assert len(pool) == 25 and 0.8 * len(edits) < len(switched) < len(edits)
        for edit in switched[::6]:  # each is compiled alone, which is slow
            with subject.mutant(edit) as one, subject.mutant(edit, alone=True) as other:
                for base in pool:
                    a, b = (
                        variant.run(base.inputs, step_budget(base.steps))
                        for variant in (one, other)
                    )
                    assert (a.outcome, a.output) == (b.outcome, b.output), edit
                    assert one.is_reached_by(base) or (a.outcome, a.output) == (
                        base.outcome,
                        base.output,
                    )


def test_a_mutant_that_breaks_the_build_leaves_the_others_switched(machine):
    parsed = program("int main(void) { int x = 1; x = x + 1; __VERIFIER_assert(x == 2); }")
    at = parsed.text.index(b"+ 1")
    good, bad = Edit(at, at + 1, b"-"), Edit(at + 2, at + 3, b"undeclared")
    with SwitchedBuild(parsed, [bad, good], machine) as subject:
        assert subject.is_switched(good) and not subject.is_switched(bad)
        with subject.mutant(good) as mutant:
            assert mutant.run((), 100).failed
        with pytest.raises(DoesNotCompile), subject.mutant(bad):
            pass

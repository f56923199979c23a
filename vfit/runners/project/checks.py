"""What a few probes show of a project's tests: whether they can fail, and why they do."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from random import Random

from vfit.errors import InputError
from vfit.runners.project.body import Body
from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.command import SEPARATOR
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.health import Health, unheeded_failure
from vfit.runners.project.slot import Switches
from vfit.runners.project.splitting import TestRun
from vfit.runners.runs import Ending
from vfit.spectra.places import file_and_line
from vfit.tasks.edit import Edit
from vfit.tasks.suite import NamedTest

_PROBES, _FILES, _TESTS_PER_PROBE = 30, 3, 10
_ENOUGH_NOTICED, _ENOUGH_UNNOTICED = 3, 8


def doubts_about(build: ProjectBuild, health: Health, proven: Collection[str] = ()) -> list[str]:
    """Reasons to think that a failure would count as a pass. It may build the project again.

    `proven` names commands that a probe has made fail. There is no doubt if most tests are theirs,
    or a framework's.
    """
    if not len(health.reached):
        return ["The tests cannot fail for a bug in the sources, since none runs a line of them."]
    trusted = [
        name.partition(SEPARATOR)[0] in proven or build.case_of(name).is_judged_by_framework
        for name in health.runs
    ]
    if 2 * sum(trusted) > len(trusted):
        return []
    tests, places, tried, noticed = health.tests(), health.reached.tolist(), 0, 0
    passing = [test for test in tests if not test.fails]
    Random(0).shuffle(places)
    for place, switches in built_probes(build, places):
        reaching = (test for test in passing if place in health.runs[test.name].statements)
        chosen = build.sharing_a_command(tests, islice(reaching, _TESTS_PER_PROBE))
        runs = build.run_tests(chosen, switches, health.runs)
        changed = [
            (test.name, run) for test, run in zip(chosen, runs, strict=True) if not test.fails
        ]
        for name, run in changed if all(run.passed for _, run in changed) else ():
            if said := unheeded_failure(name, run, health.runs[name]):
                return [f"The tests may be unable to fail. With a statement changed, {said}"]
        tried, noticed = tried + 1, noticed + any(_fails_by_a_check(run) for _, run in changed)
        if noticed == _ENOUGH_NOTICED:
            break
    if noticed or tried < _ENOUGH_UNNOTICED:
        return []
    return [
        f"The tests may be unable to fail. With each of {tried} changes to statements that they "
        "run, none failed except by crashing or hanging."
    ]


def _fails_by_a_check(run: TestRun) -> bool:
    """A failed `assert` in a test is a crash, but one outside the sources."""
    return run.outcome is Ending.FAILED or (run.outcome is Ending.CRASHED and not run.stack)


def built_probes(
    build: ProjectBuild, places: Sequence[int], number: int = _PROBES, most_files: int = _FILES
) -> list[tuple[int, Switches]]:
    """Builds probes for the first places, one to each if there are enough of those.

    They lie in few files, so that the build is quick.
    """
    faulty, by_place = FaultyProject(build, {}), list[list[tuple[int, Body, Edit]]]()
    files = list(dict.fromkeys(file_and_line(place)[0] for place in places))[:most_files]
    for place in (place for place in places if file_and_line(place)[0] in files):
        with suppress(InputError):  # libclang cannot read the file
            if len(by_place) < number and (found := faulty.body_at(place)):
                body, line = found
                by_place.append([(place, body, probe.edit) for probe in body.probes(0).on(line)])
    probes = list(islice(filter(None, chain.from_iterable(zip_longest(*by_place))), number))
    mutants = build.bodies.set_mutants(0, [(body, edit) for _, body, edit in probes])
    build.rebuild()
    build.bodies.set_mutants(0, [])
    return [
        (place, Switches(mutant=mutant.number))
        for (place, body, _), mutant in zip(probes, mutants, strict=True)
        if body.is_viable and mutant.is_viable
    ]


def follow_on_failures(
    build: ProjectBuild, tests: Sequence[NamedTest], runs: Sequence[TestRun]
) -> set[str]:
    """The tests that fail only because of what an earlier failure of their command left behind.

    Such a test passes with a probe in a statement that the earlier one runs, and it does not.
    """
    by_name = {test.name: run for test, run in zip(tests, runs, strict=True)}
    failing, found = [test for test in tests if test.fails], set[str]()
    for command in dict.fromkeys(build.case_of(test.name).name for test in failing):
        first, *later = (test for test in failing if build.case_of(test.name).name == command)
        if not later or build.cases[command].is_cut_at_processes:
            continue
        own = build.sharing_a_command(tests, [first])
        shared = Counter(
            place for test in later for place in by_name[test.name].statements.tolist()
        )
        places = (
            place for place in by_name[first.name].statements.tolist() if shared[place] < len(later)
        )
        for place, switches in built_probes(build, sorted(places, key=shared.__getitem__)):
            changed = dict(zip(own, build.run_tests(own, switches, by_name), strict=True))
            if not any(run.skipped for run in changed.values()):
                unreached = (test for test in later if place not in by_name[test.name].statements)
                found.update(test.name for test in unreached if changed[test].passed)
    return found

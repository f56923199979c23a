"""Finds out how each large test of a built project can be split into small ones."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, product, zip_longest
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from vfit.errors import InputError
from vfit.runners.project.build import OWN_CODE, ProjectBuild
from vfit.runners.project.checks import built_probes
from vfit.runners.project.command import (
    SEPARATOR,
    Cuts,
    Tap,
    TestCommand,
    cuts_of,
    lines_of,
    result_lines,
)
from vfit.runners.project.drafting.layout import (
    framework_of,
    program_of,
    runner_of,
    takes_arguments,
)
from vfit.runners.project.drafting.listing import listing_split
from vfit.runners.project.drafting.marks import marks_in, marks_of, pattern_for_all, says_failure
from vfit.runners.project.flags import HEADER_SUFFIXES
from vfit.runners.project.functions import Calls, Function, skipping
from vfit.runners.project.health import first_runs
from vfit.runners.project.reports import printed_failures
from vfit.runners.project.slot import Switches
from vfit.runners.project.splitting import REST, TestRun, runs_of, split, tests_in
from vfit.runners.runs import Ending, step_budget
from vfit.spectra.places import file_and_line

How = dict[str, Any]
"""An entry under `split`."""
Probe = tuple[int, Switches]

_ENOUGH_TESTS = 100
_LEAST_FUNCTIONS, _LEAST_PROCESSES, _LEAST_CUTS = 3, 4, 8
_PROBES, _FILES, _TRIED_PROBES, _ENOUGH_NOTICED = 60, 4, 12, 3
_PROBING_SECONDS, _SKIPPING_SECONDS = 120, 10
_TIME_MARGIN = 10
_USUAL_FAILURE = r"^\W*(?i:fail|error|not ok)"
_COUNTED_FAILURES = r"(?i:\bfail\w* *[:=] *[1-9]|\b[1-9]\d* fail(?:ed|ure))"


@dataclass(frozen=True)
class Splits:
    runs: Mapping[TestCommand, TestRun] = field(default_factory=dict)
    """The first runs of the whole commands."""
    proven: Collection[str] = ()
    """The split commands that a probe has made fail."""


def split_large_tests(build: ProjectBuild) -> Splits:
    """Gives the build's project entries under `split`, and the build its parts."""
    if len(build.cases) >= _ENOUGH_TESTS:
        return Splits()
    others = dict[str, TestCommand]()
    for name, case in list(build.cases.items()):
        if case.criteria.may_expect_failure or case.lines or case.name_in_suite:
            continue
        if framework_of(case.folder / case.arguments[0]) and program_of(case).is_dir():
            continue  # the build system has chosen among its tests
        if takes_arguments(case) and (framework := framework_of(program_of(case))):
            _add_split(build, name, {"framework": framework})
        else:
            others[name] = case
    if len(others) < len(build.cases):
        build.split_commands()
    if len(build.cases) >= _ENOUGH_TESTS:
        return Splits()
    splits = _split_by_runs(build, others)
    build.split_commands()
    return splits


def _split_by_runs(build: ProjectBuild, cases: Mapping[str, TestCommand]) -> Splits:
    """Commands are studied from the quickest on, and each teaches others with the same script."""
    runs = dict(zip(cases.values(), first_runs(build, cases.values()), strict=True))
    large = dict[str, TestRun]()
    for case, run in sorted(runs.items(), key=lambda item: item[1].steps):
        if not Tap().is_cut_short(run.output):
            _add_split(build, case.name, {"tap": True})
        elif len(run.statements) and not run.hangs and run.seconds < _PROBING_SECONDS:
            with suppress(InputError):  # it erases the log
                logged = replace(case, lines=Cuts())
                if not (run := build.run(logged, max_steps=step_budget(run.steps))).hangs:
                    large[case.name] = run
    probes, proven = _probes_for(build, large.values()), list[str]()
    taught = dict[Path | None, How]()
    for name, run in large.items():
        case = replace(cases[name], seconds=cases[name].seconds or time_limit_for([run]))
        command, script = _Command(build, case, run, probes), runner_of(case, build.workspace.root)
        with suppress(InputError):  # it erases the log when it fails
            if how := command.split_like(taught.get(script, {})) or command.best_split():
                _add_split(build, name, how)
                proven += [name] if command.can_fail else []
                taught |= {script: how} if script and "processes" in how else {}
    return Splits(runs, proven)


def counts_failures(run: TestRun) -> bool:
    """Whether a run passes although it prints a number of failures."""
    return run.passed and bool(re.search(_COUNTED_FAILURES.encode(), run.output))


def heed_counted_failures(build: ProjectBuild, cases: Iterable[TestCommand]) -> None:
    """Has these commands fail from now on if they print a number of failures."""
    entries = build.workspace.project.tests.get("split", {})
    for name in (case.name.partition(SEPARATOR)[0] for case in cases):
        _add_split(build, name, entries.get(name, {}) | {"fail": _COUNTED_FAILURES})
    build.split_commands()


def time_limit_for(runs: Iterable[TestRun]) -> int:
    """A limit in seconds that leaves room for a busy machine."""
    slowest = max((run.seconds for run in runs if not run.hangs), default=0)
    return (int(slowest) + 1) * _TIME_MARGIN


def _add_split(build: ProjectBuild, name: str, how: How) -> None:
    project = build.workspace.project
    entries = project.tests.get("split", {}) | {name: how}
    build.workspace.project = replace(project, tests={**project.tests, "split": entries})


def _probes_for(build: ProjectBuild, runs: Collection[TestRun]) -> list[Probe]:
    """Probes for places of each run in turn, from the run with the most output on.

    A place that all runs share comes late, since a probe there tends to stop a program at its
    start. Headers come last, as each is compiled many times.
    """
    covered = [run.statements.tolist() for run in sorted(runs, key=lambda run: -len(run.output))]
    times = Counter(chain.from_iterable(covered))
    ordered = (sorted(Random(0).sample(own, len(own)), key=times.__getitem__) for own in covered)
    places = list(filter(None, dict.fromkeys(chain.from_iterable(zip_longest(*ordered)))))
    files = list(build.workspace.texts)
    places.sort(key=lambda place: files[file_and_line(place)[0]].endswith(HEADER_SUFFIXES))
    return built_probes(build, places, _PROBES, _FILES)


class _Command:
    def __init__(
        self, build: ProjectBuild, case: TestCommand, whole: TestRun, probes: Sequence[Probe]
    ) -> None:
        self._build, self._case, self._whole = build, case, whole
        self._probes = [probe for probe in probes if probe[0] in whole.statements]
        self._marks = marks_in(whole.output)
        self._is_taught = False
        self._noticed = dict[Probe, TestRun]()
        """The runs in which a probe makes a check fail."""

    @property
    def can_fail(self) -> bool:
        return bool(self._noticed) or self._is_taught

    def split_like(self, how: How) -> How:
        """The split by processes that another command has, if this one has enough of those."""
        self._is_taught = bool(how) and len(self._whole.starts) >= _LEAST_PROCESSES
        kept = {key: value for key, value in how.items() if key != "usual"}
        return self._with_usual_lines(kept) if self._is_taught else {}

    def best_split(self) -> How:
        """A listing or functions are preferred, since each test then runs alone."""
        if how := listing_split(self._build, self._case, self._whole):
            self._probes = self._probes if len(self._whole.starts) < _LEAST_CUTS else []
            self._probe(1)
            return how | self._unheeded_failures()
        most = max([len(self._whole.starts), *self._marks.values()])
        is_one_program = len(self._whole.starts) < _LEAST_CUTS and not self._case.setup
        choices = list(self._choices_of_runners()) if is_one_program else []
        functions = max((len(self._calls.tests(runners)) for runners in choices), default=0)
        is_finer = most >= max(_LEAST_CUTS, 3 * functions)
        self._probe(_ENOUGH_NOTICED if is_finer else 1)
        if is_finer and (how := self._by_output()):
            return how
        verdict = self._unheeded_failures()
        case = replace(self._case, lines=result_lines(verdict, ""))
        for runners, returned in product(choices, (0, 1)):
            if how := self._by_functions(case, runners, returned):
                return how | verdict
        if not is_finer and (most >= _LEAST_CUTS or len(self._whole.starts) >= _LEAST_PROCESSES):
            self._probe(_ENOUGH_NOTICED)
            return self._by_output() or verdict
        return verdict

    @cached_property
    def _calls(self) -> Calls:
        return Calls(self._build.workspace, self._case, self._build.passes)

    def _choices_of_runners(self) -> Iterator[list[str]]:
        """All that call several test functions, and then only the one that calls most."""
        calls, callers = self._calls, self._calls.callers()
        testing = [function for function in calls.testing() if function.name != "main"]
        own = Counter(next(iter(callers[test])) for test in testing if len(callers[test]) == 1)
        callees = calls.callees()
        runners = [
            caller
            for caller, number in own.most_common()
            if not calls.is_source(caller) and caller.name != "libc"
            if number >= _LEAST_FUNCTIONS * (2 if _is_like_a_test(caller, callees, calls) else 1)
        ]
        if len(runners) > 1:
            yield sorted({runner.name for runner in runners})
        if runners:
            yield [runners[0].name]

    def _by_functions(self, case: TestCommand, runners: list[str], returned: int) -> How:
        """A function is shared if it is called for each test, or if a run fails without it."""
        calls, workspace = self._calls, self._build.workspace
        if not (functions := calls.tests(runners)):
            return {}
        shared = calls.interleaved(functions)

        def passes(*kept: Function, switches: Switches = OWN_CODE) -> bool:
            skipped = set(functions).difference(kept, shared)
            return self._passes(skipping(workspace, case, skipped, returned), switches)

        def hides_failures() -> bool:
            alone = (passes(test, switches=probe[1]) for probe in self._noticed for test in passing)
            return bool(self._noticed) and not failing and all(alone)

        if not passes():  # a function may be needed for the verdict, as where an exit is expected
            if not self._whole.passed or len(functions) * self._whole.seconds >= _SKIPPING_SECONDS:
                return {}
            shared += [one for one in functions if not passes(*set(functions) - {one})]
            if not passes():
                return {}
        passing, failing = list[Function](), [test for test in functions if test not in shared]
        while True:
            passing += [test for test in failing if passes(test)]
            failing = [test for test in failing if test not in passing]
            if not (needy := next((test for test in failing if passes(*passing, test)), None)):
                break
            sizes = range(1, len(passing) + 1)
            needed = bisect_left(sizes, True, key=lambda size: passes(*passing[:size], needy))
            if needed == len(passing):  # it is flaky
                return {}
            shared.append(passing.pop(needed))
        if passing and hides_failures():  # the last function may give the verdict
            shared.append(passing.pop())
            passing = [] if hides_failures() else passing
        if len(passing) < 2 or (failing and self._whole.passed and not case.lines):
            return {}
        names = sorted({function.name for function in shared})
        how = {"called_by": runners, "shared": names, "returns": returned}
        return {key: value for key, value in how.items() if value}

    def _passes(self, case: TestCommand, switches: Switches) -> bool:
        if not switches.mutant:
            return self._build.passes(case)
        return self._build.run(case, switches, step_budget(self._whole.steps)).passed

    def _probe(self, enough: int) -> None:
        whole, case = self._whole, replace(self._case, lines=Cuts())
        before = printed_failures(whole.output.decode(errors="replace"))
        affordable = math.ceil(_PROBING_SECONDS / whole.seconds)
        self._probes = self._probes[: min(_TRIED_PROBES, affordable)]
        while self._probes and len(self._noticed) < enough:
            place, switches = self._probes.pop(0)
            run = self._build.run(case, switches, step_budget(whole.steps), 2 + 5 * whole.seconds)
            says_so = len(printed_failures(run.output.decode(errors="replace"))) > len(before)
            is_new = run.outcome is Ending.FAILED and (whole.passed or run.output != whole.output)
            if is_new or (run.passed and says_so):
                self._noticed[place, switches] = run

    def _failure_marks(self) -> list[str]:
        """Patterns for the first kind of line that each noticed probe prints more of."""
        found = dict[str, None]()
        for run in self._noticed.values():
            more = marks_in(run.output) - self._marks
            marks = (mark for line, _ in lines_of(run.output) for mark in marks_of(line))
            usable = [mark for mark in marks if mark in more and self._may_mark_failure(mark, run)]
            if usable and found.keys().isdisjoint(usable):
                found[usable[0]] = None
        return list(found)

    def _may_mark_failure(self, mark: str, run: TestRun) -> bool:
        """A command that passes prints no such line, unless its status ignores its checks."""
        if mark not in self._marks or self._whole.failed:
            return not run.passed or counts_failures(run) or says_failure(mark)
        lines = (line for line, _ in lines_of(self._whole.output) if re.search(mark, line))
        return run.passed and "FAIL" in mark and all(map(printed_failures, lines))

    def _unheeded_failures(self) -> How:
        """A pattern for the failures of a command that exits with 0 in spite of them."""
        if not all(run.passed for run in self._noticed.values()):
            return {}
        marks, counted = self._failure_marks(), re.compile(_COUNTED_FAILURES.encode())
        is_failing = any(mark in self._marks for mark in marks)
        if is_failing or not counted.search(self._whole.output):
            has_count = any(counted.search(run.output) for run in self._noticed.values())
            marks += [_COUNTED_FAILURES] if has_count else []
        return {"fail": "|".join(marks)} if marks else {}

    def _by_output(self) -> How:
        marks, whole = self._failure_marks(), self._whole
        failures = ["|".join(marks)] if marks else []
        if marks and not any(re.search(_USUAL_FAILURE, line) for line, _ in lines_of(whole.output)):
            failures.insert(0, "|".join([*marks, _USUAL_FAILURE]))  # for kinds that no probe gave
        choices = list[How]()
        for mark, number in self._marks.most_common(2) if marks else ():
            if number >= max(_LEAST_CUTS, len(whole.starts) / 2):
                choices += [{"after": f"{mark}|{fail}", "fail": fail} for fail in failures]
                choices += [{key: mark, "fail": failures[0]} for key in ("before", "after")]
        if len(whole.starts) >= _LEAST_PROCESSES:
            failed = [run for run in self._noticed.values() if run.failed]
            if 2 * sum(len(run.starts) < len(whole.starts) for run in failed) > len(self._noticed):
                choices.append({"processes": True})  # it stops at its first failure
            choices += [{"processes": True, "fail": fail} for fail in failures]
        return self._with_usual_lines(next(filter(self._blames_rightly, choices), {}))

    def _with_usual_lines(self, how: How) -> How:
        if "fail" not in how:
            return how
        parts = _without_coverage(self._whole, cuts_of(how, "")).parts
        passing = (part.output for name, part in parts.items() if name != REST and part.passed)
        return how | {"usual": pattern_for_all(b"\n".join(passing))}

    def _blames_rightly(self, how: How) -> bool:
        """Whether the first test that each probe makes fail is one that runs the probe.

        If the command fails as it stands, one of its parts must show that.
        """
        cuts = cuts_of(how, "")
        case = replace(self._case, lines=cuts)
        names = tests_in(case, own := _without_coverage(self._whole, cuts))
        if own.failed and not any(part.failed for name, part in own.parts.items() if name != REST):
            return False
        runs = [(place, _without_coverage(run, cuts)) for (place, _), run in self._noticed.items()]
        if any(len(run.parts) > len(names) + 1 for _, run in runs):
            return False
        again = self._build.run(case, max_steps=step_budget(self._whole.steps))
        before, blamed = runs_of(names, case, again), []
        for place, run in runs:
            pairs = zip(before, runs_of(names, case, run), strict=True)
            blamed.append(
                [place in old.statements for old, new in pairs if new.failed > old.failed]
            )
        covering = sum(len(run.statements) > 0 for run in before)
        is_explained = 2 * sum(map(bool, blamed)) > len(blamed)
        return is_explained and all(all(own[:1]) for own in blamed) and 2 * covering > len(names)


def _without_coverage(run: TestRun, cuts: Cuts) -> TestRun:
    return split(run, cuts, lambda _: np.zeros(0, np.int64))


def _is_like_a_test(
    function: Function, callees: dict[Function, list[Function]], calls: Calls
) -> bool:
    """A test calls the sources itself, and may have a few helpers of its own."""
    return function.name != "main" and any(map(calls.is_source, callees[function]))

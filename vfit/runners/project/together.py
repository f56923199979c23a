"""Runs a whole suite, to learn whether the tests that fail alone also fail among the others."""

from collections.abc import Mapping

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.command import Framework, numbered
from vfit.runners.project.gtest import filter_without
from vfit.runners.project.reports import (
    Report,
    Result,
    combined,
    ctest_results,
    printed_failures,
    printed_report,
    take_xml_cases,
)
from vfit.runners.project.shell import Finished
from vfit.runners.project.splitting import TestRun


def results_together(
    build: ProjectBuild, failing: Mapping[str, TestRun], seconds: float
) -> dict[str, Result | None]:
    """The result of each failing test in a run of its suite, or None if it cannot be told."""
    cases, found = build.cases, dict[str, Result | None]()
    for command in dict.fromkeys(filter(None, (cases[name].together for name in failing))):
        names = [name for name, case in cases.items() if case.together == command]
        alone = {name: failing[name] for name in names if name in failing}
        in_suite = {name: cases[name].name_in_suite or name for name in names}
        if (framework := cases[names[0]].framework) is Framework.GTEST:
            report = _of_gtest(build, command, {in_suite[name] for name in alone}, seconds)
            found |= {name: report.get(in_suite[name]) for name in alone}
            continue
        if pattern := cases[names[0]].report_together:
            with build.suite_run(command, seconds):
                reported = take_xml_cases(build.workspace.matching(pattern)) or []
            for name in alone:
                own = [
                    case.result
                    for case in reported
                    if in_suite[name] in (case.name, case.full_name)
                ]
                found[name] = combined(own) if own else None
            continue
        is_ctest = framework is Framework.CTEST
        limit = ["--timeout", str(build.workspace.project.timeout)] if is_ctest else []
        with build.suite_run([*command, *limit], seconds) as (whole, of_gtest):
            report = _of_ctest(whole) if is_ctest else _of_other(whole, names, alone)
        if any(cases[name].lines for name in alone):  # neither knows of the lines that tell results
            report = {
                name: Result.FAILED
                for name, run in alone.items()
                if report.get(name) is Result.FAILED or _repeats_its_failure(run, whole)
            }
        for name, run in alone.items():
            found[name] = _corrected(report.get(name), run, of_gtest or {})
    return found


def _repeats_its_failure(alone: TestRun, whole: Finished) -> bool:
    first = printed_failures(alone.output.decode(errors="replace"))[:1]
    return any(line in whole.text for line in first)


def _corrected(result: Result | None, alone: TestRun, of_gtest: Report) -> Result | None:
    """The result, unless GoogleTest reported failures alone that its report does not clear."""
    reported = {of_gtest.get(name) for name in alone.reported_failures}
    if Result.FAILED in reported:
        return Result.FAILED
    if reported == {Result.PASSED}:
        return Result.PASSED
    return None if reported and result is Result.PASSED else result


def _of_ctest(whole: Finished) -> Report:
    results = ctest_results(whole.text)
    names = numbered(name for name, _ in results)
    return dict(zip(names, (result for _, result in results), strict=True))


def _of_gtest(
    build: ProjectBuild, command: tuple[str, ...], alone: set[str], seconds: float
) -> Report:
    """A crash or a hang hides the later tests, so the suite runs again without that test."""
    found, fatal = Report(), list[str]()
    while True:
        without = [filter_without(fatal)] if fatal else []
        with build.suite_run([*command, *without], seconds) as (_, reported):
            report = reported or {}
        found = report | found
        last = next(reversed(report), None)
        if alone <= found.keys() or last is None or report[last] is not Result.FAILED:
            return found
        fatal.append(last)


def _of_other(whole: Finished, names: list[str], alone: Mapping[str, TestRun]) -> Report:
    if whole.status == 0:
        return dict.fromkeys(alone, Result.PASSED)
    report = printed_report(whole.text, names)
    # Some suites name only failures. A test passed if it is not named, and a later one is.
    reached = max((at for at, name in enumerate(names) if name in report), default=0)
    for name in names[:reached]:
        if name in alone and name not in report:
            said = printed_report(alone[name].output.decode(errors="replace"), names)
            if said.get(name) is Result.FAILED:
                report[name] = Result.PASSED
    if len(alone) == 1 and Result.FAILED not in report.values():
        return dict.fromkeys(alone, Result.FAILED) | report  # nothing else explains the status
    return report

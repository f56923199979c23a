"""Works out what tasks of format version 1 are in version 2. It writes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from vfit.benchexec.blinding import blind_name
from vfit.errors import VfitError
from vfit.execute.second_compiler import can_compare_compilers, depends_on_compiler
from vfit.project.lab import open_lab
from vfit.project.layout import Layout
from vfit.sandbox.machine import Machine
from vfit.syntax.change import Change, classify
from vfit.syntax.compiler import gcc_version
from vfit.syntax.guards import unguards_a_check
from vfit.syntax.program import Program
from vfit.syntax.repair import Rejected, repaired_lines, require_no_deletion, truth_from_fix
from vfit.syntax.specification import Specification
from vfit.syntax.truth import Elements
from vfit.tasks.diff import apply
from vfit.tasks.edit import Edit
from vfit.tasks.fixes import SUFFIX, Fix, FixList, fixes_of
from vfit.tasks.project import read_project
from vfit.tasks.task import EVIDENCE_RULE, Evidence, Maker, Task, labels_for, sound_provers
from vfit.tasks.truth import Truth
from vfit.verify.outdated import why_outdated


@dataclass(frozen=True)
class Upgraded:
    task: Task
    fixes: FixList | None = None
    orphans: tuple[Fix, ...] = ()
    """Contributed fixes that the checks no longer take."""
    dropped_fixes: int = 0
    """Of those that a search found."""


@dataclass(frozen=True)
class Withdrawn:
    task: Task
    reason: str


def upgrade(tasks: Sequence[Task], machine: Machine) -> Iterator[Upgraded | Withdrawn]:
    """They are of one base, or of one project. Raises VfitError for one that is damaged."""
    if tasks[0].project:
        yield from _in_project(tasks, machine)
        return
    for task in tasks:
        try:
            yield _stdio(task, machine) if task.is_stdio else _verification(task, machine)
        except VfitError as error:
            raise VfitError(f"{task.name}: {error}; see 'vfit validate'") from error


def _verification(task: Task, machine: Machine) -> Upgraded | Withdrawn:
    base, mutant = Program(task.base()), Elements(Program(task.source()))
    change = classify(base, Edit.between(base.text, mutant.program.text))
    truth = mutant.truth(change) if change else None
    if reason := _why_no_task(change, base, truth):
        return Withdrawn(task, reason)
    assert truth
    evidence = task.fault.evidence
    is_old = evidence.rule < EVIDENCE_RULE
    if is_old and not why_outdated(base.source, evidence.proved_by, evidence.strict):
        evidence = _with_sound_provers(evidence)
    upgraded = _compared(_with(task, truth, evidence), machine)
    has_fixes = task.path.with_suffix(SUFFIX).exists()
    return _with_fixes(upgraded, mutant) if has_fixes else Upgraded(upgraded)


def _stdio(task: Task, machine: Machine) -> Upgraded:
    buggy, fixed = (Program(each, stdio=True) for each in (task.source(), task.base()))
    truth = truth_from_fix(Elements(buggy), fixed)
    return Upgraded(_compared(_with(task, truth, task.fault.evidence), machine))


def _in_project(tasks: Sequence[Task], machine: Machine) -> Iterator[Upgraded | Withdrawn]:
    """Only a build of the project tells how to parse it."""
    with open_lab(read_project(tasks[0].project_file), machine.sandbox) as lab:
        for task in tasks:
            assert task.project
            file = task.project.changed
            layout = Layout(lab.versions, file, task.texts()[file])
            truth = layout.truth(layout.change) if layout.change else None
            is_injected = task.fault.made_by is Maker.COCCINELLE
            base = lab.versions.programs[file]
            if not truth or (is_injected and _why_no_task(layout.change, base, truth)):
                yield Withdrawn(task, _why_no_task(layout.change, base, truth))
            else:
                yield Upgraded(_with(task, truth, task.fault.evidence))
            lab.versions.drop_others()


def _why_no_task(change: Change | None, base: Program, truth: Truth | None) -> str:
    if change is None or truth is None:
        return "no element outside the specification is faulty"
    unguards = unguards_a_check(change, base, Specification(base))
    return "an assertion or assumption loses its guard" if unguards else ""


def _with(task: Task, truth: Truth, evidence: Evidence) -> Task:
    fault = replace(task.fault, truth=truth, evidence=evidence)
    return replace(
        task, fault=fault, former_blind_name=blind_name(task) if task.property_file else ""
    )


def _with_sound_provers(evidence: Evidence) -> Evidence:
    provers = sound_provers(evidence.proved_by)
    gone = set(evidence.proved_by) - {*provers, *evidence.confirmed_by}
    tools = {name: version for name, version in evidence.tools.items() if name not in gone}
    return replace(evidence, proved_by=provers, tools=tools, rule=EVIDENCE_RULE)


def _compared(task: Task, machine: Machine) -> Task:
    """With what GCC's build shows."""
    fault, tests = task.fault, task.tests()
    if not tests or not can_compare_compilers(fault.truth, fault.undefined_behaviour):
        return task
    if (depends := depends_on_compiler(task.source(), tests, machine)) is None:
        return task
    evidence = replace(fault.evidence, tools={**fault.evidence.tools, "gcc": gcc_version()})
    return replace(task, fault=replace(fault, evidence=evidence, labels=labels_for(tests, depends)))


def _with_fixes(task: Task, mutant: Elements) -> Upgraded:
    known, kept, refused = fixes_of(task), [], []
    for fix in known.fixes:
        source = mutant.program.source
        repaired = Program(source.with_text(apply(fix.diff, source.text)))
        try:
            if fix.origin == "search":
                require_no_deletion(mutant, repaired)
            kept.append(
                replace(fix, lines=repaired_lines(mutant, repaired, task.fault.truth.lines))
            )
        except Rejected:
            refused.append(fix)
    orphans = tuple(fix for fix in refused if fix.origin == "contributed")
    dropped = len(refused) - len(orphans)
    # The search keeps one repair a line, so a line that lost its own may have another.
    fixes = replace(known, fixes=tuple(kept), searched=known.searched and not dropped)
    return Upgraded(task, fixes, orphans, dropped)

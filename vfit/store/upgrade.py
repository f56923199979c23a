"""Works out what tasks of format version 1 are in version 2. It writes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from vfit.errors import VfitError
from vfit.runners.catalogue import open_runners
from vfit.runners.runner import Runner
from vfit.sandbox.machine import Machine
from vfit.syntax.compiler import gcc_version
from vfit.syntax.program import Program
from vfit.syntax.repair import Rejected, repaired_lines, require_no_deletion
from vfit.syntax.tells import Signs
from vfit.syntax.truth import Elements
from vfit.tasks.blinding import blind_name
from vfit.tasks.diff import apply
from vfit.tasks.fault import EVIDENCE_RULE, Proved, Tested, labels_for, sound_provers
from vfit.tasks.fixes import SUFFIX, Fix, FixList, fixes_of
from vfit.tasks.task import Task
from vfit.tasks.truth import FORMAT_VERSION
from vfit.verify.outdated import is_outdated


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
    """Raises VfitError for one that is damaged."""
    for runner in open_runners(tasks, machine, FORMAT_VERSION):
        try:
            yield _upgraded(runner)
        except Rejected as rejected:
            yield Withdrawn(runner.task, str(rejected))
        except VfitError as error:
            raise VfitError(f"{runner.task.name}: {error}; see 'vfit validate'") from error


def _upgraded(runner: Runner[Task]) -> Upgraded:
    task, truth, evidence = runner.task, runner.truth(), runner.task.fault.evidence
    assert isinstance(evidence, Proved | Tested)
    if isinstance(evidence, Proved) and evidence.rule < EVIDENCE_RULE and not is_outdated(task):
        evidence = _with_sound_provers(evidence)
    if (depends := runner.depends_on_compiler()) is not None:
        evidence = replace(evidence, tools={**evidence.tools, "gcc": gcc_version()})
    labels = labels_for(task.tests(), depends)
    tells = Signs(task.source()).beyond(Signs(task.base())) if task.has_property else None
    fault = replace(task.fault, truth=truth, evidence=evidence, labels=labels, tells=tells)
    # The first version made blind copies only of tasks with a property.
    task = replace(
        task, fault=fault, former_blind_name=blind_name(task) if task.has_property else ""
    )
    return _with_fixes(task) if task.path.with_suffix(SUFFIX).exists() else Upgraded(task)


def _with_sound_provers(evidence: Proved) -> Proved:
    provers = sound_provers(evidence.proved_by)
    gone = set(evidence.proved_by) - {*provers, *evidence.confirmed_by}
    tools = {name: version for name, version in evidence.tools.items() if name not in gone}
    return replace(evidence, proved_by=provers, tools=tools, rule=EVIDENCE_RULE)


def _with_fixes(task: Task) -> Upgraded:
    mutant, known, kept, refused = Elements(Program(task.source())), fixes_of(task), [], []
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

"""Learns how a base runs, once for all its mutants: passing inputs, and code that is dead."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from itertools import islice
from operator import or_
from random import Random

from vfit.errors import VfitError
from vfit.inject.candidates import Candidate
from vfit.runners.runs import Ending, step_budget
from vfit.runners.single_file.replay import require_native
from vfit.runners.single_file.result import ResultCode
from vfit.runners.single_file.run import Run
from vfit.runners.single_file.search import Pool
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild, Variant
from vfit.runners.single_file.trial import BehaviourOracle, Trial
from vfit.sandbox.machine import Closing, Machine
from vfit.sources.programs.base_runs import GROUP_SIZE, BaseRuns, Group, LaterGroups
from vfit.sources.programs.settings import Settings
from vfit.syntax.kinds import Kind
from vfit.syntax.program import Program
from vfit.tasks.convention import uses_clock, uses_threads
from vfit.tasks.edit import Edit
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.result import Oracle
from vfit.tasks.source import Source
from vfit.verify.panel import Answers, Panel
from vfit.wording import some

_MAX_QUESTIONS = 6
_MIN_TOGETHER, _MAX_TOGETHER = 4, 16
"""Fewer survivors are proved one by one, which is little slower and less often fails."""
_SAMPLED_RUNS = 12
"""The number of runs on which the base's result is searched for parts that vary."""
_CAUSES = "with addresses, uninitialized memory, line numbers or file names"


class NotNative(VfitError):
    pass


@dataclass(frozen=True)
class BuiltMutant:
    """Ready to run, under the chosen oracle."""

    edit: Edit
    variant: Variant
    pool: Sequence[Run]
    """The base's runs on the same build."""
    group: Group

    @contextmanager
    def checked(self) -> Iterator[Variant]:
        """The mutant built with sanitizers."""
        with self.group.checked.mutant(self.edit) as variant:
            yield replace(variant, oracle=self.variant.oracle)


class Exploration(Closing):
    def __init__(
        self,
        program: Program,
        edits: Sequence[Edit],
        settings: Settings,
        machine: Machine,
        random: Random,
    ) -> None:
        """`edits` are in the order in which they are tried. Raises NotNative."""
        text = program.source.flattened()
        if uses_threads(text) or uses_clock(text):
            raise NotNative("it uses threads" if uses_threads(text) else "it reads the clock")
        self._program, self._machine, self._random = program, machine, random
        self._first_edits = dict.fromkeys(edits[:GROUP_SIZE])
        self._later_edits = set(edits[GROUP_SIZE:]).difference(self._first_edits)
        self._dead: set[int] = set()
        self.log = ""
        self.notes: list[str] = []
        code = ResultCode(program) if settings.follows_state else None
        self._servers = ExitStack()
        with ExitStack() as stack:
            stack.callback(self.close)
            try:
                self._start(code.text() if code else b"")
                if code and settings.oracle is Oracle.BEHAVIOUR:
                    self._set_oracle(code)
            except BuildFailed as error:
                require_native(program.source.data_model, machine)
                raise NotNative(f"it does not build: {error}") from error
            self._require_runs()
            stack.pop_all()
        later = filter(self.is_reached, edits[GROUP_SIZE:])
        self._later = self._servers.enter_context(LaterGroups(self.build, later))
        self._latest_pool: tuple[Group, list[Run]] | None = None

    def is_reached(self, edit: Edit) -> bool:
        """Whether a run of the pool reaches the edit. With an empty pool, any may be reached."""
        return not self.runs or bool(self._reached & self.build.site_bits(edit))

    @contextmanager
    def mutant(self, edit: Edit) -> Iterator[BuiltMutant]:
        """An edit that it was not given at the start is compiled alone."""
        is_later = edit in self._later_edits and self.is_reached(edit)
        group = self._later.group_of(edit) if is_later else self._first
        oracle = self.base.oracle.judge if self.base.oracle else None
        with group.build.mutant(edit) as variant:
            yield BuiltMutant(edit, replace(variant, oracle=oracle), self._pool_on(group), group)

    @property
    def has_one_run(self) -> bool:
        """Whether the base reads no input, so that a mutant's run settles whether it fails."""
        return not self._pool.reads_inputs and bool(self.runs)

    def is_dead(self, edit: Edit) -> bool:
        sites = self.build.sites(edit)
        return all(
            mark in self._dead or (self.has_one_run and not self._covers(mark)) for mark in sites
        )

    def ask_for_inputs(self, edits: Sequence[Edit], refute: Callable[[Source], Answers]) -> None:
        """Have a verifier reach mutated places that the search did not, or prove that none can be.

        One such question stands in for verifying every mutant of those places.
        """
        statements = self.build.marks.statements
        # The head of a `do` loop is not where the statement starts, which is where a call can go.
        wanted = {
            m for edit in edits for m in self.build.sites(edit) if statements[m].kind is not Kind.DO
        }
        for _ in range(0 if self.has_one_run else _MAX_QUESTIONS):
            targets = [mark for mark in sorted(wanted) if not self._covers(mark)]
            if (
                not self.runs
            ):  # the way past the assumptions matters more than any branch before them
                targets = [m for m in targets if statements[m].function.name == "main"] or targets
            if not targets:
                return
            answers = refute(self._failing_at(targets))
            self.log += (
                f"Can any of {len(targets)} statements that no test ran be reached? {answers}\n"
            )
            covered = self._pool.covered
            if answers.safe and not answers.unsafe:
                self._dead.update(targets)
                wanted -= self._dead
                continue
            if answers.counterexample is not None:
                self._pool.add(answers.counterexample)
                self._take_pool()
            if self._pool.covered == covered:
                return

    def prove_survivors(self, most: int, prove: Callable[[Source], Answers]) -> dict[Edit, Answers]:
        """Have a verifier prove the first survivors in one run. Empty unless all of them are safe.

        Nearly all survivors are safe, and proving several takes little longer than proving one.
        """
        build = self.build
        switched = (
            edit for edit in self._first_edits if build.is_switched(edit) and not self.is_dead(edit)
        )
        surviving = filter(self._looks_safe, () if self.has_one_run else switched)
        # Behind a switch, a variable without its initializer would have a fixed value.
        edits = list(filter(build.keeps_initializers, islice(surviving, min(most, _MAX_TOGETHER))))
        if len(edits) < _MIN_TOGETHER:
            return {}
        answers = prove(build.any_of(edits))
        self.log += f"Can any of {len(edits)} survivors fail? {answers}\n"
        return dict.fromkeys(edits, answers) if answers.safe else {}

    def survives_the_pool(self, edit: Edit) -> bool:
        with self.mutant(edit) as mutant:
            return Trial(mutant.variant, mutant.pool, Random(0)).survives_the_pool()

    def _looks_safe(self, edit: Edit) -> bool:
        with self.mutant(edit) as mutant:
            return Trial(mutant.variant, mutant.pool, Random(0)).looks_safe()

    def close(self) -> None:
        self._servers.close()

    def _start(self, result_code: bytes) -> None:
        edits, machine = list(self._first_edits), self._machine
        self.build = SwitchedBuild(self._program, edits, machine, result_code=result_code)
        self._first = self._servers.enter_context(Group(self.build))
        self.base = self._servers.enter_context(BaseRuns(self._first))
        self._pool = Pool(self.build.base, self._random, is_thorough=bool(result_code))
        self._take_pool()

    def _set_oracle(self, code: ResultCode) -> None:
        sample = self.runs[:: max(len(self.runs) // _SAMPLED_RUNS, 1)]
        output, names = self.base.unsteady_parts(sample, list(code.globals))
        if names:
            self.close()
            self._start(code.text(names))
            self.notes.append(f"not compared, as they vary {_CAUSES}: {some(names)}")
        if output:
            self.notes.append(f"its output is not compared, as it varies {_CAUSES}")
        self.base.compare_by(BehaviourOracle(self.build.base, self.runs, output, tuple(names)))

    def _require_runs(self) -> None:
        if self.runs or not self._pool.endings:
            return
        if (usual := self._pool.endings.most_common(1)[0][0]) is Ending.UNRESOLVED:
            names = some(self.build.base.server.unresolved)
            raise NotNative(f"its runs use names that it does not define, out of {names}")
        self.notes.append(f"the search found no run that passes: as a rule it {usual.value}")

    def _take_pool(self) -> None:
        for run in self._pool.failing:
            self.base.test_of(run)
        self.runs = self._pool.runs()
        self._reached = reduce(or_, (run.covered for run in self.runs), 0)

    def _pool_on(self, group: Group) -> list[Run]:
        """A run's trace depends on the switches in its build."""
        if group is self._first:
            return self.runs
        if not self._latest_pool or self._latest_pool[0] is not group:
            runs = (group.build.base.run(run.inputs, step_budget(run.steps)) for run in self.runs)
            self._latest_pool = group, [run for run in runs if run.passed]
        return self._latest_pool[1]

    def _covers(self, mark: int) -> bool:
        return bool(self._pool.covered >> 8 * mark & 1)

    def _failing_at(self, marks: list[int]) -> Source:
        text = self._program.text
        for node in sorted(
            (self.build.marks.statements[m] for m in marks), key=lambda n: -n.span.start
        ):
            call = (
                b"reach_error(); "
                if node.kind is Kind.DECLARATION
                else b" if (reach_error(), 0) {} else "
            )
            text = Edit(node.span.start, node.span.start, call).apply(text)
        return self._program.source.with_text(text)


@dataclass(frozen=True)
class BaseContext:
    program: Program
    provers: list[str]
    """The verifiers that proved the base, if any."""
    native_level: EvidenceLevel
    """The level of a task which native runs alone confirm."""
    panel: Panel
    machine: Machine
    settings: Settings
    replaceable: Collection[str]
    """The candidates after which enough of their type follow to fill its cap."""
    exploration: Exploration | None = None
    not_native: str = ""
    """Why there is no exploration."""
    answers: tuple[Answers, ...] = ()
    """The verifiers' answers to the exploration's questions."""
    safe: Mapping[Edit, Answers] = field(default_factory=dict)
    """The survivors that one verifier run has proved together."""


@contextmanager
def open_context(
    program: Program,
    candidates: Sequence[Candidate],
    provers: list[str],
    native_level: EvidenceLevel,
    settings: Settings,
    machine: Machine,
    random: Random,
    earlier: Sequence[Answers] = (),
) -> Iterator[BaseContext]:
    """`earlier` are the `answers` of a context of the same base, which spare it the questions."""
    panel = Panel(settings.verifiers, settings.limits, machine.sandbox)
    replaceable = _all_but_the_last(candidates, settings.max_per_type)
    context = BaseContext(program, provers, native_level, panel, machine, settings, replaceable)
    with machine.reusing_containers() as reusing:
        yield from _explored(replace(context, machine=reusing), candidates, random, earlier)


def _all_but_the_last(candidates: Sequence[Candidate], count: int | None) -> set[str]:
    """The names of the candidates of each type, without its last `count`."""
    by_type = defaultdict(list)
    for candidate in candidates:
        if not (candidate.duplicate_of or candidate.unguards_a_check):
            by_type[candidate.fault_type].append(candidate.name)
    return {name for names in by_type.values() for name in names[: -count if count else 0]}


def _explored(
    context: BaseContext,
    candidates: Sequence[Candidate],
    random: Random,
    earlier: Sequence[Answers],
) -> Iterator[BaseContext]:
    program, settings, provers = context.program, context.settings, context.provers
    edits = [candidate.edit for candidate in candidates if not candidate.duplicate_of]
    try:
        exploration = Exploration(program, edits, settings, context.machine, random)
    except NotNative as error:
        yield replace(context, not_native=str(error))
        return
    # No task's evidence rests on these questions, so they get less time.
    seconds = math.ceil(settings.limits.cpu_seconds / 3)
    brief = replace(context.panel, limits=replace(settings.limits, cpu_seconds=seconds))
    known, answers = iter(earlier), list[Answers]()

    def remembered(question: Callable[[Source], Answers], source: Source) -> Answers:
        answers.append(next(known, None) or question(source))
        return answers[-1]

    with exploration:
        safe = {}
        if settings.survivor_budget and provers:
            refute = partial(brief.refute, provers=provers, replayable=True)
            exploration.ask_for_inputs(edits, partial(remembered, refute))
            if settings.oracle is Oracle.ASSERTION and not settings.strict:
                prove = partial(remembered, partial(brief.prove, provers=provers))
                safe = exploration.prove_survivors(settings.survivor_budget, prove)
        yield replace(context, exploration=exploration, answers=tuple(answers), safe=safe)

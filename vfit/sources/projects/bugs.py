"""The bugs that are tried in a project: one for each line, in a seeded order."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from vfit.inject.candidates import Injector, inject
from vfit.inject.plain_form import plain_edit
from vfit.runners.project.bodies import Bodies
from vfit.runners.project.body import Body
from vfit.sources.judgement import CandidateEntry
from vfit.syntax.change import classify
from vfit.syntax.hunks import EditKind, fix_between
from vfit.syntax.music import MUSIC
from vfit.syntax.operators import OPERATORS, Operators
from vfit.syntax.probes import Probes
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.syntax.tokens import Span
from vfit.syntax.truth import Elements
from vfit.tasks.diff import diff_of_edit
from vfit.tasks.edit import Edit
from vfit.tasks.fault import Maker

PROJECT_MIX = {
    EditKind.MISSING_STATEMENT: 48.1,
    EditKind.EXPRESSION: 19.7,
    EditKind.REWRITTEN: 12.8,
    EditKind.MISSING_CLAUSE: 11.8,
    EditKind.MISSING_GUARD: 5.2,
    EditKind.OPERATOR: 3.5,
    EditKind.CONSTANT: 3.5,
    EditKind.VARIABLE: 2.0,
    EditKind.MISPLACED: 1.0,
    EditKind.EXTRA_CONDITION: 1.0,
}
"""How many of 115 fixes in seven projects are of each kind that can be injected.

A fix of several kinds counts for each in equal shares.
"""

FileLine = tuple[str, int]


@dataclass(frozen=True)
class BugSettings:
    injectors: tuple[Injector, ...]
    names_injectors: bool
    """Whether the user chose them. C++ then gets no bugs, since Coccinelle cannot read it."""
    skips_crashes_on_line: bool
    seed: int
    music: bool = False
    """Whether MUSIC's operators make all bugs, in C too."""
    max_failing: int | None = None
    """A bug is dropped if more tests than this fail."""
    real_mix: bool = False
    """Whether the kinds of edit come as often as in real fixes, as far as the lines offer them."""


@dataclass(frozen=True)
class Bug:
    file: str
    program: Program
    edit: Edit
    type: str
    made_by: Maker

    @property
    def text(self) -> bytes:
        """The text of the bug's file, with the bug."""
        return self.edit.apply(self.program.text)

    def entry(self) -> CandidateEntry:
        """A localizer knows a task's name, which therefore tells neither the file nor the line."""
        line, file = self.program.line(self.edit.start), self.file
        diff = diff_of_edit(self.program.text, self.edit, line, f"a/{file}", f"b/{file}")
        digest, summary = hashlib.sha256(diff).digest(), diff.decode(errors="replace")
        return CandidateEntry(self.type, int.from_bytes(digest[:5]), digest[:6].hex(), summary)


@dataclass(frozen=True)
class BodyBug(Bug):
    """A bug inside a function."""

    body: Body

    @staticmethod
    def of(body: Body, edit: Edit, fault_type: str, made_by: Maker) -> "BodyBug":
        return BodyBug(body.file, body.program, edit, fault_type, made_by, body)

    @property
    def kind(self) -> EditKind:
        function, edit = self.body.node, self.edit
        start = function.span.start
        within = Edit(edit.start - start, edit.end - start, edit.replacement)
        return fix_between([(within.apply(function.text), function.text)]).kind


def one_per_line(
    bodies: Bodies, files: Iterable[str], settings: BugSettings
) -> tuple[list[BodyBug], list[str]]:
    """One bug for each line, and the functions that Coccinelle could not parse."""
    offered, unparsed = dict[FileLine, list[BodyBug]](), []
    operators = MUSIC if settings.music else OPERATORS
    for file in files:
        by_line: dict[int, list[BodyBug]] = {}
        for program in bodies.configurations(file):
            found: dict[int, list[BodyBug]] = defaultdict(list)
            if not (program.is_cpp or settings.music):
                injection = inject(program, settings.injectors)
                unparsed += [f"{file}:{name}" for name in injection.unparsed]
                for candidate in injection.candidates:
                    owner = bodies.at(file, Span(candidate.edit.start, candidate.edit.end))
                    if owner and not candidate.duplicate_of and not candidate.unguards_a_check:
                        line = program.line(candidate.change.lost(program.tokens)[0].start)
                        found[line].append(
                            BodyBug.of(
                                owner, candidate.edit, candidate.fault_type, Maker.COCCINELLE
                            )
                        )
            elif not settings.names_injectors:
                for line, bug in by_probe_operators(
                    bodies.own(file), program, settings.seed, operators
                ):
                    found[line].append(bug)
            by_line = found | by_line  # an earlier configuration's bugs win a line
        offered |= {(file, line): by_line[line] for line in sorted(by_line)}
    draw = _in_real_mix if settings.real_mix else _at_random
    return draw(offered, settings.seed), list(dict.fromkeys(unparsed))


def _at_random(offered: Mapping[FileLine, Sequence[BodyBug]], seed: int) -> list[BodyBug]:
    bugs = [Random(f"{seed} {file} {line}").choice(own) for (file, line), own in offered.items()]
    Random(seed).shuffle(bugs)
    return bugs


def _in_real_mix(offered: Mapping[FileLine, Sequence[BodyBug]], seed: int) -> list[BodyBug]:
    """A weighted draw without replacement, in which a kind's bugs share its weight."""
    known = [(line, bug, bug.kind) for line, own in offered.items() for bug in own]
    known = [row for row in known if row[2] in PROJECT_MIX]
    supply, random = Counter(kind for *_, kind in known), Random(seed)
    known.sort(key=lambda row: random.expovariate(PROJECT_MIX[row[2]] / supply[row[2]]))
    drawn = dict[FileLine, BodyBug]()
    for line, bug, _ in known:
        drawn.setdefault(line, bug)
    return list(drawn.values())


def by_probe_operators(
    bodies: Iterable[Body], program: Program, seed: int, operators: Operators = OPERATORS
) -> Iterator[tuple[int, BodyBug]]:
    for body in (body for body in bodies if body.whole is program):
        # An assertion is ranked, but a bug in it would only change what is checked.
        probes = Probes(Elements(body.program, Specification(body.program)), seed)
        for line in probes.statements:
            for probe in probes.on(line, operators):
                fault_type = probe.operator.replace("-", "").upper()
                edit = probe.form is not None and plain_edit(probe.node, probe.form)
                if edit and classify(body.program, edit):
                    yield line, BodyBug.of(body, edit, fault_type, Maker.PROBE_OPERATORS)

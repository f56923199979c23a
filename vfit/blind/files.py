"""What a localizer gets of one task: the files of a blind copy, or a blind record."""

import base64
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from random import Random

from vfit.blind.correct_code import holder_of_correct_code
from vfit.blind.coverage import coverage_files
from vfit.blind.projects import Needs, needs_of_projects, project_files, unpacked
from vfit.errors import InputError
from vfit.runners.runner import Runner
from vfit.runners.standalone.files import program_harness, project_harness
from vfit.spectra.observations import Observations
from vfit.syntax.renaming import renamed
from vfit.tasks.blinding import PROGRAM, PROJECT_FOLDER, anonymous, blind_name
from vfit.tasks.documents import Executable, Files
from vfit.tasks.fault import Maker
from vfit.tasks.properties import Property, property_of, with_reach_error
from vfit.tasks.result import Oracle
from vfit.tasks.source import Source, code_only
from vfit.tasks.suite import FAILING_TESTS, NamedTest, StdioTest, Test, suite_bytes
from vfit.tasks.tables import csv_text
from vfit.tasks.task import ProjectTask, RecordedTask, Task, data_model_of
from vfit.tasks.truth import NO_FUNCTION, Element
from vfit.tasks.values import literal
from vfit.workers.pool import Progress

PROJECT_FILE = "project.yaml"
"""BenchExec would take an input file that ends in .yml for a task definition."""

_TYPE = re.compile(rb"\s*(typedef\b|(struct|union|enum|class)\b[^;=(]*\{[^}]*(\}\s*;)?\s*$)")
_BITS_OF_A_LIMIT = 3


@dataclass(frozen=True)
class Blinder:
    """Makes blind copies of the tasks to which it has no objection."""

    renaming_seed: int | None
    jobs: int
    progress: Progress
    observe: Callable[[Task], Observations] | None = None
    """Gives a task's observations, if the copies are to hold its coverage."""
    _needs: dict[str, Needs] = field(default_factory=dict)
    _failures: dict[str, str] = field(default_factory=dict)

    def objections(self, tasks: Sequence[Task]) -> dict[str, str]:
        """Why tasks cannot be handed out, by their names. This builds each project once."""
        in_projects = [task for task in tasks if isinstance(task, ProjectTask)]
        if in_projects and self.renaming_seed is not None:
            raise InputError(
                f"--rename: {in_projects[0].name} is a fault in a project, which keeps its names"
            )
        tried = self._needs.keys() | self._failures.keys()
        new = [task for task in in_projects if task.base_key not in tried]
        if new:
            for base, needs in needs_of_projects(new, self.jobs, self.progress).items():
                if isinstance(needs, str):
                    self._failures[base] = f"whose project gives no blind copy ({needs})"
                else:
                    self._needs[base] = needs
        return {task.name: found for task in tasks if (found := self._objection(task))}

    def _objection(self, task: Task) -> str:
        if not isinstance(task, ProjectTask):
            return lack_of_program(task)
        if failure := self._failures.get(task.base_key):
            return failure
        files = self.files_of(task)
        holder = holder_of_correct_code(task, {name: unpacked(files[name]) for name in files})
        return f"whose correct code also stands in {holder}" if holder else ""

    def files_of(self, task: ProjectTask) -> Files:
        """The files of a project that its blind copy needs, with the fault in them."""
        return project_files(task, self._needs[task.base_key])

    def copies(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Files]]:
        """The tasks with their files, the first of which is the one that a localizer is given.

        The tasks come by their blind names, so that the order tells nothing.
        """
        for task in sorted(tasks, key=blind_name):
            tests = [_blind_test(test, number) for number, test in enumerate(task.tests() or (), 1)]
            if isinstance(task, ProjectTask):
                files = _files_of_project(task, self.files_of(task))
            else:
                name, source = _blind_program(task, self.renaming_seed)
                harness = program_harness(name, source, tests) if tests else {}
                files = {name: source.text, **source.headers, **harness}
            rows = _blind_elements(task, next(iter(files)))
            table = csv_text([("file", "line", "last_line"), *rows])
            elements = table.encode(errors="surrogateescape")
            files |= {"tests.json": suite_bytes(tests), "elements.csv": elements}
            if self.observe:
                is_renamed = self.renaming_seed is not None
                files |= coverage_files(task, self.observe(task), next(iter(files)), is_renamed)
            yield task, files


def lack_of_program(task: Task) -> str:
    is_recorded = isinstance(task, RecordedTask)
    return "with only a recording, as a blind copy needs the program" if is_recorded else ""


def blind_record(blinder: Blinder, runner: Runner[Task]) -> bytes:
    """A task as one line of JSON. Each key always has values of one type, as Arrow needs."""
    task, others, description = runner.task, Files(), b""
    if isinstance(task, ProjectTask):
        program, texts = "", task.texts()
        others = {name: text for name, text in blinder.files_of(task).items() if name not in texts}
        description = task.read_project().description(".")
    else:
        program, source = _blind_program(task, blinder.renaming_seed)
        texts = {program: source.text, **source.headers}
    tests = task.tests() or []
    failing = [(number, test) for number, test in enumerate(tests, 1) if test.fails]
    record = {
        "format_version": 1,
        "id": blind_name(task),
        "data_model": str(data_model_of(task)),
        "files": [_file(name, text, name in texts) for name, text in (texts | others).items()],
        "elements": [
            {"file": file, "line": first, "last_line": last}
            for file, first, last in _blind_elements(task, program)
        ],
        "tests": len(tests),
        "failing": len(failing),
        "failing_tests": [
            _failure(runner, number, test, program) for number, test in failing[:FAILING_TESTS]
        ],
        "project": _decoded(description),
    }
    return json.dumps(record).encode() + b"\n"


def _file(name: str, content: bytes, is_source: bool) -> dict[str, object]:
    """A file in a record. One that is not UTF-8 has its exact bytes too."""
    text, is_executable = _decoded(content), isinstance(content, Executable)
    exact = "" if text.encode() == content else base64.b64encode(content).decode()
    shown = text if is_source or not exact else ""
    return {
        "name": name,
        "text": shown,
        "base64": exact,
        "source": is_source,
        "executable": is_executable,
    }


def _failure(runner: Runner[Task], number: int, test: Test, program: str) -> dict[str, object]:
    """A failing test in a record. Its stack names no functions, as they may be renamed."""
    task, replay = runner.task, runner.replay(test)
    places = (task.file_and_line(place) for _, place in replay.stack)
    if isinstance(test, StdioTest):
        name, given, expected = "", _decoded(test.stdin), _decoded(test.stdout)
    elif isinstance(test, NamedTest):
        name, given, expected = test.name, "", ""
    else:
        name, given, expected = "", ", ".join(map(literal, test.inputs)), ""
    return {
        "number": number,
        "name": name,
        "input": given,
        "expected_output": expected,
        "output": _decoded(replay.output),
        "ending": f"The run {replay.ending}.",
        "stack": " < ".join(f"{program or file}:{line}" for file, line in places),
    }


def _decoded(content: bytes) -> str:
    return content.decode(errors="replace")


def _files_of_project(task: ProjectTask, files: Files) -> Files:
    """A project keeps its comments and names, since nothing could hide which project it is."""
    project = task.read_project()
    return {
        PROJECT_FILE: project.description(PROJECT_FOLDER),
        "sources.txt": b"".join(os.fsencode(name) + b"\n" for name in task.line_counts()),
        **{f"{PROJECT_FOLDER}/{name}": text for name, text in files.items()},
        **project_harness(project, PROJECT_FOLDER),
    }


def _blind_program(task: Task, renaming_seed: int | None) -> tuple[str, Source]:
    """A single program's file name and source. With a seed, its identifiers get new names."""
    source = task.source().with_numbered_headers()
    program = PROGRAM + PurePath(task.single_file().program_file).suffix
    texts = {program: source.text, **source.headers}
    if task.has_property:  # all blind tasks have the same one
        failure = property_of(source.flattened())
        for name in list(texts) if failure is Property.ERROR_LABEL else [program]:
            texts[name] = with_reach_error(texts[name], failure)
    stem = PurePath(task.fault.base_task).stem.encode(errors="replace")
    texts = {name: anonymous(text, stem) for name, text in texts.items()}
    source = Source(texts.pop(program), data_model_of(task), texts)
    if renaming_seed is None:
        return program, source
    random = Random(f"{renaming_seed} {blind_name(task)}")
    try:  # the behaviour oracle hashes the globals in the order of their names
        return program, renamed(source, random, keeps_globals=task.fault.oracle is Oracle.BEHAVIOUR)
    except InputError as error:
        raise InputError(f"--rename: {task.name}: {error}") from error


def _blind_test(test: Test, number: int) -> Test:
    """A test without the name of its input's file, and with a coarse limit on its steps.

    The exact limit would tell how many steps the correct program takes. It is rounded in the
    direction that keeps the test's outcome.
    """
    if isinstance(test, StdioTest):
        test = replace(test, name=f"test-{number}")
    if not isinstance(test, NamedTest | StdioTest):
        return test
    unit = 1 << max(test.max_steps.bit_length() - _BITS_OF_A_LIMIT, 0)
    rounded_down = test.max_steps - test.max_steps % unit
    return replace(test, max_steps=rounded_down if test.fails else rounded_down + unit)


def _blind_elements(task: Task, program: str) -> list[tuple[str, int, int]]:
    """The file and the first and last line of each element. `program` names a single file.

    Format 2 has a real fault's definitions only if one of them is faulty, so they are left out.
    """
    elements = task.fault.truth.elements
    if task.fault.made_by is Maker.PEOPLE and task.fault.truth.version == 2:
        lines = {name: code_only(text).split(b"\n") for name, text in task.texts().items()}
        firsts = set({element.function: element for element in reversed(elements)}.values())
        elements = tuple(
            element
            for element in elements
            if not _is_definition(element, element in firsts, task, lines)
        )
    rows = set()
    for element in elements:
        file, first = task.file_and_line(element.first_line)
        name = file if isinstance(task, ProjectTask) else program
        rows.add((name, first, first + len(element.lines) - 1))
    return sorted(rows)


def _is_definition(
    element: Element, is_first: bool, task: Task, lines: Mapping[str, list[bytes]]
) -> bool:
    """Whether an element is no statement. The first element of a function may be its head."""
    file, first = task.file_and_line(element.first_line)
    text = b" ".join(lines[file][first - 1 : first - 1 + len(element.lines)])
    name = element.function.partition("(")[0].rpartition(":")[2].encode(errors="replace")
    is_head = re.match(
        rb"(?!\s*(if|while|for|switch)\b)[^;]*\b%s\s*\([^;]*$" % re.escape(name), text
    )
    return element.function == NO_FUNCTION or bool((is_first and is_head) or _TYPE.match(text))

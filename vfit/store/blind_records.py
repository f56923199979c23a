"""A blind task as one line of JSON, for a localizer that asks a language model."""

import json

from vfit.runners.runner import Runner
from vfit.store.blind_elements import blind_elements
from vfit.store.handing_out import own_files
from vfit.tasks.blinding import PROJECT_FOLDER, TESTS_FILE, blind_name
from vfit.tasks.suite import FAILING_TESTS, Test
from vfit.tasks.task import Task
from vfit.tasks.values import literal


def record_bytes(renaming_seed: int | None, runner: Runner[Task]) -> bytes:
    """Every record has every key, with values of one type, as Arrow's tables need."""
    task = runner.task
    files, tests = own_files(task, renaming_seed), task.tests() or []
    program = next(iter(files))
    if task.project:
        sources = {name: files[f"{PROJECT_FOLDER}/{name}"] for name in task.line_counts()}
    else:
        sources = {name: text for name, text in files.items() if name != TESTS_FILE}
    failing = [(number, test) for number, test in enumerate(tests, 1) if test.fails]
    record = {
        "format_version": 1,
        "id": blind_name(task),
        "data_model": str(task.data_model),
        "files": [{"name": name, "text": _text(text)} for name, text in sources.items()],
        "elements": [
            {"file": file, "line": first, "last_line": last}
            for file, first, last in blind_elements(task, program)
        ],
        "tests": len(tests),
        "failing": len(failing),
        "failing_tests": [_shown(runner, *each, program) for each in failing[:FAILING_TESTS]],
    }
    return json.dumps(record).encode() + b"\n"


def _shown(runner: Runner[Task], number: int, test: Test, program: str) -> dict[str, object]:
    """The stack has no names of functions, which a copy may have changed."""
    task, replay = runner.task, runner.replay(test)
    places = (task.file_and_line(place) for _, place in replay.stack)
    return {
        "number": number,
        "name": test.name if task.project else "",  # that of an input's file may name the task
        "input": ", ".join(map(literal, test.inputs)) if test.stdin is None else _text(test.stdin),
        "expected_output": _text(test.stdout),
        "output": _text(replay.output),
        "ending": f"The run {replay.ending}.",
        "stack": " < ".join(f"{file if task.project else program}:{line}" for file, line in places),
    }


def _text(content: bytes) -> str:
    return content.decode(errors="replace")

"""The files that a localizer gets for one task, in a staged copy or a blind archive."""

from random import Random

from vfit.errors import InputError
from vfit.runners.standalone.files import program_harness, project_harness
from vfit.store.blind_elements import ELEMENTS_FILE, blind_elements, elements_bytes
from vfit.syntax.renaming import renamed
from vfit.tasks.blinding import PROJECT_FOLDER, TESTS_FILE, blind_files, blind_name
from vfit.tasks.documents import Files
from vfit.tasks.result import Oracle
from vfit.tasks.source import Source
from vfit.tasks.task import ProjectTask, Task


def files_to_hand_out(task: Task, renaming_seed: int | None) -> Files:
    """The program comes first, and its elements and its harness last."""
    files = own_files(task, renaming_seed)
    program, *headers = (name for name in files if name != TESTS_FILE)
    if isinstance(task, ProjectTask):
        harness = project_harness(task.read_project(), PROJECT_FOLDER)
    else:
        source = Source(files[program], task.data_model, {name: files[name] for name in headers})
        harness = program_harness(program, source, tests) if (tests := task.tests()) else {}
    return {**files, ELEMENTS_FILE: elements_bytes(blind_elements(task, program)), **harness}


def own_files(task: Task, renaming_seed: int | None) -> Files:
    """The program and its tests. With a seed, each task gets names of its own."""
    task.require_source("a blind copy")
    files = blind_files(task)
    if renaming_seed is None:
        return files
    if task.project:
        raise InputError(f"--rename: {task.name} is a fault in a project, which keeps its names")
    program, *headers = (name for name in files if name != TESTS_FILE)
    source = Source(files[program], task.data_model, {name: files[name] for name in headers})
    random = Random(f"{renaming_seed} {blind_name(task)}")
    try:  # the behaviour oracle hashes the globals in the order of their names
        new = renamed(source, random, keeps_globals=task.fault.oracle is Oracle.BEHAVIOUR)
    except InputError as error:
        raise InputError(f"--rename: {task.name}: {error}") from error
    return {**files, program: new.text, **new.headers}

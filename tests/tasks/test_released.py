"""What a program could do with the classes of the first release."""

from tests.support import ROOT
from vfit import api
from vfit.tasks.definition import definition_bytes

FIELDS = (
    "path program_file diff_file tests_file property_file headers data_model fault kind project"
)


def test_each_kind_of_task_has_the_fields_and_the_constructor():
    for tree, kind in (
        ("verification", "verification"),
        ("stdio", "stdio"),
        ("in-project", "project"),
    ):
        task = api.load_tree(ROOT / "tests/fixtures/version1" / tree)[0]
        assert isinstance(task, api.Task) and task.kind == kind
        assert api.Task(*(getattr(task, name) for name in FIELDS.split())) == task
        assert definition_bytes(task).replace(b"    rule: 1\n", b"") == task.path.read_bytes()


def test_each_kind_of_test_has_the_fields_and_the_constructor():
    for values in (
        ((1, 2.5), True, "", None, b"", 0),
        ((), False, "a", None, b"", 9),
        ((), True, "a", b"1", b"2", 9),
    ):
        test = api.Test(*values)
        assert (
            test.inputs,
            test.fails,
            test.name,
            test.stdin,
            test.stdout,
            test.max_steps,
        ) == values

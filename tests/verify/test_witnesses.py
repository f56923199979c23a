import pytest
import yaml

from vfit.verify.witnesses import inputs_of_witness


def inputs_of(folder, code, *waypoints):
    """`?` stands for a call of an input function. A waypoint is its type, line and constraint."""
    content = [
        {"type": kind, "action": "follow", "location": {"line": at}, "constraint": {"value": value}}
        for kind, at, value in waypoints
    ]
    segments = [{"segment": [{"waypoint": waypoint}]} for waypoint in content]
    (folder / "witness.yml").write_text(yaml.dump([{"content": segments}]))
    return inputs_of_witness(folder, code.replace("?", "__VERIFIER_nondet_int()").encode())


@pytest.mark.parametrize(
    ("condition", "branches", "values"),
    [
        ("if (?) {", ["true"], (1,)),
        ("if (!?) {", [True], (0,)),
        ("while (?) {", ["true", "true", "false"], (1, 1, 0)),
        ("if (? > 41) {", ["true"], (42,)),
        ("while ((c = ?) != 9) {", ["true", "false"], (10, 9)),
        ("switch (?) {", ["3", "default"], (3, 0)),
        ("if (other) {", ["true"], ()),
    ],
)
def test_a_branch_gives_the_input_that_it_tests(tmp_path, condition, branches, values):
    waypoints = [("branching", 1, branch) for branch in branches]
    later = "assumption", 3, "x == (-7)"
    assert inputs_of(tmp_path, f"{condition}\nx = ?;\nf();", *waypoints, later) == (*values, -7)


def test_a_branch_on_a_variable_gives_its_input_unless_that_is_stated(tmp_path):
    code, taken = "{\nt = ?;\n}\nif (t) {", ("branching", 4, "true")
    assert inputs_of(tmp_path, code, taken, ("branching", 4, "false")) == (1, 0)
    assert inputs_of(tmp_path, code, ("assumption", 4, "t == 5"), taken, taken) == (5, 1)


def test_a_stated_result_is_not_counted_again(tmp_path):
    result = "function_return", 1, "\\result == 6"
    assert inputs_of(tmp_path, "if (?) {", result, ("branching", 1, "true")) == (6,)
    assert inputs_of(tmp_path, "x = ?;\nf();", result, ("assumption", 2, "x == 6")) == (6,)

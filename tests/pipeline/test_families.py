"""Near-copies are one family: no edit twice, and one side of the split."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ABS, generate, vfit, write
from vfit import api
from vfit.store.split import split_bases
from vfit.tasks.family import Families, sketch_of


def machine_of(numbers, prefix=""):
    steps = "".join(f"  if (x == {n}) state = {n + 1};\n" for n in numbers)
    return f"{prefix}int state;\nint main(void) {{\n  int x = __VERIFIER_nondet_int();\n{steps}}}\n"


@given(st.integers(20, 400), st.integers(0, 400))
def test_a_near_copy_shares_most_statements_and_not_just_its_headers(size, shift):
    header = "".join(f"struct s{n} {{ int a{n}; }}; int f{n}(void);\n" for n in range(50))
    one, other = (machine_of(range(at, at + size), header).encode() for at in (0, shift))
    (families := Families()).add("one", "first", sketch_of(one))
    shared = max(size - shift, 0) + 1
    jaccard = shared / (2 * (size + 1) - shared)
    if not 0.35 < jaccard < 0.65:  # else the estimate may fall on either side
        assert families.nearest(sketch_of(other)) == ("first" if jaccard > 0.5 else None)


@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(0, 9)), min_size=1), st.integers(0, 9))
def test_a_family_is_on_one_side_also_when_it_grows(bases, known):
    categories = {str(at): category for at, (category, _) in enumerate(bases)}
    families = {str(at): str(family) for at, (_, family) in enumerate(bases)}
    earlier = split_bases(dict(list(categories.items())[:known]), {}, families)
    split = split_bases(categories, earlier, families)
    assert len({(families[label], side) for label, side in split.items()}) == len(
        set(families.values())
    )


def test_no_edit_is_published_twice_in_a_family(tmp_path):
    for name, numbers in ("a", range(12)), ("b", [20, *range(1, 12)]), ("c", range(40, 52)):
        write(tmp_path / "in" / f"{name}.c", machine_of(numbers))
    options = ["--evidence=tested", "--oracle=behaviour", "--fault-type=MIFS", "--max-per-type=7"]
    config = tmp_path / "weak.yml"  # no proof, so no verifier run for each task
    config.write_text("format_version: 1\nverifiers:\n  cbmc: {options: [--partial-loops]}\n")
    options += ["--max-passing=1", "--verifier=cbmc", f"--config={config}", "--jobs=2"]
    vfit("generate", tmp_path / "in", "--out", tmp_path / "tree", *options)
    removed, families = {"a": [], "b": [], "c": []}, {}
    for task in api.load_tree(tmp_path / "tree"):
        removed[task.name[0]] += [e for e in task.diff().splitlines() if e.startswith(b"-  if")]
        families[task.name[0]] = task.fault.stated_family
    assert len(removed["a"]) == len(removed["c"]) == 7 and len(removed["b"]) >= 5
    assert set(removed["a"]).isdisjoint(removed["b"])
    assert families["a"] == families["b"] != families["c"]


@pytest.mark.parametrize("how", ["pruned", "changed"])
def test_an_edit_that_is_withdrawn_goes_to_a_near_copy(tmp_path, how):
    first, tree = tmp_path / "in/b.c", tmp_path / "tree"
    code = ABS + "".join(f"int f{n}(void) {{ return {n}; }}\n" for n in range(10))
    command = [tmp_path / "in", "--out", tree, "--fault-type=MIA", "--prune"]
    generate(write(first, code).parent, *command[1:])
    write(tmp_path / "in/a.c", code.replace("100", "50"))
    generate(*command)
    assert [task.name for task in api.load_tree(tree)] == ["b_MIA_1"]
    first.unlink() if how == "pruned" else write(first, code.replace("-x;", "x;"))
    generate(*command)
    assert [task.name for task in api.load_tree(tree)] == ["a_MIA_1"]

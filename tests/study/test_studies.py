from dataclasses import replace
from random import Random

import pytest

from tests.made_up import case, dataset, observations
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.results import Attempt, Results, TaskResult
from vfit.learn.recipe import Folds, Recipe
from vfit.spectra.budget import Budget
from vfit.study.experiment import MARGIN, Accuracy, Experiment
from vfit.study.fixes import restores
from vfit.study.intuition import capped, intuition_study, statements_of
from vfit.study.operators import (
    MIN_KILL_RATE,
    MIN_PROBES,
    MOST_OPERATORS,
    chosen_operators,
    operator_study,
)
from vfit.study.rankers import budget_study, validation
from vfit.tasks.edit import Edit
from vfit.tasks.fault import Maker
from vfit.tasks.truth import OneFault

# Test 1 of three fails.
PROBES = [
    (1, "011", "000", [0, 0, 0], "logic"),
    (2, "000", "111", [0.1, 0.4, 0.2], "logic"),
    (3, "110", "101", [0.5, 0, 0.2], "boundary"),
    (3, "011", "000", [0, 0, 0], "boundary"),
    (3, "011", "100", [0.1, 0, 0], "logic"),
]
PROBED = observations(["111"] * 3, "100", PROBES)


def test_intuition_by_hand():
    cases = dataset(
        case("holds", PROBED, (3,)),
        case("reversed", PROBED, (2,), kind="MFC"),
        case("silent", PROBED, (1,), kind="MFC"),
        case("lost", PROBED, unobserved="it does not build"),
    )
    findings = intuition_study([cases], Experiment())
    points = {
        r["method"]: list(r.values())[4:] for r in findings.rows("tasks") if r["task"] == "holds"
    }
    assert points["results"] == pytest.approx([2 / 3, 1 / 3, 1 / 3, 2 / 3])
    assert points["paths"] == pytest.approx([0.6 / 3, 0.2 / 6, 0.1 / 2, 0.6 / 4])
    # Where no probe of the fault is killed, the second assertion holds for that very reason.
    keys = ("type", "tasks", "first", "second", "both", "no_effect")
    assert [[row[key] for key in keys] for row in findings.rows("results")] == [
        ["all", 3, 1 / 3, 2 / 3, 1 / 3, 1 / 3],
        ["MFC", 2, 0, 1 / 2, 0, 1 / 2],
        ["MIA", 1, 1, 1, 1, 0],
    ]
    assert [findings.rows("results")[0][key] for key in ("both_low", "both_high")] == [0, 1]


def test_intuition_has_a_row_for_each_project_and_number_of_faults():
    def of(name, project, faults):
        made = case(name, PROBED, (3,))
        parts = (OneFault("MIA", "coccinelle", (3,)),) * faults
        truth = replace(made.task.fault.truth, files=("a.c",), faults=parts)
        fault = replace(made.task.fault, category=project, truth=truth)
        return replace(made, task=replace(made.task, fault=fault))

    cases = dataset(of("a", "left", 0), of("b", "left", 2), of("c", "right", 0))
    rows = intuition_study([cases], Experiment()).rows("results")
    assert [(row["project"], row["faults"], row["tasks"]) for row in rows] == [
        *[("all", "all", 3), ("left", "all", 2), ("right", "all", 1)],
        *[("all", "1", 2), ("all", "2", 1)],
    ]


@pytest.mark.parametrize(("beta", "top1"), [(0, 0), (1, 1)])
def test_beta_weighs_the_passing_tests(beta, top1):
    probes = [(2, "01", "11", [0.5, 0.4]), (3, "01", "10", [0.3, 0])]
    cases = dataset(case("a", observations(["111"] * 2, "10", probes)))
    assert intuition_study([cases], Experiment(), beta=beta).rows("top")[0]["path_top1"] == top1


def test_a_sample_of_statements_keeps_the_faulty_ones():
    task = case("a", observations(["1" * 9] * 2, "10"), (4, 7)).task
    few, more, every = (set(statements_of(task, most, 0)) for most in (1, 3, None))
    assert {4, 7} < few < more < every == set(range(1, 10)) and (len(few), len(more)) == (3, 5)


def test_no_localizer_gets_the_lines_that_a_study_chose():
    studied = Budget(0, 10, further_lines=(3,))
    assert not studied.includes(Budget()) and not Budget(1, 10).includes(studied)
    assert Budget(0.05, 2).includes(Budget(0.7, 0))
    observed = replace(PROBED, budget=studied).within(Budget(0, 3))
    assert len(observed.probes) == 0


def test_a_smaller_cap_is_part_of_a_larger_one():
    samples = [set(capped(PROBED, most, Random(1))) for most in (2, 4, 9, None)]
    assert list(map(len, samples)) == [2, 4, 5, 5] and samples[0] < samples[1]


def test_operators_by_hand():
    findings = operator_study([dataset(case("a", PROBED, (3,)))], Experiment(), 1, 0.7)
    rows = [
        {k: v for k, v in row.items() if "rate_low" not in k and "rate_high" not in k}
        for row in findings.rows("operators")
    ]
    assert [list(row.values()) for row in rows] == [
        ["boundary", 2, 1, 1, 0.5, 0.5, None, "no"],
        ["logic", 1, 1, 0, 1, 0, 0, "yes"],
    ]
    assert findings.conclusions["operators"] == ["logic"]


def test_the_cheapest_budget_by_hand():
    # Ochiai ranks the ten lines in order. Only the second probe of line 4 shows the fault.
    coverage = ["1" * 10, *("0" * n + "1" * (10 - n) for n in range(1, 11))]
    probes = [
        (line, f"{(line, turn) == (4, 1):d}" + "1" * 10, "0" * 11, [0] * 11)
        for line in range(1, 11)
        for turn in range(3)
    ]
    observed = replace(observations(coverage, "1" + "0" * 10, probes), budget=Budget(1, 3))
    cases = replace(
        dataset(*(case(f"t{n}", observed, (4,)) for n in range(8))), budget=Budget(1, 3)
    )
    findings = budget_study([cases], Experiment(), "muse", Level.LINE, grid=False, margin=0.4)
    cheapest = findings.conclusions["cheapest"]
    assert [cheapest[key] for key in ("line_ratio", "probes_per_line", "top1")] == [0.4, 2, 1]
    assert cheapest["saved"] == pytest.approx(1 - 8 / 30)
    assert cheapest["runs_saved"] == pytest.approx(1 - 2 * (1 + 2 + 3 + 4) / (3 * 55))
    worse = [
        (r["line_ratio"], r["probes_per_line"]) for r in findings.rows("line") if r["p"] < 0.05
    ]
    assert worse == [(0.3, 3), (0.2, 3), (0.1, 3), (0.4, 1)]
    whole_grid = budget_study([cases], Experiment(), "muse", Level.LINE, True)
    assert len(whole_grid.rows("line")) == 30
    assert whole_grid.conclusions["cheapest"]["saved"] == 0  # eight tasks cannot show 3 points


def accuracy_with(top1, top5, tasks=257):
    """Tasks whose fault is first, or among the first five, for so many percent."""
    observed = observations(["1" * 9] * 2, "10", [])
    results = []
    for number in range(tasks):
        rank = 1 + (number >= round(top1 * tasks / 100)) + 5 * (number >= round(top5 * tasks / 100))
        task = case(f"t{number}", observed, (9,)).task
        task = replace(task, fault=replace(task.fault, base_sha256=f"{number:064x}"))
        ranking = {**dict.fromkeys(range(1, rank), 2.0), 9: 1.0}
        results.append(TaskResult(task, task.fault.truth, {"run": Attempt(ranking)}))
    return Accuracy(Results(["run"], results, Ties.WORST))


@pytest.mark.parametrize(
    ("top1", "top5", "is_no_worse"),
    [(43.8, 77.6, True), (43.6, 78.1, True), (40.4, 75.3, False), (40.1, 74.3, False)],
)
def test_the_margin_on_table_iii_of_yang_et_al(top1, top5, is_no_worse):
    """The rows for 90%, 80%, 30% and 10% of the lines, against that for all."""
    loss = accuracy_with(top1, top5).tested_against(accuracy_with(43.8, 77.7), Level.LINE)["loss"]
    assert (loss <= MARGIN) == is_no_worse


def test_the_choice_on_table_7_of_xing_et_al():
    killed_and_all = {
        "InlineConstant": (60, 115),
        "NegateConditionals": (66, 89),
        "RemoveConditional": (92, 177),
        "NonVoidMethodCall": (97, 149),
        "EmptyObjectReturnVals": (4, 4),
        "ArgumentPropagation": (20, 41),
        "PrimitiveReturns": (11, 14),
        "ConstructorCall": (14, 17),
        "ConditionalsBoundary": (12, 32),
        "MemberVariable": (7, 8),
        "Math": (22, 31),
        "NullReturnVals": (9, 12),
    }
    table = {name: {"killed": killed, "probes": n} for name, (killed, n) in killed_and_all.items()}
    named = {"NegateConditionals", "RemoveConditional", "Math"}
    chosen = chosen_operators(table, MIN_PROBES, MIN_KILL_RATE, MOST_OPERATORS)
    assert set(chosen) == named | {"InlineConstant", "NonVoidMethodCall"}


@pytest.mark.parametrize(
    ("faulty", "old", "new", "undone"),
    [
        ("x = a - 4;", "a - 4", "((a) + (4))", True),
        ("x = a + 3;", "3", "(3 + 1)", True),
        ("x = a + 3;", "a", "(a + 1)", False),  # it does the same, and is not the same
        ("x = (!(a + 4));", "(!(a + 4))", "(!((!(a + 4))))", True),
        ("x = a + 4; f();", "f()", "(void)0", True),
        ("x = a + 5;", "5", "(5 + 1)", False),
    ],
)
def test_what_exactly_undoes_a_fault(faulty, old, new, undone):
    edit = Edit(faulty.index(old), faulty.index(old) + len(old), new.encode())
    assert restores(edit, faulty.encode(), b"x = a + 4; /* the base */") == undone


def test_faults_of_probe_operators_are_also_scored_without_the_probe_that_undoes_them():
    observed = observations(["111"] * 2, "10", [(3, "11", "10", [0, 0]), (2, "01", "10", [0, 0])])
    cases = [case(f"t{n}", observed) for n in range(2)]
    faults = [replace(e.task.fault, made_by=Maker.PROBE_OPERATORS) for e in cases]
    cases = [replace(e, task=replace(e.task, fault=f)) for e, f in zip(cases, faults, strict=True)]
    findings = validation(dataset(*cases), Experiment(recipe=Recipe(epochs=1), folds=Folds(2, 1)))
    ranks = {row["localizer"]: row["mfr"] for row in findings.rows("line")}
    assert (ranks["muse"], ranks["muse-no-undo"]) == (1, 3) and "learned-no-undo" in ranks
    assert "flatters" in findings.warnings[0]

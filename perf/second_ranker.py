"""A second opinion on how far the text gives faults away. It shares no feature with `text`.

Gradient-boosted trees see each element's syntax tree, GCC's warnings, and how surprising its tokens
are to a trigram model of other bases and of the rest of its file. Folds are by base. It needs
scikit-learn.

python -m perf.second_ranker TREE [--set FILE]
"""

import argparse
import math
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import GroupKFold

from vfit.evaluate.metrics import METRICS, metrics_of
from vfit.evaluate.ranks import Ties, score
from vfit.syntax.kinds import LOOPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.truth import Elements
from vfit.tasks.subset import Subset, load_tasks
from vfit.tasks.task import Task

_SYMBOLS = b"= += -= ++ -- + - * / % < <= > >= == != && || ! & | << >> [ ( -> . ? 0 1 2".split()
_GCC = "gcc -fsyntax-only -Wall -Wextra -Wlogical-op -Wduplicated-cond -Wduplicated-branches -xc -"


def trigrams(words: list[bytes]) -> list[tuple[bytes, ...]]:
    padded = [b";", b";", *words]
    return list(zip(padded, padded[1:], padded[2:], strict=False))


def without_names(words: list[bytes]) -> list[bytes]:
    kept = (b"if", b"for", b"while", b"return", b"else", b"int", b"break")
    return [b"x" if re.match(rb"[A-Za-z_]", word) and word not in kept else word for word in words]


def surprise(grams: list[tuple[bytes, ...]], counts: Counter[Any], own: int = 0) -> list[float]:
    """The mean and the highest. `own` is taken from each count."""
    bits = [-math.log2((counts[gram] - own + 0.1) / (counts[gram[:2]] - own + 2)) for gram in grams]
    return [sum(bits) / len(bits), max(bits)]


def model_of(words: list[bytes]) -> Counter[Any]:
    return Counter(key for gram in trigrams(words) for key in (gram, gram[:2]))


def syntax_of(node: Node, uses: Counter[Any]) -> list[float]:
    words = node.program.tokens.within(node.head)
    inside = (
        [inner for inner in node.walk() if node.head.holds(inner.span)] if not node.bodies else []
    )
    inside = inside or [inner for c in node.children if c not in node.bodies for inner in c.walk()]
    names = [inner.name for inner in inside if inner.kind is Kind.NAME]
    siblings = node.parent.bodies if node.parent else []
    return [
        *(node.kind is kind for kind in (Kind.IF, Kind.RETURN, Kind.DECLARATION, Kind.CALL)),
        *(node.kind in LOOPS, len(words), len(inside), len(names), len(set(names))),
        *(words.count(symbol) for symbol in _SYMBOLS),
        sum(outer.kind in LOOPS for outer in node.ancestors()),
        sum(outer.kind is Kind.IF for outer in node.ancestors()),
        *(siblings.index(node), len(siblings) - siblings.index(node)),
        min((uses[node.function.name, name] for name in names), default=0),
        len(list(node.function.statements())),
    ]


class Example:
    def __init__(self, task: Task) -> None:
        program = Program(task.source())
        elements, self.truth = Elements(program), task.fault.truth
        said = subprocess.run(_GCC.split(), input=program.text, capture_output=True).stderr
        warned = Counter(map(int, re.findall(rb"<stdin>:(\d+):\d+: warning", said)))
        uses = Counter(
            (f.name, node.name)
            for f in program.functions
            for node in f.walk()
            if node.kind is Kind.NAME
        )
        own, heads = model_of(program.tokens.words), [node.head for node in elements.nodes]
        self.lines = [program.line(head.start) for head in heads]
        self.faulty = [elements.element(node) in self.truth.faulty for node in elements.nodes]
        self.grams = [trigrams(without_names(program.tokens.within(head))) for head in heads]
        around = (program.tokens.range(head) for head in heads)
        whole = trigrams(program.tokens.words)
        self.rows = [
            [*syntax_of(node, uses), warned[line], *surprise(whole[at.start : at.stop], own, 1)]
            for node, line, at in zip(elements.nodes, self.lines, around, strict=True)
        ]

    def table(self, others: Counter[Any]) -> np.ndarray:
        pairs = zip(self.rows, self.grams, strict=True)
        rows = np.array([[*row, *surprise(grams, others)] for row, grams in pairs], float)
        return np.column_stack([rows, np.roll(rows, 1, 0)[:, :6], np.roll(rows, -1, 0)[:, :6]])

    def top1(self, scores: np.ndarray) -> float:
        ranking: dict[int, float] = {}
        for line, value in zip(self.lines, scores, strict=True):
            ranking[line] = max(value, ranking.get(line, value))
        standing = score(self.truth, ranking).line
        return metrics_of(standing, Ties.EXPECTED)[METRICS.index("top1")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--set", type=Path, action="append", default=[])
    arguments = parser.parse_args()
    tasks = load_tasks(arguments.tree, Subset(sets=arguments.set))
    examples, groups = list(map(Example, tasks)), [task.fault.family for task in tasks]
    bases = {
        group: model_of(without_names(Program(task.base()).tokens.words))
        for group, task in dict(zip(groups, tasks, strict=True)).items()
    }
    hits = []
    for train, test in GroupKFold(10).split(tasks, groups=groups):
        seen = sum((bases[group] for group in {groups[at] for at in train}), Counter())
        others = {group: seen - bases[group] for group in {groups[at] for at in train}}
        tables = [examples[at].table(others[groups[at]]) for at in train]
        trees = HistGradientBoostingClassifier(learning_rate=0.05, max_iter=200, random_state=0)
        trees.fit(np.concatenate(tables), np.concatenate([examples[at].faulty for at in train]))
        hits += [
            examples[at].top1(trees.decision_function(examples[at].table(seen))) for at in test
        ]
    chance = np.mean([example.top1(np.zeros(len(example.lines))) for example in examples])
    print(f"{len(tasks)} tasks: Top-1 {np.mean(hits):.1%} against {chance:.1%} by chance,", end=" ")
    print(f"or {np.mean(hits) / chance:.2f} times")


if __name__ == "__main__":
    main()

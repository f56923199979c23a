"""Options that go together, and the lab that they describe. A command takes a group as one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields, is_dataclass, replace
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from vfit.cli import console, options
from vfit.cli.notes import note_older_tasks
from vfit.cli.progress import Bar
from vfit.evaluate.ranks import Ties
from vfit.learn.localizers import choose_localizers
from vfit.learn.recipe import Folds, Grouping, Learner
from vfit.localize.catalogue import Localizer
from vfit.measuring import Lab
from vfit.sandbox.limits import MEMORY_LIMIT, TIME_LIMIT
from vfit.spectra.budget import POOL, Budget
from vfit.study.experiment import Experiment
from vfit.tasks.subset import Subset
from vfit.tasks.task import Task
from vfit.verify.panel import Provers


class ConsoleLab(Lab):
    """Shows progress and warnings on the console."""

    def warn(self, text: str) -> None:
        console.warn(text)

    def note(self, text: str) -> None:
        console.warn(text, "dim")

    def load(self, tree: Path, subset: Subset) -> list[Task]:
        note_older_tasks(tasks := super().load(tree, subset), tree)
        return tasks

    @contextmanager
    def progress(self, unit: str, total: int | None = None) -> Iterator[Callable[..., None]]:
        with Bar(unit, total, console.err) as bar:

            def tick(done: int = 0) -> None:
                bar.update(advance=done)
                bar.tick()

            yield tick


@dataclass(frozen=True)
class Choice:
    """The options that choose tasks."""

    fault_type: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TYPE",
            help="Use only the tasks of this fault type, such as MIA. Repeat it for several.",
        ),
    ] = None
    category: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Use only the tasks of this category, which is the name of the folder that held "
            "their base. Repeat it for several.",
        ),
    ] = None
    name: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATTERN",
            help="Use only the tasks whose name matches this pattern, such as 'abs_*'. Repeat it "
            "for several.",
        ),
    ] = None
    sets: Annotated[
        list[Path] | None,
        typer.Option(
            "--set",
            metavar="FILE",
            help="Use only the tasks that this .set file lists, such as TREE/sets/core.set. Repeat "
            "it for several.",
        ),
    ] = None

    def subset(self) -> Subset:
        return Subset(self.fault_type or (), self.category or (), self.name or (), self.sets or ())

    def tasks(self, tree: Path) -> list[Task]:
        return ConsoleLab().load(tree, self.subset())


@dataclass(frozen=True)
class Verifying:
    verifier: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Use this verifier. 'vfit doctor' lists the names. Repeat it for several.",
            show_default="cbmc, esbmc and eva, as installed",
        ),
    ] = None
    time_limit: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="SECONDS",
            help="Give each run of a verifier this much CPU time.",
            show_default=str(TIME_LIMIT),
        ),
    ] = None
    memory_limit: Annotated[
        str | None,
        typer.Option(
            metavar="SIZE",
            help="Give each run of a verifier this much memory, such as 500MB or 8GiB.",
            show_default=MEMORY_LIMIT,
        ),
    ] = None
    config: options.Config = None

    def provers(self) -> Provers:
        return Provers.chosen(**given_options(self))


@dataclass(frozen=True)
class Probing:
    line_ratio: options.LineRatio = Budget.line_ratio
    probes_per_line: options.ProbesPerLine = Budget.probes_per_line
    seed: options.ProbeSeed = 0
    operators: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Make probes only with the operators in this file, which 'vfit study operators' "
            "wrote.",
        ),
    ] = None
    stop_at_repair: Annotated[
        bool,
        typer.Option(
            "--stop-at-repair", help="Probe no further lines once a probe makes all tests pass."
        ),
    ] = False
    solver_time: Annotated[
        int,
        typer.Option(
            min=1,
            metavar="SECONDS",
            help="Give the localizer formula this much CPU time for each task.",
        ),
    ] = Budget.solver_seconds

    def budget(self) -> Budget:
        budget = options.budget(
            self.line_ratio, self.probes_per_line, self.seed, self.stop_at_repair
        )
        return replace(budget, solver_seconds=self.solver_time)

    def localizers(
        self, names: list[str], models: list[Path]
    ) -> tuple[dict[str, Localizer], Budget]:
        return choose_localizers(names, models, self.operators, self.budget(), console.warn)


@dataclass(frozen=True)
class Observing:
    line_ratio: options.LineRatio = Budget.line_ratio
    probes_per_line: options.ProbesPerLine = Budget.probes_per_line
    probe_seed: options.ProbeSeed = 0
    cache: options.Cache = None
    jobs: options.Jobs = options.CORES

    def budget(self) -> Budget:
        return options.budget(self.line_ratio, self.probes_per_line, self.probe_seed)

    def lab(self) -> Lab:
        return ConsoleLab(self.cache, self.jobs)


@dataclass(frozen=True)
class Exhaustive(Observing):
    line_ratio: options.LineRatio = 1.0
    probes_per_line: options.ProbesPerLine = POOL


@dataclass(frozen=True)
class Training:
    feature_set: options.FeatureSet = "paper"
    seed: Annotated[
        int,
        typer.Option(
            metavar="N", help="Seed the split into folds and the training with this number."
        ),
    ] = 0
    folds: Annotated[
        int,
        typer.Option(
            min=2,
            max=1000,
            metavar="N",
            help="Split the tasks into this many folds for cross-validation.",
        ),
    ] = Folds.count
    folds_by: Annotated[
        Grouping,
        typer.Option(
            metavar="UNIT",
            help="Keep all tasks of a base in one fold (base), or assign each task by itself "
            "(fault). The second is what Yang et al. do, and it tests a model on bases that "
            "it was trained on.",
        ),
    ] = Folds.by
    ties: options.TieRule = Ties.WORST
    learner: Annotated[
        Learner,
        typer.Option(
            metavar="NAME",
            help="Fit the small neural network of Yang et al. (network), or gradient-boosted "
            "decision trees (trees).",
        ),
    ] = Learner.NETWORK

    def experiment(self, repeats: int) -> Experiment:
        settings = asdict(self)
        return Experiment.of(features=settings.pop("feature_set"), repeats=repeats, **settings)


def given_options(group: Any) -> dict[str, Any]:
    """The options of a group that differ from their defaults."""
    values = {option: getattr(group, option.name) for option in fields(group)}
    return {o.name: value for o, value in values.items() if value not in (o.default, [])}


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the fields of each dataclass parameter, in its place."""
    own = signature(command).parameters
    groups: dict[str, Any] = {n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)}
    flat = [
        option.replace(kind=Parameter.KEYWORD_ONLY)
        for name, parameter in own.items()
        for option in (
            signature(groups[name]).parameters.values() if name in groups else [parameter]
        )
    ]

    @wraps(command)
    def flattened(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{option.name: given.pop(option.name) for option in fields(group)})
        command(**given)

    flattened.__signature__ = Signature(flat)  # type: ignore[attr-defined]
    flattened.__annotations__ = {option.name: option.annotation for option in flat}
    return flattened

"""Options that go together, and the lab that they describe. A command takes a group as one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from vfit.benchexec.command import TIME_LIMIT, Isolation
from vfit.cli import console, options
from vfit.cli.options import flag, option, output
from vfit.cli.progress import Bar, note_older_tasks
from vfit.errors import InputError
from vfit.evaluate.metrics import METRICS
from vfit.evaluate.ranks import Level, Ties
from vfit.lab import Lab
from vfit.learn.localizers import choose_localizers
from vfit.learn.recipe import Folds, Grouping, Learner
from vfit.localize.catalogue import Localizer
from vfit.sandbox.limits import MEMORY_LIMIT
from vfit.spectra.budget import POOL, Budget
from vfit.study.experiment import Experiment
from vfit.tasks.subset import Subset
from vfit.tasks.task import Task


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

    fault_type: list[str] | None = option(
        "TYPE", "Use only the tasks of this fault type, such as MIA. Repeat it for several."
    )
    category: list[str] | None = option(
        "NAME",
        "Use only the tasks of this category, which is the name of the folder that held their "
        "base. Repeat it for several.",
    )
    name: list[str] | None = option(
        "PATTERN",
        "Use only the tasks whose name matches this pattern, such as 'abs_*'. Repeat it for "
        "several.",
    )
    sets: list[Path] | None = option(
        "FILE",
        "Use only the tasks that this .set file lists, such as TREE/sets/core.set. Repeat it for "
        "several.",
        name="--set",
    )
    sample: int | None = options.SAMPLE
    sample_seed: int = option("N", "Seed the sample of tasks with this number.", default=0)

    def subset(self) -> Subset:
        lists = self.fault_type or (), self.category or (), self.name or (), self.sets or ()
        return Subset(*lists, self.sample, self.sample_seed)

    def tasks(self, tree: Path) -> list[Task]:
        return ConsoleLab().load(tree, self.subset())


@dataclass(frozen=True)
class Probing:
    line_ratio: float = options.LINE_RATIO
    probes_per_line: int = options.PROBES_PER_LINE
    seed: int = options.PROBE_SEED
    music: bool = options.MUSIC
    operators: Path | None = option(
        "FILE",
        "Make probes only with the operators in this file, which 'vfit study operators' wrote.",
    )
    stop_at_repair: bool = flag("Probe no further lines once a probe makes all tests pass.")
    solver_time: int = option(
        "SECONDS",
        "Give the localizer formula this much CPU time for each task.",
        default=Budget.solver_seconds,
        min=1,
    )

    def budget(self) -> Budget:
        budget = options.budget(self.line_ratio, self.probes_per_line, self.seed, self.music)
        return replace(budget, stops_at_repair=self.stop_at_repair, solver_seconds=self.solver_time)

    def localizers(
        self, names: list[str], models: list[Path]
    ) -> tuple[dict[str, Localizer], Budget]:
        return choose_localizers(names, models, self.operators, self.budget(), console.warn)


@dataclass(frozen=True)
class Observing:
    line_ratio: float = options.LINE_RATIO
    probes_per_line: int = options.PROBES_PER_LINE
    probe_seed: int = options.PROBE_SEED
    music: bool = options.MUSIC
    cache: Path | None = options.CACHE
    jobs: int = options.JOBS

    def budget(self) -> Budget:
        return options.budget(self.line_ratio, self.probes_per_line, self.probe_seed, self.music)

    def lab(self) -> Lab:
        return ConsoleLab(self.cache, self.jobs)


@dataclass(frozen=True)
class Exhaustive(Observing):
    line_ratio: float = options.LINE_RATIO.with_default(1.0)
    probes_per_line: int = options.PROBES_PER_LINE.with_default(POOL)


@dataclass(frozen=True)
class Training:
    feature_set: str = options.FEATURE_SET
    seed: int = option(
        "N", "Seed the split into folds and the training with this number.", default=0
    )
    folds: int = option(
        "N",
        "Split the tasks into this many folds for cross-validation.",
        default=Folds.count,
        min=2,
        max=1000,
    )
    folds_by: Grouping = option(
        "UNIT",
        "Keep all tasks of a base in one fold (base), or assign each task by itself (fault). The "
        "second is what Yang et al. do, and it tests a model on bases that it was trained on.",
        default=Folds.by,
    )
    ties: Ties = options.TIE_RULE
    learner: Learner = option(
        "NAME",
        "Fit the small neural network of Yang et al. (network), gradient-boosted decision "
        "trees (trees), or one weight for each feature (linear).",
        default=Learner.NETWORK,
    )

    def experiment(self, repeats: int) -> Experiment:
        settings = asdict(self)
        return Experiment.of(features=settings.pop("feature_set"), repeats=repeats, **settings)


@dataclass(frozen=True)
class Figures:
    """The options that say how figures are given."""

    ties: Ties | None = replace(
        options.TIE_RULE,
        default=None,
        settings=options.TIE_RULE.settings | {"show_default": "worst"},
    )
    against: str | None = option(
        "NAME",
        "Compare this localizer with each of the others, and correct for those comparisons only.",
        show_default="all pairs",
    )
    group: str | None = option(
        "GROUP",
        "Make the tables and plots for this group of tasks, such as omission or type:MIA.",
        show_default="headline",
    )
    level: Level | None = option(
        "LEVEL",
        "Make them for the ranks of lines (line) or of functions (function).",
        show_default="line",
    )
    metric: str | None = option(
        "METRIC", f"Order and compare by this metric: {', '.join(METRICS)}.", show_default="exam"
    )
    mean: str | None = option(
        "UNIT", "Let each task weigh the same (task), or each base (base).", show_default="task"
    )
    pack: Path | None = output(
        "FILE",
        "Pack the report with its tasks and rankings into this .zip or .tar.gz file, from which "
        "'vfit score FILE' gives the same figures.",
        default=None,
    )


@dataclass(frozen=True)
class External:
    external: list[str] | None = option(
        "NAME=COMMAND",
        "Also run this command on a blind copy of each task, and score the ranking that it prints. "
        "{program}, {tests}, {coverage} and {data_model} are filled in. Repeat it for several.",
    )
    folders: list[Path] | None = option(
        "DIR", "Let those commands read this folder. Repeat it for several.", name="--with"
    )
    env: list[str] | None = option(
        "NAME", "Give those commands this environment variable. Repeat it for several."
    )
    network: bool = flag("Let those commands use the network.")
    time_limit: int = option(
        "SECONDS",
        "Give those commands this much CPU time for each task.",
        default=TIME_LIMIT,
        min=1,
        max=10**7,
    )
    memory_limit: str = option(
        "SIZE", "Give those commands this much memory.", default=MEMORY_LIMIT
    )
    rename: int | None = options.RENAME

    def commands(self) -> dict[str, str]:
        found = dict[str, str]()
        for name, _, command in (text.partition("=") for text in self.external or ()):
            if name in found or not command:
                raise InputError(
                    f"--external {name}: expected NAME=COMMAND, with a name of its own"
                )
            found[name] = command
        if not found and (others := options.given_options(self)):
            name = next(iter(others)).replace("_", "-").replace("folders", "with")
            raise InputError(f"--{name}: applies only to --external")
        return found

    def isolation(self) -> Isolation:
        lists = self.folders or (), self.env or ()
        return Isolation(*lists, self.network, self.time_limit, self.memory_limit, self.rename)

"""The options that choose the verifiers and their limits."""

from dataclasses import dataclass
from pathlib import Path

from vfit.cli import options
from vfit.cli.options import option
from vfit.sandbox.limits import MEMORY_LIMIT, TIME_LIMIT
from vfit.verify.panel import Provers


@dataclass(frozen=True)
class Verifying:
    verifier: list[str] | None = option(
        "NAME",
        "Use this verifier. 'vfit doctor' lists the names. Repeat it for several.",
        show_default="cbmc, esbmc and eva, as installed",
    )
    time_limit: int | None = option(
        "SECONDS",
        "Give each run of a verifier this much CPU time.",
        min=1,
        show_default=str(TIME_LIMIT),
    )
    memory_limit: str | None = option(
        "SIZE",
        "Give each run of a verifier this much memory, such as 500MB or 8GiB.",
        show_default=MEMORY_LIMIT,
    )
    config: Path | None = options.CONFIG

    def provers(self) -> Provers:
        return Provers.chosen(**options.given_options(self))

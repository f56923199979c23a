"""Lists the commands in `--help`, under a heading for each purpose."""

from collections import defaultdict
from typing import Any

from typer.core import TyperGroup


def summary(command: Any) -> str:
    """The first paragraph of its help."""
    return " ".join(command.help.partition("\n\n")[0].split())


class CommandList(TyperGroup):
    """Click's classes are `Any` here, since newer versions of Typer have private copies of them."""

    def by_purpose(self) -> dict[str, dict[str, Any]]:
        purposes: dict[str, dict[str, Any]] = defaultdict(dict)
        for name, command in self.commands.items():
            purposes[getattr(command, "rich_help_panel", None) or "Commands"][name] = command
        return purposes

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for purpose, commands in self.by_purpose().items():
            with formatter.section(purpose):
                formatter.write_dl(
                    [(name.ljust(width), summary(each)) for name, each in commands.items()]
                )

"""The tests of a GoogleTest program."""

import re
from collections.abc import Iterable, Iterator

from vfit.runners.project.command import Framework, TestCommand
from vfit.runners.project.workspace import Workspace

STOP_AT_FAILURE = "GTEST_BREAK_ON_FAILURE=1"
"""GoogleTest then raises a signal where it reports a failure, and the runtime takes the stack."""

_FILTER = "--gtest_filter="
_DISABLED = re.compile(r"(^|[./])DISABLED_")


def gtest_tests(workspace: Workspace, command: tuple[str, ...]) -> Iterator[TestCommand]:
    command = tuple(word for word in command if not word.startswith("--gtest_output"))
    names = list(_names(workspace.listing("gtest", [*command, "--gtest_list_tests"])))
    runs_all = "--gtest_also_run_disabled_tests" in command
    disabled = set() if runs_all else set(filter(_DISABLED.search, names))
    enabled = [name for name in names if name not in disabled]
    for name in names:
        yield TestCommand(
            name,
            Framework.GTEST,
            (*command, _FILTER + _pattern(name)),
            workspace.root,
            command,
            (STOP_AT_FAILURE, *_shard(name, enabled)),
            name in disabled,
        )


def with_usable_filter(arguments: Iterable[str]) -> tuple[str, ...]:
    """A filter is split at each colon, so one that spells out `a::b` would select no test."""
    return tuple(
        word.replace("::", "??") if word.startswith(_FILTER) else word for word in arguments
    )


def filter_without(names: Iterable[str]) -> str:
    return f"{_FILTER}-{':'.join(map(_pattern, names))}"


def _names(listing: str) -> Iterator[str]:
    suite = ""
    for line in listing.splitlines():
        word = line.partition("  # ")[0].strip()
        if not line.startswith(" "):
            suite = word if word.endswith(".") else ""
        elif suite and word:
            yield suite + word


def _pattern(name: str) -> str:
    """A filter cannot quote its special characters, but `?` stands for any."""
    return re.sub(r"[-:*]", "?", name)


def _shard(name: str, names: list[str]) -> tuple[str, ...]:
    """The variables that choose a test, where its pattern fits other tests too."""
    if "?" not in (pattern := _pattern(name)):
        return ()
    fitting = list(filter(re.compile(re.escape(pattern).replace(r"\?", ".")).fullmatch, names))
    if len(fitting) < 2 or name not in fitting:
        return ()
    return f"GTEST_TOTAL_SHARDS={len(fitting)}", f"GTEST_SHARD_INDEX={fitting.index(name)}"

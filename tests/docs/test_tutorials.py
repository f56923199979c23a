"""Follows each tutorial in an empty folder, as a reader would.

A `console` block holds commands, each after `$ `, and their output, in which a line `...` stands
for any lines. A command must succeed unless it ends in `# this fails`. Any other fenced block is a
file, and the paragraph before it ends with its name: "Save this as `name`:".
"""

import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.support import ENVIRONMENT, ROOT
from vfit.resources import user_cache

TUTORIALS = sorted((ROOT / "docs" / "tutorials").glob("*.md"))
GAP = "..."
# It is a hash of a task's definition, which holds the versions of the tools.
BLIND_NAME = r"\bt[0-9a-f]{16}\b"
TIMINGS = (
    r"[\d.]+(?= tasks per minute)",
    r"^\d\d:\d\d:\d\d(?= )",
    r"(?<=[a-z)])( \d+\.\d\d){2}$",  # BenchExec's CPU and wall time, after the status
)


@dataclass(frozen=True)
class File:
    name: str
    text: str


@dataclass(frozen=True)
class Command:
    text: str
    shown: str


def steps(page: str) -> Iterator[File | Command]:
    paragraph = ""
    for token in MarkdownIt().parse(page):
        assert token.type != "code_block", f"an indented block is not run: {token.content}"
        if token.type == "inline":
            paragraph = token.content
        elif token.type == "fence" and token.info == "console":
            before, *parts = re.split(r"^\$ ((?:.*\\\n)*.*)\n", token.content, flags=re.MULTILINE)
            assert not before, f"output without a command: {before}"
            yield from map(Command, parts[::2], parts[1::2])
        elif token.type == "fence":
            name = re.search(r"\bas\s`([^`]+)`:$", paragraph)
            assert name, f"no file is named for this block: {token.content}"
            yield File(name[1], token.content)
            paragraph = ""


def stable_lines(output: str) -> list[str]:
    """Without timings, empty lines, the widths of columns, and blind names with their order."""
    lines, has_cpu_column = [], False
    for line in (" ".join(each.replace("─", "").split()) for each in output.splitlines()):
        if line == GAP or not re.search(r" [\d.]+$|^$", line):
            has_cpu_column = line.endswith(" CPU s")
        elif has_cpu_column:
            line = line.rpartition(" ")[0]
        lines.append(re.sub(BLIND_NAME, "NAME", re.sub("|".join(TIMINGS), "", line)))
    groups = groupby(filter(None, lines), lambda line: "NAME.yml" in line)
    return [line for by_name, group in groups for line in (sorted(group) if by_name else group)]


def shows(shown: str, output: str) -> bool:
    pattern = "".join(
        r"(?:.*\n)*" if line == GAP else re.escape(f"{line}\n") for line in stable_lines(shown)
    )
    # A machine may add notes before the output, such as on its limits.
    actual = "".join(f"{line}\n" for line in stable_lines(output))
    return re.search(rf"^{pattern}\Z", actual, re.MULTILINE) is not None


def run(command: Command, folder: Path, cache: Path) -> Path:
    """Gives the folder that the shell is in afterwards."""
    # Not a pipe, which a worker of BenchExec can hold open.
    with tempfile.TemporaryFile("w+") as log, tempfile.NamedTemporaryFile("r") as last_folder:
        script = f"{command.text}\nstatus=$?; pwd > {shlex.quote(last_folder.name)}; exit $status"
        status = subprocess.run(
            ["timeout", "300", "bash", "-o", "pipefail", "-c", script],
            cwd=folder,
            env={**ENVIRONMENT, "XDG_CACHE_HOME": str(cache), "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        ).returncode
        log.seek(0)
        output = log.read()
        transcript = f"$ {command.text}\n{output}"
        assert (status != 0) == command.text.endswith("# this fails"), transcript
        assert shows(command.shown, output), f"{transcript}\nThe page shows:\n{command.shown}"
        return Path(last_folder.read().rstrip("\n"))


@pytest.mark.parametrize("page", TUTORIALS, ids=lambda page: page.stem)
def test_a_tutorial_works_as_written(page: Path, tmp_path: Path) -> None:
    (folder := tmp_path / "empty").mkdir()
    (tmp_path / "cache/vfit").mkdir(parents=True)
    (tmp_path / "cache/vfit/runtimes").symlink_to(user_cache() / "runtimes")
    found = list(steps(page.read_text()))
    assert any(isinstance(step, Command) and step.text.startswith("vfit ") for step in found)
    for step in found:
        if isinstance(step, File):
            (path := folder / step.name).parent.mkdir(exist_ok=True)
            path.write_text(step.text)
        else:
            folder = run(step, folder, tmp_path / "cache")


@pytest.mark.parametrize(
    ("shown", "output", "fits"),
    [
        ("a\n...\nd", "a\nb\nc\nd", True),
        ("a\nd", "a\nb\nd", False),
        ("b\n...\na", "a\nb", False),
        ("a", "a\nb", False),
        ("3 tasks", "13 tasks", False),
        ("Name MFR CPU s\n──\nx 2.8 0.46", "Name MFR CPU s\n───\nx  2.8 1.07", True),
        ("Name MFR CPU s\n──\nx 2.8 0.46", "Name MFR CPU s\n──\nx 2.9 0.46", False),
        ("Name MFR EXAM\nx 2.8 0.235", "Name MFR EXAM\nx 2.8 0.236", False),
        ("18:00:10 t1.yml unknown 0.13 0.32", "09:15:00 t1.yml unknown 0.20 1.05", True),
        ("18:00:10 t1.yml unknown 0.13 0.32", "18:00:10 t1.yml ERROR 0.13 0.32", False),
        (f"t{'1' * 16}.yml a\nt{'2' * 16}.yml b", f"t{'3' * 16}.yml b\nt{'4' * 16}.yml a", True),
    ],
)
def test_only_timings_blind_names_and_gaps_may_differ(shown: str, output: str, fits: bool) -> None:
    assert shows(shown, output) == fits

"""The names of a report's files, by which they are told from the files of a project."""

from pathlib import Path

PAGE = "report.html"
TABLES = ("leaderboard", "differences", "fault-types", "tasks")
PLOTS = ("top-n", "intervals", "differences")

_MAIN_FILES = ("scores.json", "summary.csv", "tasks.csv", PAGE)
_TABLE_FILES = tuple(f"tables/{name}.{suffix}" for name in TABLES for suffix in ("csv", "tex"))
_PLOT_FILES = tuple(f"plots/{name}.{suffix}" for name in PLOTS for suffix in ("svg", "pdf"))
FILES = (*_MAIN_FILES, *_TABLE_FILES, *_PLOT_FILES)
_NAMES = {name for file in FILES for name in file.split("/")}


def has_report(folder: Path) -> bool:
    return all((folder / name).exists() for name in _MAIN_FILES)


def is_of_report(path: Path) -> bool:
    """Whether it is a file of a report, or one of its folders with nothing else in it."""
    if path.name not in _NAMES:
        return False
    if path.is_dir():
        is_named = any(file.startswith(f"{path.name}/") for file in FILES)
        return is_named and has_report(path.parent) and all(map(is_of_report, path.iterdir()))
    return any(
        path.relative_to(folder).as_posix() in FILES and has_report(folder)
        for folder in path.parents[:2]
    )

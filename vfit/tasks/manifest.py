"""The manifest of a tree: its edition, its bases and their split, and a checksum for each file."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from msgspec import convert, to_builtins

from vfit.tasks.documents import MAX_FILE_BYTES, checksum, read_json
from vfit.tasks.edition import Edition
from vfit.tasks.tree import require_inside

MANIFEST_FILE = "manifest.json"


@dataclass(frozen=True)
class Progress:
    """What the journal knows of a base, so that `generate` can go on in a clone, which has none."""

    category: str
    name: str
    path: str
    """The base's path from the tree."""
    fingerprint: str
    strict: bool
    proved_by: dict[str, str]
    settings: str
    finished: str
    edits: dict[str, str]
    """The hash of each task's edit, by type and number."""
    outcome: str = "proved"
    family: str = ""
    sketch: str = ""
    family_edits: dict[str, str] = field(default_factory=dict)
    levels: dict[str, str] = field(default_factory=dict)
    """The levels of the tasks that are not proved."""


_DEFAULTS: tuple[tuple[str, object], ...] = (
    ("outcome", "proved"),
    ("family", ""),
    ("sketch", ""),
    ("family_edits", {}),
    ("levels", {}),
)
"""The values that a manifest leaves out."""


@dataclass(frozen=True)
class Published:
    """What the names of one base's tasks have stood for in any edition."""

    base_sha256: str
    faults: dict[str, str]
    """The `fault_key` of each task, by its type and number."""


@dataclass(frozen=True)
class Manifest:
    split: dict[str, str] = field(default_factory=dict)
    """`train` or `test`, by the label of the base."""
    progress: dict[str, Progress] = field(default_factory=dict)
    sha256: dict[str, str] = field(default_factory=dict)
    core: frozenset[str] = frozenset()
    """The names of the tasks of the core set."""
    checksum: str = ""
    """The one checksum of all tasks."""
    edition: Edition = field(default_factory=Edition)
    published: dict[str, Published] = field(default_factory=dict)
    """By the name of the base."""

    def problems(self, tree: Path) -> Iterator[tuple[str, str]]:
        """The files that are not as listed, each with what is wrong."""
        for name, expected in self.sha256.items():
            require_inside(tree / name, tree)
            if not (tree / name).is_file():
                yield name, "is in the manifest, and is gone"
            elif checksum(tree / name) != expected:
                yield name, "does not have the manifest's checksum"


def read_manifest(tree: Path) -> Manifest | None:
    if not (tree / MANIFEST_FILE).exists():
        return None
    document = read_json(tree / MANIFEST_FILE, "manifest", MAX_FILE_BYTES)
    progress = {
        label: convert(base["progress"], Progress)
        for label, base in document["bases"].items()
        if "progress" in base
    }
    split = {label: base["split"] for label, base in document["bases"].items()}
    return Manifest(
        split,
        progress,
        document["sha256"],
        frozenset(document.get("core", ())),
        document.get("checksum", ""),
        convert(document.get("edition", {}), Edition),
        convert(document.get("published", {}), dict[str, Published]),
    )


def manifest_bytes(manifest: Manifest) -> bytes:
    bases: dict[str, dict[str, object]] = {
        label: {"split": side} for label, side in manifest.split.items()
    }
    for label, progress in manifest.progress.items():
        bases[label]["progress"] = {
            k: value for k, value in asdict(progress).items() if (k, value) not in _DEFAULTS
        }
    document = {"format_version": 1, "bases": bases, "sha256": manifest.sha256}
    document |= {"checksum": manifest.checksum, "edition": asdict(manifest.edition)}
    document |= {"published": to_builtins(manifest.published)} if manifest.published else {}
    document |= {"core": sorted(manifest.core)} if manifest.core else {}
    return json.dumps(document, indent=1, sort_keys=True).encode() + b"\n"

"""Reads YAML and JSON that may come from anywhere, by vfit's schemas. Writes files whole."""

import hashlib
import json
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from vfit.errors import InputError
from vfit.tasks.schemas import violation_of

MAX_FILE_BYTES = 256 * 2**20
MAX_JSON_BYTES = 64 * 2**20
MAX_YAML_BYTES = 16 * 2**20

PathLike = str | os.PathLike[str]
"""A path as a caller of the API may give it."""

Files = dict[str, bytes]
"""Contents, by their path from some folder."""

Facts = Mapping[str, Any]
"""Plain data of which a stored key is made: what JSON holds, and bytes."""

_UNSEEN = {b"\t": "tabs", "\N{NO-BREAK SPACE}".encode(): "no-break spaces"}

MAX_DEPTH = 64
MAX_VALUES = 2_000_000
"""The most values in a document, with each alias counted as all that it stands for."""


class Executable(bytes):
    """The content of a file that may be run."""


def paths_of(given: PathLike | Sequence[PathLike]) -> list[Path]:
    """The paths that a caller gives, be it one or a list."""
    return [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))


def key_of(facts: Facts) -> str:
    """A hash for journals and manifests. An object is refused, so that no rename changes a key."""
    text = json.dumps(facts, sort_keys=True, default=lambda data: hashlib.sha256(data).hexdigest())
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe or a device
            if size > limit or len(content := file.read(-1 if size else limit + 1)) > limit:
                raise InputError(f"{path}: larger than the limit of {limit >> 20} MiB")
            return content
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def checksum(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error


def read_yaml(path: Path, schema: str) -> Any:
    return checked(load_yaml(path), schema, path)


def load_yaml(path: Path) -> Any:
    """A YAML file's document, which no schema has checked."""
    content = read_bytes(path, MAX_YAML_BYTES)
    try:
        return parse_yaml(content, MAX_YAML_BYTES)
    except yaml.MarkedYAMLError as error:
        line = f" in line {error.problem_mark.line + 1}" if error.problem_mark else ""
        unseen = [name for mark, name in _UNSEEN.items() if mark in content]
        hint = f"; the file has {' and '.join(unseen)}, where YAML wants spaces" if unseen else ""
        raise InputError(f"{path}: broken YAML{line}: {error.problem}{hint}") from error
    except yaml.reader.ReaderError as error:
        raise InputError(f"{path}: {error.reason}; save it as UTF-8 text") from error
    except ValueError as error:
        raise InputError(f"{path}: broken YAML: {error}") from error


def read_json(path: Path, schema: str, limit: int = MAX_JSON_BYTES) -> Any:
    return checked(load_json(path, limit), schema, path)


def load_json(path: Path, limit: int = MAX_JSON_BYTES) -> Any:
    """A JSON file's document, which no schema has checked."""
    try:
        return json.loads(read_bytes(path, limit))
    except ValueError as error:
        raise InputError(f"{path}: broken JSON: {error}") from error
    except RecursionError as error:
        raise InputError(f"{path}: broken JSON: it nests too deeply") from error


def checked(document: Any, schema: str, path: Path) -> Any:
    """The document, if it fits `schemas/<schema>.schema.json`."""
    if document is None:
        raise InputError(f"{path}: the file is empty")
    error = violation_of(schema, document)
    if error is not None:
        place = ".".join(map(str, error.absolute_path)) or "top level"
        message = error.message if len(error.message) < 240 else f"...{error.message[-200:]}"
        raise InputError(f"{path}: {place}: {message}")
    return document


def yaml_bytes(document: object) -> bytes:
    return yaml.safe_dump(document, sort_keys=False, width=1000).encode()


def write_whole(path: Path, content: bytes) -> None:
    """The file has its old content or the new one, however the writing ends."""
    partial = path.with_name(f".{path.name}.{secrets.token_hex(6)}.part")  # no link can await it
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    for name, content in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        if isinstance(content, Executable):
            (folder / name).chmod(0o755)


class _Loader(yaml.CSafeLoader):
    """Refuses a repeated key, where PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key '{key.value}' appears twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def parse_yaml(content: bytes, max_characters: int) -> Any:
    """Raises PyYAML's errors."""
    _require_bounds(content, max_characters)
    return yaml.load(content, _Loader)


def _require_bounds(content: bytes, max_characters: int) -> None:
    """Checks the limits on the events, as building a deep document would overflow the C stack."""
    is_plain = not any(mark in content for mark in b"&*!")  # it has no anchor, alias or tag
    openers = len(content) - len(content.translate(None, b"[{-?:"))
    if is_plain and openers <= MAX_DEPTH and len(content) <= min(max_characters, MAX_VALUES // 4):
        return
    values = characters = 0
    opened: list[tuple[str | None, int, int]] = []
    sizes: dict[str | None, tuple[int, int]] = {}
    for event in yaml.parse(content, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values, characters))
            sizes[event.anchor] = MAX_VALUES, 0  # an alias to it from within never ends
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, characters_before = opened.pop()
            sizes[anchor] = values - values_before, characters - characters_before
        elif isinstance(event, yaml.ScalarEvent | yaml.AliasEvent):
            if isinstance(event, yaml.ScalarEvent):
                sizes[event.anchor] = 1, len(event.value)
            more_values, more_characters = sizes.get(event.anchor, (0, 0))
            values, characters = values + more_values, characters + more_characters
        if len(opened) > MAX_DEPTH:
            problem = f"it nests deeper than the limit of {MAX_DEPTH}"
        elif values > MAX_VALUES or characters > max_characters:
            problem = (
                f"it expands past the limit of {MAX_VALUES:,} values or {max_characters >> 20} MiB"
            )
        elif getattr(event, "tag", None) not in (None, "!", "tag:yaml.org,2002:str"):
            problem = "it has a tag such as !!int, which vfit does not take"
        else:
            continue
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]

"""Reads YAML and JSON files, checked against vfit's schemas, and writes files whole."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from referencing import Registry, Resource

from vfit.errors import InputError
from vfit.resources import SCHEMAS

_UNSEEN = {b"\t": "tabs", "\N{NO-BREAK SPACE}".encode(): "no-break spaces"}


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


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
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
    """Unchecked."""
    content = read_bytes(path)
    try:
        return yaml.load(content, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f" in line {error.problem_mark.line + 1}" if error.problem_mark else ""
        unseen = [name for mark, name in _UNSEEN.items() if mark in content]
        hint = f"; the file has {' and '.join(unseen)}, where YAML wants spaces" if unseen else ""
        raise InputError(f"{path}: broken YAML{line}: {error.problem}{hint}") from error
    except yaml.reader.ReaderError as error:
        raise InputError(f"{path}: {error.reason}; save it as UTF-8 text") from error
    except ValueError as error:
        raise InputError(f"{path}: broken YAML: {error}") from error


def read_json(path: Path, schema: str) -> Any:
    try:
        document = json.loads(read_bytes(path))
    except ValueError as error:
        raise InputError(f"{path}: broken JSON: {error}") from error
    return checked(document, schema, path)


def checked(document: Any, schema: str, path: Path) -> Any:
    """The document, if it fits `schemas/<schema>.schema.json`."""
    if document is None:
        raise InputError(f"{path}: the file is empty")
    error = best_match(_validator(schema).iter_errors(document))
    if error is not None:
        place = ".".join(map(str, error.absolute_path)) or "top level"
        message = error.message if len(error.message) < 240 else f"...{error.message[-200:]}"
        raise InputError(f"{path}: {place}: {message}")
    return document


@cache
def _validator(schema: str) -> Draft202012Validator:
    documents = {path.name: json.loads(path.read_bytes()) for path in SCHEMAS.glob("*.schema.json")}
    resources = ((name, Resource.from_contents(each)) for name, each in documents.items())
    registry: Registry[Any] = Registry().with_resources(resources)
    return Draft202012Validator(documents[f"{schema}.schema.json"], registry=registry)


def write_whole(path: Path, content: bytes) -> None:
    """The file has its old content or the new one, however the writing ends."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)

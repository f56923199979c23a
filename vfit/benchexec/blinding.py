"""Takes out of a task whatever names it or its base. Line numbers and behaviour stay."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import PurePath

from vfit.syntax.tokens import COMMENT
from vfit.tasks.documents import read_bytes
from vfit.tasks.properties import Property, property_of, with_reach_error
from vfit.tasks.source import BOM
from vfit.tasks.suite import suite_bytes
from vfit.tasks.task import Task

PROGRAM = "program"
TESTS_FILE = "tests.json"

_LITERAL = rb""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_DIRECTIVE = rb"^[ \t]*\#(?:\\\r?\n|%s|%s|[^\r\n])*" % (COMMENT, _LITERAL)
_IN_DIRECTIVE = re.compile(rb"(?P<comment>%s)|%s" % (COMMENT, _LITERAL), re.DOTALL)
_IN_CODE = re.compile(rb"(?P<directive>%s)|%s" % (_DIRECTIVE, _IN_DIRECTIVE.pattern), re.S | re.M)
_NAMING_DIRECTIVE = re.compile(rb"\s*\#\s*(\d|line\b|ident\b)")
_FILE_NAME = re.compile(rb'"[^"]*\.(c|i|h|cc|cpp|cil|yml)"')
_LINE_ARGUMENT = re.compile(rb"\s*,\s*(\(unsigned[ a-z]*\)\s*)?(\d|__LINE__)")


def blind_name(task: Task) -> str:
    """A hash that takes the answer to work out."""
    answer = read_bytes(task.path) + read_bytes(task.path.parent / task.diff_file)
    return "t" + hashlib.sha256(task.name.encode() + answer).hexdigest()[:16]


def program_name(task: Task) -> str:
    return PROGRAM + PurePath(task.program_file).suffix


def blind_files(task: Task) -> dict[str, bytes]:
    """The program, its headers and its tests, under names that are the same for every task."""
    source = task.source().with_numbered_headers()
    stem = PurePath(task.fault.base_task).stem.encode(errors="replace")
    failure = property_of(source.flattened())  # all blind tasks have the one property
    texts = {program_name(task): with_reach_error(source.text, failure), **source.headers}
    if failure is Property.ERROR_LABEL:
        texts |= {name: with_reach_error(text, failure) for name, text in source.headers.items()}
    files = {name: anonymous(text, stem) for name, text in texts.items()}
    return files | {TESTS_FILE: suite_bytes(task.tests() or [])}


def key_bytes(names: Mapping[str, str]) -> bytes:
    """`names` has each task's own name by its blind one."""
    return (
        json.dumps({"format_version": 1, "tasks": dict(sorted(names.items()))}, indent=1).encode()
        + b"\n"
    )


def anonymous(text: bytes, stem: bytes) -> bytes:
    """Without comments, line markers, and the file names that assertions print."""

    def blank(found: re.Match[bytes], line_end: bytes = b"\n") -> bytes:
        part: bytes = found[0]
        if found.lastgroup == "directive":
            if _NAMING_DIRECTIVE.match(part):
                return b"\n" * part.count(b"\n")
            return _IN_DIRECTIVE.sub(lambda inner: blank(inner, b"\\\n"), part)
        if found.lastgroup == "comment":
            return b" " + line_end * part.count(b"\n")
        is_printed = _LINE_ARGUMENT.match(found.string, found.end())
        is_name = _FILE_NAME.fullmatch(part) and (is_printed or stem + b"." in part)
        is_include = (
            found.string[: found.start()].rstrip().endswith(b"include") if is_name else False
        )
        return b'"%s.c"' % PROGRAM.encode() if is_name and not is_include else part

    blanked = _IN_CODE.sub(blank, text.removeprefix(BOM).replace(b"\r\n", b"\n"))
    return b"\n".join(line.rstrip() for line in blanked.split(b"\n"))

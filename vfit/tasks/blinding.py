"""Takes out of a task whatever names it or its base. Line numbers and behaviour stay."""

import hashlib
import re

from vfit.tasks.documents import read_bytes
from vfit.tasks.source import BOM, COMMENT, DIRECTIVE, LITERAL, SEPARATED_NUMBER, Source
from vfit.tasks.task import Task

PROJECT_FOLDER = "project"
"""The folder in which a blind copy has a project's files."""

PROGRAM = "program"

_IN_DIRECTIVE = re.compile(
    rb"(?P<comment>%s)|%s|%s" % (COMMENT, LITERAL, SEPARATED_NUMBER), re.DOTALL
)
_IN_CODE = re.compile(
    rb"(?P<directive>^[ \t]*%s)|%s" % (DIRECTIVE, _IN_DIRECTIVE.pattern), re.DOTALL | re.MULTILINE
)
_NAMING_DIRECTIVE = re.compile(rb"\s*\#\s*(\d|line\b|ident\b)")
_FILE_NAME = re.compile(rb'"[^"]*\.(c|i|h|cc|cpp|cil|yml)"')
_PLACE = re.compile(
    rb"__(LINE|FILE|FILE_NAME|BASE_FILE|DATE|TIME|TIMESTAMP|COUNTER)__|__builtin_(LINE|FILE)"
)
_LINE_MARKER = rb"(?m:^[ \t]*\#[ \t]*(?:line\b|\d).*)"
_INCLUDE = rb"(?m:^[ \t]*\#[ \t]*include.*)"
_LINE_ARGUMENT = re.compile(rb"\s*,\s*(\(unsigned[ a-z]*\)\s*)?(\d|__LINE__)")


def blind_name(task: Task) -> str:
    return blind_name_of(task.name, read_bytes(task.path), task.diff())


def blind_name_of(name: str, definition: bytes, diff: bytes) -> str:
    """A hash that takes the answer to work out."""
    return "t" + hashlib.sha256(name.encode() + definition + diff).hexdigest()[:16]


def moved(source: Source) -> Source | None:
    """The program with other line numbers, file names and build times. None if it uses none.

    These differ in a mutant, a blind copy or a harness, so a result must not depend on them.
    """
    text = re.sub(_LINE_MARKER, b"", source.flattened().removeprefix(BOM))
    used = re.sub(rb"__assert_fail\s*\([^;]*|%s" % _INCLUDE, b"", text)
    if not (_PLACE.search(used) or _FILE_NAME.search(used)):
        return None
    text = re.sub(rb"__(BASE_FILE|DATE|TIME|TIMESTAMP)__", b'"moved"', text)
    text = _IN_CODE.sub(_with_other_file_name, text)
    head = b'#if __COUNTER__\n#endif\n#line 100002 "moved.c"\n'
    return Source(head + text, source.data_model)


def _with_other_file_name(found: re.Match[bytes]) -> bytes:
    part: bytes = found[0]
    if found.lastgroup == "directive" and not re.match(_INCLUDE, part):
        return _IN_DIRECTIVE.sub(_with_other_file_name, part)
    return b'"~' + part[1:] if _FILE_NAME.fullmatch(part) else part


def anonymous(text: bytes, stem: bytes) -> bytes:
    """C code without comments, line markers, and the file names that assertions print."""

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

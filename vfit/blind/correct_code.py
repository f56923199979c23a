"""Finds a task's correct code in other code, where it would give the fault away."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile

from vfit.tasks.source import COMMENT, LITERAL
from vfit.tasks.task import Task

_CONTEXT = 4
_SHARE = 0.7
"""Code with so much of the lines around a correct line is taken for a version of that place."""
_LEAST_BYTES = 30
"""Two programs can have a shorter passage in common by chance."""
_LAYOUT = b" \t\r\n{}"
_COMMENT = re.compile(rb"(%s)|%s" % (LITERAL, COMMENT), re.DOTALL)
_FUNCTION_NAME = re.compile(rb"\b(?!(?:if|while|for|switch|return|sizeof)\b)\w++(?=[ \t]*\()")


@dataclass(frozen=True)
class _Passage:
    """A place of a fault. Its lines have no layout, and end at the bounds of their function."""

    before: list[bytes]
    correct: list[bytes]
    faulty: list[bytes]
    after: list[bytes]

    def is_in(self, code: bytes) -> bool:
        right = b"".join([*self.before, *self.correct, *self.after])
        wrong = b"".join([*self.before, *self.faulty, *self.after])
        context, size = {*self.before, *self.after}, len(right)
        anchor = max(self.correct or sorted(context), key=len, default=b"")
        if size < _LEAST_BYTES or anchor not in code:
            return False
        # The place itself, or a copy with the fault, is no find. One form may contain the other.
        forms = b"|".join(map(re.escape, sorted(filter(None, [right, wrong]), key=len)[::-1]))
        code = re.sub(forms, lambda found: right if found[0] == right else b"\n", code)
        for found in re.finditer(re.escape(anchor), code):
            near = code[max(found.start() - 2 * size, 0) : found.end() + 2 * size]
            shared = sum(len(line) for line in context if line in near)
            if shared >= _SHARE * sum(map(len, context)):
                return True
        return False


def holder_of_correct_code(task: Task, texts: Mapping[str, bytes]) -> str | None:
    """The name of a text with the correct code of a place of the fault, and the lines around it.

    Layout, comments, the names of functions, and what a listing puts before a line do not count.
    """
    faulty_texts = task.texts()
    for file, base in task.base_texts().items() if task.diff_file else ():
        # The fault may be in the name of a function, so the search is also made with the names.
        for masks in (False, True) if base != faulty_texts[file] else ():
            for passage in _passages(base, faulty_texts[file], masks):
                for name, text in texts.items():
                    if passage.is_in(_searchable(text, masks)):
                        return name
    return None


def _passages(base: bytes, faulty: bytes, masks: bool) -> Iterator[_Passage]:
    old, new = _lines_of(base, masks), _lines_of(faulty, masks)
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        correct = list(filter(None, old[start:end]))
        wrong = list(filter(None, new[new_start:new_end]))
        if tag != "equal" and correct != wrong:
            before = list(takewhile(bool, reversed(new[:new_start][-_CONTEXT:])))[::-1]
            after = list(takewhile(bool, new[new_end:][:_CONTEXT]))
            yield _Passage(before, correct, wrong, after)


def _lines_of(text: bytes, masks: bool) -> list[bytes]:
    """The lines of code without their layout. An empty one stands for the end of a function."""
    lines = _masked(_COMMENT.sub(rb"\1", text), masks).split(b"\n")
    squeezed = ((line.translate(None, _LAYOUT), line.startswith(b"}")) for line in lines)
    return [code for code, is_end in squeezed if code or is_end]


@lru_cache(maxsize=1024)
def _searchable(text: bytes, masks: bool) -> bytes:
    """The code and then the comments, which may hold old code, without their layout."""
    comments = (found[0] for found in _COMMENT.finditer(text) if not found[1])
    code = b"".join([_COMMENT.sub(rb"\1", text), *comments])
    return _masked(code, masks).translate(None, _LAYOUT)


def _masked(code: bytes, masks: bool) -> bytes:
    return _FUNCTION_NAME.sub(b"f", code) if masks else code

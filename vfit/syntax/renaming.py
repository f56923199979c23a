"""Gives a program's own identifiers meaningless names. Its lines and its behaviour stay."""

import re
from collections.abc import Iterator, Mapping
from random import Random

from clang.cindex import CursorKind

from vfit.errors import InputError
from vfit.syntax.front_end import MAIN, run_clang
from vfit.syntax.libclang import children_of
from vfit.syntax.program import Program
from vfit.syntax.specification import PRAGMA
from vfit.syntax.tokens import KEYWORDS, Tokens
from vfit.tasks.source import Source

_MARKED = re.compile(rb"__vfit_from_(.*?)__vfit_to_")
_WORD = re.compile(rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*")
_WITHOUT_NAMES = re.compile(rb"#\s*(?:include|pragma(?!\s+vfit\b))\b")
_CONVENTIONAL = re.compile(
    rb"main|reach_error|abort|assert|assume|assume_abort_if_not|ERROR|defined|vfit|specification"
    rb"|NDEBUG|_[A-Z_].*"
)
_ATTRIBUTE = re.compile(rb"\b(?:__attribute(?:__)?|_Pragma|(?:__)?asm(?:__)?)\b[^;{]*")
_DIRECTIVE_WITH_NAMES = re.compile(rb"#\s*(?:pragma.*|include\s+\w.*|define\s+\w+\s+<.*)")
_FAILED_ASSERTION = re.compile(rb'__assert_fail\s*\(\s*"(?:\\.|[^"\\])*"[^;)]*')
"""What it prints may change."""
_OWN_NAME = re.compile(rb"\b__(?:func|FUNCTION|PRETTY_FUNCTION)__\b")
_LINE_MARKER = re.compile(rb'^# \d+ "(.*)".*\n', re.MULTILINE)

_DECLARATIONS = {
    getattr(CursorKind, name)
    for name in (
        *("FUNCTION_DECL", "VAR_DECL", "PARM_DECL", "FIELD_DECL", "TYPEDEF_DECL", "LABEL_STMT"),
        *("STRUCT_DECL", "UNION_DECL", "ENUM_DECL", "ENUM_CONSTANT_DECL", "MACRO_DEFINITION"),
    )
}


def renamed(source: Source, random: Random, keeps_globals: bool = False) -> Source:
    """The source, without comments and with its headers beside it, renamed. Raises InputError.

    A name stays if the conventions, a library, an attribute or a macro's `#` or `##` rely on it.
    """
    program, whole = Program(source), b"\n".join([source.text, *source.headers.values()])
    external = _left_to_the_linker(source)
    names = declared_names(program) - KEYWORDS - _foreign_words(source) - external
    if keeps_globals:
        in_one_file = Program(Source(source.flattened(), source.data_model))
        names -= {variable.name.encode() for variable in in_one_file.globals}
    hidden = [*_ATTRIBUTE.findall(whole), *_DIRECTIVE_WITH_NAMES.findall(PRAGMA.sub(b"", whole))]
    names -= set(_WORD.findall(b" ".join(hidden)))
    names = {name for name in names if not _CONVENTIONAL.fullmatch(name)}
    names = _without_those_that_macros_spell(program, names)
    taken, new = set(_WORD.findall(whole)), {}
    for name in sorted(names):
        while (
            word := b"%s%05d" % (b"K" if name.isupper() else b"v", random.randrange(10**5))
        ) in taken:
            pass
        taken.add(word)
        new[name] = word
    if _left_to_the_linker(result := _with_names(source, new)) != external:
        raise InputError("it would not link with new names")
    return result


def _words_in(text: bytes) -> Iterator[tuple[int, bytes]]:
    """The tokens with their offsets, also within the directives that can hold a program's names."""
    tokens = Tokens(text)
    for start, word in zip(tokens.starts, tokens.words, strict=True):
        if not word.startswith(b"#") or _WITHOUT_NAMES.match(word):
            yield start, word
        else:
            inner = Tokens(word.replace(b"#", b" "))
            yield from zip((start + at for at in inner.starts[1:]), inner.words[1:], strict=True)


def _with_names(source: Source, new: Mapping[bytes, bytes]) -> Source:
    def changed(text: bytes) -> bytes:
        parts, done = [], 0
        for start, word in _words_in(text):
            if word in new:
                parts += [text[done:start], new[word]]
                done = start + len(word)
        return b"".join([*parts, text[done:]])

    headers = {name: changed(text) for name, text in source.headers.items()}
    return Source(changed(source.text), source.data_model, headers)


def _foreign_words(source: Source) -> set[bytes]:
    """The words of the system's headers and of Clang's own macros."""
    _, *parts = _LINE_MARKER.split(run_clang(source, "-E", "-dD", "-w").stdout)
    own = {MAIN, *source.headers}
    pairs = zip(parts[::2], parts[1::2], strict=True)
    foreign = (text for file, text in pairs if file.decode("latin-1").removeprefix("./") not in own)
    return {word for _, word in _words_in(b"\n".join(foreign))}


def _without_those_that_macros_spell(program: Program, names: set[bytes]) -> set[bytes]:
    """Marks each name, and looks where the preprocessor joins it to another, or quotes it."""
    source = program.source
    while True:
        marked = _with_names(source, {name: b"__vfit_from_%s__vfit_to_" % name for name in names})
        text = _FAILED_ASSERTION.sub(b"", run_clang(marked, "-E", "-P", "-w").stdout)
        spelt = set[bytes]()
        for word in {word for _, word in _words_in(text)}:
            if (inside := _MARKED.findall(word)) != [plain := _MARKED.sub(rb"\1", word)]:
                spelt |= {*inside, plain}
        if _OWN_NAME.search(text):
            spelt |= {function.name.encode() for function in program.functions}
        if names.isdisjoint(spelt):
            return names
        names = names - spelt


def _left_to_the_linker(source: Source) -> set[bytes]:
    code = run_clang(source, "-S", "-emit-llvm", "-fno-builtin", "-w", "-o", "-").stdout
    found = re.findall(rb"^(?:declare [^@]*@(\w+)\(|@(\w+) = extern)", code, re.MULTILINE)
    return {function or variable for function, variable in found}


def declared_names(program: Program) -> set[bytes]:
    names, pending = set[str](), program.own_cursors()
    while pending:
        pending += children_of(cursor := pending.pop())
        if cursor.kind in _DECLARATIONS:
            names.add(cursor.spelling)
    return {name.encode() for name in names if name.isidentifier()}

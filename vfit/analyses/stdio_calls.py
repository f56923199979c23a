"""Writes a program's calls of `scanf`, `printf` and their like in terms of relaxation.h."""

import re
from codecs import escape_decode
from collections.abc import Iterator

from vfit.runners.tested import DoesNotApply
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node

READERS = {"scanf", "getchar", "gets"}
WRITERS = {"printf", "puts", "putchar"}

_PIECE = re.compile(rb"%(?:l|ll|h)?[diu]|%[cs%]|%[^a-zA-Z]*[a-zA-Z]*|.", re.DOTALL)
_PLAIN = {
    "getchar": b"__vfit_get()",
    "gets": b"__vfit_get_line(a0)",
    "puts": b"__vfit_put_text(a0)",
    "putchar": b"__vfit_put(a0)",
}


def model_of(call: Node) -> bytes:
    """An expression in which the call's arguments are named a0, a1 and so on."""
    if call.name in _PLAIN:
        return _PLAIN[call.name]
    if len(call.children) < 2 or not call.children[1].text.startswith(b'"'):
        raise DoesNotApply(f"it has no model of {call.name} without a literal format")
    words = call.program.tokens.within(call.children[1].span)
    pieces = _PIECE.findall(b"".join(escape_decode(word[1:-1])[0] for word in words))
    conversions = [each for each in pieces if len(each) > 1 and each != b"%%"]
    for each in conversions:
        if not re.fullmatch(rb"%(?:l|ll|h)?[diu]|%[cs]", each):
            raise DoesNotApply(f"it has no model of {each.decode('latin-1')} in {call.name}")
    if len(conversions) > len(call.children) - 2 or call.children[1].kind is not Kind.LITERAL:
        raise DoesNotApply(f"it has no model of a {call.name} that does not fit its format")
    if call.name == "printf":
        return b"(%s)" % b", ".join([*_printing(pieces), b"(void)0"])
    steps = b" && ".join([*_scanning(pieces), b"1"])
    return (
        b"({ int __vfit_n = 0; %s; __vfit_n || __vfit_in.bytes[__vfit_read] ? __vfit_n : -1; })"
        % steps
    )


def _printing(pieces: list[bytes]) -> Iterator[bytes]:
    arguments = (b"a%d" % number for number in range(1, len(pieces) + 1))
    for piece in pieces:
        if len(piece) == 1 or piece == b"%%":
            yield from [b"__vfit_put(%d)" % piece[0]] * (not piece.isspace())
        elif piece in (b"%c", b"%s"):
            yield b"__vfit_put%s(%s)" % (b"_text" * (piece == b"%s"), next(arguments))
        else:
            yield b"__vfit_put_number((%s)(%s))" % (_type_of(piece), next(arguments))


def _scanning(pieces: list[bytes]) -> Iterator[bytes]:
    arguments = (b"(a%d)" % number for number in range(1, len(pieces) + 1))
    for piece in pieces:
        if len(piece) == 1 or piece == b"%%":
            yield b"__vfit_skip()" if piece.isspace() else b"__vfit_match(%d)" % piece[0]
        elif piece == b"%s":
            yield b"__vfit_get_word((char *)%s) && ++__vfit_n" % next(arguments)
        elif piece == b"%c":
            store = b"*(char *)%s = __vfit_get()" % next(arguments)
            yield b"__vfit_in.bytes[__vfit_read] && (%s, ++__vfit_n)" % store
        else:
            store = b"*(%s *)%s = __vfit_get_number()" % (_type_of(piece), next(arguments))
            yield b"__vfit_has_number() && (%s, ++__vfit_n)" % store


def _type_of(conversion: bytes) -> bytes:
    size = {b"": b"int", b"h": b"short", b"l": b"long", b"ll": b"long long"}[conversion[1:-1]]
    return b"unsigned " * conversion.endswith(b"u") + size


def tables_of(name: bytes, text: bytes) -> bytes:
    """Statements that set a `struct __vfit_text`."""
    offsets = range(len(text) + 2)
    numbers = [re.match(rb"[-+]?\d{1,18}(?!\d)", text[at:]) for at in offsets]
    columns = {
        b"unsigned char bytes": [*text, 0, 0],
        b"short skip": [len(text) - len(text[at:].lstrip()) for at in offsets],
        b"short number_end": [at + len(e[0]) if e else 0 for at, e in enumerate(numbers)],
        b"short line_end": [
            min(at, len(text)) + len(text[at:].partition(b"\n")[0]) for at in offsets
        ],
        b"long long number": [int(each[0]) if each else 0 for each in numbers],
    }
    return b"".join(
        b"{ static const %s[] = {%s}; %s.%s = %s; }\n"
        % (declared, b", ".join(b"%dLL" % e for e in values), name, *declared.split()[-1:] * 2)
        for declared, values in columns.items()
    )

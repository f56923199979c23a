"""A program in which chosen elements may take any value, with the inputs of one test pinned.

Its calls of `scanf`, `printf` and their like are written in terms of relaxation.h.
"""

import re
from codecs import escape_decode
from collections.abc import Iterator, Sequence
from importlib.resources import files

from vfit.errors import InputError
from vfit.runners.engine import Shortfall
from vfit.runners.instrument import Wrapper, instrument
from vfit.runners.single_file.build import Build
from vfit.runners.single_file.driver import SingleFileDriver
from vfit.syntax.kinds import CONSTRUCTS, Kind
from vfit.syntax.node import Node
from vfit.syntax.surroundings import is_pure
from vfit.syntax.tokens import ASSIGNMENTS
from vfit.syntax.truth import declares_unset_local
from vfit.tasks.convention import defines
from vfit.tasks.pinning import input_functions
from vfit.tasks.source import code_only
from vfit.tasks.suite import StdioTest
from vfit.verify.models import OUTPUT, Unmodelled, footprint_of, with_models

FreeSet = tuple[int, ...]
"""The marks of the elements that are set free together, in order."""

GOALS_FILE = "vfit-goals"
"""CBMC names the goal of the n-th set by line n of this file, from 1."""

_HEAD = files(__package__).joinpath("relaxation.h").read_bytes()
_TAKE_A_SIZE = {"memcpy", "memmove", "memset"}
"""CBMC copies wrongly where their last argument is no constant, so that is never set free."""
_ENDINGS = {
    "__vfit_error": b"void __vfit_error(void) { VFIT_REQUIRE(0); }",
    "abort": b"void abort(void) { VFIT_REQUIRE(0); }",
    "__assert_fail": b"void __assert_fail(const char *a, const char *b, unsigned c, const char *d)"
    b" { VFIT_REQUIRE(0); }",
    "__VERIFIER_assume": b"void __VERIFIER_assume(int holds) { VFIT_REQUIRE(holds); }",
}
READERS = {"scanf", "getchar", "gets"}
WRITERS = {"printf", "puts", "putchar"}

_PIECE = re.compile(rb"%(?:l|ll|h)?[diu]|%[cs%]|%[^a-zA-Z]*[a-zA-Z]*|.", re.DOTALL)
_PLAIN = {
    "getchar": b"__vfit_get()",
    "gets": b"__vfit_get_line(a0)",
    "puts": b"__vfit_put_text(a0)",
    "putchar": b"__vfit_put(a0)",
}


class RelaxedProgram:
    def __init__(self, driver: SingleFileDriver) -> None:
        """Raises Shortfall."""
        self._driver, self._program = driver, (program := driver.elements.program)
        marks = driver.own_build.marks
        self._mark_of = {node: marks.at[node.head.start] for node in driver.elements.nodes}
        by_mark = {mark: list(_freeing(node, mark)) for node, mark in self._mark_of.items()}
        unset = {at for at, node in enumerate(marks.statements) if declares_unset_local(node)}
        self.elements = {mark for mark, own in by_mark.items() if own or mark in unset}
        """The marks of those that have a value to set free."""
        macros, renamings = self._stdio_calls()
        kept = unset | {test.watched for test in driver.batch}
        wrappers = [*(wrapper for found in by_mark.values() for wrapper in found), *renamings]
        text = instrument(
            marks,
            {},
            lambda mark: mark if mark in kept else None,
            wrappers,
            _HEAD + macros + b"#line 1\n",
        )
        text = Build(program.source.with_text(text), stdio=program.stdio).text()
        code = code_only(program.text)
        endings = (ending for name, ending in _ENDINGS.items() if not defines(code, name))
        self._text, self._marks = self._with_models(b"\n".join([text, *endings])), len(marks)

    def text(self, test: int, sets: Sequence[FreeSet]) -> bytes:
        """A program that reaches a set's goal if the test can pass with those elements free."""
        given, size = self._driver.batch[test], len(sets[0])
        asked = {mark for free in sets for mark in free}
        chosen = [b"__vfit_chosen[%d]" % at for at in range(size)]
        head = [b"#define VFIT_FREE(mark) VFIT_FREE_##mark"]
        for mark in range(self._marks):
            tests = (b"%s == %d" % (variable, mark) for variable in chosen if mark in asked)
            head.append(b"#define VFIT_FREE_%d (%s)" % (mark, b" || ".join([*tests, b"0"])))
        goals = (
            b"__CPROVER_cover(%s);"
            % b" && ".join([b"1", *(b"%s == %d" % pair for pair in zip(chosen, free, strict=True))])
            for free in sets
        )
        start = [b"%s = __vfit_any_whole();" % variable for variable in chosen]
        start.append(b"__vfit_watched = %d;" % given.watched)
        end = b""
        if isinstance(own := self._driver.tests[test], StdioTest):
            start += [tables_of(b"__vfit_in", given.stdin)]
            start += [tables_of(b"__vfit_out", own.stdout)]
            end = b"VFIT_REQUIRE(!__vfit_out.bytes[__vfit_out.skip[__vfit_printed]]);"
        # Running out of inputs is a pass only past the point of the failure.
        checks = self._driver.first_rows["watched_hits"][test]
        exhausted = f"VFIT_REQUIRE(__vfit_checks >= {checks}); __vfit_exit(0);"
        return b"\n".join(
            [
                *head,
                self._text,
                b"#undef main\nvoid __vfit_exit(int status) { %s" % end,
                b'#line 1 "%s"' % GOALS_FILE.encode(),
                *goals,
                b"VFIT_REQUIRE(0); }",
                input_functions(self._program.source, given.inputs, exhausted),
                b"int main(void) {",
                *start,
                b"%s; __vfit_exit(0); }\n" % self._call_of_main(),
            ]
        )

    def _call_of_main(self) -> bytes:
        [main] = (function for function in self._program.functions if function.name == "main")
        count = sum(child.kind is Kind.PARAMETER for child in main.children)
        arguments = [b"1", b'(char *[]){"program", 0}', b"(char *[]){0}"][:count]
        return b"__vfit_main(%s)" % b", ".join(arguments)

    def _with_models(self, text: bytes) -> bytes:
        """A verifier passes over output, and so would pass a test whose output it has not seen."""
        model = self._program.source.data_model
        try:
            if self._program.stdio and (
                unseen := footprint_of(text, model).undefined & OUTPUT - {"fflush"}
            ):
                raise Unmodelled(f"no model of this use of {min(unseen)}")
            return with_models(text, model)
        except Unmodelled as error:
            raise Shortfall(f"it has {error}") from error
        except InputError as error:
            raise Shortfall(f"its formula does not compile: {error}") from error

    def _stdio_calls(self) -> tuple[bytes, list[Wrapper]]:
        """Gives each call the name of a macro of its own, and returns their definitions too."""
        macros, wrappers = list[bytes](), list[Wrapper]()
        names = (READERS | WRITERS) - {function.name for function in self._program.functions}
        nodes = (node for function in self._program.functions for node in function.walk())
        for node in nodes if self._program.stdio else ():
            if node.kind is Kind.CALL and node.name in names:
                prefix, model = b"__vfit_%d_" % len(macros), model_of(node)
                if node.name in WRITERS and node in self._mark_of:
                    model = b"VFIT_FREE(%d) ? __vfit_put_any() : %s" % (self._mark_of[node], model)
                    self.elements.add(self._mark_of[node])
                parameters = b", ".join(b"a%d" % at for at in range(len(node.children) - 1))
                name = prefix + node.name.encode()
                macros.append(b"#define %s(%s) (%s)\n" % (name, parameters, model))
                wrappers.append((node.children[0].span, prefix, b""))
        return b"".join(macros), wrappers


def _freeing(node: Node, mark: int) -> Iterator[Wrapper]:
    """The wrappers that set a statement or a part of a `for` free, if its value is a number."""
    if node.kind in CONSTRUCTS:
        for part in (child for child in node.children if child not in node.bodies):
            if part is not node.condition:
                yield from _freeing(part, mark) if node.kind is Kind.FOR else ()
            elif node.kind is Kind.SWITCH:
                yield from _value(part, part, mark)
            else:
                yield from _truth(part, mark)
    elif node.kind is Kind.DECLARATION:
        for variable in node.variables:
            if variable.is_automatic and variable.initializer:
                yield from _value(variable.initializer, variable, mark)
    elif node.operator == b",":
        yield from (wrapper for part in node.children for wrapper in _freeing(part, mark))
    elif node.operator == b"=":
        yield from _value(node.children[1], node.children[0], mark)
    elif (node.operator in ASSIGNMENTS or node.step) and is_pure(target := node.children[0]):
        if sort := _sort_of(target):
            assignment = b"(void)(%s = __vfit_any_%s())" % (target.text, sort)
            yield node.span, b"(", b", VFIT_FREE(%d) ? %s : (void)0)" % (mark, assignment)
    elif node.kind is Kind.RETURN or (
        node.kind is Kind.CALL and node.name not in READERS | WRITERS
    ):
        values = node.children[node.kind is Kind.CALL :]
        for value in values[: -1 if node.name in _TAKE_A_SIZE else None]:
            yield from _value(value, value, mark)


def _value(value: Node, typed: Node, mark: int) -> Iterator[Wrapper]:
    """The wrappers that set a value free. It is still evaluated if it has an effect."""
    if not (sort := _sort_of(typed)) or value.kind is Kind.LIST or value.is_used_as_pointer:
        return
    if is_pure(value):
        yield value.span, b"(VFIT_FREE(%d) ? __vfit_any_%s() : (" % (mark, sort), b"))"
    else:
        yield value.span, b" __vfit_%s(VFIT_FREE(%d), (" % (sort, mark), b"))"


def _truth(condition: Node, mark: int) -> Iterator[Wrapper]:
    if is_pure(condition):
        yield condition.span, b"(VFIT_FREE(%d) ? !__vfit_any_whole() : !!(" % mark, b"))"
    else:
        yield condition.span, b"__vfit_whole(VFIT_FREE(%d), !!(" % mark, b"))"


def _sort_of(node: Node) -> bytes:
    return b"whole" if node.is_integer else b"real" if node.is_floating else b""


def model_of(call: Node) -> bytes:
    """An expression in which the call's arguments are named a0, a1 and so on."""
    if call.name in _PLAIN:
        return _PLAIN[call.name]
    if len(call.children) < 2 or not call.children[1].text.startswith(b'"'):
        raise Shortfall(f"it has no model of {call.name} without a literal format")
    words = call.program.tokens.within(call.children[1].span)
    pieces = _PIECE.findall(b"".join(escape_decode(word[1:-1])[0] for word in words))
    conversions = [text for text in pieces if len(text) > 1 and text != b"%%"]
    for conversion in conversions:
        if not re.fullmatch(rb"%(?:l|ll|h)?[diu]|%[cs]", conversion):
            raise Shortfall(f"it has no model of {conversion.decode('latin-1')} in {call.name}")
    if len(conversions) > len(call.children) - 2 or call.children[1].kind is not Kind.LITERAL:
        raise Shortfall(f"it has no model of a {call.name} that does not fit its format")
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
            yield from [] if piece.isspace() else [b"__vfit_put(%d)" % piece[0]]
        elif piece in (b"%c", b"%s"):
            yield b"__vfit_put%s(%s)" % (b"_text" if piece == b"%s" else b"", next(arguments))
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
        b"short number_end": [
            at + len(found[0]) if found else 0 for at, found in enumerate(numbers)
        ],
        b"short line_end": [
            min(at, len(text)) + len(text[at:].partition(b"\n")[0]) for at in offsets
        ],
        b"long long number": [int(found[0]) if found else 0 for found in numbers],
    }
    return b"".join(
        b"{ static const %s[] = {%s}; %s.%s = %s; }\n"
        % (
            declared,
            b", ".join(b"%dLL" % value for value in values),
            name,
            *declared.split()[-1:] * 2,
        )
        for declared, values in columns.items()
    )

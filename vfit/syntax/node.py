"""A node of Clang's AST, as a span of the source. Children are read only when asked for."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from clang.cindex import CursorKind, StorageClass

from vfit.syntax.kinds import CONSTRUCTS, JUMPS, LABELS, LOOPS, Kind, kind_of
from vfit.syntax.libclang import children_of
from vfit.syntax.tokens import ASSIGNMENTS, STEPS, Span
from vfit.syntax.typed import Typed
from vfit.tasks.edit import Edit

if TYPE_CHECKING:
    from vfit.syntax.program import Program

_NOT_CONSTANT = {Kind.CALL, Kind.BLOCK}
_SCOPES = {Kind.FUNCTION, Kind.BLOCK, Kind.CATCH, *CONSTRUCTS} - {Kind.MACRO_HEAD}
_EXITS = ("exit", "_exit", "_Exit")
_QUALIFIED = re.compile(r"(?:(?:\w+(?:<[^<>]*>)?|\(anonymous namespace\))::)+\w+")


class Node(Typed):
    def __init__(
        self,
        cursor: Any,
        parent: "Node | None",
        program: "Program",
        after: int = 0,
        holder: Any = None,
    ) -> None:
        """The node starts at the offset `after` or later, which tells repeated includes apart.

        A lambda outside any function is a function itself. Its `holder` is the cursor of the
        variable or field that it initializes, and gives it its name.
        """
        super().__init__(_without_conversions(cursor), cursor)
        self.parent, self.program, self._holder = parent, program, holder
        self._ends_macro = False
        """Whether the node is the last of a macro's statements, and has a body after that."""
        self.span, is_included = program.span_of(self.cursor, after)
        self.kind = Kind.INCLUDE if is_included else self._own_kind()

    def _own_kind(self) -> Kind:
        kind = Kind.FUNCTION if self._holder is not None else kind_of(self.cursor)
        if self.cursor.kind is CursorKind.UNEXPOSED_STMT:
            kind = self._unexposed_kind()
        if (macro := self.program.macro_at(self.span.start)) is None:
            return kind
        if macro.holds(self.span) and kind not in (Kind.DECLARATION, Kind.VARIABLE):
            return Kind.MACRO
        return Kind.MACRO_HEAD if kind in CONSTRUCTS else kind

    def _unexposed_kind(self) -> Kind:
        """The kind of a statement for which libclang has none. `[[fallthrough]];` is empty."""
        if self.parent and self.parent.kind is Kind.FUNCTION:
            return Kind.COROUTINE
        if self.program.tokens.within(self.span)[:1] == [b"co_return"]:
            return Kind.RETURN
        inner = children_of(self.cursor)
        if len(inner) != 1 or kind_of(inner[0]) is Kind.EMPTY:
            return Kind.EMPTY
        span = self.program.span_of(inner[0], self.span.start)[0]
        is_attributed = self.span.start < span.start and self.span.end == span.end
        return Kind.ATTRIBUTED if is_attributed else Kind.EMPTY

    @staticmethod
    def including(function: Any, statements: Iterable[Any], program: "Program") -> "Node":
        """A function of another file, with just the statements that it includes from this one."""
        node = Node(function, None, program)
        body = Node(function, node, program)
        node.kind, node.children, node.name_span = Kind.FUNCTION, [body], Span(0, 0)
        node.span = body.span = Span(0, len(program.text))
        body.kind = Kind.BLOCK
        body.children = body._nodes(statements)
        return node

    @property
    def is_in_other_file(self) -> bool:
        """Whether a function stands in another file, and only includes statements from this."""
        return self.kind is Kind.FUNCTION and self.name_span == Span(0, 0)

    def __repr__(self) -> str:
        return f"<{self.kind.name} {self.text[:40]!r}>"

    @property
    def text(self) -> bytes:
        return self.program.text[self.span.start : self.span.end]

    def replaced_by(self, text: bytes) -> Edit:
        return Edit(self.span.start, self.span.end, text)

    @cached_property
    def name(self) -> str:
        """The name of a function, variable or label, or of what a call or a name refers to."""
        return str(self.cursor.spelling)

    @property
    def full_name(self) -> str:
        """A function's name, in C++ with the scopes and parameters that tell overloads apart."""
        if not self.program.is_cpp:
            return self.name
        scope = self.cursor if self._holder is None else self._holder
        name = _QUALIFIED.sub(self._as_written, scope.displayname)
        parts = [f"{name} const" if scope.is_const_method() else name]
        while (scope := scope.semantic_parent) and not scope.kind.is_translation_unit():
            # Before version 16, a class that only a typedef names has no spelling.
            parts.append(scope.spelling or scope.type.spelling.rpartition("::")[2])
        return "::".join([*filter(str.isidentifier, parts[:0:-1]), parts[0]])

    def _as_written(self, qualified: re.Match[str]) -> str:
        """A type's name without the scopes that libclang, before version 16, adds to it."""
        end = self.bodies[0].span.start if self.bodies else self.span.end
        head = b"".join(self.program.tokens.within(Span(self.span.start, end)))
        parameters, name = head.partition(b"(")[2], qualified[0]
        while "::" in name and name.replace(" ", "").encode() not in parameters:
            name = name.partition("::")[2]
        return name

    @cached_property
    def children(self) -> list["Node"]:
        is_opaque = self.kind in (Kind.MACRO, Kind.INCLUDE)
        return [] if is_opaque else self._nodes(children_of(self.cursor))

    def _nodes(self, cursors: Iterable[Any]) -> list["Node"]:
        nodes: list[Node] = []
        for cursor in cursors:
            node = Node(cursor, self, self.program, (nodes[-1] if nodes else self).span.start)
            if not self.span.holds(node.span) or node.span.start == node.span.end:
                continue  # implicit
            if node.kind is Kind.INCLUDE and nodes and node.span == nodes[-1].span:
                continue  # more of the same file
            if self.kind is Kind.BLOCK and nodes and node.span.start < nodes[-1].whole.end:
                if node.kind is not Kind.MACRO_HEAD or node.span.end <= nodes[-1].whole.end:
                    continue  # a later statement of the same macro, or its semicolon
                node._ends_macro = True
            nodes.append(node)
        return nodes

    def walk(self) -> Iterator["Node"]:
        """The node and all below it, in source order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(reversed(node.children))

    def ancestors(self) -> Iterator["Node"]:
        """The nodes around this one, up to its function."""
        node = self.parent
        while node is not None:
            yield node
            node = None if node.kind is Kind.FUNCTION else node.parent

    @cached_property
    def function(self) -> "Node":
        return self if self.kind is Kind.FUNCTION or not self.parent else self.parent.function

    # Statements

    @cached_property
    def bodies(self) -> list["Node"]:
        """The statements directly inside the node."""
        match self.kind:
            case Kind.BLOCK | Kind.TRY:
                return self.children
            case Kind.IF if self.program.is_cpp:  # its parentheses can hold a declaration too
                return [node for node in self.children if node.span.start >= self.head.end]
            case Kind.IF:
                return self.children[1:]
            case Kind.RANGE_FOR | Kind.CATCH | Kind.ATTRIBUTED:
                return self.children[-1:]
            case Kind.DO | Kind.COROUTINE:
                return self.children[:1]
            case Kind.MACRO_HEAD:
                places = {Kind.DO: slice(1), Kind.IF: slice(1, None)}
                bodies = self.children[places.get(kind_of(self.cursor), slice(-1, None))]
                return [node for node in bodies if node.span.end > self.head.end]
            case Kind.FUNCTION:  # one that is `= default` has none
                last = self.children[-1:]
                return [
                    one for one in last if one.kind is Kind.BLOCK or one.cursor.kind.is_statement()
                ]
            case Kind.WHILE | Kind.FOR | Kind.SWITCH | Kind.LABEL | Kind.CASE:
                return self.children[-1:]
        return []

    @cached_property
    def _body_numbers(self) -> dict["Node", int]:
        return {body: number for number, body in enumerate(self.bodies)}

    def index_of(self, body: "Node") -> int:
        """The position of one of the node's `bodies`, of which a block can have thousands."""
        return self._body_numbers[body]

    def bodies_after(self, body: "Node") -> Iterator["Node"]:
        return map(self.bodies.__getitem__, range(self.index_of(body) + 1, len(self.bodies)))

    def statements(self) -> Iterator["Node"]:
        """The node and all statements inside it, in source order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(reversed(node.bodies))

    @cached_property
    def is_statement(self) -> bool:
        """Whether the node is a statement of its function; one inside an expression is not."""
        parent = self.parent
        if parent is None or self not in parent._body_numbers:
            return False
        return parent.kind is Kind.FUNCTION or parent.is_statement

    @property
    def is_simple_statement(self) -> bool:
        """Whether the node is an expression or a jump that stands as a statement."""
        others = (Kind.BLOCK, Kind.EMPTY, Kind.DECLARATION, Kind.INCLUDE, Kind.MACRO_HEAD)
        return self.is_statement and not self.bodies and self.kind not in others

    @property
    def is_expression_statement(self) -> bool:
        return self.is_simple_statement and self.kind not in JUMPS

    @property
    def continues_macro(self) -> bool:
        """Whether the node begins in a macro that an earlier or enclosing statement stands for."""
        if self._ends_macro:
            return True
        parent = self.parent
        if parent is None or parent.span.start != self.span.start:
            return False
        return parent.kind is Kind.MACRO_HEAD or parent.continues_macro

    @property
    def statement(self) -> "Node | None":
        """The innermost statement that the node is, or is part of."""
        return next((node for node in chain([self], self.ancestors()) if node.is_statement), None)

    @cached_property
    def whole(self) -> Span:
        """A statement's span with its semicolon, which Clang leaves out of most."""
        if self.kind in (Kind.BLOCK, Kind.EMPTY, Kind.DECLARATION, Kind.FUNCTION, Kind.INCLUDE):
            return self.span
        if self.kind is not Kind.DO and self.bodies:
            return Span(self.span.start, self.bodies[-1].whole.end)
        tokens = self.program.tokens
        after = tokens.index(self.span.end)
        return (
            Span(self.span.start, tokens.ends[after]) if tokens.word(after) == b";" else self.span
        )

    @cached_property
    def head(self) -> Span:
        """The keyword and parentheses of a branch or loop, or the whole of another statement."""
        tokens = self.program.tokens
        if self.kind is Kind.MACRO_HEAD:
            return self.program.macro_at(self.span.start) or self.span
        if self.kind not in CONSTRUCTS:
            return self.whole
        keyword = tokens.index(
            self.bodies[0].whole.end if self.kind is Kind.DO else self.span.start
        )
        opener = keyword + 1 + (tokens.word(keyword + 1) == b"constexpr")
        if tokens.word(opener) == b"(":
            return tokens.span(keyword, tokens.closer(opener, self.program.inactive))
        return Span(
            tokens.starts[keyword], self.children[-1 if self.kind is Kind.DO else 0].span.end
        )

    @cached_property
    def condition(self) -> "Node | None":
        """A branch's or loop's condition, unless it declares something or is `constexpr`."""
        if self.program.is_cpp and self.kind in CONSTRUCTS:
            parts = [node for node in self.children if node not in self.bodies]
            is_constexpr = self.program.tokens.within(self.head)[1:2] == [b"constexpr"]
            declares = any(node.kind is Kind.VARIABLE for node in parts)
            if is_constexpr or declares or (self.kind is not Kind.FOR and len(parts) != 1):
                return None
        if self.kind is Kind.FOR:
            tokens = self.program.tokens
            for part in self.children[:-1]:
                before, after = tokens.index(part.span.start) - 1, tokens.index(part.span.end)
                if tokens.word(before) == tokens.word(after) == b";":
                    return part
        if self.kind in (Kind.IF, Kind.WHILE, Kind.SWITCH, Kind.DO):
            return self.children[-1 if self.kind is Kind.DO else 0]
        return None

    @cached_property
    def labels(self) -> dict[str, "Node"]:
        """The labels inside the node, by name."""
        return {node.name: node for node in self.statements() if node.kind is Kind.LABEL}

    @property
    def target(self) -> "Node | None":
        """The label of a `goto`, or the loop or `switch` of a `break`, `continue` or `case`."""
        if self.kind is Kind.GOTO:
            name = self.program.tokens.within(self.span)[-1]
            return self.function.labels.get(name.decode(errors="replace"))
        kinds = {Kind.BREAK: {*LOOPS, Kind.SWITCH}, Kind.CONTINUE: LOOPS, Kind.CASE: {Kind.SWITCH}}
        wanted = kinds.get(self.kind, ())
        return next((outer for outer in self.ancestors() if outer.kind in wanted), None)

    @property
    def is_case(self) -> bool:
        """Whether the node is a `case` or `default` label, or a macro that starts with one."""
        return kind_of(self.cursor) is Kind.CASE

    @property
    def is_exit(self) -> bool:
        """Whether the node is a call that ends the program without a failure."""
        return self.kind is Kind.CALL and self.name in _EXITS

    @property
    def unlabelled(self) -> "Node":
        node = self
        while node.kind in LABELS and node.bodies:
            node = node.bodies[0]
        return node

    @property
    def labelled(self) -> "Node":
        """The statement together with the labels in front of it."""
        node = self
        while node.parent is not None and node.parent.kind in LABELS:
            node = node.parent
        return node

    # Expressions

    @cached_property
    def operator_span(self) -> Span | None:
        """The operator of a binary operation, unless a macro hides it."""
        if self.kind is not Kind.BINARY or len(self.children) != 2:
            return None
        left, right = self.children
        between = self.program.tokens.range(Span(left.span.end, right.span.start))
        if left.span.end > right.span.start or len(between) != 1:
            return None
        return self.program.tokens.span(between[0], between[0])

    @property
    def operator(self) -> bytes:
        span = self.operator_span
        return self.program.text[span.start : span.end] if span else b""

    @property
    def step(self) -> bytes:
        """The `++` or `--` of an increment or decrement, and else nothing."""
        if self.kind is not Kind.UNARY or not self.children:
            return b""
        words, operand = self.program.tokens.within(self.span), self.children[0].span
        word = words[0] if self.span.start < operand.start else words[-1]
        return word if word in STEPS else b""

    @property
    def is_update(self) -> bool:
        """Whether the node is an assignment, an increment or a decrement."""
        return self.operator in ASSIGNMENTS or bool(self.step)

    @property
    def bare(self) -> "Node":
        """The expression inside any parentheses and casts."""
        node = self
        while node.kind in (Kind.PARENTHESES, Kind.CAST) and node.children:
            node = node.children[-1]
        return node

    @cached_property
    def is_constant(self) -> bool:
        """Whether an expression is made of literals, enumerators and `sizeof` alone."""
        pending = [self.cursor]
        while pending:
            cursor = pending.pop()
            if kind_of(cursor) in _NOT_CONSTANT:
                return False
            if kind_of(cursor) is Kind.NAME and not _is_enumerator(cursor.referenced):
                return False
            if cursor.kind is not CursorKind.CXX_UNARY_EXPR:
                pending.extend(children_of(cursor))
        return True

    @property
    def enumerators(self) -> list[str]:
        """All names of the enumeration, if the node names an enumerator."""
        if self.kind is not Kind.NAME or not _is_enumerator(self.cursor.referenced):
            return []
        siblings = self.cursor.referenced.semantic_parent.get_children()
        return [sibling.spelling for sibling in siblings if _is_enumerator(sibling)]

    @cached_property
    def variable(self) -> "Node | None":
        """The declaration in the main file of the variable that the node declares or names."""
        if self.kind in (Kind.VARIABLE, Kind.PARAMETER):
            return self
        if self.kind is not Kind.NAME or (meant := self.cursor.referenced) is None:
            return None
        earlier = self.declarations_of(self.name)
        return next((one for one in earlier if one.cursor.canonical == meant.canonical), None)

    def declarations_of(self, name: str) -> Iterator["Node"]:
        """The variables of this name that are in scope here or hidden, nearest first."""
        local = (variable for variable in self._locals() if variable.name == name)
        return filter(self._follows, chain(local, self.program.globals_by_name.get(name, ())))

    def visible_variables(self) -> Iterator["Node"]:
        """The variables of the main file that are in scope here, nearest declaration first."""
        names, globals_ = set[str](), self.program.globals
        count = bisect_right(globals_, self.span.start, key=lambda one: one.span.start)
        earlier = map(globals_.__getitem__, reversed(range(count)))
        for variable in filter(self._follows, chain(self._locals(), earlier)):
            if variable.name not in names:
                names.add(variable.name)
                yield variable

    def _locals(self) -> Iterator["Node"]:
        for scope in self.ancestors():
            if scope.kind in _SCOPES or scope.cursor.kind is CursorKind.LAMBDA_EXPR:
                yield from reversed(scope._declared)

    def _follows(self, variable: "Node") -> bool:
        return variable.name_span.end <= self.span.start

    # Declarations

    @cached_property
    def _declared(self) -> list["Node"]:
        parts = [child.unlabelled for child in self.children]
        declarations = [node for node in parts if node.kind is Kind.DECLARATION]
        inside = [*parts, *(node for declaration in declarations for node in declaration.children)]
        return [node for node in inside if node.kind in (Kind.VARIABLE, Kind.PARAMETER)]

    @property
    def variables(self) -> list["Node"]:
        """The variables that a declaration declares."""
        return self._declared if self.kind is Kind.DECLARATION else []

    @property
    def is_structured_binding(self) -> bool:
        """Whether the node is a declaration such as `auto [x, y] = pair;`."""
        is_declaration = self.program.is_cpp and self.kind is Kind.DECLARATION
        return is_declaration and any(
            child.cursor.kind is CursorKind.UNEXPOSED_DECL and child.name.startswith("[")
            for child in self.children
        )

    @cached_property
    def name_span(self) -> Span:
        start = self.cursor.location.offset
        return Span(start, start + len(self.name.encode()))

    @cached_property
    def initializer(self) -> "Node | None":
        if self.kind is not Kind.VARIABLE or not self.children:
            return None
        last, tokens = self.children[-1], self.program.tokens
        assigned = tokens.word(tokens.index(last.span.start) - 1) == b"="
        return last if assigned and last.span.start > self.name_span.start else None

    @property
    def is_constructed(self) -> bool:
        """Whether a C++ variable has arguments in place of `= value`."""
        tokens = self.program.tokens
        return self.program.is_cpp and tokens.word(tokens.index(self.name_span.end)) in (b"(", b"{")

    @property
    def is_automatic(self) -> bool:
        """Whether a variable lives on the stack."""
        on_stack = self.cursor.storage_class not in (StorageClass.STATIC, StorageClass.EXTERN)
        return self.parent is not None and on_stack


def path_to(span: Span, nodes: list[Node]) -> list[Node]:
    """The nodes that hold the span, from one of `nodes` inward. A statement holds its `;`."""
    path: list[Node] = []
    while True:
        # Declarators share their type's bytes, so several can start at one offset.
        last = bisect_right(nodes, span.start, key=lambda node: node.span.start)
        tied = [node for node in nodes[max(0, last - 64) : last] if node.span.end >= span.start]
        tied = tied or nodes[last - 1 : last]
        holders = (one for one in tied if (one.whole if one.is_statement else one.span).holds(span))
        holder = next(holders, None)
        if holder is None:
            return path
        path.append(holder)
        nodes = holder.children


def _without_conversions(cursor: Any) -> Any:
    while cursor.kind is CursorKind.UNEXPOSED_EXPR:
        inner = children_of(cursor)
        if len(inner) != 1 or inner[0].extent != cursor.extent:
            break
        cursor = inner[0]
    return cursor


def _is_enumerator(cursor: Any) -> bool:
    return cursor is not None and cursor.kind is CursorKind.ENUM_CONSTANT_DECL

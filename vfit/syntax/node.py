"""A node of Clang's AST, as a span of the source. Children are read only when asked for."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from clang.cindex import CursorKind, StorageClass

from vfit.syntax.kinds import CLASSES, CONSTRUCTS, LABELS, Kind, clang_kind, kind_of
from vfit.syntax.libclang import children_of, offsets_of
from vfit.syntax.tokens import STEPS, ProgramText, Span
from vfit.syntax.typed import Typed

_NOT_CONSTANT = {Kind.CALL, Kind.BLOCK}


class Node(Typed):
    def __init__(
        self,
        cursor: Any,
        parent: "Node | None",
        program: ProgramText,
        variables: list["Node"],
        holder: Any = None,
    ) -> None:
        """`variables` are the globals of the program.

        A lambda outside any function is a function itself. Its `holder` is the cursor of the
        variable or field that it initializes, and gives it its name.
        """
        as_used, self._globals, self._holder = cursor, variables, holder
        while (
            clang_kind(cursor) is CursorKind.UNEXPOSED_EXPR
            and len(inner := children_of(cursor)) == 1
        ):
            if inner[0].extent != cursor.extent:
                break
            cursor = inner[0]
        super().__init__(cursor, as_used)
        self._ends_macro = False
        """Whether it is the last of a macro's several statements, and has a body after that."""
        self.parent = parent
        self.program = program
        self.kind = kind_of(cursor)
        if self.kind is Kind.EMPTY and _has_attribute_and_effect(cursor):
            self.kind = Kind.ATTRIBUTED
        elif holder is not None:
            self.kind = Kind.FUNCTION
        start, end, ends_in_macro = offsets_of(cursor)
        # If the last token is a macro's argument, Clang ends the node where that macro starts.
        macro = program.macro_at(end) if ends_in_macro else None
        self.span = Span(start, macro.end if macro else end)
        if (opening := program.macro_at(start)) is not None:
            if opening.holds(self.span) and self.kind not in (Kind.DECLARATION, Kind.VARIABLE):
                self.kind = Kind.MACRO
            elif self.kind in CONSTRUCTS:
                self.kind = Kind.MACRO_HEAD

    @property
    def is_friend_or_lambda(self) -> bool:
        """Of a function: whether it is a lambda, or a class defines it although it is no member."""
        if self._holder is not None or not self.program.is_cpp:
            return self._holder is not None
        around = self._cursor.lexical_parent
        return clang_kind(around) in CLASSES and around != self._cursor.semantic_parent

    def __repr__(self) -> str:
        return f"<{self.kind.name} {self.text[:40]!r}>"

    @property
    def text(self) -> bytes:
        return self.program.text[self.span.start : self.span.end]

    @cached_property
    def name(self) -> str:
        """Of a function, variable or label, or of what a call or a name refers to."""
        return str(self._cursor.spelling)

    @property
    def full_name(self) -> str:
        """Of a function: in C++ with its scopes and parameters, which tell overloads apart."""
        if not self.program.is_cpp:
            return self.name
        scope = self._cursor if self._holder is None else self._holder
        parts = [scope.displayname + " const" * scope.is_const_method()]
        while (scope := scope.semantic_parent) and scope.kind is not CursorKind.TRANSLATION_UNIT:
            parts += filter(None, [scope.spelling])
        return "::".join(reversed(parts))

    @cached_property
    def children(self) -> list["Node"]:
        if self.kind is Kind.MACRO:
            return []
        nodes: list[Node] = []
        for cursor in children_of(self._cursor):
            node = Node(cursor, self, self.program, self._globals)
            if not self.span.holds(node.span) or node.span.start == node.span.end:
                continue  # implicit, or from an included file
            if self.kind is Kind.BLOCK and nodes and node.span.start < nodes[-1].whole.end:
                if node.kind is not Kind.MACRO_HEAD or node.span.end <= nodes[-1].whole.end:
                    continue  # a later statement of the same macro, or its semicolon
                node._ends_macro = True
            nodes.append(node)
        return nodes

    def walk(self) -> Iterator["Node"]:
        """It and all below it, in source order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(reversed(node.children))

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    @property
    def function(self) -> "Node":
        return [self, *self.ancestors()][-1]

    # Statements

    @cached_property
    def bodies(self) -> list["Node"]:
        """The statements directly inside it."""
        match self.kind:
            case Kind.BLOCK | Kind.TRY:
                return self.children
            case Kind.IF if self.program.is_cpp:  # its parentheses can hold a declaration too
                return [node for node in self.children if node.span.start >= self.head.end]
            case Kind.IF:
                return self.children[1:]
            case Kind.RANGE_FOR | Kind.CATCH | Kind.ATTRIBUTED:
                return self.children[-1:]
            case Kind.DO:
                return self.children[:1]
            case Kind.MACRO_HEAD:
                places = {Kind.DO: slice(1), Kind.IF: slice(1, None)}
                bodies = self.children[places.get(kind_of(self._cursor), slice(-1, None))]
                return [node for node in bodies if node.span.end > self.head.end]
            case Kind.FUNCTION | Kind.WHILE | Kind.FOR | Kind.SWITCH | Kind.LABEL | Kind.CASE:
                return self.children[-1:]
        return []

    def statements(self) -> Iterator["Node"]:
        """It and all statements inside it, in source order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(reversed(node.bodies))

    @cached_property
    def is_statement(self) -> bool:
        """Whether it stands as a statement of the function; one inside an expression does not."""
        parent = self.parent
        if parent is None or self not in parent.bodies:
            return False
        return parent.kind is Kind.FUNCTION or parent.is_statement

    @property
    def continues_macro(self) -> bool:
        """Whether it begins in a macro that an earlier or enclosing statement stands for."""
        if self._ends_macro:
            return True
        parent = self.parent
        if parent is None or parent.span.start != self.span.start:
            return False
        return parent.kind is Kind.MACRO_HEAD or parent.continues_macro

    @property
    def statement(self) -> "Node | None":
        """The innermost statement that it is, or is part of."""
        return next((node for node in (self, *self.ancestors()) if node.is_statement), None)

    @cached_property
    def whole(self) -> Span:
        """A statement's span with its semicolon, which Clang leaves out of most."""
        if self.kind in (Kind.BLOCK, Kind.EMPTY, Kind.DECLARATION, Kind.FUNCTION):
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
        """Of a branch or loop, the keyword and its parentheses. Of another statement, all of it."""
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
            return tokens.span(keyword, tokens.closer(opener))
        return Span(
            tokens.starts[keyword], self.children[-1 if self.kind is Kind.DO else 0].span.end
        )

    @cached_property
    def condition(self) -> "Node | None":
        """None in C++ where it declares something, or is decided at compile time."""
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
        """Those inside it, by name."""
        return {node.name: node for node in self.statements() if node.kind is Kind.LABEL}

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
        """Of a binary operation, unless a macro hides it."""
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
        """Its `++` or `--`, if it is such an operation."""
        if self.kind is not Kind.UNARY or not self.children:
            return b""
        words, operand = self.program.tokens.within(self.span), self.children[0].span
        word = words[0] if self.span.start < operand.start else words[-1]
        return word if word in STEPS else b""

    @property
    def bare(self) -> "Node":
        """The expression inside any parentheses and casts."""
        node = self
        while node.kind in (Kind.PARENTHESES, Kind.CAST) and node.children:
            node = node.children[-1]
        return node

    @cached_property
    def is_constant(self) -> bool:
        """Whether it is made of literals, enumerators and `sizeof` alone."""
        pending = [self._cursor]
        while pending:
            cursor = pending.pop()
            if kind_of(cursor) in _NOT_CONSTANT:
                return False
            if kind_of(cursor) is Kind.NAME and not _is_enumerator(cursor.referenced):
                return False
            if clang_kind(cursor) is not CursorKind.CXX_UNARY_EXPR:
                pending.extend(children_of(cursor))
        return True

    @property
    def enumerators(self) -> list[str]:
        """If it names an enumerator, all of that enumeration."""
        if self.kind is not Kind.NAME or not _is_enumerator(self._cursor.referenced):
            return []
        siblings = self._cursor.referenced.semantic_parent.get_children()
        return [sibling.spelling for sibling in siblings if _is_enumerator(sibling)]

    @cached_property
    def variable(self) -> "Node | None":
        """The declaration in the main file of the variable that it declares or names."""
        if self.kind in (Kind.VARIABLE, Kind.PARAMETER):
            return self
        named = (each for each in self._in_scope() if each.name == self.name)
        return next(filter(self._follows, named), None) if self.kind is Kind.NAME else None

    @cached_property
    def visible_variables(self) -> dict[str, "Node"]:
        """The variables of the main file that are in scope here, nearest declaration first."""
        visible: dict[str, Node] = {}
        for variable in filter(self._follows, self._in_scope()):
            visible.setdefault(variable.name, variable)
        return visible

    def _in_scope(self) -> Iterator["Node"]:
        for scope in self.ancestors():
            if scope.kind in (Kind.BLOCK, Kind.FOR, Kind.FUNCTION):
                yield from reversed(scope._declared)
        yield from reversed(self._globals)

    def _follows(self, variable: "Node") -> bool:
        return variable.name_span.end <= self.span.start

    # Declarations

    @cached_property
    def _declared(self) -> list["Node"]:
        declarations = [node for node in self.children if node.kind is Kind.DECLARATION]
        inside = [*self.children, *(node for each in declarations for node in each.children)]
        return [node for node in inside if node.kind in (Kind.VARIABLE, Kind.PARAMETER)]

    @property
    def variables(self) -> list["Node"]:
        """Those that a declaration declares."""
        return self._declared if self.kind is Kind.DECLARATION else []

    @property
    def is_structured_binding(self) -> bool:
        """Whether it is a declaration such as `auto [x, y] = pair;`."""
        is_declaration = self.program.is_cpp and self.kind is Kind.DECLARATION
        return is_declaration and any(
            clang_kind(each._cursor) is CursorKind.UNEXPOSED_DECL and each.name.startswith("[")
            for each in self.children
        )

    @cached_property
    def name_span(self) -> Span:
        start = self._cursor.location.offset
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
        on_stack = self._cursor.storage_class not in (StorageClass.STATIC, StorageClass.EXTERN)
        return self.parent is not None and on_stack


def path_to(span: Span, nodes: list[Node]) -> list[Node]:
    """Those that hold the span, from one of `nodes` inward. A statement holds its `;`."""
    path: list[Node] = []
    while True:
        # Declarators share their type's bytes, so several can start at one offset.
        last = bisect_right(nodes, span.start, key=lambda node: node.span.start)
        tied = [node for node in nodes[max(0, last - 64) : last] if node.span.end >= span.start]
        tied = tied or nodes[last - 1 : last]
        holder = next(
            (e for e in tied if (e.whole if e.is_statement else e.span).holds(span)), None
        )
        if holder is None:
            return path
        path.append(holder)
        nodes = holder.children


def _has_attribute_and_effect(cursor: Any) -> bool:
    """Libclang has no kind for a statement with an attribute. `[[fallthrough]];` has no effect."""
    inner = children_of(cursor)
    if len(inner) != 1 or kind_of(inner[0]) is Kind.EMPTY:
        return False
    (start, end, _), (inner_start, inner_end, _) = offsets_of(cursor), offsets_of(inner[0])
    return start < inner_start and end == inner_end


def _is_enumerator(cursor: Any) -> bool:
    return cursor is not None and clang_kind(cursor) is CursorKind.ENUM_CONSTANT_DECL

"""What the code that `main` can reach uses from outside the program, as Clang compiles it.

Clang's intermediate code has macros expanded and names resolved, and is quick to search.
"""

import re
import subprocess
from typing import NamedTuple

from vfit.errors import InputError
from vfit.syntax.compiler import clang, dialect
from vfit.tasks.source import DataModel

_NAME = r'@"?(?:\\01)?([\w.$]+)'
_ENTITY = re.compile(rf"^(?:define [^@]*{_NAME}.*?^}}|{_NAME}[^\n]*)", re.MULTILINE | re.DOTALL)
_DECLARATION = re.compile(rf"^declare ([^@]*){_NAME}\"?\(([^\n]*)\)", re.MULTILINE)
_OUTSIDE_MAIN = re.compile(r'@llvm.global_[cd]tors|, section "\.((pre)?init|fini|[cd]tors)')


class Footprint(NamedTuple):
    code: tuple[str, ...]
    """Each function and global variable that can be reached, in LLVM's notation."""
    undefined: frozenset[str]
    """The functions without a body that they name."""
    value_sources: frozenset[str]
    """Those of them that take no argument, and return a number."""
    has_shared_globals: bool
    """Whether another file could change one of the program's variables."""
    runs_outside_main: bool
    """Whether it has constructors or destructors."""

    def has(self, pattern: str) -> bool:
        return any(re.search(pattern, each) for each in self.code)

    def uses_result_of(self, function: str) -> bool:
        """Also if it takes the function's address."""
        call = re.compile(rf"(?:(%[\w.]+) = )?(?:tail )?call [^@\n]*@{function}\b")
        for entity in self.code:
            results = call.findall(entity)
            if len(results) < len(re.findall(rf"@{function}\b", entity)) or any(
                len(re.findall(rf"{re.escape(each)}(?![\w.])", entity)) > 1
                for each in filter(None, results)
            ):
                return True
        return False


def footprint_of(text: bytes, data_model: DataModel) -> Footprint:
    """Raises InputError if it does not compile."""
    flags = [*dialect(data_model), "-w", "-O0", "-fno-builtin", "-D__NO_CTYPE", "-S", "-emit-llvm"]
    command = [clang(), *flags, "-x", "c", "-", "-o", "-"]
    compiled = subprocess.run(command, input=text, capture_output=True, check=False)
    if compiled.returncode != 0:
        errors = re.findall(r"error: (.*)", compiled.stderr.decode(errors="replace"))
        raise InputError(errors[0] if errors else "Clang cannot compile it")
    module = compiled.stdout.decode("latin-1")
    entities = {found[1] or found[2]: found[0] for found in _ENTITY.finditer(module)}
    reached, waiting = set(), {"main"}
    while waiting:
        reached.add(name := waiting.pop())
        waiting |= set(re.findall(_NAME, entities.get(name, ""))) - reached
    declared = [each for each in _DECLARATION.findall(module) if each[1] in reached]
    return Footprint(
        tuple(entities[name] for name in sorted(reached & set(entities))),
        frozenset(name for _, name, _ in declared if not name.startswith("llvm.")),
        frozenset(
            name
            for result, name, parameters in declared
            if not parameters and re.search(r"\b(i\d+|float|double) $", result)
        ),
        bool(re.search(r"^@\S+ = (?!internal|private)[\w ]*\bglobal ", module, re.MULTILINE)),
        bool(_OUTSIDE_MAIN.search(module)),
    )

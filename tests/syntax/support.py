"""Parses sources as a project's build would, without building them."""

from vfit.syntax.compilation import Compilation
from vfit.syntax.program import Program
from vfit.tasks.source import DataModel, Source


def parsed(files, name=None, main=None, flags=()):
    """The file `name` of a project, in the unit of `main`. Both default to the first file."""
    main = main or next(iter(files))
    name, is_cpp = name or main, main.endswith(".cpp")
    texts = {f"/vfit-test/{file}": text.encode() for file, text in files.items()}
    flags = ("-x", "c++", "-std=c++20", *flags) if is_cpp else ("-x", "c", *flags)
    compilation = Compilation(f"/vfit-test/{name}", f"/vfit-test/{main}", flags, is_cpp, texts)
    return Program(Source(texts[compilation.path], DataModel.LP64), compilation)


def marked(code, mark):
    """The numbers of the lines that end in the mark."""
    return [number for number, line in enumerate(code.split("\n"), 1) if line.endswith(mark)]

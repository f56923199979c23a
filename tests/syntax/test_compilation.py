import pytest

from vfit.syntax.compilation import Compilation
from vfit.syntax.program import Program
from vfit.tasks.source import DataModel, Source


@pytest.mark.parametrize("include", [b'#include "a.h"', b'#define NAME "a.h"\n#include NAME'])
def test_a_large_project_is_parsed_with_its_own_headers_whatever_the_disk_has(tmp_path, include):
    text = include + b"\nnumber g;\n"
    main, header = tmp_path.resolve() / "main.c", tmp_path.resolve() / "a.h"
    header.write_text("typedef char number;")
    texts = {str(main): text, str(header): b"typedef double number;"}
    texts |= {str(main.with_name(f"{n}.c")): b"" for n in range(50)}
    compilation = Compilation(str(main), str(main), (), False, texts)
    [variable] = Program(Source(text, DataModel.LP64), compilation).globals
    assert variable.is_floating

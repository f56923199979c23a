"""The scripts for measurements are seldom run, so a renamed function would break them unnoticed."""

import ast
import importlib

import pytest

from tests.support import ROOT


@pytest.mark.parametrize("script", sorted((ROOT / "perf").glob("*.py")), ids=lambda path: path.name)
def test_vfit_has_all_that_a_script_imports_from_it(script):
    imports = (e for e in ast.walk(ast.parse(script.read_text())) if isinstance(e, ast.ImportFrom))
    for each in (each for each in imports if each.module.startswith("vfit.")):
        module = importlib.import_module(each.module)
        assert [name.name for name in each.names if not hasattr(module, name.name)] == []

"""CPAchecker and UAutomizer cannot be installed in CI.

Their real tool-info modules run here against stand-ins, which print the tools' verdict lines.
"""

import pytest

from tests.support import ABS, source
from vfit.errors import InputError
from vfit.resources import PROPERTY
from vfit.sandbox.limits import Limits
from vfit.tasks.source import DataModel
from vfit.verify.verifier import Verdict, choose_verifiers, configurations

LIMITS = Limits(5, 10**9)


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def configured(tmp_path, name, entry="{directory: tool}"):
    (tmp_path / "v.yml").write_text(f"format_version: 1\nverifiers:\n  {name}: {entry}\n")
    return choose_verifiers(configurations(tmp_path / "v.yml"), [name])[0]


def cpachecker(tmp_path, body):
    version = '[ "$1" = -help ] && echo "CPAchecker 4.2 (OpenJDK)" && exit'
    script(tmp_path / "tool/bin/cpachecker", f"{version}\n{body}")
    return configured(tmp_path, "cpachecker")


def uautomizer(tmp_path, monkeypatch, body):
    script(tmp_path / "tool/Ultimate.py", f'[ "$1" = --version ] && echo 1a2b3c4d && exit\n{body}')
    script(tmp_path / "tool/plugins/org.eclipse.equinox.launcher_1.jar", "")
    java = """[ "$1" = -version ] && echo 'openjdk version "21.0.1"' >&2 || echo Version is 0.3.1"""
    script(tmp_path / "java/java", java)
    monkeypatch.setenv("PATH", str(tmp_path / "java"), prepend=":")
    return configured(tmp_path, "uautomizer")


def test_the_command_line_of_cpachecker(tmp_path):
    verifier = cpachecker(tmp_path, "")
    assert verifier.version == "4.2"
    assert verifier.command_line("p.c", source(ABS, DataModel.LP64), LIMITS, 0)[1:] == [
        *("--svcomp26", "--heap", "10000M", "--benchmark", "--timelimit", "5s", "--stats"),
        *("--spec", str(PROPERTY), "--64", "p.c"),
    ]


def test_the_command_line_of_uautomizer(tmp_path, monkeypatch):
    verifier = uautomizer(tmp_path, monkeypatch, "")
    assert verifier.command_line("p.c", source(ABS), LIMITS, 0)[1:] == [
        *("--spec", str(PROPERTY), "--file", "p.c", "--full-output", "--architecture", "32bit")
    ]


@pytest.mark.parametrize(
    ("line", "then", "verdict"),
    [
        ("TRUE. No property violation found by chosen configuration.", "", Verdict.SAFE),
        (
            "FALSE. Property violation (unreach-call: in line 3) found by chosen configuration.",
            "",
            Verdict.UNSAFE,
        ),
        (
            "FALSE. Property violation (valid-deref: in line 3) found by chosen configuration.",
            "",
            Verdict.ERROR,
        ),
        ("UNKNOWN, incomplete analysis.", "", Verdict.UNKNOWN),
        (
            "TRUE. No property violation found by chosen configuration.",
            "kill -SEGV $$",
            Verdict.ERROR,
        ),
        (
            "TRUE. No property violation found by chosen configuration.",
            "while :; do :; done",
            Verdict.TIMEOUT,
        ),
    ],
)
def test_the_verdicts_of_cpachecker(tmp_path, machine, line, then, verdict):
    verifier = cpachecker(tmp_path, f"echo 'Verification result: {line}'\n{then}")
    limits = Limits(1 if verdict is Verdict.TIMEOUT else 20, 10**9)
    assert verifier.check(source(ABS), limits, machine.sandbox).verdict is verdict


@pytest.mark.parametrize(
    ("word", "verdict"),
    [
        ("TRUE", Verdict.SAFE),
        ("FALSE", Verdict.UNSAFE),
        ("UNKNOWN", Verdict.UNKNOWN),
        ("ERROR: x", Verdict.ERROR),
    ],
)
def test_the_verdicts_of_uautomizer(tmp_path, monkeypatch, machine, word, verdict):
    verifier = uautomizer(tmp_path, monkeypatch, f"echo Result:; echo '{word}'")
    assert verifier.check(source(ABS), LIMITS, machine.sandbox).verdict is verdict


def test_any_module_can_be_named(tmp_path, machine):
    verifier = configured(tmp_path, "bmc", "{module: vfit.verify.esbmc, options: [--unwind, 3]}")
    answer = verifier.check(source(ABS), LIMITS, machine.sandbox)
    assert (answer.verifier, answer.verdict) == ("bmc", Verdict.SAFE)
    assert "--unwind 3" in answer.log


@pytest.mark.parametrize(
    ("entry", "message"),
    [("{module: no_such_tool}", "Unsupported tool"), ("{options: []}", "'module' is a required")],
)
def test_a_faulty_configuration_is_refused(tmp_path, entry, message):
    with pytest.raises(InputError, match=message):
        configured(tmp_path, "mine", entry)


def test_inputs_are_read_from_the_witness_that_cpachecker_writes(tmp_path, machine):
    body = r"""
for program; do :; done
line=$(grep -n 'int x = __VERIFIER_nondet_int' "$program" | cut -d: -f1)
mkdir output && cat > output/witness.yml <<END
- content:
  - segment:
    - waypoint:
        type: function_return
        action: follow
        location: {line: $line}
        constraint: {value: '\result == -7'}
END
echo 'Verification result: FALSE. Property violation (unreach-call: in line 3) found.'"""
    answer = cpachecker(tmp_path, body).check(source(ABS), Limits(20, 10**9), machine.sandbox)
    assert (answer.verdict, answer.witnessed) == (Verdict.UNSAFE, (-7,))

"""A panel whose verifiers give the answers of a table."""

from types import SimpleNamespace

from vfit.verify.panel import Panel
from vfit.verify.verifier import Answer, Verdict


def panel(answers):
    """`answers` is like "cbmc=unsafe eva=safe". Eva cannot refute, and CBMC gives inputs."""
    pairs = (each.split("=") for each in answers.split())
    return Panel([_verifier(name, Verdict(verdict)) for name, verdict in pairs], None, None)


def _verifier(name, verdict):
    inputs = (7,) if (name, verdict) == ("cbmc", Verdict.UNSAFE) else None
    return SimpleNamespace(
        name=name,
        gives_inputs=name == "cbmc",
        may_give_inputs=name == "cbmc",
        configuration=SimpleNamespace(refutes=name != "eva"),
        check=lambda *_: Answer(name, verdict, str(verdict), "", inputs),
    )

"""Reads what earlier releases stored, and converts it. No other module knows formats 1 and 2.

- A definition of format 1 lacks only keys that have defaults. Its truth is worked out again.
- A proof under evidence rule 1 may be wrong.
- The keys in journals and manifests were hashes of Python's repr() of that release's classes.
  They are rebuilt here from the facts that today's keys are made of.
"""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from vfit.errors import VfitError
from vfit.store.records import PROGRAMS, BaseRecord, Outcome
from vfit.syntax.repair import Rejected
from vfit.tasks.definition import NeedsMigration, read_task, task_from
from vfit.tasks.documents import Facts, key_of, load_yaml
from vfit.tasks.edit import Edit
from vfit.tasks.fault import EVIDENCE_RULE, Evidence, Proved
from vfit.tasks.source import DataModel
from vfit.tasks.task import Task
from vfit.verify.models import with_models

JOURNAL_VERSIONS = (1, 2)

_NO_PROOF = {"proved_by": {}, "settings": "", "finished": ""}
_INSTALL_HINTS = {
    "cbmc": "run 'make setup' or install cbmc",
    "esbmc": "put esbmc on PATH, or install vfit with its extra 'esbmc'",
    "eva": "install frama-c-base (optional)",
    "cpachecker": "unpack doi:10.5281/zenodo.17777566, put its bin/ on PATH; needs Java 21",
    "uautomizer": "unpack doi:10.5281/zenodo.17735224, put it on PATH; needs Java 21",
}


def read_task_of_any_format(path: Path) -> Task:
    try:
        return read_task(path)
    except NeedsMigration:
        document = load_yaml(path)
    document["fault"]["format_version"] = 2
    task = task_from(document, path)
    return replace(task, fault=replace(task.fault, truth=replace(task.fault.truth, version=1)))


def current_evidence(task: Task) -> Evidence:
    """A task's evidence under today's rule. Raises Rejected if its proof counts no more."""
    proof = task.fault.evidence
    if not isinstance(proof, Proved) or proof.rule == EVIDENCE_RULE:
        return proof
    provers = [name for name in proof.proved_by if "esbmc" not in name.lower()]
    if len(provers) < (len(proof.proved_by) if proof.strict else 1):
        raise Rejected("its proof may rest on ESBMC's inductive step")
    base = task.base()
    if passed_over := _what_verifiers_passed_over(base.flattened(), base.data_model):
        raise Rejected(f"its proof no longer counts, as {passed_over}")
    gone = set(proof.proved_by) - {*provers, *proof.confirmed_by}
    tools = {name: version for name, version in proof.tools.items() if name not in gone}
    return replace(proof, proved_by=provers, tools=tools, rule=EVIDENCE_RULE)


@lru_cache(maxsize=1)  # the tasks of a base come in a row
def _what_verifiers_passed_over(text: bytes, data_model: DataModel) -> str:
    try:
        is_whole = with_models(text, data_model) == text
    except VfitError as error:
        return f"verifiers have {error}"
    return "" if is_whole else "verifiers passed over calls of functions without a body"


def current_row(kind: str, row: dict[str, Any], bases: Mapping[str, BaseRecord]) -> dict[str, Any]:
    """A line of an older journal as it would be written now."""
    if kind == "candidate" and row["outcome"] == Outcome.TASK and not row.get("level"):
        return row | {"level": "proved" if bases[row["base"]].source == PROGRAMS else "tested"}
    if kind == "base" and row.get("rule", 1) < EVIDENCE_RULE:
        hit_a_limit = row["outcome"] in (Outcome.TIMEOUT, Outcome.OUT_OF_MEMORY)
        return row if hit_a_limit else row | _NO_PROOF  # the verifiers are asked again
    return row


def renamed_option_keys(source: str, judging: Facts, choosing: Facts) -> dict[str, str]:
    """Today's keys for the options of a run, by the keys that those options had."""
    keys = key_of(judging), key_of({**judging, **choosing})
    match source:
        case "programs":
            verification = _verification_key(judging["verification"])
            oracle, evidence = judging["oracle"], judging["evidence"]
            chosen = [evidence, oracle, judging["keeps_cap_for_headline"]]
            if (evidence, oracle) == ("proved", "assertion"):
                chosen = []
            outcome = _key(verification, judging["survivor_budget"], judging["seed"], *chosen)
            injectors, cap = _injectors(choosing), choosing["max_per_type"]
            finished = _key(outcome, injectors, cap, *choosing["fault_counts"])
            return {
                verification: key_of(judging["verification"]),
                outcome: keys[0],
                finished: keys[1],
            }
        case "projects":
            skips = judging["skips_crashes_on_line"]
            settings = _Instance(
                "BugSettings",
                injectors=_injectors(choosing),
                names_injectors=choosing["names_injectors"],
                skips_crashes_on_line=skips,
                seed=choosing["seed"],
                format_version=2,
            )
            finished = _key(settings, choosing["max_per_type"], choosing["max_tasks"])
            return {_key(skips): keys[0], finished: keys[1]}
    return {_key() if source == "history" else _key(2): keys[1]}


def former_fingerprint(source: str, label: str, facts: Facts) -> str:
    """The fingerprint that a base had. Empty for a source whose bases are just judged again."""
    match source:
        case "projects":
            stated = facts["description"] | {"sources": tuple(facts["description"]["sources"])}
            here = _Text("PosixPath('.')")
            project = _Instance("Project", path=here, name=stated.pop("name"), root=here, **stated)
            digest = hashlib.sha256(repr(project).encode())
            for name, sha256 in facts["files"].items():
                digest.update(os.fsencode(name) + bytes.fromhex(sha256))
            return digest.hexdigest()
        case "history":
            return _key(facts["description"], facts["is_given"], facts["setup"], facts["bug"])
        case "pairs":
            model = _Text("<DataModel.{0}: '{0}'>".format(facts["data_model"]))
            buggy, fix = (
                _Instance("Source", text=known, data_model=model, headers={})
                if isinstance(known, bytes)
                else known
                for known in (facts["buggy"], facts["fix"])
            )
            rules = ["exact", "definitions"] if facts["is_exact"] else ["definitions"]
            return _key(label, buggy, fix, facts["tests"], *rules)
    return ""


def former_edit_key(edit: Edit) -> str:
    text = repr(_Instance("Edit", start=edit.start, end=edit.end, replacement=edit.replacement))
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


class _Text(str):
    """Text that stands in a repr() without quotes."""

    __repr__ = str.__str__


class _Instance:
    """An instance of a dataclass of an earlier release, as far as repr() shows it."""

    def __init__(self, class_name: str, /, **fields: object) -> None:
        self._class_name, self._fields = class_name, fields

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._fields.items())
        return f"{self._class_name}({fields})"


def _verification_key(facts: Facts) -> str:
    tools = []
    for verifier in facts["verifiers"]:
        configuration = _Instance(
            "Configuration",
            **{key: verifier[key] for key in ("name", "module", "options", "directory", "refutes")},
            install_hint=_INSTALL_HINTS.get(verifier["name"], "check its 'module' and 'directory'"),
        )
        tools.append((configuration, verifier["version"], *verifier["method"]))
    limits = _Instance(
        "Limits",
        cpu_seconds=facts["cpu_seconds"],
        memory_bytes=facts["memory_bytes"],
        reserves_address_space=False,
    )
    return _key(tools, limits, facts["strict"])


def _injectors(choosing: Facts) -> tuple[_Instance, ...]:
    return tuple(
        _fault_type(facts) if "rules" in facts else _Instance("PlainPatch", **facts)
        for facts in choosing["injectors"]
    )


def _fault_type(facts: Facts) -> _Instance:
    def instances(class_name: str, rows: list[Facts]) -> tuple[_Instance, ...]:
        return tuple(_Instance(class_name, **row) for row in rows)

    rules = [
        rule
        | {"requirements": instances("Requirement", rule["requirements"])}
        | {"actions": instances("Action", rule["actions"])}
        for rule in facts["rules"]
    ]
    return _Instance(
        "FaultType",
        name=facts["name"],
        title=facts["title"],
        rules=instances("Rule", rules),
        examples=instances("Example", facts["examples"]),
    )

"""Fault types, each read from one YAML spec."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from vfit.errors import InputError
from vfit.inject.conditions import CONDITIONS
from vfit.resources import TEMPLATES
from vfit.tasks.documents import Facts, read_yaml

ALL = "ALL"
"""Stands for every known type."""


@dataclass(frozen=True)
class Action:
    name: str
    at: str
    text: str = ""


@dataclass(frozen=True)
class Requirement:
    at: str
    condition: str
    holds: bool


@dataclass(frozen=True)
class Rule:
    declarations: tuple[str, ...]
    pattern: str
    requirements: tuple[Requirement, ...]
    actions: tuple[Action, ...]
    is_late: bool = False
    """Whether its edits come after the others, which so keep their numbers if it is added."""

    @property
    def positions(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"@(\w+)", self.pattern)))


@dataclass(frozen=True)
class Example:
    before: str
    after: tuple[str, ...]
    """Every mutant of `before`, in order."""


@dataclass(frozen=True)
class FaultType:
    name: str
    title: str
    rules: tuple[Rule, ...]
    examples: tuple[Example, ...]
    is_default: bool = True

    def facts(self) -> Facts:
        rules = [
            {
                "declarations": rule.declarations,
                "pattern": rule.pattern,
                "requirements": [
                    {"at": needed.at, "condition": needed.condition, "holds": needed.holds}
                    for needed in rule.requirements
                ],
                "actions": [
                    {"name": action.name, "at": action.at, "text": action.text}
                    for action in rule.actions
                ],
            }
            | ({"late": True} if rule.is_late else {})
            for rule in self.rules
        ]
        examples = [{"before": case.before, "after": case.after} for case in self.examples]
        return {"name": self.name, "title": self.title, "rules": rules, "examples": examples}


def read_spec(path: Path) -> FaultType:
    spec = read_yaml(path, "fault-type")
    rules = tuple(_rule(rule, path) for rule in spec["rules"])
    examples = tuple(Example(one["before"], tuple(one["after"])) for one in spec["examples"])
    return FaultType(spec["type"], spec["title"], rules, examples, spec.get("default", True))


def fault_types(spec_files: Sequence[Path] = ()) -> dict[str, FaultType]:
    """The fault types that ship with vfit, then those of the given files.

    The defaults come first, so that they keep a mutant which another type gives too.
    """
    known = {fault_type.name: fault_type for fault_type in _shipped()}
    taken = {name for name, fault_type in known.items() if fault_type.is_default}
    for path in spec_files:
        if (fault_type := read_spec(path)).name in taken:
            raise InputError(f"{path}: there is already a fault type {fault_type.name}")
        taken.add(fault_type.name)
        known.pop(fault_type.name, None)
        known[fault_type.name] = fault_type
    return known


@cache
def _shipped() -> list[FaultType]:
    specs = map(read_spec, sorted(TEMPLATES.glob("*.yml")))
    return sorted(specs, key=lambda fault_type: not fault_type.is_default)


def choose_fault_types(known: dict[str, FaultType], names: Sequence[str]) -> list[FaultType]:
    """The named fault types, or the defaults if none is named."""
    wanted = {name.upper() for name in names}
    if ALL in wanted - set(known):
        wanted = wanted - {ALL} | set(known)
    if unknown := sorted(wanted - set(known)):
        raise InputError(f"unknown fault type '{unknown[0]}'; choose from {', '.join(known)}, all")
    return [one for one in known.values() if (one.name in wanted if wanted else one.is_default)]


def _rule(entry: dict[str, Any], path: Path) -> Rule:
    requirements = tuple(
        Requirement(at, condition.removeprefix("not "), not condition.startswith("not "))
        for at, conditions in entry.get("where", {}).items()
        for condition in conditions
    )
    actions = tuple(Action(edit["do"], edit["at"], edit.get("with", "")) for edit in entry["edits"])
    declarations = tuple(line.rstrip("; ") for line in entry.get("declare", []))
    pattern = re.sub(r"(?m)^(?=[-+*])", " ", entry["match"].rstrip())  # or it would mark a change
    rule = Rule(declarations, pattern, requirements, actions, entry.get("late", False))
    for requirement in requirements:
        if requirement.condition not in CONDITIONS:
            choices = ", ".join(CONDITIONS)
            raise InputError(f"{path}: no condition '{requirement.condition}'; there are {choices}")
    used = [requirement.at for requirement in requirements] + [action.at for action in actions]
    for action in actions:
        if not Template(action.text).is_valid():
            raise InputError(f"{path}: in '{action.text}', write $name for a position and $$ for $")
        used += Template(action.text).get_identifiers()
    for position in used:
        if position not in rule.positions:
            raise InputError(f"{path}: the match '{rule.pattern}' has no position @{position}")
    return rule

"""Which proofs of the first evidence rule count no more."""

from collections.abc import Collection
from functools import lru_cache

from vfit.errors import VfitError
from vfit.tasks.fault import EVIDENCE_RULE, sound_provers
from vfit.tasks.source import DataModel, Source
from vfit.tasks.task import Task
from vfit.verify.models import with_models


def is_outdated(task: Task) -> bool:
    evidence = task.fault.evidence
    is_old = evidence.rule < EVIDENCE_RULE
    return is_old and bool(why_outdated(task.base(), evidence.proved_by, evidence.strict))


def why_outdated(base: Source, provers: Collection[str], strict: bool) -> str:
    """Empty if the proof stands. Else it reads on from "its proof no longer counts, as"."""
    if len(sound_provers(provers)) < (len(provers) if strict else 1):
        return "it may rest on ESBMC's inductive step"
    return _what_was_passed_over(base.flattened(), base.data_model)


@lru_cache(maxsize=1)  # the tasks of a base come in a row
def _what_was_passed_over(text: bytes, data_model: DataModel) -> str:
    try:
        is_whole = with_models(text, data_model) == text
    except VfitError as error:
        return f"verifiers have {error}"
    return "" if is_whole else "verifiers passed over calls of functions without a body"

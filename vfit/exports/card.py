"""What an archive says of itself: its card, and the specs of its fault types."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files

import jinja2

from vfit import __version__
from vfit.resources import TEMPLATES
from vfit.store.records import Making
from vfit.tasks.documents import Files
from vfit.tasks.manifest import Manifest
from vfit.tasks.task import Task
from vfit.tasks.tree import plain_name

CARD_FILE, SPECS_FOLDER = "README.md", "fault-types"


def card_files(tasks: Sequence[Task], manifest: Manifest, makings: Sequence[Making]) -> Files:
    faults, tools = [task.fault for task in tasks], defaultdict(set)
    for fault in faults:
        for name, version in fault.evidence.tools.items():
            tools[name].add(version)
    specs = _specs({fault.type for fault in faults}, makings)
    template = jinja2.Template(
        files(__package__).joinpath("card.md.j2").read_text("utf-8"),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    card = template.render(
        version=__version__,
        manifest=manifest,
        tasks=len(tasks),
        families=len({fault.family for fault in faults}),
        counts={
            "Kind": _counted(task.kind for task in tasks),
            "Side": _counted(manifest.split[fault.base_task] for fault in faults),
            "Evidence": _counted(fault.evidence.level for fault in faults),
            "Fault type": _counted(fault.type for fault in faults),
            "Licence": _counted(fault.license or "not stated" for fault in faults),
        },
        headline=sum(fault.is_headline for fault in faults),
        commands=list(dict.fromkeys(making.command for making in makings)),
        tools={name: sorted(versions) for name, versions in sorted(tools.items())},
        has_specs=bool(specs),
    )
    return {CARD_FILE: card.encode(errors="backslashreplace"), **specs}


def _counted(values: Iterable[str]) -> str:
    return ", ".join(f"{number} {value}" for value, number in sorted(Counter(values).items()))


def _specs(types: set[str], makings: Sequence[Making]) -> Mapping[str, bytes]:
    """The shipped specs of these types, and the user's own as the last run had them."""
    found = {
        path.name: path.read_bytes()
        for path in TEMPLATES.glob("*.yml")
        if path.stem.upper() in types
    }
    for making in makings:
        found |= {
            name: text.encode(errors="surrogateescape") for name, text in making.specs.items()
        }
    return {f"{SPECS_FOLDER}/{plain_name(name)}": text for name, text in sorted(found.items())}

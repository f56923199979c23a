"""The file by which a folder of rankings says which bases its localizer was trained on."""

import json
from pathlib import Path

from vfit.localize.trained_on import TrainedOn
from vfit.tasks.documents import read_json, write_whole

NOTE_FILE = "trained-on.json"


def read_trained_on(folder: Path) -> TrainedOn:
    if not (folder / NOTE_FILE).exists():
        return TrainedOn()
    return TrainedOn.of(read_json(folder / NOTE_FILE, "trained-on")["trained_on"])


def write_trained_on(folder: Path, trained_on: TrainedOn) -> None:
    if not trained_on.bases:
        (folder / NOTE_FILE).unlink(missing_ok=True)
        return
    document = {"format_version": 1, "trained_on": trained_on.listed()}
    write_whole(folder / NOTE_FILE, json.dumps(document, indent=1).encode() + b"\n")

"""Which verifiers there are: the ready-made ones, and those of a configuration file."""

from dataclasses import dataclass, replace
from pathlib import Path

from vfit.errors import SEE_DOCTOR, InputError
from vfit.tasks.documents import read_yaml


@dataclass(frozen=True)
class Configuration:
    name: str
    module: str
    """A BenchExec tool-info module: a stock one by its short name, any other by its full name."""
    options: tuple[str, ...] = ()
    directory: str | None = None
    """The tool's folder. Without one, the tool is looked for on PATH."""
    refutes: bool = True
    install_hint: str = "check its 'module' and 'directory'"

    @property
    def remedy(self) -> str:
        """What to do if the tool is not found. `doctor` knows that for vfit's own verifiers."""
        return SEE_DOCTOR if self.module.startswith("vfit.") else self.install_hint


READY_MADE = {
    configuration.name: configuration
    for configuration in (
        Configuration("cbmc", "vfit.verify.cbmc"),
        Configuration("esbmc", "vfit.verify.esbmc"),
        Configuration("eva", "vfit.verify.eva", refutes=False),
        Configuration(
            "cpachecker",
            "cpachecker",
            ("--svcomp26", "--heap", "10000M", "--benchmark"),
            install_hint="unpack doi:10.5281/zenodo.17777566, put its bin/ on PATH; needs Java 21",
        ),
        Configuration(
            "uautomizer",
            "ultimateautomizer",
            ("--full-output",),
            install_hint="unpack doi:10.5281/zenodo.17735224, put it on PATH; needs Java 21",
        ),
    )
}
DEFAULT_NAMES = ("cbmc", "esbmc", "eva")


def configurations(file: Path | None) -> dict[str, Configuration]:
    """The verifiers by name. An entry with a ready-made name changes only the keys it gives."""
    known = dict(READY_MADE)
    if file is None:
        return known
    for name, entry in read_yaml(file, "verifiers")["verifiers"].items():
        if name not in known and "module" not in entry:
            raise InputError(f"{file}: verifiers.{name}: 'module' is a required property")
        if "options" in entry:
            entry["options"] = tuple(map(str, entry["options"]))
        if "directory" in entry:
            entry["directory"] = str(file.parent.absolute() / Path(entry["directory"]).expanduser())
        known[name] = replace(known.get(name) or Configuration(name, entry["module"]), **entry)
    return known

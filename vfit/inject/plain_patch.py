"""A plain semantic patch with one rule that changes code, applied to one match at a time."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError
from vfit.inject import layout, spatch
from vfit.inject.spatch import SpatchInput
from vfit.syntax.change import Removal, Unguarding, classify
from vfit.syntax.program import Program
from vfit.tasks.documents import Facts, read_text
from vfit.tasks.edit import Edit

_COMMENT = re.compile(r'/\*.*?\*/|//[^\n]*|("(?:\\.|[^"\\])*")', re.DOTALL)
_RULE = re.compile(
    r"^[ \t]*@([^@]*)@([^@]*)@@[ \t]*\n?(.*?)(?=^[ \t]*@|\Z)", re.DOTALL | re.MULTILINE
)
_SCRIPT = re.compile(r"\s*(script|initialize|finalize)\s*:")
_VIRTUAL = re.compile(r"^\s*virtual\s+([\w, ]+)$", re.MULTILINE)
_HEADER_WORDS = {"depends", "disable", "exists", "expression", "forall", "using"}
_WORD = re.compile(r"[A-Za-z_]\w*|\d[\w.]*")
_OPERATOR = re.compile(r"&&|\|\||<<|>>|\+\+|--|[-+*/%&|^<>=!]=?|[;{}]")


@dataclass(frozen=True)
class PlainPatch:
    name: str
    """The fault type's name: that of the file, in capitals."""
    options: str
    declarations: str
    body: str
    earlier: str = ""
    """The rules before it that it relies on to find places."""

    def facts(self) -> Facts:
        return {
            "name": self.name,
            "options": self.options,
            "declarations": self.declarations,
            "body": self.body,
        } | ({"earlier": self.earlier} if self.earlier else {})

    def render(self, only: str = "") -> str:
        parts = {"options": self.options, "declarations": self.declarations, "body": self.body}
        return spatch.render("plain.cocci.j2", only=only, earlier=self.earlier, **parts)

    def edits(self, program: Program, given: SpatchInput) -> list[Edit]:
        """spatch runs once per match here, as it merges the changes of neighbouring matches."""
        places = spatch.run(_without_changes(self.render()), given.text).places.get("plain", [])
        lines = spatch.Lines(given.text)
        outside_macros = (at for (at,) in places if given.in_source(lines.span_at(at)))
        reports = (spatch.run(self.render(at), given.text) for at in outside_macros)
        edits = filter(None, (given.edit_of(report.patched) for report in reports))
        return list(filter(None, (_tidied(program, edit) for edit in edits)))


def read_plain_patch(path: Path) -> PlainPatch:
    text = _COMMENT.sub(lambda found: found[1] or "", read_text(path).replace("\r\n", "\n"))
    rules = [rule for rule in _RULE.finditer(text) if not _SCRIPT.match(rule[1])]
    changing = [rule for rule in rules if re.search(r"^\??[-+]", rule[3], re.MULTILINE)]
    if not rules or len(changing) > 1:
        raise InputError(
            f"{path}: expected a semantic patch with exactly one rule that changes code"
        )
    rule = (changing or rules)[-1]
    virtuals = {word for names in _VIRTUAL.findall(text) for word in re.findall(r"\w+", names)}
    earlier = "".join(
        f"@{' '.join(_header(other[1], virtuals))}@{other[2]}@@\n{other[3]}\n"
        for other in _relied_on(rule, rules[: rules.index(rule)])
    )
    header = _header(rule[1], virtuals)
    options = " ".join(header if header and header[0] in _HEADER_WORDS else header[1:])
    name = re.sub(r"[^A-Z0-9]", "", path.stem.upper())[:16] or "PATCH"
    patch = PlainPatch(name, options, rule[2].strip(), _anchored(rule[3], path), earlier)
    spatch.check_syntax(patch.render(), path)
    return patch


def _header(text: str, virtuals: Collection[str]) -> list[str]:
    """A rule's header without a condition on a virtual rule, by which V-FIT steps on."""
    for name in virtuals:
        text = re.sub(rf"\bdepends\s+on\s+!?\s*{name}\b(?!\s*[&|])", "", text)
    return text.split()


def _relied_on(rule: re.Match[str], before: Sequence[re.Match[str]]) -> list[re.Match[str]]:
    """The earlier rules that a rule inherits from or depends on, also by way of others."""
    found = [rule]
    for other in reversed(before):
        heads = " ".join(later[1] + later[2] for later in found)
        if any(re.search(rf"\b{re.escape(name)}\b", heads) for name in other[1].split()[:1]):
            found.insert(0, other)
    return found[:-1]


def _anchored(body: str, path: Path) -> str:
    """Bind a position to the first changed token of each alternative, to tell matches apart."""
    lines = body.splitlines()
    if not any(line.startswith(("-", "+")) for line in lines):
        raise InputError(f"{path}: the rule changes nothing; no line starts with - or +")
    removes = any(line.startswith("-") and line[1:].strip(" \t.") for line in lines)
    wanted, outside = True, []
    for number, line in enumerate(lines):
        if line.startswith("("):
            outside.append(wanted)
        elif line.startswith("|") and outside:
            wanted = outside[-1]
        elif line.startswith(")") and outside:
            outside.pop()
        elif wanted and (line.startswith("-") if removes else not line.startswith(("+", "?"))):
            start = int(line.startswith("-"))
            if token := _WORD.search(line, start) or _OPERATOR.search(line, start):
                lines[number] = f"{line[: token.end()]}@vfit_at{line[token.end() :]}"
                wanted = False
    return "\n".join(lines)


def _without_changes(patch: str) -> str:
    """Coccinelle refuses to change nested matches in one run, even to list them."""
    kept = (line for line in patch.splitlines() if not line.startswith("+"))
    return "\n".join(re.sub(r"^(\??)-", r"\1 ", line) for line in kept) + "\n"


def _tidied(program: Program, edit: Edit) -> Edit | None:
    """Lay a removal out as the built-in types do, in place of Coccinelle's own spacing."""
    change = classify(program, edit)
    if isinstance(change, Removal):
        return layout.remove_statements(list(change.statements))
    if isinstance(change, Unguarding):
        return layout.keep_branch(change.branch)
    leaves_semicolon = change is not None and change.added == (b";",)
    return None if change is None or leaves_semicolon else edit

"""Every relative link of the manual leads to a file, and to a heading if it names one."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from markdown_it.token import Token

from tests.support import ROOT

PAGES = [
    *(ROOT / name for name in ("README.md", "CONTRIBUTING.md", "fl-benchmarks/README.md")),
    *sorted((ROOT / "docs").rglob("*.md")),
]


@cache
def tokens(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text())


def links(page: Path) -> Iterator[str]:
    for token in tokens(page):
        for child in token.children or ():
            if target := child.attrGet("href") or child.attrGet("src"):
                yield str(target)


def anchors(page: Path) -> Iterator[str]:
    """As GitHub names them. A heading that repeats gets a number."""
    seen: Counter[str] = Counter()
    for opening, heading in pairwise(tokens(page)):
        if opening.type == "heading_open":
            text = "".join(child.content for child in heading.children or ())
            anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def broken_links(page: Path) -> Iterator[str]:
    for link in links(page):
        parts = urlsplit(link)
        if parts.scheme or parts.netloc:
            continue
        target = (page.parent / unquote(parts.path)).resolve() if parts.path else page
        names_heading = parts.fragment and target.suffix == ".md"
        if not target.exists() or (
            names_heading and unquote(parts.fragment) not in anchors(target)
        ):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_resolves(page: Path) -> None:
    assert list(broken_links(page)) == []


def test_a_missing_file_or_heading_is_found(tmp_path: Path) -> None:
    (page := tmp_path / "page.md").write_text(
        "# V-FIT's `--c`\n# Twice\n# Twice\n\n"
        "[a](#v-fits---c) [b](page.md#twice-1) [c](#twice-2) ![d](gone.png) `[e](code.md)`\n\n"
        "| Cell |\n|---|\n| [f](gone.md#twice) |\n"
    )
    assert list(broken_links(page)) == ["#twice-2", "gone.png", "gone.md#twice"]

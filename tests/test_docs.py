"""The manual's links lead somewhere."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    seen = Counter()
    for opening, heading in pairwise(tokens(page)):
        if opening.type == "heading_open":
            words = "".join(part.content for part in heading.children)
            name = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            yield f"{name}-{seen[name]}" if seen[name] else name
            seen[name] += 1


def resolves(link, page):
    address = urlsplit(link)
    target = page.parent / unquote(address.path) if address.path else page
    if address.scheme:
        return True
    return target.exists() and unquote(address.fragment) in (
        ["", *anchors(target)] if target.suffix == ".md" else [""]
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_anchor_resolves(page):
    parts = [part for token in tokens(page) for part in token.children or ()]
    links = {part.attrs[key] for part in parts for key in ("href", "src") if key in part.attrs}
    assert [link for link in sorted(links) if not resolves(link, page)] == []


def test_a_missing_file_or_heading_is_noticed():
    page = ROOT / "docs" / "terminals.md"
    assert resolves("#screen-readers", page)
    assert not resolves("#screen-reader", page)
    assert not resolves("terminal.md", page)

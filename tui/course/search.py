"""Finding pages, terms and formulas by their words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tui.course import live
from tui.course.blocks import Fault
from tui.course.course import Course, Place
from tui.course.folding import count_of, folded, has_all
from tui.course.prose import plain_words

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n")


class Hit(NamedTuple):
    place: Place
    title: str
    """A term, a formula's name, or the page's title."""
    line: str
    """Its meaning, the formula, or the page's sentence that matches best. Plain text."""


@dataclass(frozen=True)
class _Entry:
    place: Place
    title: str
    weight: int
    """Of a match in the title: a definition is the likeliest thing to be wanted."""
    named: list[str]
    sentences: dict[str, list[str]]
    words: list[str]


def search_course(course: Course, query: str) -> list[Hit]:
    """The pages that have every word of the query, best first, each by its best match."""
    readings = _readings(query, course.synonyms)
    scored = [
        (score, entry, wanted)
        for entry in _index(course)
        for wanted in readings
        if (score := _score(entry, wanted))
    ]
    hits: dict[Place, Hit] = {}
    for _, entry, wanted in sorted(scored, key=lambda match: -match[0]):
        if entry.place not in hits:
            hits[entry.place] = Hit(entry.place, entry.title, _best_sentence(entry, wanted))
    return list(hits.values())


def _readings(query: str, synonyms: dict[str, str]) -> list[list[str]]:
    """The query's words, and the same with each synonym put into the course's words."""
    asked = f" {' '.join(folded(query))} "
    pairs = ((f" {' '.join(folded(side))} " for side in pair) for pair in synonyms.items())
    readings = [asked, *(asked.replace(theirs, ours) for theirs, ours in pairs)]
    return [reading.split() for reading in dict.fromkeys(readings) if reading.strip()]


def _score(entry: _Entry, wanted: list[str]) -> float:
    if not has_all(entry.words, wanted):
        return 0
    # The share of the title that is matched: "bias" finds bias before the bias-variance trade-off.
    title = has_all(entry.named, wanted) * (1 + min(1, len(wanted) / max(1, len(entry.named))))
    title *= 1 if set(wanted) <= set(entry.named) else 0.5
    phrase = f" {' '.join(wanted)} " in f" {' '.join(entry.words)} "
    mentions = min(count_of(word, entry.words) for word in wanted)
    return entry.weight * title + phrase + mentions / (mentions + 3)


def _best_sentence(entry: _Entry, wanted: list[str]) -> str:
    def matches(sentence: str) -> int:
        return sum(bool(count_of(word, entry.sentences[sentence])) for word in wanted)

    return max(entry.sentences, key=matches, default="")


@lru_cache(maxsize=1)
def _index(course: Course) -> list[_Entry]:
    return [entry for place in course.places() for entry in _entries(place)]


def _entries(place: Place) -> Iterator[_Entry]:
    lesson, page = place
    texts = [page.text]
    with suppress(Fault):  # `check` reports a broken block, and the text can be searched without.
        for kind, weight in (("terms", 4), ("formulas", 2)):
            for block in page.blocks[kind]:
                for name, meaning in block.values.items():
                    yield _entry(place, name, weight, [str(meaning)])
        texts += [str(block.values.get("explain", "")) for block in page.blocks["question"]]
    if page is lesson.first_page:
        yield _entry(place, lesson.title, 3, [f"{lesson.question} {lesson.summary}".strip()])
    prose = plain_words(live.fill("\n\n".join(texts), None))
    yield _entry(place, page.title, 2, _SENTENCE_END.split(prose))


def _entry(place: Place, title: str, weight: int, sentences: list[str]) -> _Entry:
    named, each = folded(title), {sentence: folded(sentence) for sentence in sentences}
    words = [*named, *(word for sentence in each.values() for word in sentence)]
    return _Entry(place, title, weight, named, each, words)

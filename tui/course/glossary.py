"""The terms that a course's pages define."""

from typing import Literal, NamedTuple

from tui.course.course import Course, Place
from tui.course.folding import folded, has_all


class Term(NamedTuple):
    name: str
    meaning: str
    place: Place


def declared(course: Course, kind: Literal["terms", "formulas"]) -> list[Term]:
    """What the pages' blocks of this kind hold, in the order that it is taught."""
    return [
        Term(name, str(meaning), place)
        for place in course.places()
        for block in place.page.blocks[kind]
        for name, meaning in block.values.items()
    ]


def terms_of(course: Course) -> list[Term]:
    return sorted(declared(course, "terms"), key=lambda term: term.name.lower())


def search(terms: list[Term], query: str) -> list[Term]:
    """Terms with every word of the query: those that have them in the name come first."""
    wanted = folded(query)
    named = [term for term in terms if has_all(folded(term.name), wanted)]
    rest = (term for term in terms if term not in named)
    return named + [t for t in rest if has_all(folded(f"{t.name} {t.meaning}"), wanted)]

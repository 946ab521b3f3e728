"""The terms that a course's pages define."""

from typing import NamedTuple

from tui.course.course import Course, Place


class Term(NamedTuple):
    name: str
    meaning: str
    place: Place


def terms_of(course: Course) -> list[Term]:
    terms = [
        Term(name, str(meaning), place)
        for place in course.places()
        for block in place.page.blocks["terms"]
        for name, meaning in block.values.items()
    ]
    return sorted(terms, key=lambda term: term.name.lower())


def search(terms: list[Term], query: str) -> list[Term]:
    """Terms with every word of the query: those that have them in the name come first."""
    from anyascii import anyascii

    def has_all(text: str) -> bool:
        folded = f"{text} {anyascii(text)}".lower().replace("-", " ")
        return all(word in folded for word in query.lower().replace("-", " ").split())

    named = [term for term in terms if has_all(term.name)]
    return named + [t for t in terms if t not in named and has_all(f"{t.name} {t.meaning}")]

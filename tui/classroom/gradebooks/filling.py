"""A gradebook export with our marks in it, ready to upload: its identity columns, and ours."""

import csv
import io
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.errors import InputError, suggest
from engine.wording import listed, spell, tidy
from tui.classroom.gradebooks import systems
from tui.classroom.gradebooks.reading import Gradebook, Person
from tui.classroom.identity import NUMBER, match
from tui.classroom.marks import Marked
from tui.classroom.spreadsheet import Rows, key
from tui.learner.assignments.terms import Assignment

_FORMULA = re.compile(r"\s*[=@＝＠]|\s*[-+－＋](?![\d.]*$)|[\t\r]")
"""Only what a spreadsheet would run, since any other change to a cell may fail the upload."""
_EXCUSED = "EX"


class _Column(NamedTuple):
    assignment: Assignment
    heading: str
    at: int | None
    """Where it is in the export, unless it is new."""
    out_of: float


@dataclass
class Filled:
    system: systems.System
    rows: Rows = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    learners: int = 0

    def encoded(self, *, as_xls: bool = False) -> bytes:
        """Blackboard's xls is text with tabs. A byte-order mark is sent only where it is needed."""
        sheet, mark = io.StringIO(), "\t" if as_xls else ","
        for row in self.rows:
            cells = [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row]
            # A spreadsheet that splits at semicolons could start a formula inside a bare name.
            if self.system is systems.BLACKBOARD or re.search("[;\t]", "".join(row)):
                csv.writer(sheet, delimiter=mark, quoting=csv.QUOTE_ALL).writerow(cells)
            else:
                csv.writer(sheet, delimiter=mark).writerow(cells)
        text = sheet.getvalue()
        return text.encode("utf-16" if as_xls else "ascii" if text.isascii() else "utf-8-sig")


def fill(
    book: Gradebook, assignments: list[Assignment], marks: list[Marked], match_on: str | None = None
) -> Filled:
    filled, system = Filled(book.system), book.system
    columns = [*filter(None, (_column(book, one, filled.notes) for one in assignments))]
    if not columns:
        raise InputError(" ".join(["No marks could be filled in.", *filled.notes]))
    found = _matched(book, marks, match_on, filled.notes)
    sent = [j for j, name in enumerate(book.keys) if name in system.sent]
    last = ["End-of-Line Indicator"] * (system is systems.BRIGHTSPACE)
    filled.rows.append([*(book.headings[j] for j in sent), *(c.heading for c in columns), *last])
    if system is systems.CANVAS_BOOK:
        blank = [""] * (len(sent) - 1)
        filled.rows.append(["    Points Possible", *blank, *(spell(c.out_of) for c in columns)])
    for r, person in enumerate(book.people):
        if r in found:
            ours = (_cell(person, found[r], column) for column in columns)
            filled.rows.append([*(person.cells[j] for j in sent), *ours, *"#" * len(last)])
    filled.learners = len(found)
    return filled


def _matched(
    book: Gradebook, marks: list[Marked], match_on: str | None, notes: list[str]
) -> dict[int, Marked]:
    kinds = book.kinds
    if match_on:
        headings = zip(book.headings, book.keys, strict=True)
        ids = {tidy(heading): book.system.ids[k] for heading, k in headings if k in book.system.ids}
        kinds = [kind for heading, kind in ids.items() if key(heading) == key(match_on)]
        if not kinds:
            raise InputError(f"'{match_on}' is no column of ids. {suggest(match_on, ids)}")
    known = [one.learner.identity for one in marks]
    pairs = match([person.identity for person in book.people], known, kinds)
    if not pairs:
        raise InputError(
            "Nobody in it has an id that the roster has. Give it to 'class add' first."
        )
    paired = set(pairs.values())
    unknown = [
        f"{one.name} ({next(iter(one.identity.values()))})"
        for r, one in enumerate(book.people)
        if r not in pairs
    ]
    absent = [one.learner.login for k, one in enumerate(marks) if k not in paired]
    for side, names in (
        ("In the export but not on the roster", unknown),
        ("On the roster but not in the export", absent),
    ):
        if names:
            notes.append(f"{side}, and so left out: {listed(names, most=len(names))}.")
    numbers = [
        (book.people[r].identity.get(NUMBER), known[k].get(NUMBER)) for r, k in pairs.items()
    ]
    if cut := [
        new for new, old in numbers if new and old != new and (old or "").lstrip("0") == new
    ]:
        notes.append(
            f"Some ids have lost their leading zeros ({listed(cut)}), so the upload may fail. "
            "Export again, and do not save the file from a spreadsheet."
        )
    return {r: marks[k] for r, k in pairs.items()}


def _column(book: Gradebook, assignment: Assignment, notes: list[str]) -> _Column | None:
    system, title = book.system, assignment.title
    parsed = {j: re.fullmatch(system.column, tidy(text)) for j, text in enumerate(book.headings)}
    titled = {j: found for j, found in parsed.items() if found}
    same = [j for j, found in titled.items() if found["title"].casefold() == title.casefold()]
    if system is systems.MOODLE:  # It puts the kind of activity first, in the teacher's language.
        ending = re.compile(rf"[^:：]*[:：] ?{re.escape(title)}", re.IGNORECASE)
        same = same or [j for j, found in titled.items() if ending.fullmatch(found["title"])]
        # One item may be exported in several forms, of which the first is its points.
        same = list({titled[j]["title"]: j for j in reversed(same)}.values())
    if len(same) > 1:
        both = listed([f"'{book.headings[j]}'" for j in same])
        raise InputError(f"{both} both have the title '{title}'. Delete or rename one.")
    if not same:
        if system.new_column is None:
            notes.append(
                f"{title} is left out. Make its column in {system.name}, and export again."
            )
            return None
        notes.append(f"The export has no column '{title}', so one is added.")
        return _Column(assignment, system.new_column.format(title=title), None, assignment.points)
    (at,) = same
    stated = book.points_row[at] if book.points_row else titled[at].groupdict().get("points")
    out_of = _number(stated or "") or assignment.points
    if out_of != assignment.points:
        notes.append(f"{title} is out of {out_of:g} in {system.name}, so its marks are scaled.")
    return _Column(assignment, book.headings[at], at, out_of)


def _number(text: str) -> float | None:
    """A maximum, which has two decimals at most: 10, 10.00, 10,00 or 1,000.00."""
    if not (found := re.fullmatch(r"(\d[\d.,]*?)(?:[.,](\d{1,2}))?", text.strip())):
        return None
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}")


def _cell(person: Person, marked: Marked, column: _Column) -> str:
    """A blank would erase what the teacher has entered, so with no mark of ours that stays."""
    before = "" if column.at is None else person.cells[column.at].strip()
    points = marked.points[column.assignment.id]
    if points is None or before == _EXCUSED:
        return "" if before == "-" else before
    return spell(round(points * column.out_of / column.assignment.points, 2))

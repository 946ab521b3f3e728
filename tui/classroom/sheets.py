"""The roster and the report, as text for a terminal and as CSV for a spreadsheet."""

import csv
import io
import time
from collections import Counter
from collections.abc import Iterable, Sequence

from engine.wording import counted
from tui.classroom.report import Results, Standing, as_words
from tui.classroom.skill_report import SkillResults
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs
from tui.draw.text import columns

Row = Sequence[str | float]
_WRONG_ANSWERS_SHOWN = 3


def aligned(rows: Sequence[Sequence[str]], glyphs: Glyphs, align: str = "") -> str:
    lines = columns(rows, Pane(1000, 0, glyphs), align)
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)


def as_csv(rows: Iterable[Row]) -> str:
    """Text that a spreadsheet would take for a formula or a number gets a leading apostrophe."""

    def guarded(cell: str | float) -> str | float:
        is_safe = isinstance(cell, int | float | _When) or not cell or cell[0].isalpha()
        return cell if is_safe else f"'{cell}"

    sheet = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot start a cell inside a name.
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(map(guarded, row) for row in rows)
    return sheet.getvalue()


def learners_text(standings: Sequence[Standing], glyphs: Glyphs) -> str:
    rows = [["Learner", "Lessons", "Pages", "Right", "First try", "Last active", "At"]]
    named = Counter(one.learner.name for one in standings)
    for one in standings:
        total = one.total
        counts = (
            f"{one.lessons_done}/{len(one.lessons)}",
            f"{total.pages_seen}/{total.pages}",
            f"{total.answered}/{total.questions}",
            str(one.first_time),
        )
        name = one.learner.name + f" ({one.learner.login})" * (named[one.learner.name] > 1)
        place = f"{one.place or ''}{' (file damaged)' * one.damaged}".strip()
        rows.append([name, *counts, _when(one) or ("unknown" if one.damaged else "never"), place])
    return aligned(rows, glyphs, "<>>>>")


def skills_text(results: Sequence[SkillResults]) -> str:
    paragraphs = ["Skills, the least understood first"] * bool(results)
    for one in results:
        lines = [
            f"{one.skill.id}: {one.skill.title} ({one.skill.page})",
            f"  {len(one.shares)} tried, {one.clean:.0%} clean, {one.proficient} proficient",
        ]
        for slip, learners in one.commonest[:_WRONG_ANSWERS_SHOWN]:
            lines.append(f"  Slip, from {counted(learners, 'learner')}: {slip}")
            if reply := as_words(one.reply_to(slip)):
                lines.append(f"    {reply}")
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def questions_text(results: Sequence[Results]) -> str:
    paragraphs = []
    for one in (one for one in results if one.tried):
        lines = [
            f"{one.place}, {one.question.id}: {one.ask}",
            f"  {one.tried} tried, {one.first_time} right first time, {one.in_the_end} in the end"
            + f", {one.skipped} skipped" * bool(one.skipped),
        ]
        for answer, learners in one.commonest[:_WRONG_ANSWERS_SHOWN]:
            lines.append(f"  Wrong, from {counted(learners, 'learner')}: {answer}")
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs) or "Nobody has answered a question yet."


def learner_rows(standings: Sequence[Standing], lessons: Sequence[str]) -> list[Row]:
    counts = ("lessons_done", "pages_seen", "pages", "right", "questions", "right_first_time")
    by_lesson = (f"{lesson} {what}" for lesson in lessons for what in ("pages", "right"))
    rows: list[Row] = [["name", "login", *counts, "last_active", "page", *by_lesson]]
    for one in standings:
        who, where = (one.learner.name, one.learner.login), (_when(one), str(one.place or ""))
        each = (n for tally in one.lessons.values() for n in (tally.pages_seen, tally.answered))
        rows.append([*who, one.lessons_done, *one.total, one.first_time, *where, *each])
    return rows


def question_rows(results: Sequence[Results]) -> list[Row]:
    counted = ("tried", "right_first_time", "right_in_the_end", "skipped")
    rows: list[Row] = [["page", "question", "ask", *counted, "commonest_wrong", "chosen_by"]]
    for one in results:
        most = max(one.wrong.values(), default=0)
        tied = " | ".join(answer for answer, learners in one.commonest if learners == most)
        counts = (one.tried, one.first_time, one.in_the_end, one.skipped)
        rows.append([str(one.place), one.question.id, one.ask, *counts, tied, most])
    return rows


def skill_rows(results: Sequence[SkillResults]) -> list[Row]:
    rows: list[Row] = [["skill", "title", "page", "tried", "clean", "proficient", "slips"]]
    for one in results:
        slips = " | ".join(f"{slip} ({learners})" for slip, learners in one.commonest)
        counts = (len(one.shares), round(one.clean, 3), one.proficient)
        rows.append([one.skill.id, one.skill.title, one.skill.page, *counts, slips])
    return rows


class _When(str):
    """A time, which a spreadsheet should read as one."""


def _when(standing: Standing) -> str:
    at = standing.last_active
    return _When(time.strftime("%Y-%m-%d %H:%M", time.localtime(at)) if at else "")

"""A sitting, line by line: for a screen reader, a pipe, or a terminal that cannot draw."""

import io
import shlex
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress

from tui.cli.output import glyphs
from tui.course.files import OURS
from tui.course.problem import Verdict
from tui.course.problems.printing import step_lines
from tui.course.prose import layout
from tui.course.skills import Skill
from tui.draw.canvas import Line, Pane, Span
from tui.draw.numbers import count
from tui.draw.palette import plain
from tui.draw.text import paragraph
from tui.figures.core.scene import Scene, draw_picture, working_lines
from tui.learner.levels import IN_A_ROW, Fading, Level, Outcome
from tui.learner.rows import Context
from tui.learner.session import Session
from tui.learner.sitting import Sitting, Summary, practice
from tui.learner.work import Settled, Work

_COMMANDS = {
    "hint": "the next of this step's three hints. The problem then counts as a miss",
    "steps": "break the problem into steps. That too counts as a miss",
    "jump": "a fresh problem, with no steps done or set out for you",
    "show": "I don't know: show me how it is done",
    "skip": "go on to the next problem",
    "again": "repeat the problem",
    "quit": "stop. Everything so far is kept",
}
_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "i don't know": "show", "idk": "show"}
_HELP_GIVEN = {Fading.LAST_STEP: " Finish this one.", Fading.EVERY_STEP: " Take it step by step."}


class _Quit(Exception):
    pass


class Dialogue:
    def __init__(self, session: Session, *, pictures: bool) -> None:
        self._coach, self._progress, self._pictures = session.coach, session.progress, pictures
        width = min(100, max(40, shutil.get_terminal_size().columns))
        self._pane = Pane(width - 1, 14, glyphs(session.force_ascii))
        self._notice, folder = "", session.course.folder
        self._program = shlex.join(["stattutor", *["--course", str(folder)] * (folder != OURS)])
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def hold(self, sitting: Sitting | None) -> None:
        self._mention_the_file()
        if sitting is None:
            self._nothing_due()
        while sitting:
            self._say(sitting.title)
            test = "" if sitting.rules.hints else "There are no hints, and you have one try. "
            self._say(f"{test}Type an answer, 'show' if you don't know, 'help' or 'quit'.")
            instead = None
            with suppress(_Quit):
                instead = self._sit(sitting)
            if not instead:
                self._sum_up(sitting.summary())
            sitting = practice(self._coach, instead) if instead else None
        self._mention_the_file()

    def _sit(self, sitting: Sitting) -> Skill | None:
        """Returns a skill beneath, if the learner turns to that."""
        jump = False
        while work := sitting.next(jump=jump):
            print()
            if work.fading is Fading.EXAMPLE:
                self._say("A worked example.")
                self._pose(work)
                print()
                jump = self._read("Press Enter to try one, or type 'jump' for no help: ") == "jump"
                continue
            most = f"at most {sitting.most}" if _ends_early(sitting) else sitting.most
            stepped = len(work.problem.steps) > len(work.problem.essential)
            self._say(
                f"Problem {sitting.number} of {most}.{_HELP_GIVEN.get(work.fading, '') * stepped}"
            )
            if jump := self._work(sitting, work):
                continue
            self._close(sitting, work)
            if skill := sitting.offer:
                self._say(f"This rests on “{skill.title}”, which may be where the trouble is.")
                if self._read("Practise that first? (yes or no) ") in ("y", "yes"):
                    print()
                    return skill
        return None

    def _work(self, sitting: Sitting, work: Work) -> bool:
        """Returns whether the learner asked to jump ahead."""
        told, asked = self._pose(work), work.index
        while work.step:
            typed, steps = self._read("> ", work.step.keys), work.asked
            offered = _offered(sitting, work)
            if typed == "help":
                self._say(*(f"{name}: {_COMMANDS[name]}." for name in offered))
            elif typed in _COMMANDS and typed not in offered:
                self._say(f"You cannot use '{typed}' here. 'help' says what you can.")
            elif typed == "jump":
                return True
            elif typed == "again":
                self._pose(work)
            elif typed in _COMMANDS:
                moves = {"hint": work.hint, "steps": work.open_steps, "show": work.reveal}
                moves.get(typed, work.skip)()
            elif typed:
                self._answer(work, typed)
            if work.asked != steps:
                self._say("Take it step by step.")
            # Someone who was right at once needs no working.
            if work.outcome is not Outcome.CLEAN:
                told = self._show_working(work, told)
            if work.index != asked:
                self._ask(work)
            asked = work.index
            if typed == "hint" and typed in offered:
                self._markdown(f"Hint {len(work.hints)} of 3: {work.hints[-1]}")
        return False

    def _answer(self, work: Work, typed: str) -> None:
        index, verdict = work.index, work.answer(typed)
        if verdict.kind == "ambiguous" and (mark := self._ask_decimal_mark(typed, verdict)):
            self._progress.decimal = mark
            verdict = work.answer(typed)
        self._mention_the_file()
        if not verdict.is_attempt:
            self._say(verdict.reply)
        elif verdict.right:
            self._say("Right.")
        else:
            self._markdown(f"No. {verdict.reply or 'Try again.' * (work.index == index)}")

    def _ask_decimal_mark(self, typed: str, verdict: Verdict) -> str | None:
        point, comma = verdict.meanings["."], verdict.meanings[","]
        self._say(f"{typed} is {point} if your decimal mark is a point, and {comma} if a comma.")
        said = self._read("Which do you use? You are asked only once. (point or comma) ")
        return {"point": ".", "p": ".", ".": ".", "comma": ",", "c": ",", ",": ","}.get(said)

    def _pose(self, work: Work) -> set[int]:
        self._markdown(work.problem.ask)
        self._figure(work.problem.figure)
        told = self._show_working(work, set())
        self._ask(work)
        return told

    def _show_working(self, work: Work, told: set[int]) -> set[int]:
        """The steps that the learner has not done, other than those `told`. Returns all told."""
        due = [i for i, how in work.settled.items() if how is not Settled.RIGHT and i not in told]
        for index in due:
            step = work.problem.steps[index]
            print()
            self._figure(step.figure)
            self._markdown(_label(work, index) + step.ask)
            self._lines(working_lines(step.worked.split("\n"), self._pane))
        return told | set(due)

    def _ask(self, work: Work) -> None:
        if work.step and work.index is not None:
            numbered = len(work.asked) == len(work.problem.steps) or work.fading < Fading.ALONE
            print()
            self._figure(work.step.figure)
            self._lines(step_lines(work.step, self._pane, _label(work, work.index) * numbered))

    def _figure(self, scene: Scene | None) -> None:
        if scene:
            if self._pictures:
                print(*plain(draw_picture(scene, self._pane)), sep="\n")
            self._say(scene.figure.describe(scene.view))

    def _close(self, sitting: Sitting, work: Work) -> None:
        standing = self._coach.standing(sitting.skill)
        if sitting.is_mixed and work.outcome is not Outcome.CLEAN:
            self._say(f"That was “{sitting.skill.title}”, from {sitting.skill.page}.")
        elif not sitting.is_mixed and standing.level is Level.LEARNING:
            self._say(f"Clean in a row: {standing.streak} of {IN_A_ROW}.")

    def _sum_up(self, summary: Summary) -> None:
        print()
        if summary.problems:
            self._say(f"{summary.clean} of {count(summary.problems, 'problem')} clean.")
        for skill, was, now in summary.changes:
            self._say(f"{'Now' if now > was else 'Back to'} {now}: {skill.title}.")
        self._recommend(summary.study)

    def _nothing_due(self) -> None:
        self._say("There is nothing to review today.")
        self._recommend(self._coach.frontier()[:1])
        if self._coach.today().placement:
            self._say("If you know some of this already, find your level:")
            self._lines([[Span(f"  {self._program} practice --placement")]])

    def _recommend(self, skills: list[Skill]) -> None:
        if skills:
            self._say("Study next:")
        for skill in skills:
            self._say(skill.title)
            for command in (f"read {skill.page}", f"practice {skill.id}"):
                self._lines([[Span(f"  {self._program} {command}")]])

    def _mention_the_file(self) -> None:
        if (notice := self._progress.store.notice) not in ("", self._notice):
            self._say(notice)
        self._notice = notice

    def _read(self, prompt: str, keys: Iterable[str] = ()) -> str:
        try:
            typed = " ".join(input(prompt).lower().replace("’", "'").split())
        except (EOFError, KeyboardInterrupt):
            print()
            raise _Quit from None
        if not sys.stdin.isatty():
            print(self._pane.glyphs.spell(typed))  # As a terminal would have.
        if typed not in map(str.lower, keys):
            typed = _ALIASES.get(typed, typed)
        if typed == "quit":
            raise _Quit
        return typed

    def _say(self, *paragraphs: str) -> None:
        self._lines(line for text in paragraphs for line in paragraph(text, self._pane))

    def _markdown(self, text: str) -> None:
        self._lines(layout(text, self._pane))

    def _lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            print(self._pane.glyphs.spell("".join(span.text for span in line)).rstrip())


def _label(work: Work, index: int) -> str:
    steps = len(work.problem.steps)
    return f"Step {index + 1} of {steps}. " if steps > 1 else ""


def _offered(sitting: Sitting, work: Work) -> list[str]:
    can = {"hint": work.can_hint, "steps": work.can_open, "jump": sitting.can_jump}
    return [name for name in _COMMANDS if can.get(name, True)]


def _ends_early(sitting: Sitting) -> bool:
    return sitting.rules.context in (Context.PRACTICE, Context.PLACEMENT)

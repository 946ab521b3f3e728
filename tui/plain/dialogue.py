"""A sitting, line by line."""

import shlex
from contextlib import suppress
from functools import partial

from tui.course.problem import Verdict
from tui.course.problems.printing import step_lines
from tui.course.skills import Skill
from tui.draw.canvas import Span
from tui.draw.text import wrap
from tui.figures.core.scene import Scene, working_lines
from tui.learner import news
from tui.learner.levels import Fading, Outcome
from tui.learner.session import Session
from tui.learner.sitting import Sitting, Summary, practice
from tui.learner.store import NotSaved
from tui.learner.work import Settled, Work
from tui.plain.console import Console, Quit

_COMMANDS = {
    "hint": "the next of this step's three hints. The problem then counts as a miss",
    "steps": "break the problem into steps. That too counts as a miss",
    "jump": "a fresh problem, with no steps done or set out for you",
    "show": "I don't know: show me how it is done",
    "skip": "go on to the next problem",
    "again": "repeat the problem",
    "quit": "stop. Everything so far is kept",
}
_HELP_GIVEN = {Fading.LAST_STEP: " Finish this one.", Fading.EVERY_STEP: " Take it step by step."}


class Dialogue:
    def __init__(self, session: Session, console: Console, program: list[str]) -> None:
        """`program` is what the learner must type before any command that is suggested."""
        self._coach, self._progress = session.coach, session.progress
        self._console, self._program, self._notice = console, program, ""
        self._shown: object = None

    def hold(self, sitting: Sitting | None) -> None:
        self._mention_the_file()
        if sitting is None:
            self._nothing_due()
        while sitting:
            self._console.say(sitting.title)
            giving_up = "'skip'" if sitting.rules.follows else "'show' if you don't know"
            how = f"Type an answer, {giving_up}, 'help' or 'quit'."
            self._console.say(f"{sitting.terms} {how}".strip())
            instead = None
            with suppress(Quit):
                instead = self._sit(sitting)
            if not instead:
                self._sum_up(sitting.summary())
                self._console.say(*filter(None, [sitting.status]))
            sitting = practice(self._coach, instead) if instead else None
        self._mention_the_file()

    def _sit(self, sitting: Sitting) -> Skill | None:
        """Returns a skill beneath, if the learner turns to that."""
        jump = False
        while work := sitting.next(jump=jump):
            print()
            if work.fading is Fading.EXAMPLE:
                jump = self._example(work)
                continue
            stepped = len(work.problem.steps) > len(work.problem.essential)
            given = _HELP_GIVEN.get(work.fading, "") * stepped
            self._console.say(f"{sitting.counter}{given} {sitting.status}".strip())
            if jump := self._work(sitting, work):
                continue
            if said := news.after_a_problem(sitting):
                missed = sitting.is_mixed and work.outcome is not Outcome.CLEAN
                said += [Span(f"Its page is {sitting.skill.page}.")] * missed
                self._console.lines(wrap(said, self._console.pane))
            if (skill := sitting.offer) and self._console.agrees("Practise that first?"):
                print()
                return skill
        return None

    def _example(self, work: Work) -> bool:
        """Returns whether the learner asked to jump ahead."""
        self._console.say("A worked example.")
        self._pose(work)
        print()
        while True:
            typed = self._console.read("Press Enter to try one, or type 'jump' for no help: ")
            if typed == "help":
                self._list(["jump", "again", "quit"])
            elif typed == "again":
                self._pose(work)
            else:
                return typed == "jump"

    def _list(self, commands: list[str]) -> None:
        self._console.say(*(f"{name}: {_COMMANDS[name]}." for name in commands))

    def _work(self, sitting: Sitting, work: Work) -> bool:
        """Returns whether the learner asked to jump ahead."""
        told, asked = self._pose(work), work.index
        while work.step:
            typed, steps = self._console.read("> ", work.step.keys), work.asked
            offered = _offered(sitting, work)
            if typed == "help":
                self._list(offered)
            elif typed in _COMMANDS and typed not in offered:
                self._console.say(f"You cannot use '{typed}' here. 'help' says what you can.")
            elif typed == "jump":
                return True
            elif typed == "again":
                self._pose(work)
            elif typed:
                self._move(work, typed)
            if work.asked != steps:
                self._console.say("Take it step by step.")
            # Someone who was right at once needs no working.
            if work.outcome is not Outcome.CLEAN:
                told = self._show_working(work, told)
            if work.index != asked:
                self._ask(work)
            asked = work.index
            if typed == "hint" and typed in offered and work.hints:
                self._console.markdown(f"Hint {len(work.hints)} of 3: {work.hints[-1]}")
        return False

    def _move(self, work: Work, typed: str) -> None:
        moves = {
            "hint": work.hint,
            "steps": work.open_steps,
            "show": work.reveal,
            "skip": work.skip,
        }
        try:
            moves.get(typed, partial(self._answer, work, typed))()
        except NotSaved as refusal:
            self._console.say(str(refusal))

    def _answer(self, work: Work, typed: str) -> None:
        index, verdict = work.index, work.answer(typed)
        if verdict.kind == "ambiguous" and (mark := self._ask_decimal_mark(typed, verdict)):
            self._progress.decimal = mark
            verdict = work.answer(typed)
        self._mention_the_file()
        if not verdict.is_attempt:
            self._console.say(verdict.reply)
        elif verdict.right:
            self._console.say("Right.")
        else:
            # The full screen has its keys in view, and here nothing else tells of hints.
            again = "Try again, or type 'hint'." if work.can_hint else "Try again."
            self._console.markdown(f"No. {verdict.reply or again * (work.index == index)}")

    def _ask_decimal_mark(self, typed: str, verdict: Verdict) -> str | None:
        point, comma = verdict.meanings["."], verdict.meanings[","]
        self._console.say(
            f"{typed} is {point} if your decimal mark is a point, and {comma} if a comma."
        )
        said = self._console.read("Which do you use? You are asked only once. (point or comma) ")
        return {"point": ".", "p": ".", ".": ".", "comma": ",", "c": ",", ",": ","}.get(said)

    def _figure(self, scene: Scene | None) -> None:
        """One move's last picture is the next one's first, and its words may not have changed."""
        if scene:
            shown = scene if self._console.pictures else scene.figure.describe(scene.view)
            if shown != self._shown:
                self._console.figure(scene)
            self._shown = shown

    def _pose(self, work: Work) -> set[int]:
        self._shown = None
        self._console.markdown(work.problem.ask)
        self._figure(work.problem.figure)
        told = self._show_working(work, set())
        self._ask(work)
        return told

    def _show_working(self, work: Work, told: set[int]) -> set[int]:
        """The steps that the learner has not done, other than those `told`. Returns all told."""
        due = [i for i, how in work.settled.items() if how is not Settled.RIGHT and i not in told]
        for index in due if work.rules.explains else ():
            step = work.problem.steps[index]
            print()
            self._figure(step.then or step.figure)
            self._console.markdown(_label(work, index) + step.ask)
            self._console.lines(working_lines(work.problem.explained(index), self._console.pane))
        return told | set(due)

    def _ask(self, work: Work) -> None:
        if work.step and work.index is not None:
            numbered = len(work.asked) == len(work.problem.steps) or work.fading < Fading.ALONE
            print()
            self._figure(work.step.figure)
            self._console.lines(
                step_lines(work.step, self._console.pane, _label(work, work.index) * numbered)
            )

    def _sum_up(self, summary: Summary) -> None:
        print()
        if summary.problems or summary.note:
            self._console.say(news.score(summary))
        for change in summary.changes:
            self._console.lines(wrap([*news.change(*change), Span(".")], self._console.pane))
        self._recommend(summary.study)

    def _nothing_due(self) -> None:
        self._console.say("There is nothing to review today.")
        self._recommend(self._coach.frontier()[:1])
        if self._coach.today().placement:
            self._console.say("If you know some of this already, find your level:")
            self._suggest("practice", "--placement")

    def _recommend(self, skills: list[Skill]) -> None:
        if skills:
            self._console.say("Study next:")
        for skill in skills:
            self._console.say(skill.title)
            self._suggest("read", skill.page)
            self._suggest("practice", skill.id)

    def _suggest(self, *command: str) -> None:
        self._console.lines([[Span(f"  {shlex.join([*self._program, *command])}")]])

    def _mention_the_file(self) -> None:
        if (notice := self._progress.store.notice) not in ("", self._notice):
            self._console.say(notice)
        self._notice = notice


def _label(work: Work, index: int) -> str:
    steps = len(work.problem.steps)
    return f"Step {index + 1} of {steps}. " if steps > 1 else ""


def _offered(sitting: Sitting, work: Work) -> list[str]:
    can = {"hint": work.can_hint, "steps": work.can_open, "jump": sitting.can_jump}
    can["show"] = work.rules.explains
    return [name for name in _COMMANDS if can.get(name, True)]

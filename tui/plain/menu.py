"""What a served learner gets from `ssh HOST plain`. Its words are the only commands there are."""

from collections.abc import Callable
from contextlib import suppress

from engine.errors import InputError, suggest
from engine.wording import listed
from tui.course.printing import Printer
from tui.course.skills import find_skill
from tui.figures.core.scene import working_lines
from tui.learner import sitting
from tui.learner.assignments.desk import Desk, Reviewed
from tui.learner.assignments.paper import Paper
from tui.learner.session import Session
from tui.plain.console import Console, Quit
from tui.plain.dialogue import Dialogue


class Menu:
    def __init__(self, session: Session, console: Console) -> None:
        self._session, self._console = session, console
        self._dialogue = Dialogue(session, console, program=[])
        self._commands: dict[str, tuple[Callable[[str], None], str]] = {
            "due": (self._due, "due: your assignments and marks"),
            "open": (self._open, "open ID: start an assignment, or carry on with it"),
            "review": (self._review, "review ID: the answers to a quiz that has closed"),
            "practice": (self._practice, "practice: today's review. practice SKILL: one skill"),
            "algorithm": (self._algorithm, "algorithm SKILL: make its algorithm's moves yourself"),
            "skills": (self._skills, "skills: each skill, and your level in it"),
            "lessons": (self._lessons, "lessons: each lesson"),
            "read": (self._read, "read LESSON, or read LESSON:PAGE: its text"),
            "pictures": (
                self._pictures,
                "pictures: draw figures as well as describe them, or stop",
            ),
            "help": (self._help, "quit: leave. Everything is saved as you go"),
        }

    def run(self) -> None:
        console = self._console
        console.say(f"{self._session.course.title}, for {self._session.name}.")
        line = "due" if self._session.desk else "help"
        with suppress(Quit):
            while True:
                try:
                    self._obey(*line.partition(" ")[::2])
                except InputError as error:
                    console.say(str(error))
                print()
                line = console.read("Type a command, or 'help': ")

    def _obey(self, command: str, rest: str) -> None:
        if command in self._commands:
            self._commands[command][0](rest)
        elif command:
            raise InputError(f"There is no command '{command}'. {suggest(command, self._commands)}")

    @property
    def _desk(self) -> Desk:
        if not self._session.desk:
            raise InputError("A guest has no assignments.")
        return self._session.desk

    def _help(self, _: str) -> None:
        self._console.say(*(f"{does}." for _, does in self._commands.values()))

    def _due(self, _: str) -> None:
        self._console.say(*[*map(_described, self._desk.papers())] or ["Nothing is set."])

    def _open(self, name: str) -> None:
        paper, opened = self._desk.paper(name), self._desk.open(name)
        if paper.assignment.minutes and not paper.mark.started:
            self._console.say(paper.timing)
            if not self._console.agrees("Start the clock?"):
                return
        self._dialogue.hold(opened)

    def _review(self, name: str) -> None:
        for reviewed in self._desk.review(name):
            self._go_over(reviewed)

    def _go_over(self, reviewed: Reviewed) -> None:
        console, problem = self._console, reviewed.problem
        print()
        console.say(reviewed.heading)
        console.markdown(problem.ask)
        console.figure(problem.figure)
        for index, step in enumerate(problem.steps):
            print()
            console.figure(step.figure)
            console.markdown(step.ask)
            for said in reviewed.tries(index):
                console.markdown(said)
            console.lines(working_lines(problem.explained(index), console.pane))

    def _practice(self, name: str) -> None:
        coach = self._session.coach
        if name.lstrip("-") == "placement":
            self._dialogue.hold(sitting.placement(coach))
        elif name:
            self._dialogue.hold(sitting.practice(coach, find_skill(coach.course, name)))
        else:
            self._dialogue.hold(sitting.today(coach))

    def _algorithm(self, name: str) -> None:
        coach = self._session.coach
        self._dialogue.hold(sitting.algorithm(coach, find_skill(coach.course, name)))

    def _skills(self, _: str) -> None:
        coach = self._session.coach
        self._console.say(*(f"{s.id}: {s.title}, {coach.level(s)}." for s in coach.skills.values()))

    def _lessons(self, _: str) -> None:
        self._console.say(*(f"{one.id}: {one.title}." for one in self._session.course.lessons))

    def _read(self, name: str) -> None:
        lesson, page = self._session.course.find(name)
        printer = Printer(self._console.pane, pictures=self._console.pictures)
        for lines in printer.pages([page] if ":" in name else lesson.pages):
            print(*lines, "", sep="\n")

    def _pictures(self, _: str) -> None:
        self._console.pictures = not self._console.pictures
        self._console.say(f"Pictures are {'on' if self._console.pictures else 'off'}.")


def _described(paper: Paper) -> str:
    one = paper.assignment
    words = [f"{one.title}, a {one.kind}.", paper.timing, paper.result]
    if paper.to_read and paper.is_to_do:
        words.append(f"Lessons to finish: {listed(paper.to_read, most=len(paper.to_read))}.")
    if paper.can_open or paper.can_review:
        words.append(f"Type '{'open' if paper.can_open else 'review'} {one.id}'.")
    return " ".join(words)

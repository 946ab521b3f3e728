"""What a teacher has set. Times are seconds since 1970, fixed when the assignment was set."""

from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

HOMEWORK, QUIZ = "homework", "quiz"


@dataclass(frozen=True)
class Assignment:
    """The class file keeps these fields by name, so a new one needs a default."""

    id: str
    title: str
    kind: str
    course: str
    points: float
    zone: str
    due: float
    skills: list[str] = field(default_factory=list)
    lessons: list[str] = field(default_factory=list)
    opens: float = 0.0
    late_until: float = 0.0
    late_credit: float = 0.0
    extensions: dict[str, float] = field(default_factory=dict)
    """By login, as is `extra_minutes`."""
    clean: int = 3
    void: list[str] = field(default_factory=list)
    minutes: float = 0.0
    """For a quiz, from when its first problem is shown. 0 is no limit."""
    extra_minutes: dict[str, float] = field(default_factory=dict)

    @property
    def is_quiz(self) -> bool:
        return self.kind == QUIZ

    @property
    def context(self) -> str:
        """What its moves are logged under."""
        return f"{self.kind}:{self.id}"

    @property
    def asked(self) -> list[str]:
        return [skill for skill in self.skills if skill not in self.void]

    @property
    def closes_for_all(self) -> float:
        return max(self.due, self.late_until, *self.extensions.values())

    def deadline(self, login: str) -> float:
        return self.extensions.get(login, self.due)

    def allowed_minutes(self, login: str) -> float:
        return self.minutes and self.minutes + self.extra_minutes.get(login, 0)

    def closes(self, login: str, started: float | None = None) -> float:
        """The last moment at which this learner's work counts for anything."""
        last = max(self.deadline(login), self.late_until)
        if started is None or not self.minutes:
            return last
        return min(last, started + 60 * self.allowed_minutes(login))

    def when(self, at: float) -> str:
        """A time as the class's clocks show it: Mon 1 Feb 2027, 23:59 GMT."""
        local = datetime.fromtimestamp(at, ZoneInfo(self.zone))
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"

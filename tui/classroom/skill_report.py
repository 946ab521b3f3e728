"""What the class has not understood, and the slips behind it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from engine.errors import InputError
from tui.classroom.records import LearnerRecord
from tui.course.course import Course
from tui.course.skills import Skill, skills_of
from tui.learner.levels import Level, Outcome
from tui.learner.rows import Context, Entry

_TELLING = (Outcome.CLEAN, Outcome.MISSED, Outcome.REVEALED)


@dataclass
class SkillResults:
    skill: Skill
    shares: list[float] = field(default_factory=list)
    """For each learner who has tried it, the share of their problems that were clean."""
    proficient: int = 0
    slips: Counter[str] = field(default_factory=Counter)
    """Counting each learner once for each."""
    examples: dict[str, Entry] = field(default_factory=dict)

    @property
    def clean(self) -> float:
        """The mean over learners, so that one who tries fifty problems counts once."""
        return sum(self.shares) / len(self.shares)

    def reply_to(self, slip: str) -> str:
        """What one learner was told, since a slip's name alone may say little."""
        made = self.examples[slip]
        with suppress(InputError, IndexError):  # The problem may have changed since.
            slips = self.skill.problem(made.seed).steps[made.step].slips
            return next((one.reply for one in slips if one.name == slip), "")
        return ""


def skill_report(course: Course, records: Iterable[LearnerRecord]) -> list[SkillResults]:
    """The skills that anyone has tried, the least understood first."""
    results = {name: SkillResults(skill) for name, skill in skills_of(course).items()}
    for record in records:
        replayed, clean = record.progress.replayed, defaultdict(list)
        for entry, outcome in replayed.results.values():
            # Placement asks what has not been taught yet.
            if outcome in _TELLING and entry.context != Context.PLACEMENT:
                clean[entry.skill].append(outcome is Outcome.CLEAN)
        for name in clean.keys() & results.keys():
            results[name].shares.append(sum(clean[name]) / len(clean[name]))
            results[name].proficient += replayed.standings[name].level >= Level.PROFICIENT
        made = slips_in(entry for go in replayed.goes.values() for entry in go)
        for (name, slip), entry in made.items():
            if name in results:
                results[name].slips[slip] += 1
                results[name].examples[slip] = entry
    return sorted((one for one in results.values() if one.shares), key=lambda one: one.clean)


def slips_in(log: Iterable[Entry]) -> dict[tuple[str, str], Entry]:
    """The last time that one learner made each slip, by its skill and name."""
    return {(e.skill, e.slip): e for e in log if e.slip and e.context != Context.PLACEMENT}

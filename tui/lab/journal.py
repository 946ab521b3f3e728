"""What the learner has tried, in order, and how often each set of test rows has been used."""

from dataclasses import dataclass, field

from engine.assessment import cautions
from engine.assessment.fitting import Fit
from engine.assessment.scores import Scores
from tui.analysis.command import command
from tui.analysis.question import FitPlan
from tui.lab.models import Models
from tui.lab.score_words import model_text, score_text


def fit_command(models: Models) -> str:
    return command(models.rows.question, FitPlan(models.settings()))


def _outcome(fit: Fit, scores: Scores) -> str:
    return f"{model_text(fit)}. {score_text(scores)}"


@dataclass
class Journal:
    tried: dict[str, str] = field(default_factory=dict)
    """Each model and its score, by the command that repeats it."""
    tested: dict[object, dict[str, str]] = field(default_factory=dict)
    """By the test rows, and then the same."""

    def note(self, models: Models, fit: Fit) -> None:
        self.tried[fit_command(models)] = _outcome(fit, fit.validation or fit.on_training)

    def looks(self, models: Models) -> dict[str, str]:
        """The models that have been scored on the present test rows."""
        asked = models.rows.question
        rows = asked.test, asked.holdout, asked.holdout_after, asked.holdout and asked.seed
        return self.tested.setdefault((asked.target, *rows), {})

    def has_tested(self, models: Models) -> bool:
        return fit_command(models) in self.looks(models)

    def note_test(self, models: Models, fit: Fit) -> None:
        self.looks(models)[fit_command(models)] = _outcome(fit, fit.scores)

    def test_cautions(self, models: Models) -> list[str]:
        return cautions.used_to_choose(len(self.looks(models)))

"""How much a fitted model relies on each predictor."""

from engine.arrays import Vector
from engine.assessment.fitting import Fit, PrunedTree, TunedBoosting
from engine.ensembles.bart import Bart
from engine.ensembles.forest import Forest
from engine.linear.model import LinearModel
from tui.draw import numbers
from tui.figures.parts.values import error_name


def own_importance(fit: Fit, model: Forest | TunedBoosting) -> tuple[str, Vector]:
    """The loss that these two measure as they are fitted, and its rise on shuffling each."""
    if isinstance(model, Forest):
        return f"out-of-bag {error_name(fit.data)}", model.importance
    return f"held-out {'log loss' if fit.data.classes else 'MSE'}", model.importance


def rise_text(loss: str, rise: float) -> str:
    """`loss` is the name of an error rate, an MSE or a log loss."""
    return numbers.points(rise) if loss.endswith("error") else numbers.number(rise)


def reliance(fit: Fit) -> Vector | None:
    """Enough to rank the predictors by, if the model can say without being fitted again."""
    match fit.details:
        case Forest() | TunedBoosting() as model:
            return model.importance
        case PrunedTree(tree):
            return tree.split_importance
        case LinearModel() as linear:
            return linear.influence
        case Bart() as bart:
            return bart.split_shares
    return None

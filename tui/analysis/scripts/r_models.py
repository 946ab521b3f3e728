"""Each of our models as R's nearest, and how the two differ."""

from dataclasses import dataclass

from engine.assessment.fitting import PrunedTree
from tui.analysis.scripts.recipe import TIED_NEIGHBOURS, Recipe

_TWO_COLUMNS = "{{\n  p <- predict(model, d, {})\n  cbind(1 - p, p)\n}}"
_KNN = """\
{{
  numbers <- function(d) do.call(cbind, lapply(d[-1], function(column) {{
    if (is.factor(column)) outer(column, levels(column), "==") + 0 else column
  }}))
  x <- numbers(model)
  spread <- apply(x, 2, function(column) {{
    if (all(column == column[1])) Inf else if (all(column %in% 0:1)) 1 else {spread}
  }})
  y <- {y}
  near <- apply(numbers(d), 1, function(row) order(colSums(((t(x) - row) / spread)^2))[1:{k}])
  matrix(apply(y, 2, function(column) colMeans(matrix(column[near], {k}))), nrow(d))
}}"""


@dataclass(frozen=True)
class Translation:
    learn: str
    """The body of a function of `d`, a data frame whose response is `y`."""
    estimate: str
    """The body of a function of `model` and `d`."""
    differences: list[str]
    fills: bool = True
    shown: tuple[str, ...] = ()


def _tree(recipe: Recipe) -> Translation:
    settings, pruned = recipe.fit.settings, recipe.fit.details
    assert isinstance(pruned, PrunedTree)
    split = ', parms = list(split = "information")' * (settings.criterion == "entropy")
    cp, said = 0.0, ["rpart sends a missing number by other predictors, and breaks ties otherwise."]
    if pruned.choice and (root := pruned.pruning.loss[-1]):
        cp = float(pruned.choice.tested[pruned.choice.one_se] / root)
    elif recipe.fit.data.classes:
        said.append("It drops the splits that put no row right, which our unpruned tree keeps.")
    if settings.max_leaves or settings.criterion == "error":
        said.append("It has no max-leaves, and cannot grow by the error rate.")
    learn = (
        f"rpart::prune(cp = {cp!r}, rpart::rpart(\n  y ~ ., d, minsplit = {settings.min_split}, "
        f"minbucket = {settings.min_leaf}, cp = 0, xval = 0{split}\n))"
    )
    return Translation(learn, "predict(model, d)", said, False, ("print(model)",))


def _forest(recipe: Recipe) -> Translation:
    settings, classes = recipe.fit.settings, recipe.fit.data.classes
    unsplit = max(1, (settings.min_split or 2) - 1)
    learn = (
        f"ranger::ranger(\n  y ~ ., d, num.trees = {settings.trees}, "
        f"mtry = {settings.features_per_split}, min.node.size = {unsplit},\n"
        f"  probability = {str(bool(classes)).upper()}, "
        'respect.unordered.factors = "order", importance = "permutation"\n)'
    )
    said = [
        "ranger's samples and predictors are other random draws, as with another seed.",
        "It orders a label's levels once, not at each split, and gaps take the median.",
    ]
    if settings.min_leaf != 1 or settings.max_leaves or settings.criterion not in (None, "gini"):
        said.append("min-leaf, max-leaves and criterion are not passed on to it.")
    shown = "print(sort(model$variable.importance, decreasing = TRUE))"
    return Translation(learn, "predict(model, d)$predictions", said, shown=(shown,))


def _boost(recipe: Recipe) -> Translation:
    settings, classes = recipe.fit.settings, recipe.fit.data.classes
    loss = {0: "gaussian", 2: "bernoulli"}.get(classes, "multinomial")
    rows = "transform(d, y = as.integer(y) - 1)" if classes == 2 else "d"
    learn = (
        f'gbm::gbm(\n  y ~ ., "{loss}", {rows}, n.trees = {settings.trees}, '
        f"interaction.depth = {settings.splits},\n  shrinkage = {settings.rate!r}, "
        f"n.minobsinnode = {settings.min_leaf}, bag.fraction = 1\n)"
    )
    asked = f'n.trees = {settings.trees}, type = "response"'
    estimate = f"matrix(predict(model, d, {asked}), nrow(d))"
    said = ["gbm gives missing numbers a branch of their own, and breaks ties otherwise."]
    if classes > 2:
        said.append("Its method for many classes is not ours, and it warns against using it.")
    shown = ("print(summary(model, plotit = FALSE), row.names = FALSE)",)
    return Translation(
        learn, _TWO_COLUMNS.format(asked) if classes == 2 else estimate, said, False, shown
    )


def _knn(recipe: Recipe) -> Translation:
    settings = recipe.fit.settings
    estimate = _KNN.format(
        spread="sqrt(mean((column - mean(column))^2))" if settings.standardise else "1",
        y='outer(model$y, levels(model$y), "==")' if recipe.fit.data.classes else "cbind(model$y)",
        k=settings.k,
    )
    return Translation("d  # KNN only remembers its rows.", estimate, [TIED_NEIGHBOURS])


def _poly(recipe: Recipe) -> Translation:
    degree = recipe.fit.settings.degree
    term = f'sprintf("poly(%s, {degree})", names(d)[2])' if degree else '"1"'
    learn = f'lm(reformulate({term}, "y"), d)'
    return Translation(learn, "predict(model, d)", [], shown=("print(summary(model))",))


def _linear(recipe: Recipe) -> Translation:
    classes, shown = recipe.fit.data.classes, ("print(coef(summary(model)))",)
    if not classes:
        return Translation("lm(y ~ ., d)", "predict(model, d)", [], shown=shown)
    said = ["Where the classes separate, it stops the growing coefficients at other sizes."]
    if classes == 2:
        estimate = _TWO_COLUMNS.format('type = "response"')
        return Translation("glm(y ~ ., binomial, d)", estimate, said, shown=shown)
    learn = "nnet::multinom(y ~ ., d, maxit = 1000, MaxNWts = 10000, trace = FALSE)"
    estimate = 'matrix(predict(model, d, type = "probs"), nrow(d))'
    return Translation(learn, estimate, said, shown=("print(coef(model))",))


MODELS = {
    "linear": _linear,
    "poly": _poly,
    "knn": _knn,
    "tree": _tree,
    "forest": _forest,
    "boost": _boost,
}

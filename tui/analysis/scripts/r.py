"""The script for R."""

from collections.abc import Iterable, Iterator

from engine.data.dataset import MISSING
from tui.analysis.scripts.r_models import MODELS
from tui.analysis.scripts.recipe import Recipe, listing
from tui.tables.conditions import Condition

_FRAME = """\
# The response as y, and the predictors under names that a formula can hold.
frame <- function(rows, train) {
  x <- rows[features]
  for (name in features) {
    seen <- train[[name]]
    if (name %in% text) {
      x[[name]][!x[[name]] %in% seen] <- names(which.max(table(seen)))
      levels <- sort(unique(seen), method = "radix")
      x[[name]] <- if (length(levels) > 1) factor(x[[name]], levels) else 0
    } else if (fill) {
      x[[name]][is.na(x[[name]])] <- median(seen, na.rm = TRUE)
    }
  }
  names(x) <- make.names(c("y", iconv(features, "UTF-8", "ASCII", sub = "_")), unique = TRUE)[-1]
  cbind(y = RESPONSE, x)
}"""


def r_script(recipe: Recipe) -> str:
    model = recipe.writer(MODELS, "R")(recipe)
    said, classes = list(model.differences), recipe.fit.data.classes
    if recipe.fold_count and recipe.fold_column is None and recipe.fold_count < recipe.fit.data.n:
        said.append("R shuffles the rows into other folds. With --fold-column they are the same.")
    if recipe.labels:
        said.append("A level that the training rows lack counts as their commonest.")
    response = "factor(rows[[target]], classes)" if classes else "rows[[target]]"
    parts: list[Iterable[str]] = [
        recipe.heading("R", said),
        [*_names(recipe), f"fill <- {str(model.fills).upper()}  # Whether gaps take the median."],
        _loader(recipe),
        _rows(recipe),
        [_FRAME.replace("RESPONSE", response)],
        [
            f"learn <- function(d) {model.learn}",
            f"# {'A column of probabilities for each class' if classes else 'The predictions'}.",
            f"estimate <- function(model, d) {model.estimate}",
        ],
        _report(recipe),
        [f"set.seed({recipe.rows.question.seed % 2**31})", "model <- learn(frame(train, train))"],
        [*model.shown, *_scoring(recipe)],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def _literal(value: str | float) -> str:
    if not isinstance(value, str):
        return repr(value)
    plain = (c if " " <= c <= "~" and c not in '"\\' else f"\\U{{{ord(c):x}}}" for c in value)
    return '"' + "".join(plain) + '"'


def _vector(name: str, items: Iterable[str | float]) -> str:
    return listing(map(_literal, items), f"{name} <- c(", ")", "  ")


def _column(name: str) -> str:
    return f"rows[[{_literal(name)}]]"


def _test(condition: Condition) -> str:
    return f"{_column(condition.column)} {condition.sign} {_literal(condition.value)}"


def _names(recipe: Recipe) -> Iterator[str]:
    yield f"target <- {_literal(recipe.target)}"
    yield _vector("features", recipe.features)
    yield _vector("text", recipe.text)
    if recipe.classes:
        yield _vector("classes", recipe.classes)


def _loader(recipe: Recipe) -> Iterator[str]:
    rows = recipe.rows
    yield "read_rows <- function(lines, gaps) {"
    yield '  rows <- read.csv(text = lines, header = FALSE, colClasses = "character",'
    yield '                   na.strings = character(), encoding = "UTF-8")'
    yield "  rows <- setNames(rows[-1, ], unlist(rows[1, ]))"
    yield "  for (j in seq_along(rows)) {"
    yield "    rows[[j]][rows[[j]] %in% gaps] <- NA"
    yield "    if (!names(rows)[j] %in% text) rows[[j]] <- suppressWarnings(as.numeric(rows[[j]]))"
    yield "  }"
    for condition in rows.where:
        yield f"  rows <- rows[which({_test(condition)}), ]"
    if rows.derived:
        yield f'  rows[[target]] <- ifelse({_test(rows.derived)}, "Yes", "No")'
    for name in recipe.logged:
        yield f"  {_column(name)} <- log({_column(name)})"
    if not recipe.rows.question.complete_rows:
        gaps = "rows[[name]][is.na(rows[[name]])]"
        yield f"  for (name in intersect(features, text)) {gaps} <- {_literal(MISSING)}"
    yield "  rows[!is.na(rows[[target]]), ]"
    yield "}"


def _rows(recipe: Recipe) -> Iterator[str]:
    rows = recipe.rows
    for name, (path, lines, gaps) in recipe.sources.items():
        if path:
            yield f'lines <- readLines({_literal(path)}, encoding = "UTF-8", warn = FALSE)'
        else:
            yield _vector("lines", lines)
        yield f"{name} <- read_rows(lines, c({', '.join(map(_literal, gaps))}))"
    if len(rows.set_aside):
        if rows.question.holdout_after:
            yield f"aside <- {rows.question.holdout_after + 1}:nrow(train)"
        else:
            yield _vector("aside", (rows.usable.searchsorted(rows.set_aside) + 1).tolist())
        yield "test <- train[aside, ]"
        yield "train <- train[-aside, ]"
    for name in recipe.complete:
        yield f"{name} <- {name}[complete.cases({name}[features]), ]"


def _report(recipe: Recipe) -> Iterator[str]:
    classes, decision = recipe.fit.data.classes, recipe.fit.decision
    yield "report <- function(name, y, said) {"
    yield '  show <- function(what, value) cat(sprintf("%s %s: %.6g\\n", name, what, value))'
    if not classes:
        yield '  show("error", mean((y - said)^2, na.rm = TRUE))'
        yield '  show("R squared", 1 - mean((y - said)^2, na.rm = TRUE) / mean((y - mean(y))^2))'
    else:
        place = decision.positive + 1
        picks = 'max.col(said, "first")'
        if decision.threshold is not None:
            picks = f"ifelse(said[, {place}] >= {decision.threshold!r}, {place}, {3 - place})"
        yield f"  labels <- classes[{picks}]"
        yield '  show("error", mean(labels != y, na.rm = TRUE))'
    if classes == 2:
        yield f"  wanted <- y == classes[{place}]"
        yield f"  ranks <- rank(said[, {place}])[wanted]"
        yield '  show("AUC", (mean(ranks) - (sum(wanted) + 1) / 2) / sum(!wanted))'
        yield f'  show("precision", mean(wanted[labels == classes[{place}]]))'
        yield f'  show("recall", mean(labels[wanted] == classes[{place}]))'
    yield "}"


def _scoring(recipe: Recipe) -> Iterator[str]:
    yield 'report("Training", train[[target]], estimate(model, frame(train, train)))'
    if recipe.fit.out_of_bag:
        yield 'report("Out-of-bag", train[[target]], model$predictions)'
    if recipe.fold_count:
        shuffled = f"sample(rep_len(1:{recipe.fold_count}, nrow(train)))"
        column = recipe.fold_column
        yield f"folds <- {shuffled if column is None else f'train[[{_literal(column)}]]'}"
        yield f"held_out <- matrix(0, nrow(train), {recipe.fit.data.classes or 1})"
        yield "for (fold in unique(folds)) {"
        yield "  rest <- train[folds != fold, ]"
        yield "  own <- frame(train[folds == fold, ], rest)"
        yield "  held_out[folds == fold, ] <- estimate(learn(frame(rest, rest)), own)"
        yield "}"
        yield 'report("Cross-validated", train[[target]], held_out)'
    if recipe.fit.test:
        yield 'report("Test", test[[target]], estimate(model, frame(test, train)))'

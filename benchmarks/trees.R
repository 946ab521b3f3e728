# Times one of R's tree models, and prints its best time in seconds.
# Usage: Rscript trees.R MODEL FILE TREES SIZE
# SIZE is the predictors per split for a forest, and the splits per tree for boosting.

arguments <- commandArgs(trailingOnly = TRUE)
model <- arguments[1]
data <- read.csv(arguments[2], stringsAsFactors = TRUE, na.strings = "nan")
trees <- as.integer(arguments[3])
size <- as.integer(arguments[4])
x <- data[names(data) != "y"]

# Competing and surrogate splits are work that stattutor does not do, so they are turned off.
with_rpart <- function(folds) {
  rpart::rpart(y ~ ., data, cp = 0, xval = folds, minsplit = 20, minbucket = 7,
               maxcompete = 0, maxsurrogate = 0)
}

fit <- switch(model,
  tree = function() with_rpart(0),
  alpha = function() with_rpart(10),
  forest = function() {
    ranger::ranger(x = x, y = data$y, num.trees = trees, mtry = size, min.node.size = 1,
                   respect.unordered.factors = "order", oob.error = FALSE, verbose = FALSE)
  },
  boost = function() {
    classes <- is.factor(data$y)
    gbm::gbm.fit(x, if (classes) as.integer(data$y) - 1 else data$y,
                 distribution = if (classes) "bernoulli" else "gaussian",
                 n.trees = trees, interaction.depth = size, n.minobsinnode = 10,
                 shrinkage = 0.1, bag.fraction = 1, verbose = FALSE, keep.data = FALSE)
  }
)

package <- c(tree = "rpart", alpha = "rpart", forest = "ranger", boost = "gbm")[[model]]
if (!suppressMessages(requireNamespace(package, quietly = TRUE))) quit(status = 3)

now <- function() as.numeric(Sys.time())
best <- Inf
deadline <- now() + 0.5
repeat {
  start <- now()
  fit()
  best <- min(best, now() - start)
  if (now() >= deadline) break
}
cat(best, "\n")

# Times one task in R: Rscript peers.R TASK TABLE.csv NUMBER...
# Prints the CPU seconds of the call alone, then the task's values.
arguments <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(arguments[2], stringsAsFactors = TRUE)
numbers <- as.numeric(arguments[-(1:2)])

report <- function(call, values = function(result) NULL) {
  used <- system.time(result <- call)
  cat(sprintf("%.17g", c(used[["user.self"]] + used[["sys.self"]], values(result))))
}

tasks <- list(
  mbpi = function(groups, restarts) {
    distances <- as.matrix(dist(rows))
    mbpi <- anticlust::bicriterion_anticlustering
    report(mbpi(distances, groups, R = c(restarts, 0)))
  },
  dispersion = function(groups) {
    optimal <- anticlust::optimal_dispersion
    report(optimal(rows, groups), function(result) result$dispersion)
  },
  kplus = function(groups) {
    kplus <- anticlust::kplus_anticlustering
    report(kplus(rows, groups, method = "local-maximum", repetitions = 10), identity)
  },
  gower = function() {
    rows$level <- ordered(rows$level)
    daisy <- cluster::daisy
    report(daisy(rows, metric = "gower"), sum)
  }
)

set.seed(1)
do.call(tasks[[arguments[1]]], as.list(numbers))

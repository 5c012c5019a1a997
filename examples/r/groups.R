# Gives a data frame a group column through libanticlust, which pkg-config must be able to find:
#
#     Rscript groups.R

load_glue <- function(source) {
  file.copy(source, tempdir())
  previous <- setwd(tempdir())
  on.exit(setwd(previous))
  Sys.setenv(PKG_CPPFLAGS = system("pkg-config --cflags anticlust", intern = TRUE),
             PKG_LIBS = system("pkg-config --libs anticlust", intern = TRUE))
  stopifnot(tools::Rcmd(c("SHLIB", "glue.c"), stdout = FALSE) == 0)
  invisible(dyn.load(paste0("glue", .Platform$dynlib.ext)))
}

# The column types of anticlust.h. As in daisy, a logical column is asymmetric.
column_type <- function(column) {
  if (is.logical(column)) 3L else if (is.ordered(column)) 2L else if (is.factor(column)) 1L else 0L
}

call_glue <- function(name, frame, ...) {
  stopifnot(is.data.frame(frame), ncol(frame) > 0, vapply(frame, NCOL, 0) == 1)
  columns <- lapply(frame, function(column) if (is.character(column)) factor(column) else column)
  .Call(name, lapply(columns, as.double), vapply(columns, column_type, 0L), ...)
}

gower <- function(frame) call_glue("glue_gower", frame)
anticlusters <- function(frame, groups) call_glue("glue_groups", frame, groups)

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
load_glue(file.path(dirname(gsub("~+~", " ", script, fixed = TRUE)), "glue.c"))

# Synthetic people, with every type of column and some missing cells.
set.seed(1)
people <- data.frame(
  age = replace(round(rnorm(60, 40, 10)), c(3, 17), NA),
  office = factor(sample(c("north", "south", "west", NA), 60, TRUE)),
  level = ordered(sample(1:3, 60, TRUE), labels = c("junior", "middle", "senior")),
  manager = runif(60) < 0.2
)

expected <- cluster::daisy(people, metric = "gower", type = list(asymm = "manager"))
stopifnot(max(abs(gower(people) - expected)) < 1e-12)
cat("Gower agrees with cluster::daisy on", length(expected), "pairs\n\n")

people$group <- anticlusters(people, 4)
print(aggregate(cbind(age, manager) ~ group, people, mean))
print(table(people$level, people$group))
stopifnot(table(people$group) == 15)

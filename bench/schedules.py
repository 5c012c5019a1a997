"""Rounds without repeats, and several reviewers for each row, at default effort"""
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pandas as pd

from .command import Split, as_file, split
from .harness import Case, Row, Settings, duration

Labels = npt.NDArray[np.int64]
JOBS = Path(__file__).resolve().parents[1] / "tests/data/jobs"

# For groups x size, the rounds that a plain tabu search reaches.
TABU = {(5, 3): 7, (6, 3): 8, (7, 3): 9, (8, 3): 10, (10, 3): 13, (4, 4): 5, (5, 4): 5, (6, 4): 6,
        (7, 4): 7, (8, 4): 8, (10, 4): 10, (5, 5): 6, (6, 5): 6}
PLANES = [(7, 7, 8), (8, 8, 9), (9, 9, 10)]
LONG_SECONDS = 60
SHUFFLES = 200


def assignments(done: Split) -> Labels:
    return np.array([point["labels"] for point in done.result["assignments"]])


def repeats(rounds: Labels) -> int:
    """Each two rounds' pairs in common."""
    common = (np.unique(first * len(first) + second, return_counts=True)[1]
              for first, second in combinations(rounds, 2))
    return sum(int((counts * (counts - 1) // 2).sum()) for counts in common)


def plan(settings: Settings, shape: tuple[int, int, int], seed: int, *options: object) -> Split:
    groups, size, rounds = shape
    names = pd.DataFrame({"Name": [f"Person {row}" for row in range(groups * size)]})
    with as_file(names) as path:
        return split(settings.command, path, "--size", size, "--rounds", rounds, "--seed", seed,
                     *options)


def name_of(shape: tuple[int, int, int]) -> str:
    return "{}x{}-{}".format(*shape)


def without_repeats(settings: Settings, shapes: list[tuple[int, int, int]], seconds: float) -> Row:
    runs = [plan(settings, shape, seed) for shape in shapes for seed in settings.seeds]
    clean = sum(repeats(assignments(done)) == 0 for done in runs)
    slowest = max(done.seconds for done in runs)
    return Row(f"no repeat in {clean} of {len(runs)} runs; the slowest {duration(slowest)}", "",
               f"all, in {seconds} s each", clean == len(runs) and slowest < seconds)


def best_known(settings: Settings, of_the_tabu_search: bool) -> Row:
    """One seed. A search ends as soon as no pair meets twice."""
    table = pd.read_csv(settings.data / "rounds_best.csv")
    shapes = [(groups, size, rounds) for groups, size, rounds in
              table[["groups", "size", "rounds"]].to_numpy().tolist()
              if (groups, size) in TABU or not of_the_tabu_search]
    runs = {shape: plan(settings, shape, settings.seeds[0], "--time", LONG_SECONDS)
            for shape in shapes}
    left = {shape: repeats(assignments(done)) for shape, done in runs.items()}
    missed = [f"{name_of(shape)} has {count} repeats" for shape, count in left.items() if count]
    slowest = max(done.seconds for shape, done in runs.items() if not left[shape])
    reached = len(shapes) - len(missed)
    ours = "; ".join([f"{reached} of {len(shapes)}, the slowest in {duration(slowest)}", *missed])
    if of_the_tabu_search:
        return Row(ours, "a plain tabu search: 6, recorded", "10", reached >= 10)
    return Row(ours, "", "the goal is all", None)


def gower(table: pd.DataFrame) -> npt.NDArray[np.float64]:
    parts = []
    for _, column in table.items():
        cells = column.to_numpy()
        parts.append(np.abs(cells[:, None] - cells) / np.ptp(cells) if column.dtype.kind in "if"
                     else (cells[:, None] != cells).astype(float))
    return np.array(np.mean(parts, axis=0))


def average_diversity(distances: npt.NDArray[np.float64], labels: Labels) -> float:
    return float((distances * (labels[:, None] == labels) / np.bincount(labels)[labels]).sum() / 2)


def students(settings: Settings) -> Row:
    path = JOBS / "students.csv"
    distances = gower(pd.read_csv(path, index_col=0))
    shares, counts, seconds = [], [], []
    for seed in settings.seeds:
        words = [path, "--size", "4-5", "--seed", seed]
        single = split(settings.command, *words, "--objective", "diversity")
        best = np.array(single.result["front"][0]["labels"])
        random = np.random.default_rng(seed)
        chance = np.mean([average_diversity(distances, random.permutation(best))
                          for _ in range(SHUFFLES)])
        done = split(settings.command, *words, "--rounds", 5)
        shares += [(average_diversity(distances, labels) - chance)
                   / (average_diversity(distances, best) - chance) for labels in assignments(done)]
        counts.append(repeats(assignments(done)))
        seconds.append(done.seconds)
    return Row(f"{max(counts)} repeats; the worst round has {min(shares):.1%} of a single split's "
               f"gain; {duration(max(seconds))}", "", "0; 90%; 5 s",
               bool(max(counts) == 0 and min(shares) >= 0.9 and max(seconds) < 5))


def tables_of_eight(settings: Settings) -> Row:
    runs = []
    for seed in settings.seeds:
        random = np.random.default_rng(seed)
        guests = pd.DataFrame({"Name": [f"Person {row}" for row in range(1000)],
                               "Sex": random.choice(["F", "M"], 1000),
                               "Field": random.choice(list("ABCDEF"), 1000),
                               "Age": random.integers(20, 70, 1000)})
        with as_file(guests) as path:
            runs.append(split(settings.command, path, "--size", 8, "--rounds", 10, "--seed", seed))
    most = max(repeats(assignments(done)) for done in runs)
    slowest = max(done.seconds for done in runs)
    return Row(f"{most} repeats; {duration(slowest)}", "", "0; 10 s", most == 0 and slowest < 10)


def faults(groups: Labels, barred: npt.NDArray[np.bool_], capacities: pd.Series) -> int:
    """Rows that have a group twice or one that is barred, and groups that are too full."""
    twice = sum(len(set(own)) < len(own) for own in groups.T)
    sizes = np.bincount(groups.ravel(), minlength=len(capacities))
    return int(twice + barred[np.arange(len(barred)), groups].sum() + (sizes > capacities).sum())


def two_interviews(settings: Settings) -> Row:
    people = pd.read_csv(JOBS / "two_interviews.csv", keep_default_na=False)
    panel = pd.read_csv(JOBS / "panel.csv")
    barred = np.array([[name in known.replace(";", ",").replace(" ", "").split(",")
                        or language not in spoken
                        for name, spoken in zip(panel["Interviewer"], panel["Languages"])]
                       for known, language in zip(people["Knows"], people["Language"])])
    runs = []
    for seed in settings.seeds:
        done = split(settings.command, JOBS / "two_interviews.csv", "--capacities",
                     JOBS / "panel.csv", "--each", 2, "--forbid", "Knows", "--match",
                     "Language=Languages", "--seed", seed)
        groups = assignments(done)
        means = pd.Series(np.tile(people["Grade"], 2)).groupby(groups.ravel()).mean()
        runs.append((faults(groups, barred, panel["Capacity"]),
                     np.ptp(means.to_numpy()) / people["Grade"].std(), done.seconds))
    broken, gap, seconds = np.max(runs, axis=0)
    return Row(f"{broken:.0f} rules broken; mean grades within {gap:.3f} SD; {duration(seconds)}",
               "", "0; 0.15 SD; 3 s", bool(broken == 0 and gap <= 0.15 and seconds < 3))


def peer_review(settings: Settings) -> Row:
    """Each paper has five conflicts."""
    papers, reviewers, runs = 5000, 500, []
    for seed in settings.seeds:
        random = np.random.default_rng(seed)
        conflicts = np.array([random.choice(reviewers, 5, False) for _ in range(papers)])
        barred = np.zeros((papers, reviewers), bool)
        np.put_along_axis(barred, conflicts, True, axis=1)
        table = pd.DataFrame({"Paper": [f"Paper {row}" for row in range(papers)],
                              "Topic": random.choice(list("ABCDEFGH"), papers),
                              "Pages": random.integers(4, 30, papers),
                              "Conflicts": [";".join(f"R{r}" for r in own) for own in conflicts]})
        panel = pd.DataFrame({"Reviewer": [f"R{r}" for r in range(reviewers)],
                              "Capacity": random.choice([20, 30, 40, 40], reviewers)})
        with as_file(table) as path, as_file(panel) as capacities:
            done = split(settings.command, path, "--capacities", capacities, "--each", 3,
                         "--forbid", "Conflicts", "--seed", seed)
        runs.append((faults(assignments(done), barred, panel["Capacity"]), done.seconds,
                     done.mebibytes))
    broken, seconds, mebibytes = np.max(runs, axis=0)
    return Row(f"{broken:.0f} rules broken; {duration(seconds)}; {mebibytes:.0f} MiB", "",
               "0; 30 s; 1 GiB", bool(broken == 0 and seconds < 30 and mebibytes < 1024))


def cases(settings: Settings) -> Iterator[Case]:
    tabu = [(groups, size, rounds) for (groups, size), rounds in TABU.items()]
    yield Case("13-shapes", partial(without_repeats, settings, tabu, 5))
    yield Case("best-known-of-13", partial(best_known, settings, True))
    yield Case("best-known-of-28", partial(best_known, settings, False))
    yield Case("planes", partial(without_repeats, settings, PLANES, 0.5))
    yield Case("students", partial(students, settings))
    yield Case("tables-of-8", partial(tables_of_eight, settings))
    yield Case("two-interviews", partial(two_interviews, settings))
    yield Case("peer-review", partial(peer_review, settings))

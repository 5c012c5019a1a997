"""Fronts, k-plus and effort, on one thread"""
import time
from collections.abc import Iterator
from functools import partial
from statistics import mean, stdev

import pandas as pd

import anticlust

from . import peers
from .harness import Case, Row, Settings, duration, timed
from .problems import Problem, mixed, random_labels

# R anticlust's recorded figures, for when it is not installed.
KPLUS_BEST, KPLUS_SECONDS = 759.921, 0.4


def covered(front: pd.DataFrame, theirs: pd.DataFrame) -> int:
    """How many of their points one of ours matches or beats, to the digits recorded."""
    return sum(bool(((front.diversity >= point.diversity - 1e-9)
                     & (front.dispersion >= point.dispersion - 1e-11)).any())
               for point in theirs.itertuples())


def against_bils(settings: Settings, problem: Problem, theirs: pd.DataFrame) -> Row:
    distance = anticlust.Distance.from_matrix(problem.matrix(settings.data))
    fronts = [anticlust.split(distance, problem.groups, time=5, seed=seed, threads=1).front
              for seed in settings.seeds]
    counts = [covered(front, theirs) for front in fronts]
    return Row(f"covers {', '.join(map(str, counts))} of their points in 5 s",
               f"R anticlust's BILS, recorded: {len(theirs)} points in {theirs.seconds.max()} s",
               "all, on each seed", min(counts) == len(theirs))


def spread(settings: Settings, problem: Problem) -> Row:
    """Hypervolume is counted from a random split's diversity and a dispersion of 0."""
    distance = anticlust.Distance.from_matrix(problem.matrix(settings.data))
    floor = mean(distance.evaluate(random_labels(problem.rows, problem.groups, seed)).diversity
                 for seed in range(100))
    seeds = range(settings.seeds[0], settings.seeds[0] + 20)
    split = partial(anticlust.split, distance, problem.groups, threads=1)
    runs = [timed(partial(split, seed=seed)) for seed in seeds]
    seconds = mean(run.seconds for run in runs)
    ours = [run.value.hypervolume((floor, 0)) for run in runs]
    mbpi = [split(method="mbpi", time=seconds, seed=seed).hypervolume((floor, 0)) for seed in seeds]
    return Row(f"hypervolume {mean(ours):.5g}, SD {stdev(ours):.2g} at default effort, "
               f"{duration(seconds)}", f"our MBPI in equal time: {mean(mbpi):.5g}, "
               f"SD {stdev(mbpi):.2g}", "lower SD over 20 seeds", stdev(ours) < stdev(mbpi))


def kplus(settings: Settings) -> Row:
    points = Problem("schaper2019", 96, 3).points(settings.data)
    seconds, peer = KPLUS_SECONDS, f"R anticlust is missing; recorded: {duration(KPLUS_SECONDS)}"
    if peers.has_r_package("anticlust"):
        seconds, *labels = peers.run_r("kplus", points, 3)
        value = anticlust.score(points, labels, objective="kplus").front.kplus[0]
        peer = f"R anticlust: {value:.3f} in {duration(seconds)}"
    runs = [timed(partial(anticlust.split, points, 3, objective="kplus", time=0.08 * seconds,
                          seed=seed, threads=1)) for seed in settings.seeds]
    worst, longest = min(run.value.front.kplus[0] for run in runs), max(run.seconds for run in runs)
    return Row(f"at least {worst:.3f} in {duration(longest)}", peer,
               f"{KPLUS_BEST} in a tenth of its time",
               bool(worst >= KPLUS_BEST and longest <= seconds / 10))


def default_effort(rows: int, groups: int, target: str, limit: float) -> Row:
    frame = mixed(rows)
    seconds = timed(lambda: anticlust.split(frame, groups, threads=1)).seconds
    return Row(duration(seconds), "", target, seconds <= limit)


def time_kept(rows: int, groups: int) -> Row:
    distance = anticlust.Distance(mixed(rows))
    seconds = timed(lambda: anticlust.split(distance, groups, time=2, threads=1),
                    clock=time.perf_counter).seconds
    return Row(duration(seconds), "", "2 s, to within 5%", abs(seconds - 2) <= 0.1)


def cases(settings: Settings) -> Iterator[Case]:
    recorded = pd.read_csv(settings.data / "bils_fronts.csv", float_precision="round_trip")
    fronts = [(Problem(*key), front)
              for key, front in recorded.groupby(["data", "rows", "groups"], sort=False)]
    for problem, front in fronts:
        yield Case(f"bils-{problem}", partial(against_bils, settings, problem, front))
    for problem, _ in fronts:
        yield Case(f"spread-{problem}", partial(spread, settings, problem))
    yield Case("kplus-schaper2019", partial(kplus, settings))
    yield Case("effort-mixed-500x10", partial(default_effort, 500, 10, "about 2 s: under 3", 3))
    yield Case("effort-mixed-5000x50", partial(default_effort, 5000, 50, "at most 30 s", 30))
    for rows, groups in ((500, 10), (5000, 50)):
        yield Case(f"time-kept-mixed-{rows}x{groups}", partial(time_kept, rows, groups))

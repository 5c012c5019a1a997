"""The largest dispersion, proved, on one thread"""
import subprocess
from collections.abc import Iterator
from functools import partial

import anticlust

from . import peers
from .harness import Case, Row, Settings, duration, timed
from .problems import Problem, read_mdgp

SMALL = [Problem("abalone", rows, groups)
         for rows, groups in ((1000, 2), (600, 3), (480, 4), (240, 6), (240, 12))]
PATIENCE = 10


def in_r(settings: Settings, problem: Problem) -> str:
    if not peers.has_r_package("anticlust"):
        return "R anticlust is missing"
    try:
        seconds, value = peers.run_r("dispersion", problem.points(settings.data), problem.groups,
                                     timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return f"R anticlust: not done in {PATIENCE} s"
    return f"R anticlust: {value:.9f} in {duration(seconds)}"


def prove(distance: anticlust.Distance, groups: int, seed: int) -> tuple[float, float]:
    result = anticlust.split(distance, groups, objective="dispersion", method="exact",
                             time=PATIENCE, seed=seed, threads=1)
    return float(result.front.dispersion[0]), result.bounds["dispersion"]


def proof(settings: Settings, problem: Problem, limit: float) -> Row:
    distance = anticlust.Distance(problem.points(settings.data), "euclidean")
    runs = [timed(partial(prove, distance, problem.groups, seed)) for seed in settings.seeds]
    value, bound = min(run.value for run in runs)
    longest = max(run.seconds for run in runs)
    proved = all(run.value[0] == run.value[1] for run in runs)
    return Row(f"{value:.9f} {'proved' if proved else f'of at most {bound:.9f}'} "
               f"in {duration(longest)}", in_r(settings, problem) if problem in SMALL else "",
               f"proved in {limit} s", proved and longest <= limit)


def random_matrix(settings: Settings) -> Row:
    matrix, limits = read_mdgp(settings.data / "mdgplib" / "RanReal_n120_ss_01.txt")
    value, bound = prove(anticlust.Distance.from_matrix(matrix), len(limits), settings.seeds[0])
    return Row(f"{value:.3f} of at most {bound:.3f} in {PATIENCE} s: a gap of "
               f"{1 - value / bound:.0%}", "", "reported", None)


def cases(settings: Settings) -> Iterator[Case]:
    for problem, limit in [*((small, 0.1) for small in SMALL), (Problem("abalone", 4177, 10), 5)]:
        yield Case(str(problem), partial(proof, settings, problem, limit))
    yield Case("RanReal_n120_ss_01", partial(random_matrix, settings))

"""MBPI: one restart on one thread, two threads, and a large matrix"""
import subprocess
import time
from collections.abc import Iterator
from functools import partial

import anticlust

from . import peers
from .harness import Case, Measured, Row, Settings, duration, in_child, run, speed_row, timed
from .problems import Problem, normal

LARGEST = Problem("abalone", 480, 20)
# Each problem with the factor to reach, and the restarts that keep the peer busy long enough.
RESTARTS = [(Problem("schaper2019", 96, 3), 400, 50), (Problem("abalone", 120, 10), 200, 20),
            (Problem("abalone", 240, 12), 500, 4), (LARGEST, 5000, 2)]


def time_in_c(settings: Settings, version: str, problem: Problem, restarts: int) -> float:
    """The CPU seconds of one restart of the "textbook" or the "library" version."""
    command = [settings.build / "bench/time-mbpi", version, problem.rows, problem.groups, restarts]
    return float(subprocess.check_output(list(map(str, command)),
                                         input=problem.matrix(settings.data).tobytes())) / restarts


def time_in_solve(settings: Settings, problem: Problem, restarts: int) -> float:
    distance = anticlust.Distance.from_matrix(problem.matrix(settings.data))
    return timed(lambda: anticlust.split(distance, problem.groups, method="mbpi",
                                         restarts=restarts, threads=1), 3).seconds / restarts


def restart(settings: Settings, problem: Problem, factor: int, peer_restarts: int) -> Row:
    ours = time_in_solve(settings, problem, 200 * peer_restarts)
    if not peers.has_r_package("anticlust"):
        return speed_row(ours, "a textbook MBPI in C, as R anticlust is missing",
                         time_in_c(settings, "textbook", problem, peer_restarts), factor)
    seconds, = peers.run_r("mbpi", problem.points(settings.data), problem.groups, peer_restarts)
    return speed_row(ours, "R anticlust", seconds / peer_restarts, factor)


def two_threads(settings: Settings) -> Row:
    distance = anticlust.Distance.from_matrix(LARGEST.matrix(settings.data))
    one, two = (timed(partial(anticlust.split, distance, LARGEST.groups, method="mbpi",
                              restarts=400, threads=threads), 3, time.perf_counter).seconds
                for threads in (1, 2))
    return speed_row(two, "one thread", one, 1.8)


def one_large_restart() -> Measured[anticlust.Result]:
    points = normal(10_000, 10)
    return timed(lambda: anticlust.split(points, 50, distance="euclidean", method="mbpi",
                                         restarts=1, threads=1))


def large() -> Row:
    ours = in_child(one_large_restart)
    return Row(f"{duration(ours.seconds)}, {ours.mebibytes:.0f} MiB with Python", "",
               "under 1 GiB", ours.mebibytes < 1024)


def main_job(settings: Settings) -> Row:
    seconds = max(run(settings.command, "split", settings.data / "schaper2019.csv", "--ignore",
                      "list", "--groups", 3, "--seed", seed).seconds for seed in settings.seeds)
    return Row(f"at most {duration(seconds)}", "", "under 1 s", seconds < 1)


def cases(settings: Settings) -> Iterator[Case]:
    for problem, factor, restarts in RESTARTS:
        yield Case(f"restart-{problem}", partial(restart, settings, problem, factor, restarts))
    yield Case("restart-normal-10000x50", large)
    yield Case("two-threads", partial(two_threads, settings), alone=True)
    yield Case("command-schaper2019", partial(main_job, settings), alone=True)

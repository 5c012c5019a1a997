"""What threads could gain without a time limit, and what they cost in memory"""
from collections.abc import Iterator
from functools import partial

import anticlust

from .command import as_file, split
from .harness import Case, Row, Settings
from .problems import mixed_nominal

THREADS = 32


def parallelism(rows: int, groups: int, objective: str, restarts: int | None) -> Row:
    """Work is counted and not timed, so two cores can tell what 32 would have to do."""
    result = anticlust.split(mixed_nominal(rows), groups, objective=objective, restarts=restarts,
                             threads=1)
    ratio = result.figures["parallelism"]
    return Row(f"the annealing's work is {ratio:.1f} times its longest chain", "",
               f"{THREADS} threads kept three quarters busy", ratio >= 0.75 * THREADS)


def memory(settings: Settings, rows: int, groups: int) -> Row:
    with as_file(mixed_nominal(rows)) as file:
        one, many = (split(settings.command, file, "--groups", groups, "--threads", threads)
                     for threads in (1, THREADS))
    same = one.result["front"] == many.result["front"]
    matrix = 4 * rows**2 / 2**20
    return Row(f"{many.mebibytes:.0f} MiB, {'the same' if same else 'another'} front",
               f"one thread: {one.mebibytes:.0f} MiB",
               f"the same front; less than a matrix of floats, {matrix:.0f} MiB, more",
               same and many.mebibytes < one.mebibytes + matrix)


def cases(settings: Settings) -> Iterator[Case]:
    for rows, groups, objective, restarts in [
            (600, 20, "diversity", 512), (600, 20, "front", 512), (10_000, 100, "diversity", None),
            (50_000, 100, "diversity", None), (50_000, 5000, "diversity", None),
            (300_000, 100, "diversity", None)]:
        yield Case(f"{objective}-{rows}x{groups}{f'-{restarts}-restarts' if restarts else ''}",
                   partial(parallelism, rows, groups, objective, restarts))
    yield Case(f"{THREADS}-threads-10000x100", partial(memory, settings, 10_000, 100), alone=True)

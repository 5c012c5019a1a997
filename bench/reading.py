"""Reading a million synthetic rows of ten numbers, beside release 1.0"""
from collections.abc import Iterator
from functools import partial

import pandas as pd

from . import peers
from .command import as_file, split
from .harness import Case, Row, Settings, duration
from .problems import normal

FACTOR = 1.3
# The shortest search, so that the memory is that of the table and not of the work.
JOB = ["--groups", 2, "--objective", "variance", "--time", 0.01]


def compare(settings: Settings, decimals: int) -> Row:
    """The least of a few turns each."""
    target, release = f"{FACTOR}x the time and the memory", peers.release_1_0()
    if not release:
        return Row("", "release 1.0 is missing", target, None)
    with as_file(pd.DataFrame(normal(1_000_000, 10)).round(decimals).add_prefix("x")) as file:
        turns = [[split(command, file, *JOB) for command in (settings.command, release)]
                 for _ in settings.seeds]
    (ours, our_peak), (theirs, their_peak) = (
        (min(run.result["seconds"]["read"] for run in runs), min(run.mebibytes for run in runs))
        for runs in zip(*turns))
    return Row(f"{duration(ours)} ({ours / theirs:.2f}x), {our_peak:.0f} MiB "
               f"({our_peak / their_peak:.2f}x)",
               f"release 1.0: {duration(theirs)}, {their_peak:.0f} MiB", target,
               ours <= FACTOR * theirs and our_peak <= FACTOR * their_peak)


def cases(settings: Settings) -> Iterator[Case]:
    for decimals in (4, 16):
        yield Case(f"{decimals}-decimals", partial(compare, settings, decimals), alone=True)

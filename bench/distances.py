"""Distances: all pairs of 5,000 synthetic rows, on one thread"""
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist

import anticlust

from . import peers
from .harness import Case, Measured, Row, Settings, duration, speed_row, timed
from .problems import Floats, mixed, normal

ROWS = 5000
# Our name, SciPy's, the columns, and the factor to reach.
AGAINST_SCIPY = [
    ("euclidean", "euclidean", 10, 1), ("euclidean", "euclidean", 512, 5),
    ("sqeuclidean", "sqeuclidean", 10, 1), ("manhattan", "cityblock", 10, 1),
    ("manhattan", "cityblock", 128, 1), ("cosine", "cosine", 10, 1), ("cosine", "cosine", 512, 1),
    ("overlap", "hamming", 10, 1), ("jensen-shannon", "jensenshannon", 10, 1),
    ("tanimoto", "jaccard", 128, 1)]
SHAPES: dict[str, Callable[[Floats], Any]] = {
    "overlap": np.round, "jensen-shannon": np.exp, "tanimoto": lambda values: values > 1}


def all_pairs(data: Any, distance: str) -> Measured[Floats]:
    return timed(lambda: anticlust.Distance(data, distance, threads=1).condensed(), 3)


def against_scipy(distance: str, metric: str, columns: int, factor: int) -> Row:
    data = SHAPES.get(distance, np.asarray)(normal(ROWS, columns))
    ours = all_pairs(data, distance)
    theirs = timed(partial(pdist, data, metric), 2 if columns < 100 else 1)
    np.testing.assert_allclose(ours.value, theirs.value, atol=1e-9)
    return speed_row(ours.seconds, "SciPy pdist", theirs.seconds, factor)


def gower() -> Row:
    frame = mixed(ROWS)
    ours = all_pairs(frame, "gower")
    if not peers.has_r_package("cluster"):
        return Row(duration(ours.seconds), "R's cluster is missing", "10x", None)
    seconds, total = peers.run_r("gower", frame.assign(level=frame.level.cat.codes))
    np.testing.assert_allclose(ours.value.sum(), total)
    return speed_row(ours.seconds, "cluster::daisy", seconds, 10)


def cases(settings: Settings) -> Iterator[Case]:
    yield Case("gower-10-mixed-columns", gower)
    for distance, metric, columns, factor in AGAINST_SCIPY:
        yield Case(f"{distance}-{columns}-columns",
                   partial(against_scipy, distance, metric, columns, factor))

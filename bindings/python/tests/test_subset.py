import itertools

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from anticlust import InputError, diverse, spread, top


@pytest.mark.parametrize("run, average, diversity, size", [
    ("optimiser_a", 0.9232922, 0.333, 3), ("optimiser_b", 0.9790732, 0.103, 5)])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_two_optimiser_runs(job, run, average, diversity, size, sign):
    frame = job(run).rename(index=str) * [1, sign]
    options = {"score": "y", "distance": "euclidean", "minimise": sign < 0}
    best = top(frame, 5, **options)
    assert best.average == pytest.approx(sign * average)
    assert best.diversity == pytest.approx(diversity, abs=5e-4)
    assert set(best.index) == set((sign * frame.y).nlargest(5).index)
    subset = diverse(frame, 0.05, cutoff=sign * 0.9, **options)
    assert (subset.size, subset.bound, subset.stop) == (size, size, "proved")
    assert pdist(frame.loc[subset.index, ["x"]]).min() >= 0.05
    assert diverse(frame, 0, start=subset.index, **options).candidates == len(frame)


def test_strict_leaves_out_a_distance_of_exactly_the_radius():
    assert diverse([0, 1, 2], 1, distance="euclidean").size == 3
    assert diverse([0, 1, 2], 1, distance="euclidean", strict=True).positions.tolist() == [0, 2]


def test_spread_matches_brute_force(points):
    best = max(pdist(np.array(rows)).min() for rows in itertools.combinations(points, 3))
    subset = spread(points, 3, distance="euclidean")
    assert subset.radius == subset.radius_bound == pytest.approx(best)
    assert pdist(points[subset.positions]).min() == pytest.approx(best)


def test_no_candidate_gives_an_empty_subset(points):
    assert diverse(points, 0.1, score=np.zeros(24), cutoff=1).positions.tolist() == []


@pytest.mark.parametrize("keywords, message", [
    ({"cutoff": 1}, "needs a score"), ({"score": [1, 2]}, "each of 24 rows"),
    ({"score": ["a"] * 24}, "must be numbers")])
def test_bad_scores_are_refused(points, keywords, message):
    with pytest.raises(InputError, match=message):
        diverse(points, 0.1, **keywords)

"""Groups that are alike within: in some columns, in all of them, and as matched pairs."""
import functools
import itertools
import math
import random
import statistics

import pytest

from command import JOBS, as_csv, members, public_data, records, result, run

MATCH = ["--similar", "x,y", "--distance", "euclidean"]


def points(count, seed, columns=2):
    draw = random.Random(seed)
    return [[round(draw.uniform(0, 10), 3) for _ in range(columns)] for _ in range(count)]


def solved(header, rows, *words):
    found = result("split", "-", *words, text=as_csv([header, *rows]))
    return list(members(found["front"][found["chosen"]]["labels"]).values()), found["outcome"]


def partitions(rows, size):
    if not rows:
        yield []
        return
    for others in itertools.combinations(rows[1:], size - 1):
        for rest in partitions([row for row in rows[1:] if row not in others], size):
            yield [(rows[0], *others), *rest]


def within(groups, value):
    return sum(value(a, b) for group in groups for a, b in itertools.combinations(group, 2))


def cheapest_pairs(count, cost):
    """By dynamic programming over subsets. Of an odd count, one row stays single for free."""
    @functools.lru_cache(maxsize=None)
    def best(left):
        if not left:
            return 0
        first = (left & -left).bit_length() - 1
        left ^= 1 << first
        return min(table[first][other] + best(left ^ 1 << other)
                   for other in range(first + 1, len(table)) if left >> other & 1)

    even = range(count + count % 2)
    table = [[cost(a, b) if max(a, b) < count else 0 for b in even] for a in even]
    return best((1 << len(table)) - 1)


def test_ambition_is_alike_while_sex_and_grades_are_mixed():
    rows = records(run("split", JOBS / "project.csv", "--size", 5, "--similar", "Ambition",
                       "--ignore", "Days,Skills").out)
    teams = members(row["group"] for row in rows).values()
    assert [len(team) for team in teams] == [5] * 12
    for team in teams:
        ambition = [int(rows[row]["Ambition"]) for row in team]
        assert max(ambition) - min(ambition) <= 1
        assert sum(rows[row]["Sex"] == "F" for row in team) in (1, 2)
    means = [sum(float(rows[row]["GPA"]) for row in team) / 5 for team in teams]
    assert max(means) - min(means) < 0.4


@pytest.mark.parametrize("count, size", [(8, 4), (9, 3)])
@pytest.mark.parametrize("seed", [1, 2])
def test_all_alike_is_the_least_sum_of_distances(count, size, seed):
    rows = points(count, seed)
    groups, outcome = solved("xy", rows, "--groups", count // size, *MATCH)

    def total(groups):
        return within(groups, lambda a, b: math.dist(rows[a], rows[b]))

    assert total(groups) == pytest.approx(min(map(total, partitions(range(count), size))))
    assert outcome == "optimal"


@pytest.mark.parametrize("count, size", [(8, 4), (9, 3)])
@pytest.mark.parametrize("weight", [0.25, 1, 4])
def test_some_alike_trades_by_weight(count, size, weight):
    rows = points(count, 3, columns=3)
    spans = [max(values) - min(values) for values in zip(*rows)]
    groups, outcome = solved("xyz", rows, "--groups", count // size, "--similar", "x",
                             "--weight", f"x={weight}")

    def total(groups):
        return within(groups, lambda a, b: sum(
            sign * abs(p - q) / span
            for sign, p, q, span in zip([-weight, 1, 1], rows[a], rows[b], spans)))

    assert total(groups) == pytest.approx(max(map(total, partitions(range(count), size))))
    assert outcome == "optimal"


@pytest.mark.parametrize("count, apart", [(24, False), (25, False), (24, True), (23, True)])
def test_pairs_are_matched_optimally(count, apart):
    rows = points(count, count)
    # Neighbours share a family, so that the rule forbids the pairs that would be best.
    families = [f"f{int(x // 4)}{int(y // 5)}" for x, y in rows]
    groups, outcome = solved(["x", "y", "family"],
                             [[*row, family] for row, family in zip(rows, families)],
                             "--size", 2, "--columns", "x,y", *MATCH,
                             *(["--apart", "family"] if apart else []))

    def cost(a, b):
        return math.inf if apart and families[a] == families[b] else math.dist(rows[a], rows[b])

    assert sorted(map(len, groups)) == [1] * (count % 2) + [2] * (count // 2)
    assert within(groups, cost) == pytest.approx(cheapest_pairs(count, cost))
    assert outcome == "optimal"


def test_schaper_in_similar_pairs():
    names = "rating_consistent,rating_inconsistent,syllables,frequency"
    path = public_data("schaper2019.csv")
    found = result("split", path, "--groups", 48, "--columns", names, "--similar", names,
                   "--distance", "euclidean", "--scale", "sd")
    given = records(path.read_text())
    columns = [[float(row[name]) for row in given] for name in names.split(",")]
    rows = list(zip(*([value / statistics.stdev(values) for value in values]
                      for values in columns)))
    pairs = members(found["front"][0]["labels"]).values()
    assert within(pairs, lambda a, b: math.dist(rows[a], rows[b])) == pytest.approx(38.58095)
    assert found["outcome"] == "optimal" and {len(pair) for pair in pairs} == {2}


def test_balanced_k_means_finds_planted_clusters():
    draw = random.Random(4)
    planted = draw.sample([cluster for cluster in range(6) for _ in range(20)], 120)
    rows = [[draw.gauss(10 * (cluster % 3), 1), draw.gauss(10 * (cluster // 3), 1)]
            for cluster in planted]
    groups, _ = solved("xy", rows, "--groups", 6, "--similar", "x,y", "--objective", "variance")
    assert sorted(groups) == sorted(members(planted).values())

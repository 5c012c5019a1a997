"""`split` and `score` without rules: the result, the summary and the usage."""
import itertools
import json
import random
import re

import pytest
from command import (QUICK, REFERENCE, TEAM, as_csv, cells, column, distances, members, records,
                     refusal, result, run)

SPLIT = ["split", TEAM, "--groups", 3]


def within(matrix, labels):
    return [[matrix[i][j] for i, j in itertools.combinations(rows, 2)]
            for rows in members(labels).values()]


@pytest.mark.parametrize("sizes, falling", [("12,12,12", "diversity"),
                                            ("6,12,18", "average_diversity")])
def test_front_holds_true_values_in_order(sizes, falling):
    found, matrix = result("split", TEAM, "--sizes", sizes), distances(TEAM)
    assert (found["format"], found["objective"], found["groups"]) == (1, "front", ["1", "2", "3"])
    assert found["seed"] == 1 and set(found["seconds"]) == {"read", "distance", "search"}
    for point in found["front"]:
        pairs, groups = within(matrix, point["labels"]), members(point["labels"])
        assert ",".join(str(len(groups[g])) for g in range(3)) == sizes
        assert point["diversity"] == pytest.approx(sum(map(sum, pairs)), 1e-12)
        assert point["average_diversity"] == pytest.approx(
            sum(sum(own) / len(rows) for own, rows in zip(pairs, groups.values())), 1e-12)
        assert point["dispersion"] == min(map(min, pairs))
    for one, other in zip(found["front"], found["front"][1:]):
        assert one[falling] > other[falling] and one["dispersion"] < other["dispersion"]


def test_table_is_the_input_with_the_picked_point(tmp_path):
    options = ["split", TEAM, "--groups", 6, *QUICK]
    front = result(*options)["front"]
    assert len(front) > 1
    for pick, point in ("diversity", 0), ("dispersion", len(front) - 1), (2, 1):
        printed = cells(run(*options, "--pick", pick, "--group-column", "team",
                            "--json", tmp_path / "r.json").out)
        assert json.loads((tmp_path / "r.json").read_text())["chosen"] == point
        assert [row[:-1] for row in printed] == cells(TEAM.read_text())
        assert [row[-1] for row in printed] == [
            "team", *(str(label + 1) for label in front[point]["labels"])]
    assert f"only {len(front)} points" in refusal(*options, "--pick", 99, status=2)


def test_result_depends_on_the_seed_alone():
    one, two, other = (result(*SPLIT, *options)["front"] for options in (
        ["--threads", 1, "--kernel", "portable"], ["--threads", 2], ["--seed", 2]))
    assert one == two != other


@pytest.mark.parametrize("name", ["pareto1_equal", "pareto2_unequal", "pareto3_singleton",
                                  "pareto4_ties"])
def test_exact_front_is_the_reference_and_is_called_optimal(name):
    sizes = ",".join(row[-1] for row in cells((REFERENCE / f"{name}_sizes.csv").read_text())[1:])
    done = run("split", REFERENCE / f"{name}_matrix.csv", "--input", "matrix", "--sizes", sizes,
               "--diversity", "sum", "--method", "exact", "--json", "-")
    expected = sorted(((float(row["diversity"]), float(row["dispersion"]))
                       for row in records((REFERENCE / f"{name}_front.csv").read_text())),
                      reverse=True)
    assert [(point["diversity"],
             point["dispersion"]) for point in json.loads(done.out)["front"]] == [
        pytest.approx(point, 1e-12) for point in expected]
    assert "proved optimal" in done.err


def test_summary_claims_only_what_the_bounds_prove():
    done = run(*SPLIT, "--objective", "diversity", *QUICK, "--json", "-")
    found = json.loads(done.out)
    gap = 100 * (1 - found["front"][0]["diversity"] / found["bounds"]["diversity"])
    claimed = float(re.search(r"within ([\d.]+)% of the best possible", done.err)[1])
    assert 0 < gap <= claimed <= 1.1 * gap and "optimal" not in done.err
    assert "stored matrix" in done.err


def test_summary_gives_the_concordance():
    done = run("split", TEAM, "--groups", 6, *QUICK, "--json", "-")
    first, *_, last = json.loads(done.out)["front"]
    costs = [float(cost) for cost in re.findall(r"costs ([\d.]+)%", done.err)]
    assert costs == pytest.approx([100 * (1 - last["diversity"] / first["diversity"]),
                                   100 * (1 - first["dispersion"] / last["dispersion"])], 0.01)


def test_duplicates_force_a_dispersion_of_zero():
    done = run("split", "-", "--groups", 2, "--objective", "dispersion", "--json", "-",
               text=column("x", [1, 1, 1, 2, 3, 4]))
    found = json.loads(done.out)
    assert found["front"][0]["dispersion"] == found["bounds"]["dispersion"] == 0
    assert "optimal" in done.err and "duplicate" in done.err.lower()


@pytest.mark.parametrize("values, groups", [
    (".5 .1 .5 .1 .4 .5 .1 .2 .3 .1 .3 .2".split(), 3), ([1 + i * i % 5 for i in range(60)], 3),
    ([7] * 12, 3), (range(100), 50), (range(12), 1)])
def test_awkward_data(values, groups):
    front = result("split", "-", "--groups", groups, text=column("x", values))["front"]
    assert len({(point["diversity"], point["dispersion"]) for point in front}) == len(front)
    for point in front:
        assert [len(rows) for rows in members(point["labels"]).values()] == [
            len(values) // groups] * groups


def test_dispersion_is_null_without_pairs():
    point, = result("split", "-", "--groups", 12, text=column("x", range(12)))["front"]
    assert point["dispersion"] is None and point["diversity"] == 0


@pytest.mark.parametrize("option, value, sizes", [
    ("--groups", 5, [7, 7, 7, 7, 8]), ("--size", "7-8", [7, 7, 7, 7, 8]), ("--size", 10, [9] * 4)])
def test_sizes(option, value, sizes):
    labels = result("split", TEAM, option, value, *QUICK)["front"][0]["labels"]
    assert sorted(map(len, members(labels).values())) == sizes


@pytest.mark.parametrize("options, status, cause", [
    (["--groups", 40], 1, "40.*36|36.*40"), (["--sizes", "5,5"], 1, "10.*36|36.*10"),
    ([], 2, "--groups"), (["--groups", 0], 2, "'0'"), (["--groups", "3x"], 2, "'3x'"),
    (["--groups", 2, "--sizes", 4], 2, "give one"), (["--size", "5-4"], 2, "'5-4'"),
    (["--groups", 2, "--restarts", 0], 2, "restarts"), (["--groups"], 2, "needs a value"),
    (["--groups", 2, "--method", "best"], 2, "mbpi"), (["--grups", 2], 2, "mean '--groups'"),
    (["--groups", 2, "--pick", "best"], 2, "--pick"), (["--groups", 2, "b.csv"], 2, "one file"),
    (["--groups", 2, "--weight", "years=-1"], 2, "--weight"),
    (["--groups", 2, "--ordinal", "role=a,b"], 1, "line 2.*'engineer'"),
    (["--groups", 2, "--group-column", "role"], 2, "'role' already")])
def test_refusals(options, status, cause):
    assert re.search(cause, refusal("split", TEAM, *options, status=status))


def test_score_agrees_with_split(tmp_path):
    found = result(*SPLIT, *QUICK, "-o", tmp_path / "teams.csv")
    chosen = found["front"][found["chosen"]]
    scored = result("score", tmp_path / "teams.csv", "--labels", "group")
    assert scored["stop"] == "scored" and scored["front"][0]["labels"] == chosen["labels"]
    values = dict(cells(run("score", tmp_path / "teams.csv", "--labels", "group").out))
    assert float(values["diversity"]) == pytest.approx(chosen["diversity"], 1e-12)


def test_score_takes_names_from_another_file(tmp_path):
    (tmp_path / "a.csv").write_text("id,group\nd,g10\nb,g10\na,g9\nc,g9\n")
    found = result("score", "-", "--assignment", tmp_path / "a.csv", "--distance", "euclidean",
                   text="id,x\na,0\nb,1\nc,3\nd,8\ne,9\n")
    assert found["groups"] == ["g9", "g10"] and found["front"][0]["labels"] == [0, 1, 0, 1, -1]
    assert (found["front"][0]["diversity"], found["front"][0]["dispersion"]) == (10, 3)


def test_missing_cells_are_spread():
    draw = random.Random(1)
    text = as_csv([["kind", "x"], *(["ab"[i < 30],
                                     "" if i < 12 else draw.random()] for i in range(60))])
    for point in result("split", "-", "--groups", 4, text=text)["front"]:
        assert sorted(point["labels"][:12]) == sorted([0, 1, 2, 3] * 3)


def test_grouped_folds_without_a_matrix():
    draw, rows = random.Random(1), 20000
    text = as_csv([["subject", "rare", "x", "y"], *(
        [f"s{i // 5}", i % 100 == 0, f"{draw.random():.4f}", f"{draw.random():.4f}"]
        for i in range(rows))])
    done = run("split", "-", "--groups", 5, "--together", "subject", "--balance", "rare",
               "--objective", "variance", "--memory", "100M", "--json", "-", text=text)
    found = json.loads(done.out)
    point, = found["front"]
    assert found["matrix_free"] and "matrix-free" in done.err
    assert all(label == point["labels"][i - i % 5] for i, label in enumerate(point["labels"]))
    assert sorted(point["labels"][::100]) == sorted(list(range(5)) * 40)
    assert [len(fold) for fold in members(point["labels"]).values()] == [rows // 5] * 5
    for measure in "diversity", "dispersion":
        assert (point[measure] is None) == (measure in point.get("estimates", {}))
    assert ("(estimate)" in done.err) == ("estimates" in point)

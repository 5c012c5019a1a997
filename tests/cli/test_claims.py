"""A proof names the sizes that it holds for, and a merge keeps the best points and true claims."""
import json

import numpy as np
import pytest
from command import SOURCE, TEAM, cells, refusal, result, run

CASES = SOURCE / "tests/data/cases"
RELEASED = CASES / "release_1_0"  # written by that release
SIX = [CASES / "six.csv", "--columns", "x", "--distance", "euclidean", "--capacities",
       CASES / "six_rooms.csv", "--objective", "diversity", "--diversity", "sum"]
FOUR = [CASES / "four.mdgp", "--input", "mdgp"]
POOL = [CASES / "pool.csv", "--sizes", "10,10,10", "--subset", "--objective", "variance",
        "--restarts", 4, "--seed", 3]


def saved(path, *words):
    run(*words, "--json", path)
    return path


def test_a_search_at_the_shares_says_so(tmp_path):
    done = run("split", *SIX, "--json", "-", "--report", tmp_path / "six.html")
    assert json.loads(done.out)["proved_sizes"] == {"least": [3, 3], "greatest": [3, 3]}
    assert "proved optimal for groups of 3 rows." in done.err
    assert '"provedFor":" for groups of 3 rows"' in (tmp_path / "six.html").read_text()


def test_unequal_shares_are_listed():
    done = run("split", *SIX[:6], "-", text="room,capacity\na,3\nb,6\nc,3\n")
    assert "optimal for the sizes 1-2, 3, 1-2." in done.err


@pytest.mark.parametrize("groups", [["--groups", 4], ["--sizes", "2,4"], ["--size", "2-3"]])
def test_a_proof_for_all_sizes_names_none(groups):
    done = run("split", *SIX[:3], *groups, "--json", "-")
    assert json.loads(done.out)["proved_sizes"] is None and "proved optimal.\n" in done.err


def test_a_score_is_optimal_only_for_its_sizes():
    done = run("score", *FOUR, "--assignment", CASES / "four_groups.csv", "--json", "-")
    assert json.loads(done.out)["proved_sizes"] == {"least": [2, 2], "greatest": [2, 2]}
    assert done.err.count("optimal") == done.err.count("optimal for groups of 2 rows") == 2
    best = result("split", *FOUR, "--objective", "diversity")
    assert best["front"][0]["diversity"] == 3 and best["proved_sizes"] is None


def test_repeats_that_other_sizes_avoid_are_not_called_optimal():
    done = run("split", CASES / "seven.csv", "--columns", "x", "--capacities",
               CASES / "seven_rooms.csv", "--together", "together", "--avoid", "avoid",
               "--objective", "variance", "--json", "-")
    found = json.loads(done.out)
    # Rows 0 and 6 must meet. Nobody else need: r1, r2 and r5 can each have a room of their own.
    if found["front"][0]["repeats"] != 1:
        assert found["outcome"] == "valid" and found["stop"] != "proved"
        assert "proved optimal" not in done.err


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_one_huge_distance_does_not_make_every_split_optimal(seed):
    path = CASES / "one_huge_distance.csv"
    matrix = np.loadtxt(path, delimiter=",", skiprows=1, dtype=np.int64)

    def diversity(labels):
        return int(matrix[np.equal.outer(labels, labels)].sum()) // 2

    known = diversity([int(label) for label in "221121000212122212110100000021"])  # 1e15 + 837
    done = run("split", path, "--input", "matrix", "--groups", 3, "--objective", "diversity",
               "--seed", seed, "--json", "-")
    found = json.loads(done.out)
    assert found["front"][0]["diversity"] == diversity(found["front"][0]["labels"])
    assert found["bounds"]["diversity"] >= known
    if found["front"][0]["diversity"] < known:
        assert found["outcome"] == "valid" and "optimal" not in done.err


def assert_no_false_claim(*paths):
    done = run("merge", *paths, "--json", "-")
    merged = json.loads(done.out)
    assert merged["front"][0]["diversity"] == 36 and merged["outcome"] == "valid"
    assert "optimal" not in done.err and merged["stop"] != "proved"
    assert merged["bounds"]["diversity"] is None or merged["bounds"]["diversity"] >= 42


def test_a_merge_drops_the_proofs_for_other_sizes(tmp_path):
    paths = [saved(tmp_path / "split.json", "split", *SIX),
             saved(tmp_path / "score.json", "score", *SIX, "--labels", "g")]
    assert_no_false_claim(*paths)
    assert_no_false_claim(*reversed(paths))
    assert result("merge", paths[0], paths[0])["outcome"] == "optimal"


def test_so_does_a_merge_of_files_that_name_no_sizes():
    assert_no_false_claim(RELEASED / "six_split.json", RELEASED / "six_score.json")
    assert_no_false_claim(RELEASED / "six_merged.json")
    assert "optimal for groups of 3 rows" in run("merge", RELEASED / "six_split.json").err


def drift(point):
    rows = np.loadtxt(POOL[0], delimiter=",", skiprows=1)
    labels = np.array(point["labels"])
    return sum(10 * ((rows[labels == group].mean(0) - rows.mean(0)) ** 2).sum()
               for group in range(3))


@pytest.mark.parametrize("method", ["auto", "mbpi"])
def test_shards_of_a_subset_merge_by_their_drift(method, tmp_path):
    paths = [saved(tmp_path / f"{i}.json", "split", *POOL, "--method", method, "--shard", f"{i}/4")
             for i in range(1, 5)]
    points = [json.loads(path.read_text())["front"][0] for path in paths]
    assert [point["total"] for point in points] == pytest.approx([-drift(p) for p in points])
    merged = result("merge", *paths)["front"]
    assert merged == [min(points, key=drift)]
    if method == "mbpi":
        assert merged == result("split", *POOL, "--method", method)["front"]


def test_shards_without_a_total_merge_by_their_imbalance(tmp_path):
    paths = sorted(RELEASED.glob("pool_?.json"))
    assert result("merge", *paths)["front"][0]["imbalance"] == pytest.approx(6.274e-6, rel=1e-3)
    paths.append(saved(tmp_path / "new.json", "split", *POOL, "--seed", 4))
    assert result("merge", *paths)["front"][0]["imbalance"] == min(
        json.loads(path.read_text())["front"][0]["imbalance"] for path in paths)


def test_the_checksum_leaves_out_the_keys_that_some_readers_lack():
    found = result("split", *POOL)
    del found["proved_sizes"], found["extra_checksum"], found["front"][0]["total"]
    assert found["format"] == 1
    assert result("merge", "-", text=json.dumps(found))["checksum"] == found["checksum"]


@pytest.mark.parametrize("damage, cause", [
    (lambda found: found["front"][0].update(total=99), "checksum"),
    (lambda found: found.update(proved_sizes=None), "checksum"),
    (lambda found: found.update(proved_sizes=[3, 3]), '"proved_sizes"'),
    (lambda found: found["proved_sizes"].update(least=[4, 3]), '"proved_sizes"'),
    (lambda found: found["proved_sizes"].update(greatest=[3]), '"greatest"')])
def test_damaged_totals_and_sizes_are_refused(damage, cause):
    found = result("split", *SIX)
    damage(found)
    assert cause in refusal("merge", "-", text=json.dumps(found))


def test_score_prints_no_total():
    printed = cells(run("score", TEAM, "--labels", "office").out)
    assert [row[0] for row in printed] == ["measure", "diversity", "average_diversity",
                                           "dispersion"]

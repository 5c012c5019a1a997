"""Shards, `merge` and anticlust-mpi."""
import json
import shutil
import subprocess

import pytest
from command import BUILD, SOURCE, TEAM, cells, members, refusal, result, run

MBPI = [TEAM, "--groups", 6, "--method", "mbpi", "--restarts", 30]
STORED = SOURCE / "tests/cli/format1.json"


def shards(folder, total, *options):
    paths = [folder / f"{i}.json" for i in range(1, total + 1)]
    for i, path in enumerate(paths, 1):
        run("split", *options, "--shard", f"{i}/{total}", "--json", path)
    return paths


def essence(found):
    return [found[key] for key in ("front", "chosen", "restarts", "ids", "groups", "concordance")]


@pytest.mark.parametrize("options", [[], ["--objective", "diversity"],
                                     ["--objective", "dispersion"],
                                     ["--diversity", "average"], ["--balance", "role"]], ids=str)
def test_merged_shards_equal_the_single_run(options, tmp_path):
    paths = shards(tmp_path, 4, *MBPI, *options)
    whole = essence(result("split", *MBPI, *options))
    assert essence(result("merge", *paths)) == whole
    assert essence(result("merge", *reversed(paths), paths[0])) == whole


def test_missing_shards_are_named_and_can_be_added_later(tmp_path):
    paths = shards(tmp_path, 6, *MBPI)
    done = run("merge", paths[0], paths[2], "--json", tmp_path / "part.json")
    assert "shards 2, 4-6 of 6 are missing" in done.err
    done = run("merge", tmp_path / "part.json", paths[1], *paths[3:])
    assert "missing" not in done.err
    assert cells(done.out)[1:] == [[row[0], row[-1]] for row in cells(run("split", *MBPI).out)[1:]]


def test_runs_with_other_seeds_merge(tmp_path):
    points = set()
    for seed in 1, 2:
        run("split", *MBPI, "--seed", seed, "--json", tmp_path / f"{seed}.json")
        points |= {(point["diversity"], point["dispersion"])
                   for point in json.loads((tmp_path / f"{seed}.json").read_text())["front"]}
    best = [p for p in points if not any(q != p and q[0] >= p[0] and q[1] >= p[1] for q in points)]
    merged = result("merge", tmp_path / "1.json", tmp_path / "2.json")
    assert [(p["diversity"], p["dispersion"]) for p in merged["front"]] == sorted(best,
                                                                                  reverse=True)
    assert merged["restarts"] == 60


@pytest.mark.parametrize("options", [["--ignore", "years"], ["--balance", "role"],
                                     ["--objective", "diversity"], ["--diversity", "average"]],
                         ids=str)
def test_other_problems_are_refused(options, tmp_path):
    run("split", *MBPI, "--json", tmp_path / "a.json")
    assert "different problems" in refusal("merge", tmp_path / "a.json", "-",
                                           text=run("split", *MBPI, *options, "--json", "-").out)


def damaged(change):
    found = json.loads(STORED.read_text())
    change(found)
    return json.dumps(found)


@pytest.mark.parametrize("text, cause", [
    (STORED.read_text()[:300], "damaged"), ("[]", "not a result"),
    (damaged(lambda found: found.update(format=2)), "format 2"),
    (damaged(lambda found: found.pop("ids")), '"ids"'),
    (damaged(lambda found: found["front"][0]["labels"].pop()), '"labels"'),
    (damaged(lambda found: found["front"][0]["labels"].__setitem__(0, 99)), '"labels"'),
    (damaged(lambda found: found["front"][0].update(diversity=1e9)), "checksum")],
    ids=lambda value: value[:12])
def test_damaged_results_are_refused(text, cause):
    assert cause in refusal("merge", "-", text=text)


def test_a_stored_result_of_format_1_is_read():
    stored = json.loads(STORED.read_text())
    merged = result("merge", STORED, "-", text=json.dumps(stored, indent=4))
    assert essence(merged) == essence(stored)


def test_a_result_needs_only_the_documented_keys():
    text = """{"format": 1, "objective": "front", "ids": ["a", "b", "c", "d"], "groups": ["1", "2"],
        "front": [{"diversity": 1.9, "dispersion": 0.7, "labels": [0, 1, 1, 0]}]}"""
    assert run("merge", "-", text=text).out == "id,group\na,1\nb,2\nc,2\nd,1\n"


def mpi(ranks, *words, status=0, text=""):
    if not (BUILD / "anticlust-mpi").exists() or not shutil.which("mpirun"):
        pytest.skip("Open MPI is not installed")
    done = subprocess.run(["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", str(ranks),
                           BUILD / "anticlust-mpi", *map(str, words)],
                          input=text, capture_output=True, text=True, timeout=300)
    assert done.returncode == status, done.stderr
    return done


@pytest.mark.parametrize("ranks", [1, 2])
def test_ranks_give_the_single_run(ranks):
    text = "\ufeff" + TEAM.read_text().replace("Ada", '"Ada\nL."')
    done = mpi(ranks, "-", *MBPI[1:], text=text)
    assert done.stdout == run("split", "-", *MBPI[1:], text=text).out
    assert done.stderr.count("Read 36 rows") == 1


def test_more_ranks_than_restarts():
    assert mpi(2, *MBPI, "--restarts", 1).stdout == run("split", *MBPI, "--restarts", 1).out


def test_ranks_share_one_shard():
    found = json.loads(mpi(2, *MBPI, "--shard", "2/3", "--json", "-").stdout)
    alone = result("split", *MBPI, "--shard", "2/3")
    assert essence(found) == essence(alone) and found["shard"] == alone["shard"]


def test_ranks_build_on_each_other_under_a_time_limit():
    done = mpi(2, TEAM, "--groups", 6, "--apart", "skill", "--time", 0.4, "--json", "-")
    skills = [row[-1] for row in cells(TEAM.read_text())[1:]]
    for point in json.loads(done.stdout)["front"]:
        for rows in members(point["labels"]).values():
            assert len({skills[row] for row in rows}) == 6
    assert "2 ranks exchanged" in done.stderr


@pytest.mark.parametrize("options, status", [(["--grups", 2], 2), (["--groups", 99], 1),
                                             (["--groups", 2, "--apart", "role"], 3)], ids=str)
def test_ranks_report_a_failure_once(options, status):
    assert mpi(2, TEAM, *options, status=status).stderr.count("anticlust: ") == 1

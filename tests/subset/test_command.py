"""anticlust diverse, run as a user would."""
import csv
import itertools
import json
import os
import random
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

SOURCE = Path(__file__).resolve().parents[2]
COMMAND = Path(os.environ.get("builddir", SOURCE / "build")) / "anticlust"
RUN_A, RUN_B = (SOURCE / f"tests/data/jobs/optimiser_{name}.csv" for name in "ab")
OPTIMISER = "--distance euclidean --score y --top 5 --cutoff 0.9 --radius 0.05"
SVG = "{http://www.w3.org/2000/svg}"
DOCKED = "#FPS1\n7f00\tm1\t-9.1\tA\n7007\tm2\t-8.4\tA\n7e00\tm3\t-9.3\tB\n00f8\tm4\t-5.0\tB\n"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def diverse(file, options, status=0):
    done = subprocess.run([COMMAND, "diverse", file, *options.split()], capture_output=True,
                          text=True, timeout=120)
    assert done.returncode == status, done.stderr
    return done


def result(file, options):
    return json.loads(diverse(file, options + " --json -").stdout)


def saved(text, name="input.csv"):
    Path(name).write_text(text)
    return name


def both_runs(first="A", second="B"):
    lines = [f"{name},{line}" for name, path in ((first, RUN_A), (second, RUN_B))
             for line in path.read_text().splitlines()[1:]]
    return saved("\n".join(["run,x,y", *lines]))


def cloud(rows, ids=True):
    """Too even for a proof."""
    draw = random.Random(1).random
    lines = [f"p{i}," * ids + ",".join(f"{draw():.4f}" for _ in range(5)) for i in range(rows)]
    return saved("\n".join(["id," * ids + "a,b,c,d,e", *lines]))


@pytest.mark.parametrize("file, average, diversity, size",
                         [(RUN_A, 0.9232922, 0.333, 3), (RUN_B, 0.9790732, 0.103, 5)])
def test_the_optimiser_runs(file, average, diversity, size):
    found = result(file, OPTIMISER)
    assert (found["format"], found["size"], found["bound"]) == (1, size, size)
    assert found["top_average"] == pytest.approx(average, abs=5e-8)
    assert found["top_diversity"] == pytest.approx(diversity)
    done, lines = diverse(file, OPTIMISER), file.read_text().splitlines()
    assert done.stdout.splitlines() == [lines[int(row)] for row in ["0", *found["ids"]]]
    assert f"{size} (proved)" in done.stderr


@pytest.mark.skipif("ANTICLUST_DATA" not in os.environ, reason="needs ANTICLUST_DATA")
@pytest.mark.parametrize("name, size", [("jnk3", 188), ("gsk3", 571)])
def test_real_molecules_are_proved(name, size):
    path = Path(os.environ["ANTICLUST_DATA"], f"{name}.fps")
    found = result(path, "--input fps --radius 0.7 --strict")
    assert found["size"] == found["bound"] == len(set(found["ids"])) == size
    fields = (line.split() for line in path.read_text().splitlines() if line[0] != "#")
    bits = {molecule: int(text, 16) for text, molecule in fields}
    for one, other in itertools.combinations((bits[molecule] for molecule in found["ids"]), 2):
        assert 10 * (one & other).bit_count() < 3 * (one | other).bit_count()


def test_by_compares_runs_and_points_out_the_disagreement():
    done = diverse(both_runs(), f"{OPTIMISER} --by run --json result.json")
    found = json.loads(Path("result.json").read_text())
    assert [(run["name"], run["size"], run["rows"]) for run in found["runs"]] == [
        ("A", 3, 50), ("B", 5, 50)]
    assert [run["top_diversity"] for run in found["runs"]] == pytest.approx([0.333, 0.103])
    assert found["disagreements"] == [{"top_diversity_prefers": "A", "subset_prefers": "B"}]
    assert "ranks A above B, but B has the larger subset" in done.stderr
    assert [row["run"] for row in csv.DictReader(done.stdout.splitlines())] == list("AAABBBBB")


def test_runs_with_equal_subsets_do_not_disagree():
    found = result(both_runs(), OPTIMISER.replace("0.05", "5") + " --by run")
    assert [run["size"] for run in found["runs"]] == [1, 1] and found["disagreements"] == []


@pytest.mark.parametrize("scoring", ["--ignore y", "--score y", "--score y --minimise"])
def test_runs_stay_apart_without_a_cutoff(scoring):
    file = saved("run,x,y\nA,0,1\nB,1,2\nA,2,3\n,3,4\n")
    runs = result(file, f"--by run --distance euclidean --radius 1 {scoring}")["runs"]
    assert [run["ids"] for run in runs] == [["1", "3"], ["2"]]


def test_fingerprints_take_scores_and_runs_from_fields():
    file, options = saved(DOCKED), "--input fps --score 3 --minimise --cutoff -8 --radius 0.7"
    assert diverse(file, options).stdout == "id,score\nm1,-9.1\nm2,-8.4\n"
    assert result(file, f"{options} --top 2")["top_average"] == pytest.approx(-9.2)
    for strict, sizes in (("", [2, 1]), ("--strict", [1, 1])):
        assert [run["size"] for run in result(file, f"{options} --by 4 {strict}")["runs"]] == sizes


def test_a_matrix_gives_ids():
    file = saved("id,a,b,c\na,0,1,3\nb,1,0,1\nc,3,1,0\n")
    assert diverse(file, "--input matrix --radius 2").stdout == "id\na\nc\n"


def test_each_edge_case_is_stated():
    file, options = saved("x,y\n0,2\n1,\n2,1\n3,1\n"), "--distance euclidean --score y --radius 1"
    done = diverse(file, f"{options} --top 2 --cutoff 5")
    assert done.stdout == "x,y\n" and "0 (proved)" in done.stderr
    for words in ("no value in column y", "line 3", "best score is 2", "tie for the last place"):
        assert words in done.stderr
    assert "only 3 rows have a score" in diverse(file, f"{options} --top 9").stderr
    assert result(file, f"{options} --top 2")["top_ids"] == ["1", "3"]
    assert result(file, f"{options} --top 1")["top_diversity"] is None
    assert result(file, options)["top_average"] is None


def test_count_gives_the_largest_radius_at_which_the_rows_fit():
    xs = random.Random(2).sample(range(1000), 16)
    file = saved("x\n" + "".join(f"{x / 100}\n" for x in xs))
    best = max(min(b - a for a, b in itertools.pairwise(picks))
               for picks in itertools.combinations(sorted(xs), 5)) / 100
    found = result(file, "--distance euclidean --count 5")
    assert found["size"] == 5 and found["radius"] == found["radius_bound"] == pytest.approx(best)
    assert result(file, f"--distance euclidean --radius {best}")["size"] >= 5
    assert result(file, f"--distance euclidean --radius {best} --strict")["size"] < 5


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize("option", ["--json", "-o"])
def test_a_start_keeps_an_unproved_size(ids, option):
    options = "--distance euclidean --radius 0.45"
    first = diverse(cloud(1500, ids), f"{options} --time 0.2 {option} earlier")
    assert "not proved; at most" in first.stderr and "(proved)" not in first.stderr
    text = Path("earlier").read_text()
    size = json.loads(text)["size"] if option == "--json" else len(text.splitlines()) - 1
    later = result(cloud(1600, ids), f"{options} --time 0.000001 --start earlier")
    assert size <= later["size"] < later["bound"] and later["stop"] == "time"


def test_a_start_may_be_overwritten_and_may_name_rows_that_are_gone():
    options = "--input fps --radius 0.7 --json state.json"
    diverse(saved(DOCKED), options)
    done = diverse(saved(DOCKED.replace("m4", "m5")), f"{options} --start state.json")
    assert "1 row that input.csv lacks, such as 'm4'" in done.stderr
    assert "m5" in json.loads(Path("state.json").read_text())["ids"]


def test_a_start_may_be_empty():
    diverse(RUN_A, OPTIMISER.replace("0.9", "2") + " -o none.csv")
    assert result(RUN_A, f"{OPTIMISER} --start none.csv")["size"] == 3


@pytest.mark.parametrize("options, status, words", [
    ("", 2, "either --radius"),
    ("--radius 1 --count 2", 2, "either --radius"),
    ("--radius -1", 2, "cannot be -1"),
    ("--radius 1 --cutoff 0", 2, "--cutoff needs --score"),
    ("--radius 1 --top 3", 2, "--top needs --score"),
    ("--count 1", 2, "--count"),
    ("--count 3 --strict", 2, "--strict needs --radius"),
    ("--count 51", 1, "51 rows from 50"),
    ("--radius 1 --score z", 1, "no column 'z'"),
    ("--radius 1 --nominal x --plot p.svg", 2, "nothing to draw"),
    ("--radius 1 --start other.csv", 1, "no column 'x'"),
    ("--radius 1 --start other.json", 1, "not a result of 'anticlust diverse'"),
    ("--radius 1 --start cut.json", 1, "cut.json, line 1"),
])
def test_refusals_name_the_cause_and_write_nothing(options, status, words):
    saved("a,b\n1,2\n", "other.csv"), saved('{"ids": []}', "other.json"), saved('{"i', "cut.json")
    assert words in diverse(RUN_A, f"{options} -o out.csv", status).stderr
    assert not Path("out.csv").exists()


def test_a_graph_beyond_the_memory_budget_is_refused():
    assert "memory budget" in diverse(cloud(3000), "--radius 0.4 --memory 1M", 1).stderr


def test_an_interrupt_writes_the_best_so_far():
    words = [COMMAND, "diverse", cloud(1500), "--radius", "0.2", "--time", "100", "--json", "-"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stderr.readline()
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        found = json.loads(process.communicate(timeout=60)[0])
    assert process.returncode == 130 and found["stop"] == "cancelled"
    assert 0 < found["size"] < found["bound"]


def test_the_plot_has_each_step_and_each_chosen_row_and_keeps_names_as_text():
    diverse(both_runs("<script>", "B&"), f"{OPTIMISER} --by run --plot plot.svg --time 100")
    picture = ElementTree.parse("plot.svg")
    texts = [text.text for text in picture.iter(f"{SVG}text")]
    assert "<script>: 3" in texts and "B&: a subset of 5" in texts
    lines = [line for line in picture.iter(f"{SVG}polyline") if "stroke-width" in line.attrib]
    for line, size in zip(lines, (3, 5), strict=True):
        corners = [point.split(",") for point in line.get("points").split()]
        assert len({y for _, y in corners}) == size + 1
        assert all(a[0] == b[0] or a[1] == b[1] for a, b in itertools.pairwise(corners))
    rings = [dot for dot in picture.iter(f"{SVG}circle") if dot.get("fill") == "none"]
    assert len(rings) == 3 + 5 + 1  # and one in the key


@pytest.mark.parametrize("text, options", [
    ("x,y\n1,1\n", "--score y --radius 1"),
    ("x,y\n1,1\n2,\n", "--score y --cutoff 5 --radius 1"),
    ("x,y\n1,\n2,\n", "--score y --radius 1"),
    ("x\n1\n2\n4\n", "--count 2"),
    ("x,z\n1,1\n2,\n4,0\n", "--radius 0.5"),
    (DOCKED, "--input fps --score 3 --minimise --radius 0.5"),
])
def test_a_plot_of_little_is_still_a_picture(text, options):
    diverse(saved(text), f"{options} --plot plot.svg")
    assert ElementTree.parse("plot.svg").find(f".//{SVG}text") is not None
    assert not {"nan", "inf"} & set(Path("plot.svg").read_text().replace('"', " ").split())

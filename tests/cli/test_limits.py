"""The command under limits on its address space, as `ulimit` sets them. The data is synthetic."""
import json
import os
import random
import re
import resource
import subprocess

import pytest

from command import ANTICLUST, as_csv, cells, members, run

pytestmark = pytest.mark.skipif(re.search(rb"__[atm]san_init", ANTICLUST.read_bytes()) is not None,
                                reason="a sanitizer cannot run under an address limit")

either_limit = pytest.mark.parametrize("kind", [resource.RLIMIT_AS, resource.RLIMIT_DATA],
                                       ids=["address", "data"])
# Settings of the caller's must not be what keeps OpenBLAS in check.
ENVIRONMENT = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}


def table(rows, columns):
    draw = random.Random(1)
    return as_csv([[f"x{c}" for c in range(columns)],
                   *([f"{draw.random():.4f}" for _ in range(columns)] for _ in range(rows))])


def limited(kind, kibibytes, *words, text="", status=0):
    """Only a hang should reach the timeout."""
    done = subprocess.run([ANTICLUST, *map(str, words)], input=text, capture_output=True, text=True,
                          timeout=120, env=ENVIRONMENT,
                          preexec_fn=lambda: resource.setrlimit(kind, (kibibytes * 1024,) * 2))
    assert done.returncode == status, done.stderr
    return done


def group_sizes(output):
    return [len(rows) for rows in members(row[-1] for row in cells(output)[1:]).values()]


@either_limit
def test_rows_whose_matrices_pass_the_limit_are_split(kind):
    done = limited(kind, 1_200_000, "split", "-", "--groups", 100, "--objective", "diversity",
                   text=table(10_000, 3))
    assert group_sizes(done.stdout) == [100] * 100


@either_limit
@pytest.mark.parametrize("memory, least, most", [([], 100, 146), (["--memory", "500M"], 500, 500)])
def test_the_default_budget_alone_follows_the_limit(kind, memory, least, most):
    done = limited(kind, 300_000, "split", "-", "--groups", 2, "--method", "mbpi", *memory,
                   text=table(10_000, 1), status=1)
    assert least <= int(re.search(r"budget is (\d+) MiB", done.stderr)[1]) <= most


def test_many_threads_leave_room_for_the_search():
    words = ["split", "-", "--groups", 10, "--method", "mbpi", "--restarts", 64, "--json", "-"]
    text = table(600, 3)
    tight = limited(resource.RLIMIT_AS, 200_000, *words, "--threads", 64, text=text)
    assert json.loads(tight.stdout)["front"] == json.loads(run(*words, text=text).out)["front"]


@either_limit
@pytest.mark.parametrize("kibibytes", [120_000, 300_000])
def test_a_wide_table_is_split_where_openblas_has_no_room(kind, kibibytes):
    done = limited(kind, kibibytes, "split", "-", "--groups", 3, "--distance", "euclidean",
                   "--method", "mbpi", "--restarts", 2, text=table(300, 200))
    assert group_sizes(done.stdout) == [100] * 3


def test_the_distances_are_the_same_without_openblas():
    words, text = ["distance", "-", "--distance", "euclidean"], table(100, 200)
    tight, free = ([float(cell) for row in cells(output)[1:] for cell in row[1:]]
                   for output in (limited(resource.RLIMIT_AS, 120_000, *words, text=text).stdout,
                                  run(*words, text=text).out))
    assert len(tight) == 100 * 100 and tight == pytest.approx(free, rel=1e-12)


def test_the_command_has_all_its_cores_back_once_openblas_has_loaded(tmp_path):
    os.mkfifo(tmp_path / "rows.csv")
    with subprocess.Popen([ANTICLUST, "distance", tmp_path / "rows.csv"], env=ENVIRONMENT,
                          stdout=subprocess.DEVNULL) as command:
        # Opening waits for the command to read, which is after it has started.
        with open(tmp_path / "rows.csv", "w") as rows:
            cores = os.sched_getaffinity(command.pid)
            rows.write(table(3, 1))
    assert cores == os.sched_getaffinity(0)

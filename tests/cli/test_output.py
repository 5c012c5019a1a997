"""Nothing is lost or half written: full disks, closed pipes, clashing paths and Ctrl-C."""
import json
import os
import random
import resource
import signal
import subprocess

import pytest
from command import ANTICLUST, QUICK, TEAM, as_csv, members, records, refusal, run

SPLIT = ["split", TEAM, "--groups", 3, *QUICK]


def start(*words, **how):
    return subprocess.Popen([ANTICLUST, *map(str, words)], stderr=subprocess.PIPE, text=True, **how)


@pytest.mark.parametrize("words", [SPLIT, [*SPLIT, "--json", "-"], ["distance", TEAM], ["--help"]],
                         ids=["table", "json", "distance", "help"])
def test_full_standard_output(words):
    with open("/dev/full", "w") as full:
        process = start(*words, stdout=full)
    assert "No space left" in process.communicate()[1] and process.returncode == 1


@pytest.mark.parametrize("option", ["-o", "--json", "--report", "--plot"])
def test_a_write_that_fails_midway_keeps_the_old_file(option, tmp_path):
    path = tmp_path / "kept"
    path.write_text("old")
    process = start(*SPLIT, option, path, stdout=subprocess.DEVNULL,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)))
    assert f"cannot write {path}" in process.communicate()[1] and process.returncode == 1
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_closed_pipe_costs_no_file(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(*SPLIT, "--json", tmp_path / "r.json", stdout=writer)
    os.close(writer)
    assert "anticlust:" not in process.communicate()[1] and process.returncode == 1
    assert json.loads((tmp_path / "r.json").read_text())["front"]


def test_output_may_replace_the_table_that_it_extends(tmp_path):
    path, link = tmp_path / "team.csv", tmp_path / "link.csv"
    path.write_text(TEAM.read_text())
    path.chmod(0o640)
    link.symlink_to(path)
    run("split", path, "--groups", 3, *QUICK, "-o", link)
    assert path.read_text() == run(*SPLIT).out
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("title, words", [
    ("", ["split", "--groups", 3, "--json"]), ("", ["distance", "-o"]),
    ("Our team\n", ["split", "--groups", 3, "-o"])])
def test_no_other_output_replaces_the_input(title, words, tmp_path):
    path = tmp_path / "team.csv"
    path.write_text(title + TEAM.read_text())
    assert "would replace the input" in refusal(*words, f"{tmp_path}/./team.csv", path, status=2)
    assert path.read_text() == title + TEAM.read_text()


def test_bad_paths_are_refused_before_the_search(tmp_path):
    endless = ["split", TEAM, "--groups", 3, "--method", "mbpi", "--time", 1000]
    assert "No such file" in refusal(*endless, "-o", tmp_path / "no/out.csv")
    assert "Is a directory" in refusal(*endless, "--json", tmp_path)
    assert "both name" in refusal(*endless, "-o", tmp_path / "a", "--json", tmp_path / "a",
                                  status=2)
    assert "standard output" in refusal(*endless, "--plot", "-", status=2)


def test_progress_on_a_terminal_and_ctrl_c_writes_the_best_so_far(tmp_path):
    draw = random.Random(1)
    (tmp_path / "in.csv").write_text(as_csv([["x", "y"], *(
        [draw.random(), draw.random()] for _ in range(200))]))
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [ANTICLUST, "split", tmp_path / "in.csv", "--groups", "10", "--method", "mbpi", "--time",
         "1000", "--json", tmp_path / "r.json"], stdout=subprocess.PIPE, stderr=terminal, text=True)
    os.close(terminal)
    shown = b""
    while b"\rsearch" not in shown:
        shown += os.read(screen, 4096)
    process.send_signal(signal.SIGINT)
    printed = records(process.communicate(timeout=60)[0])
    os.close(screen)
    assert process.returncode == 130
    assert [len(rows) for rows in members(row["group"] for row in printed).values()] == [20] * 10
    assert json.loads((tmp_path / "r.json").read_text())["stop"] == "cancelled"


def test_a_table_on_a_terminal_shows_escape_codes_as_text():
    screen, terminal = os.openpty()
    subprocess.run([ANTICLUST, "split", "-", "--groups", "1", "--quiet"], stdout=terminal,
                   input=b"id,x\n\x1b[2Ja,1\nb,2\n", check=True)
    shown = b""
    while b"b,2" not in shown:
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"\\x1b[2Ja,1" in shown and b"\x1b" not in shown


def test_quiet_prints_no_summary():
    assert run(*SPLIT, "--quiet").err == ""

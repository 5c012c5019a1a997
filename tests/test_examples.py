"""Runs the C examples, and every ```c block of the manual as a program of its own."""
import os
import re
import shlex
import subprocess
from itertools import combinations
from pathlib import Path

import pytest

SOURCE = Path(os.environ["srcdir"])
BUILD = Path(os.environ["builddir"])


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_front_trades_diversity_for_dispersion():
    output = run(BUILD / "examples/front")
    rows = [line.split() for line in output.splitlines()[1:]]
    assert len(rows) > 1 and output.count("the knee") == 1
    assert all(sorted(row[2]) == list("AAAABBBBCCCC") for row in rows)
    for upper, lower in zip(rows, rows[1:]):
        assert float(upper[0]) > float(lower[0]) and float(upper[1]) < float(lower[1])


def test_each_interviewer_gets_a_full_and_varied_list():
    lists = run(BUILD / "examples/hiring").split("Interviewer")[1:]
    assert [text.count("applicant") for text in lists] == [3, 4, 5]
    assert all(text.count("referred") == 1 for text in lists)


def test_the_interchange_improves_on_its_start():
    start, *steps = [line.split() for line in run(BUILD / "examples/interchange").splitlines()[1:]]
    hypervolumes = [float(step[4]) for step in steps]
    assert float(steps[0][2]) > float(start[2]) and float(steps[-1][1]) > float(start[1])
    assert hypervolumes == sorted(hypervolumes) and hypervolumes[0] > 0


def test_project_teams_keep_their_rules_and_wishes():
    output = run(BUILD / "examples/terms")
    student = r"^  (\w+) +(senior|junior), lives at (\d+) km, choice (\d)(, has a car)?$"
    teams = [re.findall(student, text, re.M) for text in output.split("Team")[1:]]
    assert [len(team) for team in teams] == [4, 4, 4]
    for team in teams:
        names, years, _, _, cars = zip(*team)
        assert years.count("senior") >= years.count("junior")
        assert not {"Ada", "Ben"} <= set(names) and any(cars)
    # Five students put the same topic first, so one must take a second choice.
    assert sorted(row[3] for team in teams for row in team) == ["1"] * 11 + ["2"]
    between = sum(abs(int(one[2]) - int(other[2]))
                  for team in teams for one, other in combinations(team, 2))
    assert f"Steps below a first choice: 1; km between teammates: {between}; " \
           "teams with a car: 3" in output


def c_blocks():
    for page in sorted([*SOURCE.glob("README*"), *SOURCE.glob("doc/*.md")]):
        blocks = re.findall(r"^```c\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
        for number, code in enumerate(blocks, 1):
            yield pytest.param(code, id=f"{page.name}-{number}")


def test_the_manual_has_c_blocks():
    assert list(c_blocks())


@pytest.mark.parametrize("code", c_blocks())
def test_a_block_of_the_manual_compiles_and_runs(code, tmp_path):
    (tmp_path / "block.c").write_text(code, "utf-8")
    run(BUILD / "libtool", "--tag=CC", "--mode=link", *shlex.split(os.environ["BLOCK_COMPILER"]),
        "-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{SOURCE}/include", "-no-install",
        "-o", "block", "block.c", BUILD / "libanticlust.la", "-lm", cwd=tmp_path)
    run(tmp_path / "block", cwd=tmp_path)

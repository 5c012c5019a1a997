"""No input is overwritten, cut short or taken for another."""
import os
import re
import subprocess

import pytest
from command import ANTICLUST, SOURCE, TEAM, as_csv, refusal, result, run

CASES = SOURCE / "tests/data/cases"
OUTPUTS = {"--output", "--json", "--report", "--plot", "--balance-table"}
NEEDS = {"split": ["--groups", 2], "score": ["--labels", "office"], "diverse": ["--radius", 0.5],
         "distance": [], "merge": []}
# What an option takes the place of among those.
REPLACES = {"--capacities": "--groups", "--assignment": "--labels"}


def file_options(command):
    return set(re.findall(r"(--[\w-]+) FILE", run(command, "--help").out))


@pytest.mark.parametrize("command", NEEDS)
def test_no_output_replaces_any_input(command, tmp_path):
    options, kept = file_options(command), tmp_path / "kept.csv"
    kept.write_text(TEAM.read_text())
    os.link(kept, tmp_path / "hard.csv")
    (tmp_path / "soft.csv").symlink_to(kept)
    assert options & OUTPUTS
    for source in [None, *(options - OUTPUTS)]:
        needs = [] if REPLACES.get(source) in NEEDS[command] else NEEDS[command]
        words = [command, *needs, *([TEAM, source] if source else []), kept]
        for output in options & OUTPUTS:
            if (command, source, output) in [("split", None, "--output"),
                                             ("diverse", "--start", "--output")]:
                continue  # these write a later version of that very file
            for name in "kept.csv", "hard.csv", "soft.csv":
                assert "would replace the input" in refusal(*words, output, tmp_path / name,
                                                            status=2)
    assert kept.read_text() == TEAM.read_text()


def test_each_of_several_rule_files_is_safe(tmp_path):
    paths = [tmp_path / "first.csv", tmp_path / "second.csv"]
    for path in paths:
        path.write_text("rule,id,target\napart,Ada,Bo\n")
    for path in paths:
        assert "would replace the input" in refusal(
            "split", TEAM, "--groups", 2, "--rules", paths[0], "--rules", paths[1], "-o", path,
            status=2)


def test_a_file_on_standard_input_is_safe(tmp_path):
    path = tmp_path / "team.csv"
    path.write_text(TEAM.read_text())
    with path.open() as stream:
        done = subprocess.run([ANTICLUST, "split", "-", "--groups", "2", "--json", path],
                              stdin=stream, capture_output=True, text=True)
    assert done.returncode == 2 and "would replace the input" in done.stderr


def test_a_start_is_replaced_only_by_its_own_kind(tmp_path):
    words = ["diverse", TEAM, "--radius", 0.5]
    run(*words, "--json", tmp_path / "start")
    assert "would replace the input" in refusal(*words, "--start", tmp_path / "start", "-o",
                                                tmp_path / "start", status=2)


@pytest.mark.parametrize("encoding, text, last", [
    ("windows-1258", (CASES / "last_letter_1258.csv").read_bytes(), "ca"),
    ("windows-1255", "x,id\n1,ab\n2,\u05d0\u05d1".encode("cp1255"), "\u05d0\u05d1")])
def test_the_last_letter_is_kept(encoding, text, last):
    assert result("split", "-", "--groups", 1, "--encoding", encoding, text=text)["ids"][-1] == last


def test_a_superscript_is_no_digit():
    labels = result("split", CASES / "superscript.csv", "--groups", 2, "--apart",
                    "lot")["front"][0]["labels"]
    assert labels[0] != labels[2] and labels[1] != labels[3]


@pytest.mark.parametrize("first, second, same", [
    ("H\u2082O", "H2O", False), ("lot 1\u00bd", "lot 11\u20442", False),
    ("a1\u2460", "a11", False), ("m\u00b2", "m\u00b3", False),
    ("a\u00a0b", "a b", True), ("\uff21\uff11", "a1", True), ("\ufb01t", "fit", True),
    ("\u00b5g", "\u03bcg", True), ("so\u00adft", "soft", True), ("\u24b6", "\u24d0", True),
    ("\u00c9\u00a0m\u00b2\u00a0", "e\u0301 M\u00b2", True)])
def test_which_spellings_are_one_value(first, second, same):
    table = as_csv([["x", "lot", "g"], [1, first, 1], [2, second, 1]])
    found = result("score", "-", "--columns", "x", "--id", "x", "--labels", "g", "--apart", "lot",
                   text=table)
    assert found["outcome"] == ("broken" if same else "valid")

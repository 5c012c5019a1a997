"""Jobs with rules. Each rule is checked here, on every point of the front."""
import collections
import itertools
import json
import math
import re
import statistics

import pytest
from command import (JOBS, QUICK, TEAM, as_csv, column, members, public_data, records, refusal,
                     result, run)
from scipy.stats import chi2_contingency

INTERVIEWS = ["--capacities", JOBS / "interviewers.csv", "--ordinal",
              "Year=First,Second,Third,Fourth"]
CAPACITY = {row["interviewer"]: int(row["capacity"])
            for row in records((JOBS / "interviewers.csv").read_text())}


def assignments(found):
    """For each point, a mapping from id to group name."""
    assert found["front"]
    return [{name: found["groups"][label] for name, label in zip(found["ids"], point["labels"])
             if label >= 0} for point in found["front"]]


def grouped(rows, found, group_of):
    groups = collections.defaultdict(list)
    for name, row in zip(found["ids"], rows):
        if name in group_of:
            groups[group_of[name]].append(row)
    return groups


def count(rows, name, value):
    return sum(row[name] == value for row in rows)


def assert_rule_file(path, group_of):
    allowed = collections.defaultdict(set)
    for rule in records(path.read_text()):
        own, target = group_of[rule["id"]], rule["target"]
        if rule["rule"] == "allow":
            allowed[rule["id"]].add(target)
        elif rule["rule"] == "forbid":
            assert own != target
        else:
            assert (own == group_of[target]) == (rule["rule"] == "together")
    assert all(group_of[name] in groups for name, groups in allowed.items())


def assert_balanced(rows, groups, name):
    for value, group in itertools.product({row[name] for row in rows}, groups.values()):
        share = count(rows, name, value) * len(group) / len(rows)
        assert math.floor(share) <= count(group, name, value) <= math.ceil(share)


def assert_together(groups, name):
    values = [value for group in groups.values() for value in {row[name] for row in group} if value]
    assert len(values) == len(set(values))


def solved(path, *options):
    done = run("split", JOBS / path, *options, "--json", "-")
    return records((JOBS / path).read_text()), json.loads(done.out)


@pytest.fixture(scope="module")
def hiring(tmp_path_factory):
    output = tmp_path_factory.mktemp("hiring") / "out.csv"
    return *solved("applicants.csv", *INTERVIEWS, "--fixed", "Assigned",
                   "--rules", JOBS / "applicant_rules.csv", "-o", output), output


def test_hiring(hiring):
    rows, found, _ = hiring
    for group_of in assignments(found):
        assert_rule_file(JOBS / "applicant_rules.csv", group_of)
        assert all(group_of[row["Name"]] == row["Assigned"] for row in rows if row["Assigned"])
        for name, group in grouped(rows, found, group_of).items():
            assert abs(len(group) - CAPACITY[name] * len(rows) / sum(CAPACITY.values())) < 1


def test_hiring_shares_out_referrals_and_women(hiring):
    rows, found, _ = hiring
    for group in grouped(rows, found, assignments(found)[found["chosen"]]).values():
        for name, value in ("Referral", "TRUE"), ("Gender", "F"):
            share = count(rows, name, value) * len(group) / len(rows)
            assert abs(count(group, name, value) - share) <= 1.5


def test_late_arrivals(hiring):
    earlier = hiring[2].read_text()
    text = earlier + (JOBS / "late_applicants.csv").read_text()
    printed = run("split", "-", *INTERVIEWS, "--fixed", "group", "--ignore", "Assigned",
                  text=text).out
    assert printed.startswith(earlier) and len(records(printed)) == 220
    sizes = collections.Counter(row["group"] for row in records(printed))
    assert all(size <= CAPACITY[name] for name, size in sizes.items())


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_lab_batches(seed):
    rows, found = solved("samples.csv", "--groups", 4, "--together", "patient", "--balance",
                         "disease",
                         "--balance", "sex", "--balance", "site", "--seed", seed)
    for group_of in assignments(found):
        groups = grouped(rows, found, group_of)
        assert sorted(map(len, groups.values())) == [68, 68, 68, 69]
        assert_together(groups, "patient")
        for name in "disease", "sex", "site":
            assert_balanced(rows, groups, name)


def test_published_batches():
    path, names = public_data("batches2025.csv"), ["endo", "site", "phase", "stage"]
    options = ["--groups", 20, "--together", "patient_id", "--columns", ",".join(names)]
    rows, found = solved(path, *options)
    groups = grouped(rows, found, assignments(found)[found["chosen"]])
    assert_together(groups, "patient_id")
    for name in names:
        table = [[count(group, name, value) for group in groups.values()]
                 for value in {row[name] for row in rows}]
        assert chi2_contingency(table)[1] > 0.99
    balance = [f"--balance={name}" for name in names]
    assert "--balance" in refusal("split", path, *options, *balance, status=3)


def test_teams_and_a_second_round(tmp_path):
    rows, found = solved("students.csv", "--size", "4-5", "--no-lone", "gender=F", "--no-lone",
                         "intl=yes", "--rules", JOBS / "student_rules.csv", "-o",
                         tmp_path / "1.csv")
    for group_of in assignments(found):
        assert_rule_file(JOBS / "student_rules.csv", group_of)
        for team in grouped(rows, found, group_of).values():
            assert len(team) in (4, 5)
            assert 1 not in (count(team, "gender", "F"), count(team, "intl", "yes"))
    second = records(run("split", tmp_path / "1.csv", "--size", "4-5", "--avoid", "group",
                         "--group-column", "round2").out)
    assert len({(row["group"], row["round2"]) for row in second}) == len(rows)


def test_stimulus_subset():
    rows, found = solved(public_data("schaper2019.csv"), "--ignore", "list", "--sizes", "20,20,20",
                         "--subset", "--balance", "room", "--objective", "kplus")
    groups = grouped(rows, found, assignments(found)[0])
    assert [len(group) for group in groups.values()] == [20, 20, 20]
    assert_balanced(rows, groups, "room")
    for name in "rating_consistent", "rating_inconsistent", "syllables", "frequency":
        pool = statistics.stdev(float(row[name]) for row in rows)
        for statistic in statistics.mean, statistics.stdev:
            values = [statistic(float(row[name]) for row in group) for group in groups.values()]
            assert max(values) - min(values) < 0.15 * pool
        assert max(values) < 1.2 * pool


def test_quota_apart_and_required_in_a_subset():
    text = as_csv([["id", "x", "kind", "family", "must"], *(
        [f"r{i}", i * i % 17, "ab"[i % 4 == 0], f"f{i % 5}" if i < 10 else "", ["", "yes"][i > 20]]
        for i in range(24))])
    found = result("split", "-", "--sizes", "5,5,5", "--subset", "--required", "must",
                   "--apart", "family", "--quota", "kind=b:2-2", text=text)
    for group_of in assignments(found):
        assert len(group_of) == 15 and {"r21", "r22", "r23"} <= set(group_of)
        for group in grouped(records(text), found, group_of).values():
            families = [row["family"] for row in group if row["family"]]
            assert count(group, "kind", "b") == 2 and len(families) == len(set(families))


def blocks(sizes, loose=0):
    names = [f"b{i}" for i, size in enumerate(sizes) for _ in range(size)] + [""] * loose
    return as_csv([["id", "block", "x"], *([f"r{i}", name, i * 7 % 11] for i,
                                           name in enumerate(names))])


@pytest.mark.parametrize("text, groups", [
    (blocks([2] * 6 + [3] * 6), 5), (blocks([7, 5, 4] * 10), 10), (blocks([4, 4, 4]), 3),
    (blocks([], 12), 3), (blocks([3, 2], 55), 3)], ids=lambda value: str(len(str(value))))
def test_blocks_are_packed(text, groups):
    found = result("split", "-", "--groups", groups, "--together", "block", *QUICK, text=text)
    for group_of in assignments(found):
        made = grouped(records(text), found, group_of)
        assert_together(made, "block")
        assert [len(group) for group in made.values()] == [len(group_of) // groups] * groups


@pytest.mark.parametrize("text, options, named", [
    (blocks([5], 7), ["--together", "block"], ["--together block=b0", "r0"]),
    (blocks([4], 8), ["--apart", "block"], ["--apart block=b0", "r0"]),
    (blocks([2], 10), ["--apart", "block", "--together", "block"], ["--apart", "--together", "r1"]),
    (blocks([5], 7).replace("b0", "2"), ["--fixed", "block"], ["--fixed block", "r4"])],
    ids=["block", "apart", "both", "fixed"])
def test_impossible_rules_are_named_in_the_users_words(text, options, named, tmp_path):
    message = refusal("split", "-", "--groups", 3, *options, "-o", tmp_path / "out.csv",
                      text=text, status=3)
    assert all(name in message for name in named) and not list(tmp_path.iterdir())


def test_spare_room_is_shared(tmp_path):
    (tmp_path / "plates.csv").write_text("plate,wells\n" + "".join(f"P{i},88\n" for i in range(10)))
    labels = result("split", "-", "--capacities", tmp_path / "plates.csv", *QUICK,
                    text=column("x", (i % 31 for i in range(798))))["front"][0]["labels"]
    assert sorted(map(len, members(labels).values())) == [79] * 2 + [80] * 8


@pytest.mark.parametrize("option, text, cause", [
    ("--rules", "rule,id,target\napart,Ada,Bo\napart,Ada,Carlo\n", "line 3.*'Carlo'.*mean 'Carla'"),
    ("--rules", "rule,id,target\nforbid,Ada,4\n", "line 2.*no group '4'"),
    ("--rules", "rule,id,target\nappart,Ada,Bo\n", "line 2.*mean 'apart'"),
    ("--rules", "apart,Ada,Bo\n", "rule,id,target"),
    ("--capacities", "A,20\nB,20\n", "line 1.*header"),
    ("--capacities", "room,seats\nA,20\na,20\n", "line 3.*also on line 2"),
    ("--capacities", "room,seats\nA,20.5\nB,20\n", "line 2.*whole number")])
def test_bad_side_files(option, text, cause):
    groups = ["--groups", 3] if option == "--rules" else []
    assert re.search(cause, refusal("split", TEAM, *groups, option, "-", text=text))


def test_two_rows_with_one_id(tmp_path):
    text = TEAM.read_text().replace("Bea,", "ada,")
    (tmp_path / "rules.csv").write_text("rule,id,target\napart,Bo,Chen\n")
    for options in ["--id", "name"], ["--rules", tmp_path / "rules.csv"]:
        message = refusal("split", "-", "--groups", 3, *options, text=text)
        assert "line 4" in message and "line 2" in message


def test_score_lists_the_broken_rules():
    text = "id,x,pair,team\na,1,p,A\nb,2,p,B\nc,3,q,A\nd,4,q,A\n"
    done = run("score", "-", "--labels", "team", "--together", "pair", "--json", "-", "-q",
               text=text)
    found = json.loads(done.out)
    assert found["outcome"] == "broken" and len(found["findings"]) == 1
    assert "--together pair=p" in found["findings"][0] and found["findings"][0] in done.err
    assert result("score", "-", "--labels", "team", "--groups", 2, text=text)["outcome"] == "broken"


def test_required_rows_need_a_subset():
    assert "--subset" in refusal("split", TEAM, "--groups", 3, "--required", "remote", status=2)

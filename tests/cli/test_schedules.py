"""Rounds, several groups for each row, and lists of names alone."""
import json
from collections import Counter
from itertools import combinations

import pytest
from command import JOBS, SOURCE, TEAM, as_csv, column, members, records, refusal, result, run

NAMES = SOURCE / "tests/data/cases/names.csv"
PANEL = ["--each", 2, "--forbid", "Knows", "--match", "Language=Languages"]


def names(count):
    return column("name", [f"P{row}" for row in range(count)])


def meetings(rows, columns):
    return Counter(pair for name in columns
                   for group in members([row[name] for row in rows]).values()
                   for pair in combinations(group, 2))


def numbered(count, stem="group"):
    return [f"{stem}{number}" for number in range(1, count + 1)]


def values(text):
    return {row["measure"]: row["value"] for row in records(text)}


@pytest.mark.parametrize("count", [6, 15, 40])
def test_names_alone_get_random_groups_and_a_note(count):
    splits = set()
    for seed in range(1, 6):
        done = run("split", "-", "--size", 3, "--seed", seed, "--quiet", text=names(count))
        assert "random" in done.err
        splits.add(frozenset(meetings(records(done.out), ["group"])))
    assert len(splits) > 2


def test_names_alone_avoid_an_earlier_round():
    first = run("split", NAMES, "--size", 3).out
    done = run("split", "-", "--size", 3, "--avoid", "group", "--group-column", "next", text=first)
    assert "random" in done.err and "optimal" not in done.err
    assert max(meetings(records(done.out), ["group", "next"]).values()) == 1


def test_columns_parted_by_bars_are_not_taken_for_names():
    assert "--separator" in refusal("split", "-", "--groups", 2, text="id|x\na|1\nb|2\n")


def test_fifteen_in_threes_meet_once_in_seven_rounds():
    done = run("split", "-", "--size", 3, "--rounds", 7, text=names(15))
    rows = records(done.out)
    assert list(rows[0]) == ["name", *numbered(7)]
    assert Counter(meetings(rows, numbered(7)).values()) == {1: 105}
    assert "No pair meets twice" in done.err


def test_an_eighth_round_is_proved_to_repeat():
    done = run("split", "-", "--size", 3, "--rounds", 8, "--json", "-", text=names(15))
    assert "at most 7 rounds" in done.err and "proved the fewest" in done.err
    assert json.loads(done.out)["rounds"] == {
        "count": 8, "repeats": 15, "least_repeats": 15, "repeated_pairs": 15, "most_meetings": 2,
        "free_rounds": 7}
    assert "15 pairs meet again" in run("split", "-", "--size", 3, "--rounds", 8, "--quiet",
                                        text=names(15)).err


def test_rounds_go_on_from_those_played():
    played = run("split", "-", "--size", 4, "--rounds", 2, text=names(24)).out
    avoid = ["--size", 4, "--avoid", "group1", "--avoid", "group2", "--rounds", 3]
    assert "'group1' already" in refusal("split", "-", *avoid, text=played, status=2)
    rows = records(run("split", "-", *avoid, "--group-column", "later", text=played).out)
    assert max(meetings(rows, numbered(2) + numbered(3, "later")).values()) == 1


def test_everyone_sits_out_one_round_of_a_rota():
    rows = records(run("split", "-", "--size", "2-2", "--subset", "--rounds", 9, text=names(9)).out)
    assert [list(row.values()).count("") for row in rows] == [1] * 9
    assert Counter(meetings(rows, numbered(9)).values()) == {1: 36}


def test_each_round_has_its_rules_wishes_and_balance(tmp_path):
    table = as_csv([["id", "sex", "friend"],
                    *([f"P{row}", "FM"[row % 2], f"P{(row + 1) % 16}"] for row in range(16))])
    found = result("split", "-", "--groups", 4, "--rounds", 2, "--balance", "sex", "--friends",
                   "friend", "--balance-table", tmp_path / "b.csv", text=table)
    assert found["rounds"]["repeats"] == 0
    for point in found["assignments"]:
        labels = point["labels"]
        assert set(Counter(labels[::2]).values()) == {2}
        lonely = sum(labels[row] != labels[(row + 1) % 16] for row in range(16))
        assert point["wishes"][0]["value"] == lonely < 16
    lines = records((tmp_path / "b.csv").read_text())
    assert [(line["round"], line["1"]) for line in lines if line["value"] == "F"] == [
        ("1", "2"), ("2", "2")]


@pytest.mark.parametrize("labels", [["--labels", "group1,group2,group3"],
                                    ["--labels", "group", "--rounds", 3], None])
def test_score_takes_rounds(labels, tmp_path):
    rounds = [["id", *numbered(3)], ["a", "x", "x", "y"], ["b", "x", "y", "y"],
              ["c", "y", "x", "x"], ["d", "y", "y", "x"]]
    table = [[*row, value] for row, value in zip(rounds, ["v", 0, 1, 2, 4])]
    (tmp_path / "a.csv").write_text(as_csv(rounds))
    words = labels or ["--assignment", tmp_path / "a.csv", "--columns", "v"]
    scored = values(run("score", "-", *words, text=as_csv(table)).out)
    assert (scored["repeats"], scored["repeats_3"], scored["most_meetings"]) == ("2", "2", "2")
    assert (scored["diversity_1"], scored["diversity_2"]) == ("0.75", "1.25")


@pytest.fixture(scope="module", name="interviews")
def two_interviews():
    return run("split", JOBS / "two_interviews.csv", "--capacities", JOBS / "panel.csv", *PANEL,
               "--restarts", 1).out


def lists_of(text):
    return [{row["group1"], row["group2"]} for row in records(text)]


def test_two_interviewers_keep_the_rules(interviews):
    panel = {row["Interviewer"]: row for row in records((JOBS / "panel.csv").read_text())}
    for row, both in zip(records(interviews), lists_of(interviews)):
        assert len(both) == 2
        assert all(name not in row["Knows"] and row["Language"] in panel[name]["Languages"]
                   for name in both)
    loads = Counter(name for both in lists_of(interviews) for name in both)
    assert all(load <= int(panel[name]["Capacity"]) for name, load in loads.items())


def test_score_reports_the_pairings(interviews):
    words = ["score", "-", "--labels", "group1,group2", "--capacities", JOBS / "panel.csv", *PANEL]
    found = result(*words, text=interviews)
    shared = {frozenset(found["groups"][group] for group in both): rows
              for *both, rows in found["each"]["shared"]}
    assert shared == Counter(map(frozenset, lists_of(interviews)))
    assert (found["outcome"], found["each"]["pairings"]) == ("valid", len(shared))
    assert len(shared) > 60


def test_score_names_a_row_with_one_interviewer_twice():
    done = run("score", "-", "--labels", "a,b", "--each", 2, text="id,a,b\nx,P,Q\ny,Q,Q\nz,P,R\n")
    assert "broken: y needs 2 different groups" in done.err


def test_only_those_of_an_interviewer_who_drops_out_move(interviews, tmp_path):
    lines = (JOBS / "panel.csv").read_text().splitlines(keepends=True)
    (tmp_path / "panel.csv").write_text("".join(lines[:-1]))
    done = run("split", "-", "--capacities", tmp_path / "panel.csv", *PANEL, "--keep",
               "group1,group2", "--restarts", 1, text=interviews)
    assert "nobody moves" in done.err
    for old, new in zip(records(interviews), records(done.out)):
        assert list(old) == list(new)
        assert all(new[name] == old[name] or old[name] == "L" != new[name] for name in numbered(2))


def test_each_takes_fixed_groups_and_choices():
    table = as_csv([["id", "group2", "first", "second"],
                    *([f"P{row}", "3" * (row == 0), 1, 2] for row in range(4))])
    words = ["split", "-", "--each", 2, "--sizes", "3,3,2", "--fixed", "group2", "--prefer",
             "first,second"]
    rows = records(run(*words, text=table).out)
    assert rows[0]["group2"] == "3" != rows[0]["group1"]
    wish = result(*words, text=table)["wishes"][0]
    assert (wish["value"], wish["proved"], len(wish["lost"])) == (3, True, 2)


@pytest.mark.parametrize("words, status, phrase", [
    (["--rounds", 2, "--each", 2], 2, "give one"),
    (["--rounds", 2, "--draws", 2], 2, "give one"),
    (["--rounds", 201], 2, "200"),
    (["--each", 21], 2, "20"),
    (["--each", 4], 1, "4 different groups, but there are only 3"),
    (["--each", 2, "--subset"], 2, "nobody to leave out"),
    (["--rounds", 2, "--pick", 1], 2, "--pick"),
    (["--rounds", 2, "--shard", "1/2"], 2, "shared out"),
    (["--each", 2, "--method", "mbpi"], 2, "mbpi")])
def test_what_has_no_meaning_is_refused(words, status, phrase):
    assert phrase in refusal("split", TEAM, "--groups", 3, *words, status=status)


def test_a_schedule_cannot_be_merged(tmp_path):
    run("split", NAMES, "--size", 3, "--rounds", 2, "--json", tmp_path / "r.json")
    assert "several assignments" in refusal("merge", tmp_path / "r.json")


def test_turns_that_have_been_taken_count():
    rota = ["split", "-", "--size", "2-2", "--subset"]
    played = run(*rota, "--rounds", 4, text=names(9)).out
    avoid = [word for name in numbered(4) for word in ("--avoid", name)]
    rows = records(run(*rota, *avoid, "--rounds", 4, "--group-column", "later", text=played).out)
    assert sorted(list(row.values()).count("") for row in rows) == [0] + [1] * 8


def test_pairs_leave_a_different_person_alone_each_round():
    rows = records(run("split", "-", "--size", 2, "--rounds", 9, text=names(13)).out)
    alone = [group for name in numbered(9)
             for group in members([row[name] for row in rows]).values() if len(group) == 1]
    assert len({row for row, in alone}) == 9


def test_a_column_beyond_the_new_ones_draws_a_warning():
    three = run("split", NAMES, "--groups", 6, "--each", 3).out
    done = run("split", "-", "--groups", 6, "--each", 2, "--keep", "group", "--quiet", text=three)
    assert "group3 is left as it was" in done.err

"""Groups that are fair by the measures that users report, and drawn at random."""
import itertools
import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kruskal

from command import (JOBS, SOURCE, as_csv, cells, members, public_data, records, refusal, result,
                     run)

CASES = SOURCE / "tests/data/cases"


def split(*words, text=None):
    return pd.DataFrame(records(run("split", *words, text=text).out))


def off_share(flags, groups):
    counts = pd.crosstab(np.asarray(flags), np.asarray(groups))
    shares = np.outer(counts.sum(axis=1), counts.sum() / len(groups))
    return np.abs(counts.to_numpy() - shares).max()


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("objective, gap", [("front", 14), ("diversity", 14), ("balance", 0)])
def test_two_teams_have_close_totals(objective, gap, seed):
    table = split(CASES / "totals.csv", "--groups", 2, "--objective", objective, "--seed", seed)
    assert np.ptp(table.rating.astype(int).groupby(table.group).sum()) == gap


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_default_evens_a_cross_table(seed):
    table = split(CASES / "cells.csv", "--groups", 2, "--seed", seed)
    assert set(table.value_counts(["sex", "status", "group"])) == {6}


@pytest.mark.parametrize("words", [[], ["--avoid", "earlier"], ["--together", "pair"],
                                   ["--objective", "kplus"], ["--objective", "balance"],
                                   ["--memory", "50K"]])
def test_every_columns_missing_cells_are_spread(words):
    given = pd.read_csv(CASES / "gaps.csv")
    given["rare"] = np.where(given.index.isin([0, 2]), np.nan, given.index % 7)
    features = list(given.select_dtypes("number"))
    given["earlier"], given["pair"] = given.index // 4, given.index // 2
    table = split("-", "--groups", 4, "--columns", ",".join(features), *words,
                  text=given.to_csv(index=False))
    assert max(off_share(table[name] == "", table.group) for name in features) < 1
    if "--avoid" in words:
        assert table.value_counts(["earlier", "group"]).max() == 1


def test_a_column_that_cannot_be_spread_holds_up_no_other():
    given = pd.read_csv(CASES / "gaps.csv")
    given["block"] = np.where(given.index < 25, "one", "")
    given["hopeless"] = np.where(given.index < 25, np.nan, given.index)
    done = run("split", "-", "--groups", 2, "--together", "block", text=given.to_csv(index=False))
    table = pd.DataFrame(records(done.out))
    assert "of column 'hopeless' may be uneven" in done.err
    assert max(off_share(table[f"x{k}"] == "", table.group) for k in range(8)) < 1


def test_missing_cells_give_way_to_a_wish():
    """Each pair of rows wishes to be parted, and the wishes chain all the gaps into one group."""
    rows = [[row if row % 2 else "", row // 2, (row + 1) // 2] for row in range(24)]
    found = result("split", "-", "--groups", 2, "--avoid", "a", "--avoid", "b",
                   text=as_csv([["x", "a", "b"], *rows]))
    assert found["front"][0]["repeats"] == 0
    assert any("may be uneven" in finding for finding in found["findings"])


def test_balance_evens_the_ranks_that_kplus_skews():
    words = [public_data("survey.csv"), "--groups", 3, "--objective"]
    assert "Warning: The ranks of Age" in run("split", *words, "kplus").err
    table = split(*words, "balance")
    assert kruskal(*table.Age.astype(float).groupby(table.group).agg(list)).pvalue > 0.5


def test_like_groups_get_their_labels_from_the_seed():
    def first_labels(*words):
        return Counter(split(CASES / "arms.csv", *words, "--seed", seed).group[0]
                       for seed in range(1, 21))

    assert min(first_labels("--groups", 2)[arm] for arm in "12") >= 4
    larger = {split(CASES / "arms.csv", "--groups", 5, "--seed", seed).group.mode()[0]
              for seed in range(1, 21)}
    assert len(larger) > 2


def test_labels_change_only_among_groups_that_nothing_tells_apart():
    text = as_csv([["x", "not"], *([row * row, "1" if row < 6 else ""] for row in range(14))])
    for seed in range(1, 9):
        table = split("-", "--sizes", "3,3,3,5", "--forbid", "not", "--seed", seed, text=text)
        assert list(table.group.value_counts().sort_index()) == [3, 3, 3, 5]
        assert "1" not in set(table.group[:6])


def test_impossible_sizes_name_relax_which_bends_them():
    words = ["split", CASES / "blocks.csv", "--groups", 4, "--together", "subject"]
    assert "--relax" in refusal(*words, status=3)
    done = run(*words, "--relax", "--quiet")
    table = pd.DataFrame(records(done.out))
    assert sorted(table.group.value_counts()) == [9, 9, 12, 12]
    assert table.groupby("subject").group.nunique().max() == 1
    assert done.err.count("relaxed: The size of group") == 4
    found = result(*words, "--relax")
    assert found["outcome"] == "relaxed" and set(found["bounds"].values()) == {None}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_rule_that_cannot_hold_bends_no_other(seed):
    table = split(JOBS / "students.csv", "--size", "4-5", "--quota", "gender=F:3-", "--no-lone",
                  "intl=yes", "--relax", "--restarts", 1, "--seed", seed)
    assert 1 not in set((table.intl == "yes").groupby(table.group).sum())
    assert set((table.gender == "F").groupby(table.group).sum()) == {1, 2}


def test_relax_changes_nothing_where_the_rules_hold():
    words = ["split", CASES / "cells.csv", "--groups", 4, "--balance", "sex"]
    assert run(*words, "--relax").out == run(*words).out


def test_capacities_and_rules_on_rows_never_bend(tmp_path):
    (tmp_path / "rooms.csv").write_text("room,capacity\na,11\nb,11\nc,11\nd,11\n")
    words = ["split", CASES / "blocks.csv", "--relax"]
    message = refusal(*words, "--capacities", tmp_path / "rooms.csv", "--together", "subject",
                      status=3)
    assert "--relax" not in message
    refusal(*words, "--groups", 2, "--apart", "subject", status=3)


def test_a_relaxed_result_is_scored_and_merged(tmp_path):
    words = ["--groups", 4, "--together", "subject", "--relax"]
    table = run("split", CASES / "blocks.csv", *words, "--json", tmp_path / "a.json").out
    assert result("merge", tmp_path / "a.json")["outcome"] == "relaxed"
    assert result("score", "-", "--labels", "group", *words, text=table)["outcome"] == "relaxed"
    assert result("score", "-", "--labels", "group", *words, "--apart", "label",
                  text=table)["outcome"] == "broken"


def test_balance_of_two_columns_counts_their_combinations():
    given = pd.read_csv(CASES / "cells.csv").assign(x=lambda frame: frame.index % 11)
    words = ["-", "--groups", 3, "--columns", "x", "--balance", "sex+status"]
    table = split(*words, text=given.to_csv(index=False))
    assert set(table.value_counts(["sex", "status", "group"])) == {4}
    named = split(*words, text=given.assign(**{"sex+status": given.x > 4}).to_csv(index=False))
    assert off_share(named["sex+status"], named.group) < 1
    assert "'age'" in refusal("split", CASES / "cells.csv", "--groups", 2, "--balance", "sex+age")


@pytest.mark.parametrize("objective", ["balance", "variance", "kplus"])
def test_groups_match_within_strata(objective):
    random = np.random.default_rng(5)
    given = pd.DataFrame({"site": np.repeat(list("abc"), 24), "x": random.normal(size=72)})

    def worst_gap(*words):
        table = split("-", "--groups", 2, "--columns", "x", "--objective", objective, *words,
                      text=given.to_csv(index=False))
        means = given.x.groupby([given.site, table.group]).mean().unstack()
        return np.ptp(means.to_numpy(), axis=1).max()

    assert worst_gap("--within", "site") < 0.05 < worst_gap()


def test_within_needs_an_objective_that_matches_columns():
    assert "--objective balance" in refusal("split", CASES / "cells.csv", "--groups", 2,
                                            "--within", "sex", status=2)


def test_lists_from_two_pools_match_each_other():
    random = np.random.default_rng(6)
    given = pd.DataFrame({"list": np.repeat(["1", "2"], [40, 120])})
    given["x"] = random.normal(size=160) + 2 * (given.list == "1")
    table = split("-", "--sizes", "8,8", "--subset", "--allow", "list", "--objective", "balance",
                  text=given.to_csv(index=False))
    chosen = table[table.group != ""]
    assert (chosen.group == chosen.list).all()
    assert np.ptp(chosen.x.astype(float).groupby(chosen.group).mean()) < 0.02


def test_a_cell_lists_groups_in_any_way():
    lists = ["1;2", " 2 , 3", "3", "", "3;", "1,1", "", "2", "1"]
    text = as_csv([["x", "where"], *enumerate(lists)])
    for option, inside in ("--allow", True), ("--forbid", False):
        table = split("-", "--groups", 3, option, "where", text=text)
        assert all((group in cell) == inside for group, cell in zip(table.group, lists) if cell)
    assert "line 2" in refusal("split", "-", "--groups", 3, "--allow", "where",
                               text=text.replace("1;2", "1;7"))


def test_a_subset_by_diversity_says_what_it_picks():
    words = ["split", CASES / "pool.csv", "--sizes", "10,10,10", "--subset"]
    assert "picks the extremes" in run(*words).err and "objective balance" in run(*words).err
    assert "extremes" not in run(*words, "--objective", "balance").err


def draws_of(*words, text=None):
    return np.array([draw["labels"] for draw in result("split", *words, text=text)["assignments"]])


def test_draws_are_good_and_random():
    given = pd.read_csv(CASES / "trial.csv").select_dtypes("number")
    draws = draws_of(CASES / "trial.csv", "--groups", 2, "--draws", 1000)
    assert len({tuple(draw ^ draw[0]) for draw in draws}) >= 900
    assert np.abs(draws.mean(axis=0) - 0.5).max() < 0.06
    gaps = (2 * draws - 1) @ (given / given.std()).to_numpy() / 20
    assert np.median(np.abs(gaps).max(axis=1)) < 0.13
    together = [np.mean(a == b) for a, b in itertools.combinations(draws.T, 2)]
    assert 0.05 < min(together) and max(together) < 0.95


@pytest.mark.parametrize("memory", ["1G", "100K"])
def test_draws_keep_the_rules_whatever_the_threads(memory):
    given = pd.read_csv(CASES / "gaps.csv").assign(pair=lambda frame: frame.index // 2,
                                                   five=lambda frame: frame.index % 24)
    words = ["-", "--groups", 6, "--draws", 8, "--together", "pair", "--apart", "five",
             "--memory", memory]
    draws = draws_of(*words, "--threads", 1, text=given.to_csv(index=False))
    assert (draws == draws_of(*words, "--threads", 3, text=given.to_csv(index=False))).all()
    assert len({frozenset(map(tuple, members(draw).values())) for draw in draws}) == 8
    for draw in draws:
        assert (draw[::2] == draw[1::2]).all() and len(set(zip(given.five, draw))) == len(given)


def test_draws_are_numbered_columns(tmp_path):
    words = ["split", CASES / "arms.csv", "--groups", 2, "--draws", 3]
    done = run(*words, "--json", tmp_path / "draws.json")
    table, stored = pd.DataFrame(records(done.out)), (tmp_path / "draws.json").read_text()
    assert list(table)[-3:] == ["group1", "group2", "group3"] and "group" not in table
    assert [draw["labels"] for draw in json.loads(stored)["assignments"]] == [
        [int(name) - 1 for name in table[f"group{number}"]] for number in (1, 2, 3)]
    assert "cannot be merged" in refusal("merge", tmp_path / "draws.json")
    assert "'group1' already" in refusal("split", "-", *words[2:], text=done.out, status=2)
    assert cells(run(*words, "--group-column", "arm").out)[0][-1] == "arm3"
    assert "little to go on" in run(*words[:-1], 500).err


@pytest.mark.parametrize("words, cause", [
    (["--draws", 0], "--draws"), (["--draws", 10**7], "--draws"),
    (["--draws", 2, "--time", 1], "time"), (["--draws", 2, "--pick", 1], "--pick"),
    (["--draws", 2, "--objective", "dispersion"], "dispersion")])
def test_draws_refuse_what_has_no_meaning(words, cause):
    assert cause in refusal("split", CASES / "arms.csv", "--groups", 2, *words, status=2)

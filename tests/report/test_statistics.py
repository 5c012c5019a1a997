"""The report's figures and the terminal's balance table, against pandas and enumeration."""
import itertools
import re

import numpy as np
import pandas as pd
import pytest

from runs import MBPI, Run, people, saved


def between_share(cells, labels):
    """The between-group share of the sum of squares, from its definition."""
    kept = cells.notna() & (labels >= 0)
    cells, labels = cells[kept], labels[kept]
    table = pd.get_dummies(cells) if cells.dtype == object else cells.to_frame()
    deviations = table.astype(float) - table.astype(float).mean()
    total = (deviations ** 2).to_numpy().sum()
    between = (deviations.groupby(labels).transform("mean") ** 2).to_numpy().sum()
    return between / total if total > 0 else None


def figures(cells, levels):
    """What the page is given for these cells."""
    if levels is not None:
        rest = [(cells == level).sum() for level in levels]
    else:
        rest = [cells.mean(), cells.std(), *cells.quantile([0, 0.25, 0.5, 0.75, 1])]
    return [len(cells), cells.isna().sum(), *(None if pd.isna(x) else x for x in rest)]


def assert_balance(run, frame, point):
    labels = run.labels(point)
    for column, given in zip(run.data["columns"], run.data["points"][point]["balance"]):
        cells, levels = frame[column["name"]], column["levels"]
        assert given["all"] == pytest.approx(figures(cells[labels >= 0], levels), rel=1e-9)
        assert len(given["groups"]) == labels.max() + 1
        for group, shown in enumerate(given["groups"]):
            assert shown == pytest.approx(figures(cells[labels == group], levels), rel=1e-9)
        for key, of in ("values", cells), ("missing", cells.isna()):
            assert given[key]["imbalance"] == pytest.approx(between_share(of, labels), abs=1e-10)


def scored(folder, frame, labels, *options):
    return Run(folder, "score", saved(folder, frame.assign(arm=labels)), "--labels", "arm",
               *options)


@pytest.mark.parametrize("seed", range(6))
def test_any_partition_has_the_figures_that_pandas_gives(tmp_path, seed):
    random = np.random.default_rng(seed)
    frame = people(random.integers(30, 120), seed)
    run = scored(tmp_path, frame, random.integers(1, 3 + 4 * seed, len(frame)))
    assert [column["name"] for column in run.data["columns"]] == list(frame.columns[1:])
    assert_balance(run, frame, 0)


def test_each_front_point_has_its_own_figures(tmp_path):
    frame = people(60)
    run = Run(tmp_path, "split", saved(tmp_path, frame), "--sizes", "10,20,30", *MBPI)
    assert len(run.result["front"]) > 1
    for point in range(len(run.result["front"])):
        assert_balance(run, frame, point)


def test_rows_left_out_count_for_nothing(tmp_path):
    frame = people(50)
    run = Run(tmp_path, "split", saved(tmp_path, frame), "--sizes", "8,8", "--subset")
    assert run.data["placed"] == 16
    assert_balance(run, frame, run.result["chosen"])
    assert run.balance_lines()[1] == ["rows", "16", "8", "8"]


def test_an_offset_costs_no_digits_and_a_constant_has_no_imbalance(tmp_path):
    small = pd.Series(np.random.default_rng(1).integers(0, 64, 30) / 64)
    run = scored(tmp_path, pd.DataFrame({"far": small + 2 ** 30, "same": 0.1}), np.arange(30) % 3)
    far, same = run.data["points"][0]["balance"]
    assert far["all"][3] == pytest.approx(small.std(), rel=1e-10)
    assert far["values"]["imbalance"] == pytest.approx(between_share(small, run.labels()), rel=1e-9)
    assert same["values"]["imbalance"] is None


def test_random_imbalance_is_that_of_all_splits_with_these_sizes(tmp_path):
    frame = pd.DataFrame({"x": [1, 2, 4, 8, 9, 15, 30], "kind": list("aabbbcc")})
    labels = (0, 0, 1, 1, 2, 2, 2)
    run = scored(tmp_path, frame, labels)
    splits = [np.array(split) for split in set(itertools.permutations(labels))]
    for column, given in zip(run.data["columns"], run.data["points"][0]["balance"]):
        shares = [between_share(frame[column["name"]], split) for split in splits]
        assert given["values"]["expected"] == pytest.approx(np.mean(shares))
        low, high = column["band"]
        assert np.quantile(shares, 0.005) - 1e-9 <= low <= np.quantile(shares, 0.12) + 1e-9
        assert np.quantile(shares, 0.88) - 1e-9 <= high <= np.quantile(shares, 0.995) + 1e-9


def test_rare_levels_are_shown_together_but_counted_apart(tmp_path):
    towns = pd.Series([f"t{town}" for town in range(20) for _ in range(town + 1)])
    run = scored(tmp_path, towns.to_frame("town"), np.arange(len(towns)) % 4)
    (given,) = run.data["points"][0]["balance"]
    assert run.data["columns"][0]["levels"] == [*towns.unique()[9:], "(9 others)"]
    assert given["all"][2:] == [*range(10, 21), 45]
    assert given["values"]["imbalance"] == pytest.approx(between_share(towns, run.labels()))


def test_a_column_that_a_rule_counts_is_shown_though_it_is_no_feature(tmp_path):
    run = Run(tmp_path, "split", saved(tmp_path, people(30)), "--groups", 3, "--columns",
              "age,shift", "--balance", "region", "--balance", "shift")
    assert [column["name"] for column in run.data["columns"]] == ["age", "shift", "region"]


def test_cells_missing_in_one_category_are_spread_and_shown(tmp_path):
    frame = people(90)
    run = Run(tmp_path, "split", saved(tmp_path, frame), "--groups", 3)
    missing = frame.income.isna().groupby(run.labels()).sum()
    assert missing.max() - missing.min() <= 1
    lines = run.balance_lines()
    line = lines[[cells[0] for cells in lines].index("income") + 1]
    assert [line[0], *line[2:5]] == ["(missing)", *(f"{n} ({n / 30:.0%})" for n in missing)]


def numbers(cell):
    return [float(number) for number in re.findall(r"-?[\d.]+", cell)]


def test_the_terminal_gives_each_of_a_few_groups(tmp_path):
    frame = people(60)
    run = scored(tmp_path, frame, np.repeat(["A", "B", "C"], [10, 20, 30]))
    lines = {cells[0]: cells[1:] for cells in run.balance_lines()}
    assert lines["all"] == ["A", "B", "C", "imbalance", "random"]
    for cell, (_, ages) in zip(lines["age"][1:4], frame.age.groupby(run.labels())):
        assert numbers(cell) == pytest.approx([ages.mean(), ages.std()], abs=0.051)
    west = (frame.region == "west").groupby(run.labels()).sum()
    assert [numbers(cell)[0] for cell in lines["west"]] == [west.sum(), *west]
    shares = [between_share(frame.region, run.labels()), 2 / 59]
    assert [numbers(cell)[0] / 100 for cell in lines["region"]] == pytest.approx(shares, rel=0.05)


def test_the_terminal_fits_eight_groups_with_one_number_in_a_cell(tmp_path):
    frame = people(80)
    run = scored(tmp_path, frame, np.arange(80) % 8)
    assert_readable(run)
    means, deviations = (list(map(float, cells[2:10])) for cells in run.balance_lines()[2:4])
    assert means == pytest.approx(list(frame.age.groupby(run.labels()).mean()), abs=0.051)
    assert deviations == pytest.approx(list(frame.age.groupby(run.labels()).std()), abs=0.051)


def assert_readable(run):
    table = run.summary[run.summary.index("\nBalance of"):].splitlines()
    assert len(table) <= 30 and max(map(len, table)) <= 100


def test_the_terminal_gives_the_extremes_of_200_groups(tmp_path):
    frame = people(1000)
    run = scored(tmp_path, frame, np.arange(1000) % 200)
    assert_readable(run)
    lines = {cells[0]: cells[1:] for cells in run.balance_lines()}
    means = frame.age.groupby(run.labels()).mean()
    assert lines["all"][:2] == ["lowest group", "highest group"]
    assert [numbers(cell)[0] for cell in lines["age"][1:3]] == [means.min(), means.max()]


def test_the_terminal_gives_the_least_balanced_of_200_columns(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(60, 200)).round(3)).add_prefix("x")
    run = scored(tmp_path, frame, np.arange(60) % 3)
    assert_readable(run)
    worst = frame.apply(between_share, labels=run.labels()).nlargest(15).index
    assert [cells[0] for cells in run.balance_lines()[2:]] == [x for x in frame if x in worst]
    assert "15 least balanced of 200 columns" in run.summary


def test_the_mean_of_dates_is_a_date(tmp_path):
    days = pd.DataFrame({"born": ["1969-12-01", "1969-12-03", "2024-02-28", "2024-03-01"]})
    run = scored(tmp_path, days, [1, 1, 2, 2], "--columns", "born")
    assert [cell[:10] for cell in run.balance_lines()[2][2:4]] == ["1969-12-02", "2024-02-29"]

"""The verdict at the head of the summary, and --balance-table."""
import io

import numpy as np
import pandas as pd
import pytest

from command import JOBS, SOURCE, refusal, run

CASES = SOURCE / "tests/data/cases"
HALVES = np.repeat([1, 2], 20)


def verdict(*words, text=None):
    return run(*words, text=text).err.split("\n\n")[1].splitlines()


def judged(*words, **columns):
    table = pd.DataFrame({"g": HALVES, **columns})
    return verdict("score", "-", "--labels", "g", *words, text=table.to_csv(index=False))


def warnings(lines):
    return [line for line in lines if line.startswith("Warning: ")]


def test_it_names_the_least_even_column_in_its_own_units():
    age = np.tile(np.arange(20, 40), 2) + (np.arange(40) == 39) * 10
    assert judged(height=np.tile(np.arange(150, 170), 2), age=age)[0] == (
        "The groups are alike. The least even column is age: its mean runs from 29.50 in group 1 "
        "to 30.00 in group 2 (totals 590 to 600).")


def test_dates_are_dates():
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(np.arange(40) * 2, "D")
    assert "from 2020-01-20 in group 1 to 2020-02-29 in group 2" in judged(day=days)[0]


def test_equal_groups_draw_no_warning():
    lines = judged(x=np.tile(np.arange(20), 2), sex=["F", "M"] * 20, rare=["a"] + ["b"] * 39)
    assert lines == ["The groups are alike. In every column the means are equal, or each group "
                     "has its share."]


def test_a_category_in_one_group():
    lines = judged(sex=["F"] * 12 + ["M"] * 28)
    assert lines[0].startswith("The groups are not alike. The least even column is sex: 'F' makes "
                               "up from 0 of 20 in group 2 to 12 of 20 in group 1")
    assert len(warnings(lines)) == 1 and "--objective balance" in lines[-1]


def test_equal_means_with_unequal_ranks():
    skewed = [*range(1, 20), 420]
    lines = judged(x=skewed + list(range(21, 41)))
    assert sum(skewed) == sum(range(21, 41)) and "The ranks of x" in warnings(lines)[0]


def test_equal_means_with_unequal_spreads():
    lines = judged(x=[-1, 1] * 10 + [-5, 5] * 10)
    assert "The spreads of x" in lines[1] and "from 1.03 in group 1 to 5.13 in group 2" in lines[1]


def test_a_slight_difference_is_called_slight():
    rows = np.arange(20000)
    table = pd.DataFrame({"g": rows // 10000, "x": rows % 100 + (rows >= 10000)})
    assert "only slightly" in verdict("score", "-", "--labels", "g",
                                      text=table.to_csv(index=False))[0]


def test_missing_cells_in_one_group():
    lines = judged(x=[np.nan] * 8 + [4, 6] * 16, y=[1, 2] * 20)
    assert "missing cells of x" in lines[1] and "0 of 20 in group 2 to 8 of 20" in lines[1]


@pytest.mark.parametrize("first, second, detail", [
    (["F", "M"] * 20, ["a", "b"] * 10 + ["b", "a"] * 10, "0 of 20"),
    (list(range(20)) * 2, [*range(20), *range(19, -1, -1)], "from -1.00 in group 2 to 1.00"),
    (list(range(20)) * 2, list("a" * 10 + "b" * 20 + "a" * 10), "among the rows with 'a'")])
def test_a_pair_of_columns(first, second, detail):
    found = warnings(judged(u=first, v=second))
    assert len(found) == 1 and "u and v" in found[0] and detail in found[0]


def test_it_says_when_a_rule_asks_for_it():
    lines = verdict("split", JOBS / "students.csv", "--size", "4-5", "--no-lone", "gender=F")
    assert any("gender is uneven because a rule asks for it (--no-lone gender=F)" in line
               for line in lines)
    assert not any("column gender" in line for line in warnings(lines))


def test_a_rule_excuses_only_what_it_asks_for():
    assert warnings(judged("--no-lone", "sex=F", sex=["F"] * 12 + ["M"] * 28))
    assert not warnings(judged("--allow", "to", sex=["F"] * 12 + ["M"] * 28,
                               to=["1"] * 12 + [""] * 28))


def test_advice_is_given_only_where_balance_does_better():
    words = ["split", CASES / "totals.csv", "--groups", 2]
    assert "--objective balance would" in verdict(*words)[-1]
    assert len(verdict(*words, "--objective", "balance")) == 1
    forced = judged("--fixed", "g", sex=["F"] * 12 + ["M"] * 28, x=np.arange(40))
    assert warnings(forced) and "balance" not in forced[-1]


def test_optimal_says_what_is_optimal():
    words = ["split", CASES / "totals.csv", "--groups", 2]
    assert "optimal.\nNo split has more diversity or more dispersion." in run(*words).err
    assert "No split has less imbalance." in run(*words, "--objective", "balance").err


def test_the_balance_table_has_the_figures_of_pandas(tmp_path):
    done = run("split", JOBS / "applicants.csv", "--ignore", "Assigned", "--sizes", "50,60,70",
               "--subset", "--restarts", 1, "--balance-table", tmp_path / "table.csv")
    rows = pd.read_csv(io.StringIO(done.out)).dropna(subset="group")
    table = pd.read_csv(tmp_path / "table.csv").fillna({"column": "", "value": ""})
    table = table.set_index(["column", "value", "statistic"]).sort_index()
    assert list(table.loc["", "", "rows"][:4]) == [180, 50, 60, 70]
    grades, women = rows.Grade.groupby(rows.group), (rows.Gender == "F").groupby(rows.group)
    for key, expected in [(("Grade", "", "n"), grades.count()), (("Grade", "", "sd"), grades.std()),
                          (("Grade", "", "mean"), grades.mean()),
                          (("Gender", "F", "count"), women.sum())]:
        assert list(table.loc[key][["1", "2", "3"]]) == pytest.approx(list(expected))
    differences = table.standardised_difference
    assert differences["Grade", "", "mean"] == pytest.approx(
        np.ptp(grades.mean()) / rows.Grade.std())
    assert differences["Gender", "F", "count"] == pytest.approx(
        np.ptp(women.mean()) / (rows.Gender == "F").std())


def test_the_balance_table_keeps_text_as_text(tmp_path):
    run("split", "-", "--groups", 2, "--balance-table", tmp_path / "table.csv",
        text="=sum\n=1+1\n@x\n=1+1\n@x\n")
    assert "'=sum,'=1+1,count,2,1,1,0" in (tmp_path / "table.csv").read_text()
    assert "needs a table" in refusal("split", "-", "--input", "matrix", "--groups", 2,
                                      "--balance-table", tmp_path / "none.csv",
                                      text="a,b\n0,1\n1,0\n", status=2)

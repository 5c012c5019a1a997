import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from anticlust import (Allow, Apart, Avoid, Balance, Fixed, Forbid, ImpossibleError, InputError,
                       NoLone, Quota, Required, Together, score, split)


@pytest.fixture
def students(job):
    return job("students", index_col="name").head(30)


def test_lab_batches(job):
    samples = job("samples", index_col="sample")
    balanced = ["disease", "sex", "site"]
    groups = split(samples, 4, rules=[Together("patient"), *map(Balance, balanced)]).groups
    assert groups.groupby(samples.patient).nunique().max() == 1
    for column in balanced:
        counts = pd.crosstab(groups, samples[column])
        assert (counts.max() - counts.min()).max() <= 1


def test_rules_on_named_rows_and_groups_combine(students):
    groups = split(students, 5, group_names=list("ABCDE"), rules=[
        Together(rows=["St001", "St002"]), Apart(rows=["St002", "St003", "St004"]),
        Allow(["St003", "St004"], ["A", "B"]), Forbid("St001", ["C", "D"]), Fixed({"St009": "D"}),
        NoLone("intl", "yes"), Quota("gender", "M", 3, 5)]).groups
    assert groups[["St001", "St002", "St009"]].tolist() == ["E", "E", "D"]
    assert set(groups[["St003", "St004"]]) == {"A", "B"}
    assert 1 not in groups[students.intl == "yes"].value_counts().values
    assert groups[students.gender == "M"].value_counts().between(3, 5).all()


def test_late_arrivals_move_nobody(students):
    earlier = split(students.head(20), capacities={"x": 20, "y": 15}).groups
    later = split(students[::-1], capacities={"x": 20, "y": 15}, rules=Fixed(earlier)).groups
    assert later[earlier.index].equals(earlier)
    assert later.notna().all()


def test_a_second_round_has_no_pair_of_the_first(students):
    students = students.assign(first=split(students, 10).labels)
    second = split(students, 10, rules=Avoid("first"))
    assert pd.crosstab(students["first"], second.groups).max().max() == 1
    assert (second.front.repeats == 0).all()


def test_required_rows_are_in_the_subset(points):
    wanted = np.arange(24) % 5 == 0
    labels = split(points, sizes=[3, 3], subset=True, rules=Required(wanted)).labels
    assert (labels[wanted] >= 0).all() and (labels >= 0).sum() == 6


def test_a_rules_column_is_no_feature_and_a_missing_key_binds_nothing(points):
    key = pd.Series(["a", "a", "", None] + [None] * 20)
    by_name = split(pd.DataFrame(points).assign(key=key), 4, rules=Together("key"))
    by_rows = split(points, 4, rules=Together(rows=[0, 1]))
    assert_array_equal(by_name.front, by_rows.front)


def test_impossible_rules_are_named_in_the_users_labels(students):
    pair = ["St007", "St012"]
    with pytest.raises(ImpossibleError, match="St007"):
        split(students, 5, rules=[Together(rows=pair), Apart(rows=pair)])


def test_score_lists_the_broken_rules(points):
    result = score(points, np.arange(24) % 2, rules=[Together(rows=[0, 2]), Apart(rows=[3, 5])])
    assert result.outcome == "broken"
    assert len(result.findings) == 1 and "index 3" in result.findings[0]


@pytest.mark.parametrize("rule, message", [
    (Together("family"), "no column 'family'"), (Apart(rows=["St001", "Zed"]), "'Zed'"),
    (Allow("St001", 7), "no group 7"), (Fixed("major"), "no group 'EE'"),
    (NoLone("gender", "f"), "no row has gender = 'f'"), (Balance([1, 2]), "each of 30 rows"),
    (Fixed(pd.Series([0, 1])), "no row has the label 0"), (Required("intl"), "True and False")])
def test_a_bad_rule_names_its_cause(students, rule, message):
    with pytest.raises(InputError, match=message):
        split(students, 5, rules=rule)

"""What the package takes from the library: names, rules from codes and the proved sizes."""
import re
from pathlib import Path

import pandas as pd
import pytest

from anticlust import Apart, ImpossibleError, Required, _native, score, split

HEADER = (Path(__file__).parents[3] / "include/anticlust.h").read_text()
SIX = pd.DataFrame({"x": [0, 1, 2, 3, 4, 9]})


@pytest.mark.parametrize("names, prefix, last", [
    ("MEASURES", "", "total"), ("OUTCOMES", "", "relaxed"), ("STOPS", "stop_", "scored"),
    ("FIGURES", "figure_", "dispersion_loss"), ("RULE_KINDS", "", "friends")])
def test_the_names_are_the_headers(names, prefix, last):
    constants = {name.lower(): int(value)
                 for name, value in re.findall(r"ANTICLUST_(\w+) = (\d+)", HEADER)}
    which = constants[f"names_{names.lower()}"]
    names = getattr(_native, names)
    assert [constants[prefix + name] for name in names] == list(range(len(names)))
    assert last in names
    for unknown in (which, -1), (which, len(names)), (-1, 0), (99, 0):
        assert _native.library.anticlust_name(*unknown) is None


def test_the_front_has_no_column_for_the_total():
    assert list(split(SIX, 2, objective="variance").front) == [
        "diversity", "average_diversity", "dispersion", "variance", "imbalance"]


def test_a_proof_names_its_sizes_where_others_are_allowed():
    result = split(SIX, capacities={"a": 5, "b": 5})
    assert result.outcome == "optimal"
    assert result.proved_sizes.to_dict("index") == dict.fromkeys("ab", {"least": 3, "greatest": 3})
    assert split(SIX, 2).proved_sizes is None


def test_a_rule_is_named_after_its_value():
    with pytest.raises(ImpossibleError, match="site = 7: "):
        split(SIX.assign(site=[1, 7, 7, 7, 2, 3]), 2, rules=[Apart("site")])


def test_a_value_that_one_row_has_still_binds_it():
    frame = SIX.assign(needed=[False] * 5 + [True])
    result = score(frame, [0, 0, 1, 1, -1, -1], rules=[Required("needed")])
    assert result.outcome == "broken" and "needed = True" in result.findings[0]

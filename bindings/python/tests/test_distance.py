import datetime
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import pdist, squareform

from anticlust import AnticlustWarning, Distance, InputError


@pytest.mark.filterwarnings("ignore::anticlust.AnticlustWarning")
@pytest.mark.parametrize("name", ["gower1_numeric", "gower2_ordinal", "gower3_binary",
                                  "gower4_missing", "gower5_weights", "gower6_asymm_only"])
def test_gower_on_a_frame_matches_daisy(reference, name):
    frame, spec = reference(f"{name}_data"), reference(f"{name}_spec").set_index("column")
    for column, kind in spec["type"].items():
        if kind in ("nominal", "ordinal"):
            levels = range(spec.n_levels[column] + 1)
            frame[column] = pd.Categorical(frame[column], levels, ordered=kind == "ordinal")
        elif kind != "numeric":
            frame[column] = frame[column].astype("boolean")
    expected = reference(f"{name}_dist").gower
    distance = Distance(frame, columns=spec.weight.to_dict(),
                        asymmetric=spec.index[spec["type"] == "asymm"])
    assert_allclose(distance.condensed(), expected.fillna(expected.mean()), atol=1e-14)


@pytest.mark.parametrize("ours, theirs", [
    ("euclidean", "euclidean"), ("sqeuclidean", "sqeuclidean"), ("manhattan", "cityblock"),
    ("cosine", "cosine"), ("jensen-shannon", "jensenshannon")])
def test_numeric_distances_match_scipy(points, ours, theirs):
    points = np.abs(points)
    expected = squareform(pdist(points, theirs))
    for data in (points, np.asfortranarray(points), points.tolist(), pd.DataFrame(points)):
        assert_allclose(Distance(data, ours).matrix(), expected, atol=1e-12)
    assert_allclose(Distance(points, ours).store().row(5), expected[5], atol=1e-12)


def test_columns_of_an_array_are_chosen_by_position(points):
    assert_allclose(Distance(points, "euclidean", ignore=1).condensed(), pdist(points[:, ::2]))


def test_bits_give_tanimoto(points):
    bits = np.random.default_rng(2).random((20, 70)) < 0.3
    expected = pdist(bits, "jaccard")
    assert_allclose(Distance.from_bits(np.packbits(bits, axis=1)).condensed(), expected)
    assert_allclose(Distance(pd.DataFrame(bits), "tanimoto").condensed(), expected)


def test_given_distances_come_back_unchanged(points):
    condensed = pdist(points)
    square = squareform(condensed)
    assert_array_equal(Distance.from_matrix(condensed).matrix(), square)
    assert_array_equal(Distance.from_matrix(square).condensed(), condensed)
    assert_array_equal(Distance.from_function(24, lambda i, j: square[i, j]).matrix(), square)


def test_an_exception_in_the_users_function_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        Distance.from_function(5, lambda i, j: 1 / i).matrix()


@pytest.mark.parametrize("column", [
    pd.Series([1, None, 2, 5], dtype="Int64"),
    pd.Series([1, None, 2, 5], dtype=object),
    pd.Series([1, pd.NA, 2.0, 5], dtype=object),
    pd.Series(pd.to_datetime(["2024-01-01", None, "2024-01-02", "2024-01-05"])),
    pd.Series([datetime.date(2024, 1, day) if day else None for day in (1, 0, 2, 5)]),
    pd.Series(pd.to_timedelta([1, None, 2, 5], unit="h")),
    pd.Series(pd.Categorical(["a", None, "b", "e"], list("abcde"), ordered=True))])
def test_every_kind_of_measured_column_is_a_number(column):
    expected = Distance(np.ma.masked_equal([[1, 0], [-9, 0], [2, 0], [5, 0]], -9)).matrix()
    assert expected[0, 2] == 0.125
    assert_allclose(Distance(pd.DataFrame({"x": column, "y": 0})).matrix(), expected)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_text_is_nominal_and_an_empty_cell_is_missing(dtype):
    frame = pd.DataFrame({"x": pd.Series(["a", "b", "c", "a", "", None], dtype=dtype), "y": 0})
    assert Distance(frame).row(0).tolist() == [0, 0.5, 0.5, 0, 0, 0]


def test_one_mistyped_number_gives_a_warning():
    with pytest.warns(AnticlustWarning, match="'mass' is nominal because of cells such as '12 kg'"):
        Distance(pd.DataFrame({"mass": ["9", "9", "10.5", "12 kg", None]}))


def test_a_column_of_names_is_left_out_unless_asked_for(job):
    frame = job("three_applicants")
    assert_allclose(Distance(frame, columns=frame.columns).condensed(), [0.7866, 0.7889, 0.9960],
                    atol=5e-5)
    with pytest.warns(AnticlustWarning, match="'Name' is not a feature") as caught:
        distance = Distance(frame[["Name", "Total Credits"]])
    assert caught[0].filename == __file__
    assert_array_equal(distance.matrix(), Distance(frame["Total Credits"]).matrix())


@pytest.mark.parametrize("make, message", [
    (lambda: Distance([["a", "b"]]), "use a frame for text"),
    (lambda: Distance([[1, 2], [3]]), "real numbers"),
    (lambda: Distance(np.ones(3) * 1j), "complex"),
    (lambda: Distance(np.ones((2, 2, 2))), "dimensions"),
    (lambda: Distance(np.ones((2, 2)), "hamming"), "hamming"),
    (lambda: Distance(pd.DataFrame({"x": [1, np.inf]}, ["Ann", "Bo"])), "Bo"),
    (lambda: Distance(pd.DataFrame({"x": [1, 2]}), ignore="z"), "no column 'z'"),
    (lambda: Distance(pd.DataFrame([[1, 2]], columns=["x", "x"])), "more than one column"),
    (lambda: Distance(pd.DataFrame({"x": list("aab")}), asymmetric="x"), "booleans"),
    (lambda: Distance.from_matrix(np.ones((2, 3))), "neither square nor condensed"),
    (lambda: Distance.from_matrix(np.ones(4)), "neither square nor condensed"),
    (lambda: Distance.from_bits(np.ones((2, 8))), "uint8"),
    (lambda: Distance(np.ones((2, 2))).row(2**32), "too large")])
def test_bad_input_names_its_cause(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_distance_refuses_to_be_pickled(points):
    with pytest.raises(TypeError, match="pass the data"):
        pickle.dumps(Distance(points))

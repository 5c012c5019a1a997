"""`distance`, and the inputs that are not tables."""
import re

import pytest
from command import (JOBS, QUICK, REFERENCE, TEAM, as_csv, cells, distances, members, records,
                     refusal, result, run)


def upper(matrix):
    return [cell for i, row in enumerate(matrix) for cell in row[i + 1:]]


def test_three_applicants():
    path = JOBS / "three_applicants.csv"
    names = cells(path.read_text())[0]
    for used, expected in (names, [0.7866, 0.7889, 0.9960]), (names[1:], [0.7510, 0.7537, 0.9953]):
        found = upper(distances(path, "--columns", ",".join(used)))
        assert found == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("spec", sorted(REFERENCE.glob("gower*_spec.csv")), ids=lambda p: p.stem)
def test_gower_matches_daisy(spec):
    options = []
    for kind in records(spec.read_text()):
        name = kind["column"]
        levels = ",".join(str(level + 1) for level in range(int(kind["n_levels"])))
        options += ["--weight", f"{name}={kind['weight']}", *{
            "numeric": [], "nominal": ["--nominal", name], "symm": ["--nominal", name],
            "ordinal": ["--ordinal", f"{name}={levels}"], "asymm": ["--asymmetric", name],
        }[kind["type"]]]
    matrix = distances(str(spec).replace("_spec", "_data"), *options)
    pairs = cells((REFERENCE / spec.name.replace("_spec", "_dist")).read_text())[1:]
    defined = [(int(i), int(j), float(value)) for i, j, value, *_ in pairs if value != "NA"]
    assert [matrix[i][j] for i, j, _ in defined] == pytest.approx([d for *_, d in defined], 1e-12)


@pytest.mark.parametrize("data, name, theirs", [
    ("scipy1_real", "euclidean", "euclidean"), ("scipy1_real", "sqeuclidean", "sqeuclidean"),
    ("scipy1_real", "manhattan", "cityblock"),
    ("scipy2_offset1e8", "euclidean", "euclidean"), ("scipy3_binary", "tanimoto", "jaccard"),
    ("scipy4_categorical", "overlap", "hamming"),
    ("scipy5_prob", "jensen-shannon", "jensenshannon")])
def test_other_distances_match_the_reference(data, name, theirs):
    expected = [float(pair[f"{theirs}_exact"])
                for pair in records((REFERENCE / f"{data}_dist.csv").read_text())]
    found = upper(distances(REFERENCE / f"{data}_data.csv", "--distance", name))
    assert found == pytest.approx(expected, rel=1e-6, abs=1e-15)


def test_cosine():
    found = distances("-", "--distance", "cosine", text="x,y\n3,4\n4,3\n-6,-8\n")[0]
    assert found == pytest.approx([0, 1 - 24 / 25, 2])


@pytest.mark.parametrize("name, text, cause", [
    ("cosine", "id,x,y\nAnn,1,2\nBo,0,0\n", "Bo"),
    ("euclidean", "x,y\n1,2\n3,\n", r"line 3, column 2 \(y\).*missing"),
    ("euclidean", "x,y\n1,a\n3,a\n", r"\(y\).*--ignore")])
def test_cells_that_a_distance_cannot_use(name, text, cause):
    assert re.search(cause, refusal("distance", "-", "--distance", name, text=text))


def test_rows_with_nothing_in_common_are_named():
    done = run("distance", "-", text="id,x,y\nAnn,1,\nBo,,2\nCy,3,4\nDi,2,2\n")
    assert re.search("warning: .*Ann and Bo", done.err)


def test_a_square_table_is_a_table():
    assert distances("-", text="a,b,c\n0,1,0\n1,0,0\n0,0,1\n")[0] == pytest.approx([0, 2 / 3,
                                                                                    2 / 3])


def test_matrix_reads_back_exactly():
    matrix = run("distance", TEAM).out
    assert run("distance", "-", "--input", "matrix", text=matrix).out == matrix
    unnamed = as_csv(row[1:] for row in cells(matrix))
    assert run("distance", "-", "--input", "matrix", text=unnamed).out == matrix
    options = ["--groups", 3, *QUICK]
    assert records(run("split", "-", "--input", "matrix", *options, text=matrix).out) == [
        {"id": row["name"], "group": row["group"]} for row in records(run("split", TEAM,
                                                                          *options).out)]


def test_rounding_in_a_matrix_is_accepted():
    found = distances("-", "--input", "matrix", text="a,b\n3e-16,1\n1.0000000000000002,0\n")
    assert found[0][0] == 0 and found[0][1] == found[1][0] == pytest.approx(1)


@pytest.mark.parametrize("kind, text, cause", [
    ("matrix", "Ann,Bo\n0,1\n2,0\n", "Ann.*Bo|Bo.*Ann"),
    ("matrix", "Ann,Bo\n0,-1\n-1,0\n", "Ann.*Bo|Bo.*Ann"),
    ("matrix", "a,b\n0,NaN\n1,0\n", "line 2, column 2"),
    ("matrix", "a,b\n0,1\nInf,0\n", "line 3, column 1"),
    ("matrix", "a,b\n0\n1,0\n", "both halves"),
    ("matrix", "0,1,2\n1,0,3\n2,3,0\n", "header"),
    ("matrix", "a,b,c,d\n0,1,2,3\n", "1 row and 4 columns"),
    ("matrix", "id,a,b\nb,0,1\na,1,0\n", "order of the header"),
    ("mdgp", "3 1 ss 3 3\n0 1 1.5\n0 2 2.5\n", "no line for the pair 1 2"),
    ("mdgp", "2 1 ss 2 2\n0 2 1\n", "line 2.*from 0 to 1"),
    ("mdgp", "2 1 ss 2 2\n0 1 1\n1 0 2\n", "line 3.*already"),
    ("mdgp", "90000000 2 ss 1 2 1 2\n", "too short"),
    ("fps", "0f\ta\n0g\tb\n", "line 2, character 2"),
    ("fps", "#num_bits=16\n0f\ta\n", "line 2.*2 are expected"),
    ("fps", "0f\ta\n0e\ta\n", "line 2.*also on line 1")])
def test_bad_input_of_other_formats(kind, text, cause):
    assert re.search(cause, refusal("distance", "-", "--input", kind, text=text))


def test_fingerprints():
    text = "#FPS1\n#num_bits=16\nFF00\tCc\t1\n0f03\tcc\t2\r\n0000\tempty\t3\n"
    assert distances("-", "--input", "fps", text=text)[0] == [0, 0.6, 1]


def test_mdgp_sizes_are_free_within_their_limits():
    pairs = "".join(f"{i} {j} 1\n" for i in range(6) for j in range(i + 1, 6))
    point, = result("split", "-", "--input", "mdgp", "--objective", "diversity",
                    text="6 2 ds 2 4 2 3 \n" + pairs)["front"]
    assert point["diversity"] == 7 and len(members(point["labels"])[0]) == 4

"""Synthetic exports of forms, gradebooks and instruments: lines and columns that are no data."""
import gzip
import os
import random
import signal
import subprocess
import time

import pytest
from command import ANTICLUST, QUICK, TEAM, as_csv, cells, distances, records, refusal, result, run

SPLIT = ["split", "-", "--groups", 2, *QUICK]
HEADER = ["Name", "Credits", "Track", "Coded", "Quiz", "Essay"]
ROWS = [[f"Person {i}", 300 + 17 * i, ["Design", "Data", "Policy"][i % 3], ["Yes", "No"][i % 2],
         f"{9 + i * 5 % 7}.00", 55 + i * 13 % 40] for i in range(12)]
CLEAN = as_csv([HEADER, *ROWS])
MEANS = [f"{sum(float(row[at]) for row in ROWS) / 12:.2f}" for at in (4, 5)]


def with_lines(above=(), below=()):
    return as_csv([HEADER, *above, *ROWS, *below])


def with_column(values, name="Extra"):
    return as_csv([[*HEADER, name], *([*row, value] for row, value in zip(ROWS, values))])


def front(text, *options):
    return result(*SPLIT, *options, text=text)["front"]


def warnings(text, *options):
    return run(*SPLIT, "--quiet", *options, text=text).err


def test_the_clean_table_draws_no_warning_and_no_hint():
    assert warnings(CLEAN) == ""
    assert "Hint" not in run(*SPLIT, text=CLEAN).err


@pytest.mark.parametrize("text, lines, status", [
    (with_lines([["  Points Possible", "", "", "", 20, 100]]), "2", 0),
    (with_lines([["Your name", "No.", "Which track?", "Have you\ncoded?", "Score", "Score"],
                 ["{a}", "{b}", "{c}", "{d}", "{e}", "{f}"]]), "2-4", 1),
    (with_lines([["", "", "", "", "points", "words"]]), "2", 1),
    (with_lines(below=[["Class average", "", "", "", *MEANS], ["SD", "", "", "", 2, 9]]),
     "14-15", 1),
    (with_lines(below=[["Overall", "", "", "", *MEANS]]), "14", 0),
    (with_lines(below=[[], ["Source: the registry", *[""] * 5]]), "15", 0),
    (with_lines(below=[["Confidential", *[""] * 5]]), "14", 0),
    (with_lines([["Class average", 390, "Data", "No", 11, 70]]), "2", 0),
    (as_csv([HEADER, *ROWS[:10], ["Total", "", "", "", "", sum(row[5] for row in ROWS[:10])],
             *ROWS[10:]]), "12", 1),
], ids=["points", "survey", "units", "means", "unlabelled means", "footer", "lone cell",
        "stale means", "people under a total"])
def test_a_line_that_is_no_row_is_named_with_the_option_that_passes_over_it(text, lines, status):
    assert f"--skip-lines {lines}" in run(*SPLIT, "--quiet", text=text, status=status).err
    assert warnings(text, "--skip-lines", lines) == ""
    assert front(text, "--skip-lines", lines) == front(CLEAN)


@pytest.mark.parametrize("text", [
    with_lines(below=[[], ["Source: the registry"], ["* provisional"]]),
    "[Header]\n" + "".join(f"Key {i},value\n" for i in range(20)) + "\n[Data]\n" + CLEAN])
def test_remarks_and_a_long_preamble_are_left_out(text):
    assert front(text) == front(CLEAN)


def test_someone_added_after_an_empty_line_is_kept():
    text = with_lines(below=[[], ["Maria de la Cruz", *[""] * 5]])
    assert result(*SPLIT, text=text)["ids"][-1] == "Maria de la Cruz"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_skipped_lines_keep_the_others_numbers(ending):
    text = with_lines([['"'], ["junk"]]).replace('""""', '"').replace("\n", ending)
    assert front(text, "--skip-lines", "3,2") == front(CLEAN)
    assert "line 10, column 6" in refusal(*SPLIT, "--skip-lines", "2-3",
                                          text=text.replace(f"{ROWS[6][4]},{ROWS[6][5]}", "1,oops"))


@pytest.mark.parametrize("lines", ["0", "3-2", "x", "1-2-3", "", "99"])
def test_bad_lines_to_skip(lines):
    assert "--skip-lines" in refusal(*SPLIT, "--skip-lines", lines, status=2, text=CLEAN)


def test_a_table_that_lost_lines_is_not_written_over_its_input(tmp_path):
    path = tmp_path / "people.csv"
    path.write_text(with_lines(below=[[], ["Source: the registry"]]))
    for options in [], ["--skip-lines", 15]:
        assert "would replace" in refusal("split", path, "--groups", 2, "-o", path, *options,
                                          status=2)


def test_a_table_without_a_header():
    text = as_csv(ROWS)
    assert "--no-header" in refusal(*SPLIT, text=text)
    assert front(text, "--no-header") == front(CLEAN)
    printed = run(*SPLIT, "--no-header", "--balance", 4, text=text).out
    assert cells(printed)[0] == [*"123456", "group"] and len(records(printed)) == 12
    assert run("score", "-", "--labels", "group", "--quiet", text=printed).err == ""


@pytest.mark.parametrize("text", ["Ada,23\nBo,31\nCy,45\nDi,52\n", "Ada\nBo\nCy\nDi\n"])
def test_a_header_that_may_be_data_is_named(text):
    assert "--no-header" in warnings(text)


@pytest.mark.parametrize("header", ["name,2019,2020", "name,0,1"])
def test_numbers_may_name_columns(header):
    assert warnings(f"{header}\na,2000,1\nb,2030,5\nc,0,2050\nd,3,3\n") == ""


def test_a_header_that_lacks_names():
    assert "missing names" in refusal(*SPLIT, text="Name,,,,,\n" + as_csv(ROWS))


@pytest.mark.parametrize("form", ["3/4/2025 {}:05:30", "2026/09/14 {}:28:53 AM GMT+1",
                                  "2026-09-14T{:02}:10:00.5Z", "14.09.2026 {}:10 CET"])
def test_a_time_stamp_is_left_out_unless_it_is_asked_for(form):
    text = as_csv([["When", *HEADER], *([form.format(i + 1), *row] for i, row in enumerate(ROWS))])
    assert front(text) == front(CLEAN) and result(*SPLIT, text=text)["ids"][0] == "Person 0"
    assert "time stamp: When" in run(*SPLIT, text=text).err
    assert distances("-", "--columns", "When", "--dates", "dmy", text=text)[0][1] > 0


@pytest.mark.parametrize("mark", ["x", "\u2713", "Yes", "1", "Extra", "SEN"])
def test_one_mark_or_nothing_is_true_or_false(mark):
    ticked = [i % 4 == 0 for i in range(12)]
    assert (distances("-", text=with_column([mark * tick for tick in ticked]))
            == distances("-", text=with_column(ticked)))


def test_one_gap_in_a_constant_column_stays_missing():
    assert "1 missing" in run(*SPLIT, text=with_column([""] + ["UK"] * 11)).err


@pytest.mark.parametrize("form", ["{}. {}", "{} - {}", "{} ({})"])
def test_numbered_steps_are_ordered(form):
    steps = [form.format(*step) for step in [(1, "none"), (2, "a bit"), (3, "much"), (10, "all")]]
    text = with_column(steps[i * 3 % 4] for i in range(1, 13))
    assert distances("-", text=text) == distances("-", "--ordinal", "Extra=" + ",".join(steps),
                                                  text=text)


@pytest.mark.parametrize("values, options, hint", [
    (["Often", "Never", "Always"] * 4, [], "--ordinal 'Extra=Never,Often,Always'"),
    (["C;R;SQL", "C;R", "Excel"] * 4, [], "--sets 'Extra'"),
    (["Lee", "Lee", *"ABCDEFGHIJ"], [], "--ignore 'Extra'"),
    (["1E1", "2E3", "1E12"] * 4, [], "--nominal 'Extra'"),
    ([1, 2, 3, 4] * 3, ["--balance", "Extra"], "--nominal 'Extra'")])
def test_a_hint_names_the_option_that_may_suit_a_column(values, options, hint):
    assert hint in run(*SPLIT, *options, text=with_column(values)).err
    option, value = hint.replace("'", "").split()
    assert "Hint" not in run(*SPLIT, *options, option, value, text=with_column(values)).err


def test_a_score_out_of_so_many_is_a_number():
    assert (distances("-", text=with_column(f"{i % 5} / 4" for i in range(12)))
            == distances("-", text=with_column(i % 5 / 4 for i in range(12))))
    assert "plain numbers" in run(*SPLIT, text=with_column(f"{i % 7} kg" for i in range(12))).err


def test_places_and_names_with_commas_are_no_lists():
    values = ["Lyon, France", "Paris, France", "Bonn, Germany"] * 4
    assert "Hint" not in run(*SPLIT, text=with_column(values)).err


@pytest.mark.parametrize("values", [
    [20231234 + 977 * i * i for i in range(12)],
    ["", *(f"(555) 010-{1000 + 37 * i}" for i in range(11))],
    ["", "none", "none", "I would like to sit near a window", "", "Please not on a Monday",
     *[""] * 6]], ids=["numbers", "phones", "comments"])
def test_a_column_that_tells_nothing_draws_a_warning(values):
    assert "column Extra" in (said := warnings(with_column(values))) and "--ignore" in said
    assert warnings(with_column(values), "--ignore", "Extra") == ""


@pytest.mark.parametrize("years, span", [
    (["65", "72", "01"], "1965 to 2001"), (["31", "48", "77"], "1931 to 1977"),
    (["45", "52", "60"], "1945 to 1960"), (["24", "27", "31"], "2024 to 2031"),
    (["2065", "1972", "2001"], "1972 to 2065")])
def test_the_century_of_a_short_year(years, span):
    assert span in run("distance", "-", text="born\n" + "".join(f"1/31/{y}\n" for y in years)).err


def test_stray_quotes_that_join_rows():
    text = CLEAN.replace("Person 3", '"Person 3').replace("Person 5", 'Person 5"')
    assert "lines 5-7 look like 3 rows" in warnings(text)


def test_the_parser_reads_what_pythons_writes():
    draw = random.Random(1)
    rows = [[f"r{i}", i, "".join(draw.choices('a,";\n\r 5', k=draw.randint(0, 6)))]
            for i in range(200)]
    text = as_csv([["id", "x", "text"], *rows], lineterminator="\r\n")
    printed = run(*SPLIT, "--columns", "x", "--separator", ",", "--verbatim", text=text).out
    assert [row[2] for row in cells(printed)[1:]] == [row[2] for row in rows]


def test_fingerprints_count_no_padding_and_keep_ids_as_typed():
    text = "#num_bits=12\n0ff0\t1\n0f00\t1.0\n0f01\tc\n"
    assert distances("-", "--input", "fps", text=text)[0] == pytest.approx([0, 0, 0.2])


def test_a_packed_file_is_named_so():
    assert "unpack it first" in refusal(*SPLIT, text=gzip.compress(CLEAN.encode()))


@pytest.mark.parametrize("above", ["Distances in km\n", "Distances,,,\n\n", "sep=,\n"])
def test_a_matrix_may_have_a_title(above):
    matrix = ",a,b,c\na,0,1,2\nb,1,0,3\nc,2,3,0\n"
    assert distances("-", "--input", "matrix", text=above + matrix)[1] == [1, 0, 3]


def test_a_matrix_may_have_no_header():
    assert distances("-", "--input", "matrix", "--no-header", text="0,1\n1,0\n")[1] == [1, 0]


def test_a_rule_that_names_rows_by_another_column(tmp_path):
    text = as_csv([["Mail", *HEADER], *([f"p{i}@example.org", *row] for i, row in enumerate(ROWS))])
    (rules := tmp_path / "rules.csv").write_text("rule,id,target\napart,Person 1,Person 2\n")
    assert "--id 'Name'" in refusal(*SPLIT, "--rules", rules, text=text)


@pytest.mark.parametrize("options, sizes", [
    (["--sizes", "80%,20%"], [10, 2]), (["--sizes", "33.3%,33.3%,33.3%"], [4, 4, 4]),
    (["--sizes", "30%,30%,40%"], [4, 3, 5]), (["--sizes", "25%,25%", "--subset"], [3, 3]),
    (["--groups", 2, "--size", 4, "--subset"], [4, 4]), (["--groups", 4, "--size", 5], [3] * 4),
    (["--groups", 2, "--size", "4-5", "--subset"], [5, 5])])
def test_ways_of_giving_sizes(options, sizes):
    labels = result("split", "-", *options, *QUICK, text=CLEAN)["front"][0]["labels"]
    assert [labels.count(group) for group in range(max(labels) + 1)] == sizes


@pytest.mark.parametrize("options, status, cause", [
    (["--sizes", "80%,30%"], 1, "110%"), (["--sizes", "50%,20%"], 1, "70%"),
    (["--sizes", "99%,1%"], 1, "empty"), (["--sizes", "50%,6"], 2, "'6'"),
    (["--groups", 4, "--size", 4, "--subset"], 1, "16"), (["--groups", 2, "--size", 4], 1, "8")])
def test_sizes_that_cannot_be(options, status, cause):
    assert cause in refusal("split", "-", *options, status=status, text=CLEAN)


def test_a_reader_who_stops_early_causes_no_message():
    text = as_csv([["x"], *([i * i] for i in range(500))])
    done = subprocess.run(["sh", "-c", '"$0" distance - --quiet | head -n 1', ANTICLUST],
                          input=text, text=True, capture_output=True, check=True)
    assert done.stdout.startswith("id,1,2") and done.stderr == ""


def test_an_output_that_fails_does_not_cost_the_others(tmp_path):
    page = tmp_path / "report.html"
    done = run("split", TEAM, "--groups", 2, *QUICK, "--json", "/dev/full", "--report", page,
               status=1)
    assert "cannot write /dev/full" in done.err
    assert done.out == run("split", TEAM, "--groups", 2, *QUICK).out and page.exists()


def test_a_hang_up_while_writing_leaves_no_hidden_file(tmp_path):
    (table := tmp_path / "rows.csv").write_text(as_csv([["x"], *([i * i] for i in range(20000))]))
    with subprocess.Popen(["env", "--default-signal=HUP", ANTICLUST, "distance", table, "--quiet",
                           "-o", tmp_path / "out.csv"]) as process:
        while len(os.listdir(tmp_path)) == 1 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGHUP)
    assert process.returncode == 130 and os.listdir(tmp_path) == ["rows.csv"]


@pytest.mark.parametrize("stream, limit", [("yes ''", "more rows than the limit"),
                                           ("tr '\\0' a < /dev/zero", "limit of 128 MiB")])
def test_an_endless_input_is_refused_at_the_limit(stream, limit):
    done = subprocess.run(["sh", "-c", f'{stream} | "$0" distance -', ANTICLUST], text=True,
                          capture_output=True, check=False)
    assert done.returncode == 1 and limit in done.stderr


def test_score_estimates_a_huge_table():
    draw = random.Random(1)
    text = as_csv([["x", "arm"], *([round(draw.random(), 4), i % 2] for i in range(150000))])
    values = dict(cells(run("score", "-", "--labels", "arm", "--quiet", text=text).out))
    # Two uniform numbers lie a third apart on average.
    assert values["diversity"] == ""
    assert float(values["diversity_estimate"]) == pytest.approx(75000 * 74999 / 3, rel=0.02)

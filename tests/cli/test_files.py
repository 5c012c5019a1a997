"""A table saved in any usual way reads as its clean form does, or is refused with the cause."""
import datetime
import random
import re
import unicodedata

import pytest
from command import JOBS, QUICK, as_csv, cells, column, distances, records, refusal, result, run

HEADER, *ROWS = cells((JOBS / "applicants.csv").read_text())[:41]
TABLE = [HEADER, *ROWS]
CLEAN = as_csv(TABLE)
SPLIT = ["split", "-", "--groups", 4, *QUICK]


def changed(name, change, table=TABLE):
    at = HEADER.index(name)
    return [table[0], *([*row[:at], change(row[at], i) if row[at] else "", *row[at + 1:]]
                        for i, row in enumerate(table[1:]))]


def each_number(change):
    table = TABLE
    for name in "Grade", "Credits", "Attendance":
        table = changed(name, lambda cell, _: change(cell), table)
    return table


def missing_as(text):
    return as_csv([HEADER, *([cell or text for cell in row[:-1]] + row[-1:] for row in ROWS)])


SAVED = {
    "semicolons": as_csv(TABLE, delimiter=";"),
    "tabs": as_csv(TABLE, delimiter="\t"),
    "excel's sep line": "sep=;\n" + as_csv(TABLE, delimiter=";"),
    "byte order mark": "\ufeff" + CLEAN,
    "crlf": as_csv(TABLE, lineterminator="\r\n"),
    "cr": as_csv(TABLE, lineterminator="\r"),
    "no last line end": CLEAN.rstrip("\n"),
    "all quoted": as_csv(TABLE, quoting=1),
    "spaces after commas": as_csv(TABLE, quoting=1).replace('","', '", "'),
    "outer spaces": as_csv([[f" {cell}\u00a0" for cell in row] for row in TABLE]),
    "quoted line break": as_csv(changed("Name", lambda cell, _: cell.replace(" ", ",\r\n"))),
    "inch mark": CLEAN.replace("Applicant 002", '5" nail'),
    "empty rows": CLEAN.replace("\nApplicant 003", "\n\n,,,\n  \nApplicant 003") + ",,,,\n\n",
    "trailing empty columns": as_csv([row + ["", ""] for row in TABLE]),
    "title": "Applicants, spring\n\n" + CLEAN,
    "padded title": "Applicants" + "," * 9 + "\nExported,2024-01-05" + "," * 8 + "\n" + CLEAN,
    "remarks": "# made by a script\n" + CLEAN,
    "pandas index": as_csv([["", *HEADER], *([i, *row] for i, row in enumerate(ROWS))]),
    "index saved twice": as_csv([["", "Unnamed: 0", *HEADER],
                                 *([i, i, *row] for i, row in enumerate(ROWS))]),
    "r row names": as_csv([["", *HEADER[1:]], *ROWS], quoting=1),
    "r write.table": as_csv([HEADER[1:], *ROWS], delimiter="\t"),
    "joined with cat": as_csv([HEADER, *ROWS[:20], HEADER, *ROWS[20:]]),
    "decimal commas": as_csv(each_number(lambda cell: cell.replace(".", ",")), delimiter=";"),
    "quoted decimal commas": as_csv(each_number(lambda cell: cell.replace(".", ","))),
    "exponents": as_csv(each_number(lambda cell: f"{float(cell):.6E}")),
    "percent": as_csv(changed("Attendance", lambda cell, _: f"{100 * float(cell):.1f}%")),
    "currency": as_csv(changed("Credits", lambda cell, _: f"${cell}")),
    "NA": missing_as("NA"), "n/a": missing_as("n/a"), "#N/A": missing_as("#N/A"),
    "NaN": missing_as("NaN"), "None": missing_as("None"), "dot": missing_as("."),
    "true and false": as_csv(changed("Referral", lambda cell, i: {
        "TRUE": ["yes", "True", "Y", "1"], "FALSE": ["no", "false", "N", "0"]}[cell][i % 4])),
    "case": as_csv(changed("Major", lambda cell, i: cell.upper() if i % 2 else cell)),
    "unicode form": as_csv(changed("University", lambda cell, i: unicodedata.normalize(
        ["NFC", "NFD"][i % 2], cell + "é"))),
}


@pytest.fixture(scope="module")
def clean_front():
    return result(*SPLIT, text=CLEAN)["front"]


@pytest.mark.parametrize("kind", SAVED)
def test_saved_file_gives_the_clean_front(kind, clean_front):
    assert SAVED[kind] != CLEAN
    assert result(*SPLIT, text=SAVED[kind])["front"] == clean_front


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16"])
def test_other_encodings_need_the_option(encoding, clean_front):
    text = CLEAN.replace("Applicant 002", "Zoë").encode(encoding)
    assert "--encoding" in refusal(*SPLIT, text=text)
    found = result(*SPLIT, "--encoding", encoding, text=text)
    assert found["front"] == clean_front and found["ids"][1] == "Zoë"


def gaps(*written, options=(), separator=";"):
    """The first value's distances to the others, as the command reads them."""
    text = as_csv([["id", "x"], *([f"r{i}", cell] for i, cell in enumerate(written))],
                  delimiter=separator)
    return distances("-", "--distance", "manhattan", *options, text=text)[0][1:]


@pytest.mark.parametrize("cell, value", [
    ("1,234,567.5", 1234567.5), ("1.234.567,5", 1234567.5), ("1\u202f234,5 €", 1234.5),
    ("1'234.5", 1234.5), ("12,34,567", 1234567), ("(£1,234.50)", -1234.5), ("\u22123", -3),
    ("-$3", -3), ("72,1 %", 0.721), ("１２", 12), (".5", 0.5), ("+1e3", 1000)])
def test_number_spellings(cell, value):
    assert gaps(cell, "0", "-1") == [abs(value), abs(value + 1)]


def test_numbers_are_rounded_as_python_rounds_them():
    draw = random.Random(1)
    written = [f"{draw.uniform(0, 10) * 10 ** draw.randint(-12, 12):.{draw.randint(1, 21)}g}"
               for _ in range(300)] + ["9007199254740993", "9007199254740993.001"]
    assert gaps("0", *written, separator=",") == [float(cell) for cell in written]


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y",
                                  "%B %d, %Y", "%Y-%m-%dT12:30:00+02:00", "%m/%d/%Y 3:04 PM"])
def test_dates_are_days(form):
    days = [datetime.date(2023, 12, 25), datetime.date(2024, 3, 1), datetime.date(1999, 1, 2)]
    assert gaps(*(day.strftime(form) for day in days)) == pytest.approx(
        [abs((day - days[0]).days) for day in days[1:]])


@pytest.mark.parametrize("written, option, readings", [
    (("1.234", "2.500"), "--decimal", {".": 1.266, ",": 1266}),
    (("1,234", "950"), "--decimal", {".": 284, ",": 948.766}),
    (("01/02/2024", "01/03/2024"), "--dates", {"dmy": 29, "mdy": 1})])
def test_ambiguity_names_the_option_that_settles_it(written, option, readings):
    message = refusal("distance", "-", text="id;x\na;{}\nb;{}\n".format(*written))
    assert "line 2, column 2 (x)" in message and option in message
    for value, gap in readings.items():
        assert gaps(*written, options=[option, value]) == [pytest.approx(gap)]


def test_another_column_settles_the_decimal_mark():
    text = "x;y\n1.000;0,5\n2.000;0,5\n"
    assert distances("-", "--distance", "manhattan", text=text)[0][1] == 1000


@pytest.mark.parametrize("text, cause", [
    (CLEAN.replace("219.4", "Inf"), r"line 3, column 7 \(Credits\): 'Inf'"),
    (CLEAN.replace("219.4", "12 kg"), r"line 3, column 7 \(Credits\): '12 kg'"),
    (CLEAN.replace("219.4", "219,4,0"), "line 3: there are 11 cells"),
    (CLEAN.replace("Applicant 002", '"Applicant 002'), "line 3, column 1: the quote"),
    (CLEAN + "Applicant 99,UBC\n", "line 42: there are only 2 cells"),
    (as_csv(ROWS), "line 1.*header"),
    (CLEAN.replace("Major", "gender"), "line 1, column 5.*name too"),
    ("x,y\n$1,1\n€2,2\n", "line 3.*unit"),
    ("x,y\n45%,1\n50,2\n", "line 3.*no % sign"),
    ("name,x\na,1\nb,2\nTotal,3\n", "line 4.*totals"),
    ("name,x\n,-\na,1\nb,2\nc,3\n", "line 2.*units"),
    ("a;b,c\n1;2,3\n", "--separator"),
    ("x\n1,5\n2,5\n", "--separator"),
    (b"PK\x03\x04\x14\x00", "save the sheet as CSV"),
    ("", "is empty"), ("a,b\n", "no rows"),
    ("a,b\n1," + "x" * (2 ** 20 + 1), "line 2.*limit of 1 MiB"),
    ("a," * 100002 + "\n", "limit of 100000"),
], ids=lambda value: str(value)[-24:])
def test_refusal_names_the_cause(text, cause):
    assert re.search(cause, refusal(*SPLIT, text=text))


def test_none_is_a_category_and_the_summary_says_what_was_missing():
    text = "stage,region\nNone,NA\nNone,EU\nII,NA\nII,EU\n"
    summary = run("distance", "-", text=text).err
    assert re.search(r"stage +nominal, 2 values \(None, II\)\n", summary)
    assert re.search(r"region .*2 missing \(NA\)", summary)
    assert distances("-", text=text)[0] == [0, 0, 1, 1]
    assert distances("-", "--missing", "", text=text)[0] == [0, 0.5, 0.5, 1]


def test_a_header_with_a_gap_is_not_taken_for_a_title():
    done = run("distance", "-", text="name,,x,y\na,p,,1\nb,q,2,2\nc,r,3,4\nd,s,5,1\n")
    assert cells(done.out)[0] == ["id", "a", "b", "c", "d"] and "column 2" in done.err


def test_declared_missing_number():
    text = "x,y\n0,0\n-99,1\n4,2\n"
    assert distances("-", "--missing", "-99", text=text)[0] == [0, 0.5, 1]


def test_merging_by_case_warns_and_can_be_turned_off():
    text = column("genotype", ["Aa", "AA", "Aa"])
    assert "--keep-case" in run("distance", "-", text=text).err
    assert distances("-", text=text)[0] == [0, 0, 0]
    assert distances("-", "--keep-case", text=text)[0] == [0, 1, 0]


def test_warnings_of_likely_mistakes():
    text = "no,kind\n" + "".join(f"{i},{'cat.' if i == 103 else 'cat'}\n" for i in range(101, 109))
    summary = run("distance", "-", text=text).err
    assert "column no looks like an id" in summary and "'cat' and 'cat.'" in summary


def test_mistyped_column_gets_the_nearest_match():
    assert "did you mean 'Gender'?" in refusal(*SPLIT, "--balance", "gendre", text=CLEAN)


def test_output_keeps_the_dialect_and_the_cells():
    table = changed("Major", lambda cell, i: f" {cell}\n;" if i % 2 else f'{cell} "x"')
    printed = run(*SPLIT, text="\ufeff" + as_csv(table, delimiter=";", lineterminator="\r\n")).out
    assert printed.startswith("\ufeffName;") and printed.endswith("\r\n")
    assert [row[:-1] for row in cells(printed[1:], ";")] == table


def test_capacities_and_rules_may_be_saved_another_way(tmp_path):
    rooms, rules = tmp_path / "rooms.csv", tmp_path / "rules.csv"
    rooms.write_text("\ufeffRooms;;\r\n;;\r\n;Room;Capacity\r\n0;Café;20,0\r\n1;Hall;20\r\n")
    rules.write_text("Target\tRule\tID\nCAFE\u0301 \tAllow\tapplicant 001\n\n"
                     "Applicant 001\tAPART\t Applicant 002\n")
    printed = records(run("split", "-", "--capacities", rooms, "--rules", rules, *QUICK,
                          text=CLEAN).out)
    assert [row["group"] for row in printed[:2]] == ["Café", "Hall"]


HOSTILE = ["=1+1", "+SUM(A1)", "@cmd", "-2+3", "'=x", "<script>", "\x1b[31mred", "-5", "O'Neil"]


def test_text_stays_text():
    text = as_csv([["name", "kind", "x"],
                   *([name, HOSTILE[6 * (i % 2)], -i] for i, name in enumerate(HOSTILE))])
    done = run("split", "-", "--groups", 2, *QUICK, text=text)
    assert [row["name"] for row in records(done.out)] == [
        "'=1+1", "'+SUM(A1)", "'@cmd", "'-2+3", *HOSTILE[4:]]
    assert records(done.out)[1]["x"] == "-1"
    assert "\x1b" not in done.err and "\\x1b[31mred" in done.err
    assert result("score", "-", "--labels", "group", text=done.out)["ids"] == [
        name.lstrip("'") for name in HOSTILE]
    verbatim = run("split", "-", "--groups", 2, "--verbatim", *QUICK, text=text).out
    assert [row["name"] for row in records(verbatim)] == HOSTILE

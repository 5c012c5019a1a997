"""Users' text stays text in the page, in the table that it saves, and in the terminal."""
import csv
import io
import os
import re

import pytest

from runs import Run, saved_rows

HOSTILE = ["<script>window.ran=1</script>", "</script><img src=x onerror='window.ran=1'>",
           "<!--<script>", "=1+1", "@SUM(A1)", "\x1b[31mred\x07", 'a "quoted", &amp; b',
           "{{script}}", "two\nlines", "\u202eevil\u2028", "%s%n", "日本語"]


@pytest.fixture(scope="module", name="run")
def hostile_run(tmp_path_factory):
    """The same texts serve as ids, column names, categories and group names."""
    folder = tmp_path_factory.mktemp("text")
    rows = [[text, *(HOSTILE[(row + column) % 12 // 2 * 2 + column % 2] for column in range(12))]
            for row, text in enumerate(HOSTILE)]
    table = saved_rows(folder, [["id", *HOSTILE], *rows], os.fsdecode(b"<i>\xff'.csv"))
    groups = saved_rows(folder, [["group", "room"], *([text, 2] for text in HOSTILE[:6])], "g.csv")
    return Run(folder, "split", table, "--id", "id", "--capacities", groups,
               "--balance", HOSTILE[1])


def test_the_page_shows_it_as_typed_and_runs_none_of_it(browser, run):
    browser.open(run.page)
    assert browser.evaluate("window.ran") is None
    assert browser.each("script, img", "node.tagName") == ["SCRIPT", "SCRIPT"]
    assert sorted(browser.texts("#members li")) == sorted(HOSTILE)
    assert browser.texts("#members h3 bdi") == HOSTILE[:6]
    assert browser.texts("#distributions h3") == HOSTILE
    assert set(browser.texts(".levels bdi")) == set(HOSTILE)
    assert HOSTILE[1] in browser.texts(".rules code")[1]
    assert "<i>?'.csv" in browser.text("#job")


def test_the_saved_table_has_no_formula(browser, run):
    browser.open(run.page)
    content = browser.download("#save")[1]
    assert content == run.table
    rows = list(csv.reader(io.StringIO(content.decode(), newline="")))
    assert {"'=1+1", "'@SUM(A1)"} <= {row[-1] for row in rows}
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row)


def test_the_terminal_gets_no_control_character(run):
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e\u2028]", run.summary)
    assert {r"\x1b[31mred\x07", r"two\nlines", "%s%n"} <= {line[0] for line in run.balance_lines()}


def test_a_name_as_long_as_an_essay_is_cut_between_characters(tmp_path):
    rows = [["x", "answer"], *([row, "a" + "é" * 5000 * (row % 2)] for row in range(8))]
    run = Run(tmp_path, "split", saved_rows(tmp_path, rows), "--groups", 2)
    assert run.data["columns"][1]["levels"] == ["a", "a" + "é" * 149 + "…"]

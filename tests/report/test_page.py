"""The HTML report, in headless Chromium."""
import os
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from runs import COMMAND, HIRING, JOBS, MBPI, Run, anticlust, people, saved, saved_rows

FEW_MEGABYTES = 5e6


def members(browser):
    return browser.each("#members .card", "[...node.querySelectorAll('li')].map(x => x.innerText)")


def assert_members(browser, run, point):
    ids, labels = np.array(run.result["ids"]), run.labels(point)
    groups = [*range(len(run.result["groups"])), *([-1] if labels.min() < 0 else [])]
    assert members(browser) == [list(ids[labels == group]) for group in groups]


def opened(browser, folder, *words):
    run = Run(folder, *words)
    browser.open(run.page)
    return run


def number(text):
    return float(re.sub(r"[^\d.]", "", text))


@pytest.fixture(scope="module", name="split")
def three_groups(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    run = Run(folder, "split", saved(folder, people(60)), "--groups", 3, "--seed", 7, *MBPI)
    assert len(run.result["front"]) > 2
    return run


@pytest.fixture(name="run")
def three_groups_opened(browser, split):
    browser.open(split.page)
    return split


def test_the_page_asks_for_nothing_but_itself(browser, run):
    requests = browser.seen("Network.requestWillBeSent")
    assert [event["request"]["url"] for event in requests] == [run.page.as_uri()]


def test_the_chosen_point_is_shown_and_saved_at_first(browser, run):
    assert browser.text("h1") == "60 rows in 3 groups"
    assert_members(browser, run, run.result["chosen"])
    assert browser.download("#save")[1] == run.table


def test_a_click_shows_that_partition_and_saves_it(browser, run):
    for point in 0, len(run.result["front"]) - 1:
        browser.click(f".point[data-point='{point}']")
        assert_members(browser, run, point)
        values = run.result["front"][point]
        assert [number(text) for text in browser.texts("#measures b")[:2]] == pytest.approx(
            [values["diversity"], values["dispersion"]], rel=1e-3)
        means = browser.texts("#distributions .card:first-child td.strong")[:3]
        assert [number(text) for text in means] == pytest.approx(
            list(people(60).age.groupby(run.labels(point)).mean()), abs=0.051)
        assert browser.download("#save") == (f"groups-point-{point + 1}.csv", run.table_of(point))


def test_a_near_miss_and_the_arrows_pick_points_too(browser, run):
    browser.click(".point[data-point='0']", aside=15)
    assert browser.each(".point.shown", "node.dataset.point") == ["0"]
    browser.click("#next")
    assert_members(browser, run, 1)


def test_the_command_on_the_page_reproduces_the_point_shown(browser, tmp_path, split):
    run = opened(browser, tmp_path, *split.words, "--pick", "dispersion")
    browser.click(".point[data-point='0']")
    version = anticlust("--version").stdout.decode().split()[1]
    assert f"anticlust {version} · seed 7" in browser.text("#reproduce")
    words = shlex.split(browser.text("#reproduce pre"))
    again = subprocess.run([COMMAND, *words[1:]], capture_output=True, check=True)
    assert again.stdout == split.table_of(0) != run.table


def test_concordance_is_what_each_end_gives_up(browser, run):
    first, *_, last = run.result["front"]
    losses = [1 - first["dispersion"] / last["dispersion"],
              1 - last["diversity"] / first["diversity"]]
    shown = [number(text) / 100 for text in browser.texts("#concordance b")[1:]]
    assert shown == pytest.approx(losses, rel=0.05)


def test_missing_cells_have_their_own_share_and_imbalance(browser, run):
    shares = browser.texts("#distributions .card:nth-child(2) tbody td:last-child")[:3]
    truth = people(60).income.isna().groupby(run.labels()).mean()
    assert [number(text) / 100 for text in shares] == pytest.approx(list(truth), abs=0.001)
    assert "income missing cells" in browser.texts("#imbalance tbody th")


def test_it_prints_on_a_few_pages_without_its_controls(browser, run):
    assert 2 <= len(re.findall(rb"/Type /Page\b", browser.pdf())) <= 4
    browser.call("Emulation.setEmulatedMedia", media="print")
    visible = [browser.text("#save"), browser.text("#reproduce h2")[:9]]
    browser.call("Emulation.setEmulatedMedia", media="")
    assert visible == ["", "Reproduce"]


@pytest.mark.parametrize("objective, tile", [
    ("diversity", "Diversity"), ("dispersion", "Diversity"), ("variance", "Variance"),
    ("kplus", "k-plus")])
def test_a_single_objective_has_one_point(browser, tmp_path, objective, tile):
    run = opened(browser, tmp_path, "split", saved(tmp_path, people(30).dropna(axis=1)),
                 "--groups", 3, "--objective", objective)
    value = run.result["front"][0].get(tile.lower().replace("-", ""))
    assert browser.texts("#measures h3")[0] == tile
    assert number(browser.texts("#measures b")[0]) == pytest.approx(value, rel=1e-3)
    assert browser.text("#pick") == "" and "cannot show" in browser.text("#concordance")
    assert browser.download("#save") == ("groups.csv", run.table)


def test_optimal_is_said_only_of_a_value_at_its_bound(browser, tmp_path):
    run = opened(browser, tmp_path, "split", saved(tmp_path, people(15)), "--groups", 3,
                 "--method", "exact")
    assert len(run.result["front"]) > 1
    for index, point in enumerate(run.result["front"]):
        browser.evaluate(f"show({index})")
        proof, bound = browser.texts("#measures p")[1], run.result["bounds"]["dispersion"]
        if point["dispersion"] == bound:
            assert proof == "proved optimal"
        elif point["dispersion"] < 0.8 * bound:
            assert number(proof) == pytest.approx(bound, rel=1e-3)
        else:
            assert 1 <= number(proof) / 100 / (1 - point["dispersion"] / bound) < 1.11


def test_the_saved_table_keeps_the_form_of_the_input(browser, tmp_path):
    frame = people(20).assign(team=["a;b"] * 2 + ["c"] * 2 + [""] * 16, last="é")
    path = saved(tmp_path, frame, sep=";", decimal=",", lineterminator="\r\n", encoding="utf-8-sig")
    run = opened(browser, tmp_path, "split", path, "--fixed", "team", "--group-column", "team",
                 "--capacities", saved_rows(tmp_path, [["team", "room"], ["a;b", 10], ["c", 10]],
                                            "teams.csv"))
    assert browser.download("#save")[1] == run.table


def test_a_subset_lists_the_rows_left_out(browser, tmp_path):
    run = opened(browser, tmp_path, "split", saved(tmp_path, people(40)), "--sizes", "6,6",
                 "--subset")
    assert browser.text("h1") == "12 of 40 rows in 2 groups"
    assert_members(browser, run, None)
    assert browser.download("#save")[1] == run.table


def test_the_hiring_job_shows_its_rules_kept(browser, tmp_path):
    run = opened(browser, tmp_path, "split", *HIRING)
    assert [rule.split()[0] for rule in browser.texts(".rules code")] == [
        "--capacities", "--fixed", "--rules"]
    assert browser.texts(".rules td:last-child") == ["✓ Kept"] * 3
    assert_members(browser, run, None)


def test_score_shows_which_rules_are_broken(browser, tmp_path):
    path = saved_rows(tmp_path, [["name", "x", "couple", "rival", "arm"], *zip(
        "abcdef", range(6), "PPQQRR", ["u", "", "", "", "", "u"], "112122")])
    opened(browser, tmp_path, "score", path, "--labels", "arm", "--together", "couple",
           "--apart", "rival")
    assert browser.each(".rules tbody tr", "[...node.cells].map(x => x.lastChild.textContent)") == [
        ["--together couple", "3", "✗ 1 broken"], ["--apart rival", "1", "✓ Kept"]]
    assert "c and d must stay together" in browser.text(".findings")
    assert browser.texts("#tiles b")[0] == "1 broken"


def test_the_report_of_score_holds_no_ignored_column(tmp_path):
    frame = people(20).assign(arm=np.arange(20) % 2, remark="confidential")
    run = Run(tmp_path, "score", saved(tmp_path, frame), "--labels", "arm", "--ignore", "remark")
    assert "p19" in run.data["ids"] and b"confidential" not in run.page.read_bytes()


def test_the_published_split(browser, tmp_path):
    if "ANTICLUST_DATA" not in os.environ:
        pytest.skip("ANTICLUST_DATA is not set")
    path = Path(os.environ["ANTICLUST_DATA"]) / "schaper2019.csv"
    opened(browser, tmp_path, "score", path, "--labels", "list")
    assert members(browser) == [list(words) for _, words in pd.read_csv(path).groupby("list").item]


def test_groups_of_one_have_no_dispersion(browser, tmp_path):
    opened(browser, tmp_path, "split", saved(tmp_path, people(5)), "--groups", 5)
    assert browser.texts("#measures b")[1] == "–"
    assert not re.search("NaN|undefined|null", browser.text("main"))


def test_a_matrix_has_members_but_no_columns(browser, tmp_path):
    cells = np.triu(np.random.default_rng(1).random((30, 30)), 1)
    path = saved(tmp_path, pd.DataFrame(cells + cells.T).add_prefix("r"))
    run = opened(browser, tmp_path, "split", path, "--input", "matrix", "--groups", 5, *MBPI)
    assert browser.text("#distributions") == browser.text("#imbalance") == ""
    assert_members(browser, run, None)
    assert browser.download("#save")[1] == run.table


def test_a_wide_table_is_cut_to_the_least_balanced_columns(browser, tmp_path):
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(600, 300)).round(4)).add_prefix("x")
    run = opened(browser, tmp_path, "split", saved(tmp_path, frame), "--groups", 40,
                 *MBPI)
    assert run.page.stat().st_size < FEW_MEGABYTES
    assert "Of 300 columns, this report shows the 200" in browser.text("#imbalance")
    assert "first 20 of 40 groups" in browser.text("#distributions > .content > .note")
    assert "only the ids and groups" in browser.text("#members")
    assert browser.download("#save")[1].decode().splitlines() == [
        "id,group", *(f"{row + 1},{label + 1}" for row, label in enumerate(run.labels()))]

    bare = [index for index, point in enumerate(run.data["points"]) if "balance" not in point]
    browser.evaluate(f"show({bare[0]})")
    assert "leaves out this point's charts" in browser.text("#distributions")
    assert_members(browser, run, bare[0])


def test_a_large_table_gives_a_small_page_that_says_what_it_leaves_out(browser, tmp_path):
    frame = people(100000).assign(arm=np.arange(100000) % 25000)
    run = opened(browser, tmp_path, "score", saved(tmp_path, frame), "--labels", "arm")
    assert run.page.stat().st_size < FEW_MEGABYTES
    assert "leaves out the members" in browser.text("#members")
    assert "first 200 of 25,000 groups" in browser.text("#distributions")


def test_an_estimate_is_labelled_and_proves_nothing(browser, tmp_path):
    run = opened(browser, tmp_path, "split", saved(tmp_path, people(100000).dropna(axis=1)),
                 "--groups", 2, "--objective", "diversity", "--time", 0.5)
    assert run.result["front"][0]["diversity"] is None
    assert [text[0] for text in browser.texts("#measures b")[:2]] == ["≈", "≤"]
    assert browser.texts("#measures p")[:2] == ["estimated from a sample of rows"] * 2
    assert "Diversity (estimated)" in browser.texts("#plot text")
    assert "Random partitions are left out" in "".join(browser.texts("#plot text"))


def test_a_warning_is_on_the_first_screen(browser, tmp_path):
    table = people(80).assign(sex=["<b>F"] * 30 + ["M"] * 50, given=np.arange(80) // 10)
    opened(browser, tmp_path, "score", saved(tmp_path, table), "--labels", "given", "--groups", 8)
    assert browser.text("#verdict .answer").startswith(
        "The groups are not alike. The least even column is sex: '<b>F'")
    assert "sex" in browser.texts("#verdict .warning")[0]
    assert browser.each("#verdict .warning", "node.getBoundingClientRect().bottom")[0] < 500


def test_a_column_that_a_rule_makes_uneven_is_not_red(browser, tmp_path):
    opened(browser, tmp_path, "split", JOBS / "students.csv", "--size", "4-5", "--no-lone",
           "gender=F", "--restarts", 1)
    assert "--no-lone gender=F" in browser.text("#verdict .asked")
    gender, = [row for row in browser.texts("#imbalance tr") if row.startswith("gender")]
    assert "a rule asks for it" in gender


@pytest.mark.parametrize("objective, first", [("kplus", "distributions"), ("front", "imbalance"),
                                              ("balance", "distributions")])
def test_the_order_is_rules_members_columns_front(browser, tmp_path, objective, first):
    opened(browser, tmp_path, "split", saved(tmp_path, people(30)), "--groups", 3, "--objective",
           objective)
    sections = browser.each("section", "node.id")
    assert sections[:3] == ["rules", "members", first] and sections[4] == "front"

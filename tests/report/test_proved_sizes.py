from runs import SOURCE, Run

CASES = SOURCE / "tests/data/cases"


def test_the_page_and_the_plot_name_the_sizes_of_a_proof(browser, tmp_path):
    run = Run(tmp_path, "score", CASES / "four.mdgp", "--input", "mdgp", "--assignment",
              CASES / "four_groups.csv")
    browser.open(run.page)
    assert browser.texts("#measures p")[:2] == ["proved optimal for groups of 2 rows"] * 2
    assert "Limit (these sizes)" in run.plot.itertext()

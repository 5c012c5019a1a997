"""The page as someone uses it who was sent it: finding a name, on a phone, and on paper."""
import numpy as np
import pytest

import firefox
from runs import HIRING, MBPI, Run, people, saved, saved_rows

SHOWN = """[location.hash, document.querySelector('#pick').value,
            document.querySelector('.ring-key').textContent.trim(),
            [...document.querySelectorAll('#members .card:first-child li')]
                .map(x => x.textContent)]"""


@pytest.fixture(scope="module", name="split")
def three_groups(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reader")
    table = people(60).replace({"name": {"p7": "Zoë Okafor"}})
    run = Run(folder, "split", saved(folder, table), "--groups", 3, "--seed", 7, *MBPI)
    assert run.result["chosen"] > 0
    return run


@pytest.fixture(name="any_browser", params=["chromium", "firefox"])
def each_browser(request, tmp_path):
    if request.param == "chromium":
        yield request.getfixturevalue("browser")
        return
    if not firefox.PROGRAM:
        pytest.skip("firefox is not installed")
    browser = firefox.Browser(tmp_path)
    yield browser
    browser.close()


def test_the_address_keeps_the_point_through_back_and_reload(any_browser, split):
    first = ["#point=1", "0", "Shown: point 1",
             list(np.array(split.result["ids"])[split.labels(0) == 0])]
    any_browser.open(split.page)
    for _ in range(split.result["chosen"]):
        any_browser.click("#previous")
    any_browser.click("a[href='#members']")
    assert any_browser.evaluate(SHOWN) == first
    any_browser.open(split.page.with_suffix(".svg"))
    any_browser.back()
    assert any_browser.evaluate(SHOWN) == first
    any_browser.reload()
    assert any_browser.evaluate(SHOWN) == first


def test_both_panels_follow_a_click_in_the_left_one(browser, split):
    browser.open(split.page)
    browser.evaluate("find('.small-point[data-point=\"0\"]').dispatchEvent("
                     "new MouseEvent('click', {bubbles: true}))")
    centre = "['cx', 'cy'].map(name => Number(node.getAttribute(name)))"
    assert sorted(browser.each(".ring circle", centre)) == sorted(
        browser.each("[data-point='0'] circle", centre))
    assert browser.texts(".ring-number text") == ["1"]
    assert browser.download("#save")[1] == split.table_of(0)


def test_the_search_box_finds_a_name_without_its_accent(browser, split):
    browser.open(split.page)
    browser.click("#person")
    browser.call("Input.insertText", text="zoe")
    assert browser.text("#found") == f"Zoë Okafor is in Group {split.labels()[7] + 1}."
    assert browser.texts("#members mark") == ["Zoë Okafor"]
    assert len(browser.texts("#members .card")) == 1


def test_members_are_copied_one_a_line(browser, split):
    browser.open(split.page)
    browser.evaluate("getSelection().selectAllChildren(find('#members ul'))")
    assert browser.evaluate("getSelection().toString()").strip().splitlines() == list(
        np.array(split.result["ids"])[split.labels() == 0])


@pytest.mark.parametrize("width", [320, 390])
def test_nothing_is_cut_off_or_tiny_on_a_phone(browser, tmp_path, width):
    run = Run(tmp_path, "split", *HIRING, *MBPI)
    browser.resize(width, 700)
    browser.open(run.page)
    rights = browser.each("main, section, table, svg, select", "node.getBoundingClientRect().right")
    heights = browser.each("#plot text:not([transform])", "node.getBoundingClientRect().height")
    page_width = browser.evaluate("document.documentElement.scrollWidth")
    browser.resize(1100, 900)
    assert max(page_width, *rights) <= width and min(heights) >= 10


def test_group_names_that_start_alike_are_told_apart(browser, tmp_path):
    panels = saved_rows(tmp_path, [["panel", "capacity"], *(
        [f"Interview panel of the faculty {letter}", 10] for letter in "ABC")], "panels.csv")
    browser.open(Run(tmp_path, "split", saved(tmp_path, people(30)), "--capacities", panels).page)
    assert browser.texts("#distributions .card:first-child tbody th") == [
        "… A", "… B", "… C", "All"]
    browser.call("Emulation.setEmulatedMedia", media="print")
    printed = browser.text("main")
    size = browser.each("#members li", "parseFloat(getComputedStyle(node).fontSize)")[0]
    browser.call("Emulation.setEmulatedMedia", media="")
    assert "panels.csv" in printed and str(tmp_path) not in printed and size >= 13


def test_a_broken_rule_says_what_was_due_and_marks_its_groups(browser, tmp_path):
    table = people(24).assign(sex=list("FFFFFFMM" "FFFMMMMM" "FMMMMMMM"),
                              arm=np.arange(24) // 8 + 1)
    browser.open(Run(tmp_path, "score", saved(tmp_path, table), "--labels", "arm", "--balance",
                     "sex").page)
    assert "has 6, should have 3 or 4" in browser.text(".findings")
    assert browser.each("#members .card", "node.matches('.at-fault')") == [True, False, True]

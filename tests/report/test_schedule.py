"""The report on rounds and on several groups for each row, in headless Chromium."""
from collections import Counter

from runs import Run, people, saved


def opened(browser, folder, *words):
    table = people(24)
    table.iloc[0, 0] = "<b>Zoë</b>"
    run = Run(folder, "split", saved(folder, table), "--restarts", 1, *words, has_front=False)
    browser.open(run.page)
    return run


def schedules(browser):
    return browser.each("#schedule tbody tr", "[...node.children].map(x => x.innerText)")


def expected(result, absent):
    names = [*result["groups"], absent]
    return [[name, *(names[point["labels"][row]] for point in result["assignments"])]
            for row, name in enumerate(result["ids"])]


def test_every_round_and_every_schedule_is_shown(browser, tmp_path):
    run = opened(browser, tmp_path, "--sizes", "4,4,4,4,4", "--subset", "--rounds", 3)
    assert browser.text("h1") == "3 rounds, each with 20 of 24 rows in 5 groups"
    assert schedules(browser) == expected(run.result, "sits out")
    assert len(browser.each("#members .card", "1")) == 3 * 6
    assert browser.download("#save")[1] == run.table


def test_the_pairings_are_those_of_the_schedules(browser, tmp_path):
    run = opened(browser, tmp_path, "--groups", 5, "--each", 2)
    assert schedules(browser) == expected(run.result, "")
    shared = Counter(frozenset(groups) for _, *groups in schedules(browser))
    assert browser.each("#pairings tbody tr", "[...node.children].map(x => x.innerText)") == [
        [a, *("" if a == b else str(shared[frozenset((a, b))]) for b in "12345")] for a in "12345"]
    assert browser.download("#save")[1] == run.table

"""Wishes, and the rules on shared values, checked from the table that the command writes."""
import itertools
import json
import random
from collections import Counter
from html.parser import HTMLParser

import pytest

from command import JOBS, SOURCE, as_csv, distances, records, refusal, result, run

CASES = SOURCE / "tests/data/cases"
FRIENDS = "Friend1", "Friend2", "Friend3"
CHOICES = "First", "Second", "Third"


def split(*words, text=None):
    return records(run("split", *words, text=text).out)


def groups(rows):
    return [[row for row in rows if row["group"] == name]
            for name in sorted({row["group"] for row in rows})]


def listed(cell):
    return {part.strip().lower() for part in cell.replace(";", ",").split(",")} - {""}


def movers(rows, old):
    return [row["Name"] for row in rows if row[old] not in ("", row["group"])]


def lonely(rows, columns):
    place = {row["Name"]: row["group"] for row in rows}
    return [row["Name"] for row in rows if any(row[name] for name in columns)
            and row["group"] not in [place.get(row[name]) for name in columns]]


def ranks(rows, columns):
    return sum([*(row[name] for name in columns), row["group"]].index(row["group"])
               for row in rows)


def repeats(rows, name):
    return sum(a[name] == b[name] for group in groups(rows)
               for a, b in itertools.combinations(group, 2))


def imbalance(rows, names):
    """The shares of variation that lie between groups, added up. `A=b` is 1 where A is b."""
    def share(name, _, level):
        parts = [[row[name] == level if level else float(row[name]) for row in group]
                 for group in groups(rows)]
        mean = sum(map(sum, parts)) / len(rows)
        between = sum(len(part) * (sum(part) / len(part) - mean) ** 2 for part in parts)
        return between / sum((value - mean) ** 2 for part in parts for value in part)

    return sum(share(*name.partition("=")) for name in names)


def blind(path, words, names):
    """The mean imbalance of splits with the same rules and wishes that see only noise."""
    def once(seed):
        noise = random.Random(seed)
        rows = [{**row, "noise": noise.random()} for row in records(path.read_text())]
        return imbalance(split("-", *words, "--columns", "noise", "--restarts", 1, "--seed", seed,
                               text=as_csv([rows[0], *map(dict.values, rows)])), names)

    return sum(map(once, range(1, 5))) / 4


def test_every_pupil_has_a_friend():
    words = ["--groups", 4, "--friends", ",".join(FRIENDS), "--balance", "Sex"]
    done = run("split", JOBS / "pupils.csv", *words)
    rows, names = records(done.out), ["Reading", "Maths"]
    assert lonely(rows, FRIENDS) == [] and "nobody is without a friend" in done.err
    assert set(Counter((row["Sex"], row["group"]) for row in rows).values()) <= {13, 14, 15}
    assert imbalance(rows, names) < blind(JOBS / "pupils.csv", words, names) / 4


def test_the_fewest_rows_move_and_are_listed():
    words = ["--groups", 6, "--keep", "Class", "--forbid", "Not"]
    done = run("split", JOBS / "changed.csv", *words)
    rows, names = records(done.out), ["Sex=F", "Score"]
    moved = movers(rows, "Class")
    assert len(moved) == 9 and "9 rows move, which is proved" in done.err
    assert [row["Name"] for row in rows if row["Name"] in done.err] == moved
    assert all(row["group"] != row["Not"] for row in rows)
    assert {len(group) for group in groups(rows)} == {19}
    assert imbalance(rows, names) < blind(JOBS / "changed.csv", words, names)


def test_choices_have_the_least_sum_of_ranks(tmp_path):
    words = ["--capacities", JOBS / "workshops.csv", "--prefer", ",".join(CHOICES)]
    rows = split(JOBS / "choices.csv", *words, "--json", tmp_path / "a.json")
    wish, = json.loads((tmp_path / "a.json").read_text())["wishes"]
    assert ranks(rows, CHOICES) == wish["value"] == 50 and wish["proved"]
    assert {lost["id"]: lost["loss"] for lost in wish["lost"]} == {
        row["Name"]: ranks([row], CHOICES) for row in rows if row["group"] != row["First"]}
    assert {len(group) for group in groups(rows)} == {12}
    names = ["Years", *(f"Dept={level}" for level in "ABCD")]
    assert imbalance(rows, names) < 0.7 * blind(JOBS / "choices.csv", words, names)


def test_teams_share_a_day_and_a_campus_and_have_every_skill():
    words = ["--size", 5, "--sets", "Days", "--sets", "Skills", "--same", "Days",
             "--same", "Campus", "--cover", "Skills"]
    done = run("split", JOBS / "project.csv", *words)
    rows, names = records(done.out), ["Sex=F", "GPA", "Ambition"]
    assert [len(team) for team in groups(rows)] == [5] * 12
    for team in groups(rows):
        days = set.intersection(*(listed(row["Days"]) for row in team))
        assert any(f" {team[0]['group']} ({day}" in done.err.lower() for day in days)
        assert len({row["Campus"] for row in team}) == 1
        assert len(set.union(*(listed(row["Skills"]) for row in team))) == 4
    assert imbalance(rows, names) < 0.7 * blind(JOBS / "project.csv", words, names)


def test_a_range_of_sizes_takes_the_groups_that_are_there():
    rows = split(CASES / "dropout.csv", "--fixed", "group", "--size", "2-3",
                 "--group-column", "new")
    assert [row["new"] for row in rows] == list("112233")
    assert result("score", CASES / "dropout.csv", "--labels", "group",
                  "--size", "2-3")["outcome"] == "valid"


def test_a_class_that_lost_two_rows_gets_a_short_message_and_one_move():
    text = as_csv([["Name", "x", "old"], *([f"p{row}", row % 7, row % 4 + 1]
                                           for row in range(64) if row not in (0, 4))])
    message = refusal("split", "-", "--groups", 4, "--fixed", "old", text=text, status=3)
    assert message.count("\n") <= 8 and "--keep old" in message and "--relax" in message
    assert len(movers(split("-", "--groups", 4, "--keep", "old", text=text), "old")) == 1


def test_a_rule_on_someone_who_left_is_a_warning_under_keep(tmp_path):
    (tmp_path / "rules.csv").write_text("rule,id,target\napart,a,b\napart,c,gone\n")
    words = ["split", CASES / "dropout.csv", "--groups", 3, "--rules", tmp_path / "rules.csv"]
    assert "line 3" in refusal(*words, "--group-column", "new")
    done = run(*words, "--keep", "group", "--group-column", "group")
    new = [row["group"] for row in records(done.out)]
    assert "warning: " in done.err and "line 3" in done.err and "'gone'" in done.err
    assert new[0] != new[1] and sum(a != b for a, b in zip(new, "112233")) == 2


def test_no_group_mixes_sections():
    rows = split(CASES / "sections.csv", "--size", 4, "--same", "section")
    assert [len({row["section"] for row in group}) for group in groups(rows)] == [1] * 6


@pytest.mark.parametrize("option, known, unknown", [
    ("--friends", "a", "nobody"), ("--prefer", "1", "7"), ("--forbid", "1", "7")])
def test_an_unknown_name_is_refused_with_its_line(option, known, unknown):
    text = f"Name,x,cell\na,1,\nb,2,{known}\nc,3,{unknown}\nd,4,\n"
    message = refusal("split", "-", "--groups", 2, option, "cell", text=text)
    assert "line 4" in message and "(cell)" in message and f"'{unknown}'" in message


def test_friends_are_found_as_people_type_them():
    text = "Name,x,friend\nAnn Lee,1, BOB \nBob,2,\nCy,8,di\nDi,9,Di\n"
    ann, bob, cy, di = (row["group"] for row in
                        split("-", "--groups", 2, "--friends", "friend", text=text))
    assert ann == bob != cy == di


WISHES = {"--keep": ("old", lambda rows: len(movers(rows, "old"))),
          "--friends": ("friend", lambda rows: len(lonely(rows, ["friend"]))),
          "--prefer": ("first,second", lambda rows: ranks(rows, ["first", "second"])),
          "--avoid": ("met", lambda rows: repeats(rows, "met"))}


def wishful(count, places):
    draw = random.Random(3)
    return as_csv([["Name", "x", "old", "friend", "first", "second", "met"], *(
        [f"p{row}", draw.randrange(50), row % places + 1,
         f"p{(row + draw.randrange(1, count)) % count}", *draw.sample(range(1, places + 1), 2),
         draw.choice("uvw")] for row in range(count))])


def test_wishes_rank_in_the_order_given():
    text, outcomes = wishful(9, 3), set()
    given = records(text)

    def losses(rows):
        return {option: loss(rows) for option, (_, loss) in WISHES.items()}

    possible = [losses([{**row, "group": label} for row, label in zip(given, labels)])
                for labels in set(itertools.permutations("111222333"))]
    for order in itertools.permutations(WISHES):
        words = [word for option in order for word in (option, WISHES[option][0])]
        found = losses(split("-", "--groups", 3, *words, text=text))
        assert [found[option] for option in order] == min(
            [other[option] for option in order] for other in possible), order
        outcomes.add(tuple(found.values()))
    assert len(outcomes) >= 4


def test_score_counts_the_wishes_that_an_assignment_misses():
    text = wishful(12, 3)
    rows = [{**row, "group": row["first"]} for row in records(text)]
    found = result("score", "-", "--labels", "first", "--friends", "friend", "--keep", "old",
                   "--avoid", "met", "--columns", "x", text=text)
    assert [wish["value"] for wish in found["wishes"]] == [
        WISHES[option][1](rows) for option in ("--friends", "--keep", "--avoid")]
    assert [lost["id"] for lost in found["wishes"][0]["lost"]] == lonely(rows, ["friend"])


def test_rows_match_what_their_group_offers(tmp_path):
    (tmp_path / "rooms.csv").write_text('room,seats,offers\na,4,"en, de"\nb,4,FR\nc,4,fr;en\n')
    offers = {"a": {"en", "de"}, "b": {"fr"}, "c": {"fr", "en"}}
    speaks = ["de", "DE ", "de;it", "en", "en", "En, de", "fr", "fr", "fr;de", "it,fr", "en;", ""]
    words = ["split", "-", "--capacities", tmp_path / "rooms.csv", "--match", "speaks=offers"]
    text = as_csv([["x", "speaks"], *enumerate(speaks)])
    rows = records(run(*words, text=text).out)
    assert all(listed(row["speaks"]) & offers[row["group"]] for row in rows[:-1])
    assert "line 3" in refusal(*words, text=text.replace("DE ", "es"))
    refusal(*words, "--relax", text=text.replace(",en\n", ",de\n"), status=3)
    assert "--capacities" in refusal("split", "-", "--groups", 3, *words[-2:], text=text, status=2)


def test_relax_bends_cover_as_little_as_possible():
    text = as_csv([["x", "can"], *enumerate(["a;b", "a", "a", "b,c", "b", "c", "a", "b", "a"])])
    words = ["split", "-", "--groups", 3, "--sets", "can", "--cover", "can"]
    message = refusal(*words, text=text, status=3)
    assert "can=c" in message and "--relax" in message
    done = run(*words, "--relax", text=text)
    teams = groups(records(done.out))
    assert [len(team) for team in teams] == [3, 3, 3] and done.err.count("relaxed: ") == 1
    assert sorted(len(set.union(*(listed(row["can"]) for row in team)))
                  for team in teams) == [2, 3, 3]


def test_relax_bends_the_sizes_and_never_same():
    words = ["split", CASES / "sections.csv", "--groups", 3, "--same", "section"]
    assert "--same section" in refusal(*words, status=3)
    teams = groups(records(run(*words, "--relax").out))
    assert sorted(map(len, teams)) == [6, 6, 12]
    assert all(len({row["section"] for row in team}) == 1 for team in teams)


def test_sets_are_as_far_apart_as_jaccard_says():
    lists = ["a,b", "B; a", "a", " c ,b,a", "d;", "a,a,d", "b;c;d"]
    found = distances("-", "--sets", "has", text=as_csv([["id", "has"], *zip("pqrstuv", lists)]))
    sets = list(map(listed, lists))
    assert found == [pytest.approx([1 - len(a & b) / len(a | b) for b in sets]) for a in sets]


def test_merge_keeps_the_run_that_meets_the_wishes_best(tmp_path):
    text, paths = wishful(120, 6), [tmp_path / f"{seed}.json" for seed in range(3)]
    friends, avoid = ["--friends", "friend"], ["--avoid", "met"]
    words = ["-", "--groups", 24, "--columns", "x", "--restarts", 1]

    def losses(rows):
        return len(lonely(rows, ["friend"])), repeats(rows, "met")

    runs = [losses(split(*words, *friends, *avoid, "--seed", seed, "--json", path, text=text))
            for seed, path in enumerate(paths)]
    merged = records(run("merge", *paths).out)
    assert len(set(runs)) > 1
    assert losses([{**row, **label} for row, label in zip(records(text), merged)]) == min(runs)
    split(*words, *avoid, *friends, "--json", paths[0], text=text)
    assert "different problems" in refusal("merge", *paths)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.data = [], None
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes).get("type")))

    def handle_data(self, text):
        if self.data is None and self.tags[-1:] == [("script", "application/json")]:
            self.data = json.loads(text)


def test_the_page_names_who_lost_out_as_text(tmp_path):
    def page(name):
        text = as_csv([["Name", "x", "old", "not"], [name, 1, 1, 1], ["Bob", 2, 1, ""],
                       ["Cy", 3, 2, ""], ["Di", 4, "", ""]])
        split("-", "--groups", 2, "--keep", "old", "--forbid", "not", "--report",
              tmp_path / "page.html", text=text)
        return Page(tmp_path / "page.html")

    name = '</script><b>"Ann" & co</b>'
    marked = page(name)
    line, = marked.data["points"][0]["wishes"]
    assert name in line and "Bob" not in line
    assert marked.tags == page("Ann").tags


def test_the_rows_of_a_dissolved_class_are_listed():
    words = "split", JOBS / "changed.csv", "--groups", 5, "--keep", "Class", "--forbid", "Not"
    rows = records((JOBS / "changed.csv").read_text())
    expected = [row["Name"] for row in rows if row["Class"] == "1"]
    assert result(*words)["wishes"][0]["displaced"] == expected
    assert f"{len(expected)} rows leave a group that is gone" in run(*words).err


def test_a_cell_of_sets_lists_friends_or_choices():
    text = "id,x,with,likes\na,1,d; b,2;1\nb,2,C,1\nc,3,,\nd,4,,2\n"
    options = "-", "--groups", 2, "--columns", "x", "--sets", "with", "--sets", "likes"
    rows = split(*options, "--friends", "with", "--prefer", "likes", text=text)
    assert [row["group"] for row in rows] == ["2", "1", "1", "2"]


def test_a_forgotten_sets_is_pointed_out():
    message = refusal("split", JOBS / "project.csv", "--size", 5, "--same", "Days", "--cover",
                      "Skills", status=3)
    assert "add --sets Days" in message and "add --sets Skills" in message

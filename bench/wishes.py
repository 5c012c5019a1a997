"""Friends, fewest moves, choices and common days for 2,000 synthetic people, at default effort"""
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy.optimize import linear_sum_assignment

from .command import as_file, split
from .harness import Case, Row, Settings, duration

ROWS = 2000
SECONDS = 20
DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri"]
SKILLS = ["Coding", "Design", "Stats", "Writing"]


@dataclass(frozen=True)
class Job:
    table: pd.DataFrame
    options: str
    measure: str
    count: Callable[[pd.Series], int]  # of each row's group, as a number from 1
    best: int


def people(random: np.random.Generator) -> pd.DataFrame:
    return pd.DataFrame({"Name": [f"Person {row}" for row in range(ROWS)],
                         "Sex": random.choice(["F", "M"], ROWS),
                         "Score": random.normal(60, 15, ROWS).round()})


def least_cost(costs: npt.NDArray[np.int64]) -> int:
    """Of an assignment of the rows to groups of one size."""
    seats = np.repeat(costs, ROWS // costs.shape[1], axis=1)
    return int(seats[linear_sum_assignment(seats)].sum())


def friends(groups: int, circle: int, random: np.random.Generator) -> Job:
    """Each names three others of their circle. The first lies in a hidden class, so all can
    have a friend."""
    table = people(random)
    seats = random.permutation(ROWS)
    named = []
    for seat in seats:
        near = np.flatnonzero((seats // circle == seat // circle) & (seats != seat))
        size = ROWS // groups
        sure = random.choice(near[seats[near] // size == seat // size])
        named.append(random.permutation([sure, *random.choice(near[near != sure], 2, False)]))
    rows = np.array(named)
    for place in range(3):
        table[f"Friend{place + 1}"] = table["Name"].to_numpy()[rows[:, place]]

    def count(group: pd.Series) -> int:
        labels = group.to_numpy()
        return int((labels[rows] != labels[:, None]).all(axis=1).sum())

    return Job(table, f"--groups {groups} --friends Friend1,Friend2,Friend3 --balance Sex",
               "without a friend", count, 0)


def moves(groups: int, random: np.random.Generator) -> Job:
    table = people(random)
    table["Class"] = pd.array(random.integers(1, groups + 1, ROWS), "Int64")
    table.loc[random.random(ROWS) < 0.03, "Class"] = None
    table["Not"] = table["Class"].where(random.random(ROWS) < 0.07)
    numbers = np.arange(1, groups + 1)
    old = table["Class"].fillna(0).to_numpy(int)[:, None]
    barred = table["Not"].fillna(0).to_numpy(int)[:, None] == numbers
    return Job(table, f"--groups {groups} --keep Class --forbid Not", "moved",
               lambda group: int((table["Class"] != group).sum()),
               least_cost(((old > 0) & (old != numbers)) + ROWS * barred))


def choices(groups: int, random: np.random.Generator) -> Job:
    table = people(random)
    appeal = 1 / np.arange(1, groups + 1)
    chosen = np.array([random.choice(groups, 3, False, appeal / appeal.sum())
                       for _ in range(ROWS)])
    table[["First", "Second", "Third"]] = chosen + 1
    costs = np.full((ROWS, groups), 3)
    np.put_along_axis(costs, chosen, np.arange(3), axis=1)
    return Job(table, f"--groups {groups} --prefer First,Second,Third", "as the sum of ranks",
               lambda group: int(costs[np.arange(ROWS), group - 1].sum()), least_cost(costs))


def teams(random: np.random.Generator) -> Job:
    """Hidden teams of five share a day and a campus, and hold all four skills."""
    table = people(random)
    team, place = np.divmod(random.permutation(ROWS), 5)
    day = random.choice(DAYS, ROWS)[team]
    skill = [SKILLS[at] if at < 4 else random.choice(SKILLS) for at in place]
    days = [{own, *random.choice(DAYS, random.integers(4))} for own in day]
    skills = [{own, *random.choice(SKILLS, random.integers(2))} for own in skill]
    table["Days"] = [", ".join(sorted(each)) for each in days]
    table["Skills"] = [", ".join(sorted(each)) for each in skills]
    table["Campus"] = random.choice(["North", "South"], ROWS)[team]

    def count(group: pd.Series) -> int:
        return sum(not set.intersection(*(days[row] for row in rows.index))
                   or len(set.union(*(skills[row] for row in rows.index))) < len(SKILLS)
                   or rows["Campus"].nunique() > 1 for _, rows in table.groupby(group))

    return Job(table, "--size 5 --sets Days --sets Skills --same Days --same Campus --cover Skills",
               "teams that break a rule", count, 0)


def measure(settings: Settings, make: Callable[[np.random.Generator], Job]) -> Row:
    """The seed that does worst."""
    runs = []
    for seed in settings.seeds:
        job = make(np.random.default_rng(seed))
        with as_file(job.table) as path:
            done = split(settings.command, path, *job.options.split(), "--seed", seed)
        result = done.result
        labels = pd.Series(result["front"][result["chosen"]]["labels"])
        value = job.count(labels.map(dict(enumerate(map(int, result["groups"])))))
        proved = all(wish["proved"] for wish in result.get("wishes", []))
        runs.append((value - job.best, not proved, done.seconds, done.mebibytes, job.best))
    excess, unproved, seconds, mebibytes, best = max(runs)
    return Row(f"{best + excess} {job.measure}{'' if unproved else ', proved'}, "
               f"in {duration(seconds)}, {mebibytes:.0f} MiB", f"the least possible: {best}",
               f"the least, in {SECONDS} s", not excess and not unproved and seconds <= SECONDS)


def cases(settings: Settings) -> Iterator[Case]:
    jobs: dict[str, Callable[[np.random.Generator], Job]] = {
        "friends-in-4": partial(friends, 4, ROWS),
        "friends-in-80-from-circles": partial(friends, 80, 100),
        "friends-in-80-from-anywhere": partial(friends, 80, ROWS),
        "moves-in-100": partial(moves, 100),
        "choices-of-8": partial(choices, 8),
        "choices-of-100": partial(choices, 100),
        "teams-of-5": teams}
    for name, make in jobs.items():
        yield Case(name, partial(measure, settings, make))

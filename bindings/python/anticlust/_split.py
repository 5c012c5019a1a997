"""The main job: assign rows to groups, or judge an assignment made elsewhere."""
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from ._context import Option
from ._distance import Data, Distance, distance_of
from ._errors import InputError
from ._native import integer
from ._problem import Counts, Limits, Problem
from ._result import Result, read_result
from ._rows import Key, partition
from ._rules import Rule
from ._table import Columns, Names


def rule_list(rules: Rule | Iterable[Rule]) -> list[Rule]:
    listed = [rules] if isinstance(rules, Rule) else list(rules)
    for rule in listed:
        if not isinstance(rule, Rule):
            raise InputError(f"{rule!r} is not a rule, such as Together('family')")
    return listed


def new_problem(distance: Distance, rules: list[Rule], subset: bool,
                options: Mapping[str, Option]) -> Problem:
    context = distance._context(options)
    if rules or distance._rows.frame is not None:
        context.name_rows(distance._rows.index)
    return Problem(context, distance, subset)


def split(data: Data, groups: int | None = None, *, sizes: Counts | None = None,
          size: int | tuple[int, int] | None = None, capacities: Counts | None = None,
          size_limits: Limits | None = None, subset: bool = False,
          group_names: Sequence[Hashable] | None = None, rules: Rule | Iterable[Rule] = (),
          starts: Iterable[Key] = (), within: Key = None, draws: int | None = None,
          columns: Columns = None, ignore: Names = (), asymmetric: Names = (),
          **options: Option) -> Result:
    """Splits the rows of a frame, array or Distance into groups that are each as varied as can be.

    Give one of `groups`, a count; `sizes`, which are exact; `size`, a range or an upper limit, for
    as few groups as fit; `capacities`; and `size_limits`, within which the search chooses.
    With `subset`, the sizes may add up to fewer than the rows. `starts` are earlier partitions to
    build on. `within` makes the groups match in each stratum too. `draws` asks for so many
    independent assignments in place of a front, by default for the objective balance.
    `columns`, `ignore` and `asymmetric` are as for Distance; options() has the rest.

    Raises ImpossibleError or NotFoundError when no partition that keeps the rules is found.
    """
    rules = rule_list(rules)
    keys = [*(rule._bookkeeping() for rule in rules), *(starts := list(starts))]
    distance = distance_of(data, columns, ignore, asymmetric, keys, options)
    if draws is not None and not isinstance(data, Distance) and options.get("objective") is None:
        options["objective"] = "balance"
    problem = new_problem(distance, rules, subset, options)
    names = problem.set_groups({"groups": groups, "sizes": sizes, "size": size,
                                "capacities": capacities, "size_limits": size_limits})
    problem.name_groups(names if group_names is None else group_names)
    for rule in rules:
        rule._add(problem)
    for start in starts:
        problem.call("add_start", problem.labels(start))
    problem.set_strata(within)
    if draws is None:
        return read_result(problem, problem.context.create("result", "solve", problem.handle))
    return read_result(problem, problem.context.create("result", "draw", problem.handle,
                                                       integer(draws, "draws")))


def score(data: Data, labels: Key, groups: int | None = None, *, sizes: Counts | None = None,
          size: int | tuple[int, int] | None = None, capacities: Counts | None = None,
          size_limits: Limits | None = None, subset: bool = False,
          group_names: Sequence[Hashable] | None = None, rules: Rule | Iterable[Rule] = (),
          within: Key = None, columns: Columns = None, ignore: Names = (),
          asymmetric: Names = (), **options: Option) -> Result:
    """Judges the partition in `labels`: a column's name, or each row's group.

    Takes the keywords of split. Without any sizes, those of the labels are accepted. A broken size
    or rule is no error: the outcome is "broken", and the findings say what is wrong.
    """
    rules = rule_list(rules)
    keys = [labels, *(rule._bookkeeping() for rule in rules)]
    distance = distance_of(data, columns, ignore, asymmetric, keys, options)
    codes, seen = partition(distance._rows.values(labels))
    found = pd.Series(np.bincount(codes[codes >= 0]), seen).sort_index(key=sort_key)
    ways = {"groups": groups, "sizes": sizes, "size": size, "capacities": capacities,
            "size_limits": size_limits}
    if all(value is None for value in ways.values()):
        ways["sizes"] = found if group_names is None else found.reindex(group_names, fill_value=0)
        subset = subset or bool((codes < 0).any())
    problem = new_problem(distance, rules, subset, options)
    names = problem.set_groups(ways)
    if names is None and not found.index.isin(range(problem.group_count())).all():
        names = list(found.index)
    problem.name_groups(names if group_names is None else group_names)
    for rule in rules:
        rule._add(problem)
    problem.set_strata(within)
    handle = problem.context.create("result", "score", problem.handle, problem.labels(labels))
    return read_result(problem, handle)


def sort_key(names: pd.Index) -> pd.Index:
    return names if pd.api.types.is_numeric_dtype(names) else names.map(str)

"""These functions decide what each group of test cases is worth, and what a result earns."""

from collections.abc import Mapping, Sequence

from pickorder.errors import Refusal
from pickorder.judging.results.result import Result
from pickorder.judging.tasks.task import Task
from pickorder.wording import counted, quoted

FULL = 100
# The other groups share the rest. A program can pass the samples by heart, so they earn little.
USUAL = {"small": 40, "sample": 10}

Weights = Mapping[str, float]  # points by group name
GivenPoints = Sequence[tuple[str, float]]  # the user's points, each with a group's name or ""


def weights_of(tasks: Sequence[Task], given: GivenPoints) -> dict[Task, Weights]:
    names = [name for name, _ in given if name]
    known = dict.fromkeys(group for task in tasks for group in task.groups)
    for name in names:
        if name not in known:
            raise Refusal(f"--points: there is no group {quoted(name)}, only {', '.join(known)}")
        if names.count(name) > 1:
            raise Refusal(f"--points: {name} is given twice")
    if names:
        return {task: by_name(task, dict(given)) for task in tasks}
    return {task: in_order(task, given) if given else usual(task.groups) for task in tasks}


def usual(groups: Sequence[str]) -> Weights:
    fixed = {group: USUAL[group] for group in groups if group in USUAL and len(groups) > 1}
    share = (FULL - sum(fixed.values())) / (len(groups) - len(fixed))
    return {group: fixed.get(group, share) for group in groups}


def in_order(task: Task, given: GivenPoints) -> Weights:
    if len(given) != len(task.groups):
        groups = f"{counted(len(task.groups), 'group')} ({', '.join(task.groups)})"
        advice = f"give a number for each, or name them, as in {task.groups[0]}=10"
        raise Refusal(f"--points: {task.stem} has {groups}; {advice}")
    return {group: points for group, (_, points) in zip(task.groups, given)}


def by_name(task: Task, given: Weights) -> Weights:
    """Return the given points by group name, or the usual ones if none of the groups is named.

    Raise Refusal if only some are named, since a forgotten group must not cost anyone a mark.
    """
    missing = [group for group in task.groups if group not in given]
    if len(missing) == len(task.groups):
        return usual(task.groups)
    if missing:
        raise Refusal(f"--points: give {', '.join(missing)} too, for {task.stem}; 0 will do")
    return {group: given[group] for group in task.groups}


def points_for(result: Result, weights: Weights) -> float | None:
    """Return the points that a result earns, or None if a person has to decide them."""
    if result.judge_error or result.environment_cause:
        return None
    is_open = any(group.score is None and weights[name] for name, group in result.groups.items())
    return None if is_open else sure_points(result, weights)


def sure_points(result: Result, weights: Weights) -> float:
    """Return the points of the groups whose scores are decided."""
    return rounded(sum(weights[name] * (group.score or 0) for name, group in result.groups.items()))


def rounded(points: float) -> float:
    """Round to two decimals. A whole number becomes an int, so that no table shows it as 5.0."""
    points = round(points, 2)
    return int(points) if points == int(points) else points

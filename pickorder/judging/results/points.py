"""These functions decide what each group of test cases is worth, and what a result earns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf, isclose

from pickorder.errors import Refusal
from pickorder.judging.results.result import Result
from pickorder.judging.tasks.task import Task
from pickorder.wording import counted, quoted

FULL = 100
# The other groups share the rest. A program can pass the samples by heart, so they earn little.
USUAL = {"small": 40, "sample": 10}

GivenPoints = Sequence[tuple[str, float]]  # the user's points, each with a group's name or ""


@dataclass(frozen=True)
class Weights:
    groups: Mapping[str, float]  # points by group name; inf where a package states no maximum
    full: float
    are_packages_own: bool = False  # Then the package's rules add them up.

    @staticmethod
    def of(groups: Mapping[str, float]) -> "Weights":
        return Weights(groups, sum(groups.values()))

    def earned(self, result: Result, name: str) -> float:
        group = result.groups[name]
        if self.are_packages_own and group.subtask:
            return group.subtask.points
        return self.groups[name] * (group.score or 0)


def weights_of(tasks: Sequence[Task], given: GivenPoints) -> dict[Task, Weights]:
    named = [(name, points) for name, points in given if name]
    for name, _ in named:
        if not any(groups_named(name, task) for task in tasks):
            known = ", ".join(dict.fromkeys(group for task in tasks for group in task.groups))
            raise Refusal(f"--points: there is no group {quoted(name)}, only {known}")
    if named:
        weights = {task: by_name(task, named) for task in tasks}
    else:
        weights = {task: in_order(task, given) if given else usual(task) for task in tasks}
    for task, own in weights.items():
        if task.scoring and not own.are_packages_own:
            for subtask in (one for one in task.scoring.subtasks if one.most == inf):
                cause = f"{task.stem} states no maximum for {subtask.name}"
                raise Refusal(f"--points: {cause}, so its points cannot be scaled")
    return weights


def full_points(weights: Mapping[Task, Weights]) -> float:
    return rounded(sum(own.full for own in weights.values()))


def groups_named(name: str, task: Task) -> list[str]:
    """Return the group with this name, or else those that have it as their last name."""
    return [name] if name in task.groups else [g for g in task.groups if g.endswith(f"/{name}")]


def usual(task: Task) -> Weights:
    if scoring := task.scoring:
        own = {subtask.name: subtask.most for subtask in scoring.subtasks}
        return Weights(own, scoring.whole.most, are_packages_own=True)
    groups = task.groups
    fixed = {group: USUAL[group] for group in groups if group in USUAL and len(groups) > 1}
    share = (FULL - sum(fixed.values())) / (len(groups) - len(fixed))
    return Weights.of({group: fixed.get(group, share) for group in groups})


def in_order(task: Task, given: GivenPoints) -> Weights:
    if len(given) != len(task.groups):
        groups = f"{counted(len(task.groups), 'group')} ({', '.join(task.groups)})"
        advice = f"give a number for each, or name them, as in {task.groups[0]}=10"
        raise Refusal(f"--points: {task.stem} has {groups}; {advice}")
    return Weights.of({group: points for group, (_, points) in zip(task.groups, given)})


def by_name(task: Task, named: GivenPoints) -> Weights:
    """Return the given points by group name, or the usual ones if none of the groups is named.

    Raise Refusal if a group gets no points, since a forgotten one must not cost anyone a mark.
    """
    given: dict[str, float] = {}
    for name, points in named:
        if len(groups := groups_named(name, task)) > 1:
            raise Refusal(f"--points: {name} may mean {' or '.join(groups)}; give the whole name")
        for group in groups:
            if group in given:
                raise Refusal(f"--points: {name} is given twice")
            given[group] = points
    own = usual(task)
    if not given:
        return own
    if own.are_packages_own and isclose(sum(own.groups.values()), own.full):
        given = {**own.groups, **given}
    if missing := [group for group in task.groups if group not in given]:
        raise Refusal(f"--points: give {', '.join(missing)} too, for {task.stem}; 0 will do")
    return Weights.of({group: given[group] for group in task.groups})


def points_for(result: Result, weights: Weights) -> float | None:
    """Return the points that a result earns, or None if a person has to decide them."""
    if result.judge_error or result.environment_cause:
        return None
    undecided = [name for name, group in result.groups.items() if group.score is None]
    is_open = any(weights.groups[name] for name in undecided)
    return None if is_open else sure_points(result, weights)


def sure_points(result: Result, weights: Weights) -> float:
    """Return the points of the groups whose scores are decided."""
    if weights.are_packages_own and result.total:
        return rounded(result.total.points)
    return rounded(sum(weights.earned(result, name) for name in result.groups))


def rounded(points: float, digits: int = 2) -> float:
    """Round the points. A whole number becomes an int, so that no table shows it as 5.0."""
    points = round(points, digits)
    return int(points) if points % 1 == 0 else points

"""In a Polygon package, each test may have points and a group, and each group has a policy."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from math import inf
from xml.etree.ElementTree import Element

from pickorder.errors import InputError
from pickorder.judging.tasks.formats.description import SAMPLE, SECRET
from pickorder.judging.tasks.scoring import (
    FOR_A_SAMPLE,
    Acceptance,
    ScoredGroup,
    ScoredTest,
    ScorePolicy,
    Scoring,
    Worth,
    most_of,
)
from pickorder.wording import quoted

COMPLETE, EACH = "complete-group", "each-test"
PERCENT = 100

Tests = Mapping[str, Element]  # by name, in the package's order


def has_points(judging: Element) -> bool:
    return any(one.get("points", "").strip("0. ") for one in judging.iter())


def group_name(name: str) -> str:
    return f"{SECRET}/{name}"


@dataclass(frozen=True)
class Reader:
    judging: Element
    testset: Element
    fault: Callable[[str], InputError]

    @cached_property
    def states_points(self) -> bool:
        return has_points(self.judging)

    def scoring(self, tests: Tests) -> Scoring:
        by_group: dict[str, dict[str, Element]] = {}
        for name, test in tests.items():
            plain = SAMPLE if test.get("sample") == "true" else SECRET
            group = group_name(test.get("group", "")) if test.get("group") else plain
            by_group.setdefault(group, {})[name] = test
        declared = {group_name(e.get("name", "")): e for e in self.testset.findall("groups/group")}
        groups = {
            name: self.group(name, own, declared.get(name, Element("group")), by_group, declared)
            for name, own in by_group.items()
        }
        subtasks = self.in_order(groups)
        whole = ScoredGroup("", subtasks, most_of(subtasks, "sum"), acceptance=Acceptance.NONE)
        return Scoring(whole, subtasks)

    def in_order(self, groups: Mapping[str, ScoredGroup]) -> list[ScoredGroup]:
        """Keep the package's order, but put each group after those that it depends on."""
        try:
            TopologicalSorter({name: group.requires for name, group in groups.items()}).prepare()
        except CycleError as error:
            raise self.fault(f"the group {error.args[1][0]} depends on itself") from None
        ordered: dict[str, ScoredGroup] = {}
        while waiting := [group for name, group in groups.items() if name not in ordered]:
            ready = next(group for group in waiting if ordered.keys() >= set(group.requires))
            ordered[ready.name] = ready
        return list(ordered.values())

    def points(self, element: Element) -> float:
        with suppress(ValueError):
            if 0 <= (points := float(element.get("points", 0))) < inf:
                return points
        word = quoted(element.get("points", ""))
        raise self.fault(f"a {element.tag} has points={word}, but must have a number from 0")

    def group(
        self,
        name: str,
        tests: Tests,
        element: Element,
        with_tests: Mapping[str, Tests],
        declared: Mapping[str, Element],
    ) -> ScoredGroup:
        dependencies = element.findall("dependencies/dependency")
        requires = [group_name(one.get("group", "")) for one in dependencies]
        for other in requires:
            if other not in with_tests and other not in declared:
                raise self.fault(f"{name} depends on {other}, but there is no such group")
        requires = [other for other in requires if other in with_tests]
        if (policy := element.get("points-policy", EACH)) not in (COMPLETE, EACH):
            raise self.fault(f"points-policy is {quoted(policy)}, but must be {COMPLETE} or {EACH}")
        own_points = [self.points(test) for test in tests.values()]
        each: list[float]  # what each test is worth
        if policy == COMPLETE:
            # The group's points are repeated on its tests, so only one of the two counts.
            each = [self.points(element) or sum(own_points)] * len(tests)
        elif any(own_points):
            each = own_points
        else:
            each = [self.points(element) / len(tests)] * len(tests)
        parts = [
            ScoredTest(test, self.worth(tests[test], most, own))
            for test, most, own in zip(tests, each, own_points)
        ]
        aggregate = "min" if policy == COMPLETE else "sum"
        return ScoredGroup(
            name,
            parts,
            most_of(parts, aggregate),
            aggregate,
            requires=requires,
            requires_all_points=True,
        )

    def worth(self, test: Element, most: float, own_points: float) -> Worth:
        """Return a test's worth. A checker scores it out of its own points, or in percent."""
        if test.get("sample") == "true" and not most:
            return FOR_A_SAMPLE
        if not self.states_points:  # Then the checker alone gives the points.
            return Worth(0, inf, ScorePolicy.OPTIONAL)
        is_percent = self.judging.get("treat-points-from-checker-as-percent") == "true"
        return Worth(
            most, most, ScorePolicy.OPTIONAL, full_score=PERCENT if is_percent else own_points
        )

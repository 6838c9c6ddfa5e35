"""In the format 2025-09, `secret` and each of its groups has a maximum and an aggregation."""

from collections.abc import Mapping, Sequence
from math import inf
from pathlib import Path

from pickorder.judging.tasks.formats.description import SAMPLE, SECRET
from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.judging.tasks.formats.problem_yaml.documents import Document
from pickorder.judging.tasks.scoring import (
    FOR_A_SAMPLE,
    Acceptance,
    ScoredGroup,
    ScoredTest,
    ScorePolicy,
    Scoring,
    Worth,
    is_below,
    most_of,
)
from pickorder.wording import listed, quoted

KEYS = "max_score", "score_aggregation", "require_pass"
PASS_FAIL = "pass-fail"
FULL = 100


def scoring_of(
    folder: ProblemFolder, configs: Mapping[Path, Document], inputs: Sequence[Path]
) -> Scoring:
    data = folder.top / "data"
    tests: dict[Path, list[str]] = {}  # by the folder of their group
    for file in sorted(inputs, key=lambda file: file.with_suffix("").parts):
        tests.setdefault(home_of(file, data, configs), []).append(folder.short_name_of(file))
    for home, config in configs.items():
        may_have_points = home != data / SAMPLE and (home in tests or home == data / SECRET)
        if not may_have_points and (key := next(filter(config.has, KEYS), None)):
            raise config.fault(key, "may stand only in data/secret, and in its groups")
    samples = [ScoredTest(name, FOR_A_SAMPLE) for name in tests.pop(data / SAMPLE, [])]
    tops = [ScoredGroup(SAMPLE, samples, 0, is_all_or_nothing=True, counts=False)] * bool(samples)
    subtasks = list(tops)
    if data / SECRET in tests and len(tests) > 1:
        cause = "this has both groups and other tests; give each folder a test_group.yaml"
        raise folder.fault(data / SECRET, cause)
    for home, names in tests.items():
        earlier = [group.name for group in subtasks]
        subtasks.append(of_tests(configs[home], home.relative_to(data).as_posix(), names, earlier))
    groups = subtasks[len(tops) :]
    if groups and data / SECRET not in tests:
        groups = [of_groups(configs, data, groups, [group.name for group in tops])]
    parts = tops + groups
    return Scoring(
        ScoredGroup("", parts, most_of(parts, "sum"), acceptance=Acceptance.NONE), subtasks
    )


def home_of(test: Path, data: Path, configs: Mapping[Path, Document]) -> Path:
    top, *inner = test.parent.relative_to(data).parts
    is_in_group = top == SECRET and inner and configs[data / top / inner[0]].file.exists()
    return data / top / inner[0] if is_in_group else data / top


def settings_in(config: Document, name: str) -> tuple[float, str]:
    """Return a group's maximum and its aggregation."""
    most: float = FULL if name == SECRET else inf
    if word := config.text("max_score"):
        most = inf if word == "unbounded" else config.points("max_score")[0]
    if most < 0:
        raise config.fault("max_score", "must not be below 0")
    aggregation = config.text("score_aggregation") or ("sum" if name == SECRET else PASS_FAIL)
    if aggregation not in (PASS_FAIL, "sum", "min"):
        cause = f"is {quoted(aggregation)}, but must be pass-fail, sum or min"
        raise config.fault("score_aggregation", cause)
    if aggregation == PASS_FAIL and most == inf:
        raise config.fault("max_score", "must be a number, since the group is pass-fail")
    return most, aggregation


def required(config: Document, earlier: Sequence[str]) -> list[str]:
    """Return the groups that have to be passed first. A package with no samples passes those."""
    names = config.words("require_pass")
    for name in names:
        if name not in (SAMPLE, *earlier):
            known = f"; those are {listed(list(earlier))}" * bool(earlier)
            raise config.fault(
                "require_pass", f"has {quoted(name)}, which is no earlier group{known}"
            )
    return [name for name in names if name in earlier]


def of_tests(
    config: Document, name: str, tests: Sequence[str], earlier: Sequence[str]
) -> ScoredGroup:
    most, aggregation = settings_in(config, name)
    each = most / len(tests) if aggregation == "sum" else most
    worth = Worth(
        each, each, ScorePolicy.FORBIDDEN if aggregation == PASS_FAIL else ScorePolicy.OPTIONAL
    )
    if most == inf:
        worth = Worth(0, inf, ScorePolicy.REQUIRED)
    parts = [ScoredTest(test, worth) for test in tests]
    return group_of(name, parts, most, aggregation, required(config, earlier))


def of_groups(
    configs: Mapping[Path, Document], data: Path, groups: list[ScoredGroup], earlier: Sequence[str]
) -> ScoredGroup:
    most, aggregation = settings_in(config := configs[data / SECRET], SECRET)
    for group in groups:
        if group.most == inf and most < inf:
            cause = "must be a number, since secret has a maximum"
            raise configs[data / group.name].fault("max_score", cause)
    if aggregation != PASS_FAIL:
        if is_below(most, reachable := most_of(groups, aggregation)):
            cause = f"its groups can earn {reachable:g}, which is over its max_score of {most:g}"
            raise config.folder.fault(data / SECRET, cause)
        most = reachable
    return group_of(SECRET, groups, most, aggregation, required(config, earlier))


def group_of(
    name: str,
    parts: Sequence[ScoredGroup | ScoredTest],
    most: float,
    aggregation: str,
    requires: Sequence[str],
) -> ScoredGroup:
    if aggregation == PASS_FAIL:
        return ScoredGroup(name, parts, most, is_all_or_nothing=True, requires=requires)
    return ScoredGroup(name, parts, most, aggregation, requires=requires)

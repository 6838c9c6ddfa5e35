"""The scorer skips tests, and still agrees with a grader that runs every test in order."""

import random
from statistics import fmean

from pickorder.judging.results.scores import Outcome, Scorer
from pickorder.judging.tasks.scoring import Acceptance, ScoredGroup, ScoredTest, Scoring, Worth
from pickorder.judging.verdict import Verdict


def random_group(dice, name, depth):
    parts, rejected = [], dice.choice([0, 0, 0, -1, 2])
    for number in range(dice.randint(1, 4)):
        if depth and dice.random() < 0.7:
            parts.append(random_group(dice, f"{name}/{number}", depth - 1))
        else:
            points = dice.randint(0, 9)
            worth = Worth(points, points, rejected=rejected)
            parts.append(ScoredTest(dice.choice("abcdefgh"), worth))
    aggregate, acceptance = dice.choice(["sum", "avg", "min", "max"]), dice.choice(list(Acceptance))
    stops = dice.random() < 0.5
    return ScoredGroup(name, parts, 99, aggregate, acceptance=acceptance, stops_at_failure=stops)


def by_brute_force(part, passed):
    if isinstance(part, ScoredTest):
        is_accepted = part.name in passed
        return part.worth.accepted if is_accepted else part.worth.rejected, is_accepted
    results = []
    for inner in part.parts:
        results.append(by_brute_force(inner, passed))
        if part.stops_at_failure and not results[-1][1]:
            break
    points, accepted = zip(*results)
    combine = {"sum": sum, "avg": fmean, "min": min, "max": max}[part.aggregate]
    accept = {"ALL": all, "ANY": any, "NONE": bool}[part.acceptance.name]
    return combine(points), accept(accepted)


def test_skipping_changes_no_score():
    dice, skipped = random.Random(1), 0
    for _ in range(1500):
        scoring = Scoring(random_group(dice, "", 2), [])
        passed, outcomes = set(dice.sample("abcdefgh", dice.randint(3, 8))), {}
        while (scorer := Scorer(scoring, outcomes)).needed:
            name = next(iter(scorer.needed))
            outcomes[name] = Outcome(Verdict.AC if name in passed else Verdict.WA)
        found = scorer.total.points, scorer.total.is_accepted
        assert found == by_brute_force(scoring.whole, passed), (scoring, passed)
        skipped += len(outcomes) < len({test.name for test in scoring.whole.tests()})
    assert skipped > 100

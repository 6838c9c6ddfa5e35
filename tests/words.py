"""A task that is none of ours: no count, no integers, and nothing on offer. Sort some words."""

from pickorder.judging.building.sites import BAEKJOON
from pickorder.judging.system.limits import Limits
from pickorder.judging.tasks.task import (
    CaseData,
    CheckResult,
    Mistake,
    Origin,
    Plan,
    Task,
    TestCase,
)

# By name: the group and the input. A capital is the probe.
CASES = {
    "fruit": ("sample", "pear apple"),
    "colours": ("sample", "red Green blue"),
    "Novel": ("long", "call\nme\n" * 40),
    "poem": ("short", "Tyger tyger burning bright"),
    "song": ("short", "la la"),
    "saga": ("long", "there\nwas\na\nman\n" * 30),
}


class Words(Task):
    name = key = "words"
    site = BAEKJOON
    limits = Limits(10, 100)
    groups = "sample", "short", "long"

    def plan(self, cache, progress):
        return Plan([self.test_case(name, *rest) for name, rest in CASES.items()])

    def test_case(self, name, group, text):
        case = CaseData(f"{text}\n".encode(), " ".join(sorted(text.lower().split())).encode())
        return TestCase(group, Origin(name), lambda batch: case, is_probe=name.istitle())

    def check(self, case, output, batch=None):
        """Letter case does not matter."""
        words, answer = output.lower().split(), case.expected.split()
        if words == answer:
            return CheckResult()
        at = next((at for at, (a, b) in enumerate(zip(words, answer)) if a != b), len(words))
        return CheckResult(Mistake(f"word {at + 1} is out of place", at))


def name_of(data):
    return next(name for name, (_, text) in CASES.items() if data == f"{text}\n".encode())

"""Each program in a sample package gets the verdict that its folder is named for."""

import pytest
from packages import SAMPLES

from pickorder.judging import judge
from pickorder.judging.accepted import open_package
from pickorder.judging.system.scheduler import scheduled
from pickorder.judging.tasks.formats.description import PackageOptions
from pickorder.judging.tasks.task import CaseData, no_progress
from pickorder.judging.verdict import Verdict

pytestmark = [pytest.mark.usefixtures("one_core")]

VERDICTS = {
    "accepted": Verdict.AC,
    "wrong_answer": Verdict.WA,
    "presentation_error": Verdict.PE,
    "partially_accepted": Verdict.PAC,
    "run_time_error": Verdict.RE,
    "time_limit_exceeded": Verdict.TLE,
    "memory_limit_exceeded": Verdict.MLE,
    "output_limit_exceeded": Verdict.OLE,
}
PROGRAMS = [file.relative_to(SAMPLES) for file in sorted(SAMPLES.glob("*/submissions/*/*.py"))]


def test_every_verdict_has_a_program():
    assert {program.parent.name for program in PROGRAMS} == set(VERDICTS)
    assert set(VERDICTS.values()) == set(Verdict) - {Verdict.CE, Verdict.JE}


@pytest.mark.parametrize("program", PROGRAMS, ids=str)
def test_the_verdict(judged, monkeypatch, program):
    monkeypatch.setattr(judge, "investigate", lambda *_: None)
    result = judged(SAMPLES / program.parts[0], SAMPLES / program)
    assert result["verdict"] == VERDICTS[program.parent.name]


@pytest.mark.parametrize(
    ("name", "given", "answer", "right", "wrong"),
    [
        ("sums", b"4 5\n", b"9\n", b"9", b"8"),
        ("even", b"7\n", b"2\n", b"6", b"8"),
        ("split", b"7\n", b"1 6\n", b"3 4", b"3 5"),
    ],
)
def test_a_checker_takes_a_case_that_lies_in_no_file(name, given, answer, right, wrong):
    case = CaseData(given, answer)
    with (
        open_package(str(SAMPLES / name), PackageOptions(), None, 1, no_progress) as task,
        scheduled(1) as batch,
    ):
        assert task.check(case, right, batch).mistake is None
        assert task.check(case, wrong, batch).mistake

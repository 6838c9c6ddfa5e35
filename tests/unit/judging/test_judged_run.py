"""From a run to its verdict. No process is started."""

import signal

import pytest
from words import Words

from pickorder import problems
from pickorder.judging.building import languages
from pickorder.judging.running.judged_run import judge_run
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Run, StopReason
from pickorder.judging.tasks.built_in import BuiltInTask
from pickorder.judging.tasks.task import CaseData
from pickorder.judging.verdict import Verdict

SEGV = -signal.SIGSEGV
RUST_OVERFLOW = b"\nthread 'main' has overflowed its stack\nfatal runtime error: stack overflow\n"
OVER = {"seconds": 3, "megabytes": 101, "exit_code": -9}


def ruled(language=None, stdout=b"a b", **facts):
    patterns = languages.patterns_of(language and languages.of_file(language))
    return judge_run(
        Words().check, CaseData(b"b a", b"a b"), Run(stdout, **facts), Limits(2, 100), patterns
    )


@pytest.mark.parametrize(
    ("facts", "verdict", "reason"),
    [
        ({"seconds": 2, "megabytes": 100, "stderr": b"MemoryError"}, "AC", ""),
        ({"stdout": b"b a"}, "WA", "word 1"),
        ({"exit_code": 139}, "RE", "exit code 139"),
        ({"exit_code": SEGV, "megabytes": 99}, "RE", "SIGSEGV (Segmentation fault"),
        ({"seconds": 2.001}, "TLE", "2 s of CPU time"),
        ({"stop": StopReason.IDLE_LIMIT, "exit_code": -9}, "TLE", "asleep or waiting for 5 s"),
        ({"megabytes": 100.1}, "MLE", "which is 100 MB"),
        (OVER, "MLE", "which is 100 MB"),
        ({**OVER, "stack_megabytes": 51}, "MLE", "most of it is stack"),
        ({**OVER, "stop": StopReason.OUTPUT_LIMIT}, "OLE", "more than 16 MB"),
        ({**OVER, "stop": StopReason.FILE_LIMIT}, "OLE", "256 MB"),
        ({"exit_code": 1, "stderr": b"OSError: [Errno 27] File too large"}, "OLE", "256 MB"),
        ({"stderr": b"File too large, so no log is kept"}, "AC", ""),
        ({"exit_code": -6, "megabytes": 102}, "MLE", "which is 100 MB"),
        ({"exit_code": -6, "megabytes": 102, "stderr": RUST_OVERFLOW}, "RE", "a recursion"),
        ({"exit_code": SEGV, "megabytes": 110}, "RE", "at the memory limit: look for a recursion"),
        ({"exit_code": SEGV, "megabytes": 99, "stack_megabytes": 51}, "RE", "very deep stack"),
        ({"exit_code": SEGV, "megabytes": 111, "stack_megabytes": 99}, "MLE", "stack"),
    ],
)
def test_verdicts(facts, verdict, reason):
    judged = ruled(**facts)
    assert judged.verdict == verdict and reason in judged.reason
    assert ("recursion" in judged.reason) == ("stack" in reason or "recursion" in reason)


@pytest.mark.parametrize(
    ("file", "last_message"),
    [
        ("a.py", b"MemoryError\n"),
        ("a.cpp", b"terminate called after throwing an instance of 'std::bad_alloc'"),
        ("a.java", b'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'),
        ("a.js", b"FATAL ERROR: Reached heap limit - JavaScript heap out of memory\n 1: 0x1"),
        ("a.rs", b"memory allocation of 800 bytes failed"),
        ("a.go", b"fatal error: runtime: out of memory\n\nruntime stack:"),
    ],
)
def test_a_failed_allocation_is_an_mle_in_its_own_language_or_an_unknown_one(file, last_message):
    other = "a.py" if file == "a.rs" else "a.rs"
    verdicts = [ruled(one, exit_code=1, stderr=last_message).verdict for one in (file, None, other)]
    assert verdicts == ["MLE", "MLE", "RE"]


@pytest.mark.parametrize(
    ("contest", "output", "position", "is_stray", "note"),
    [
        (False, b"1 2\r\n", None, None, ""),
        (False, b"1\n2", None, None, "on one line"),
        (True, b"2 1", None, None, ""),
        (False, b"2 1", 0, False, "--rules contest"),
        (False, b"1 2 2", 2, True, ""),
        (True, b"2 one", 1, True, ""),
    ],
)
def test_the_ruling_of_a_built_in_task(contest, output, position, is_stray, note):
    two_apart = CaseData(b"2\n0 0 1 0\n5 0 6 0\n", b"1 2\n", 2)
    checked = BuiltInTask(problems.find("sticks"), contest).check(two_apart, output, None)
    mistake = checked.mistake
    assert (mistake and mistake.position, mistake and mistake.is_stray) == (position, is_stray)
    assert note in checked.note and bool(note) == bool(checked.note)


def test_an_overflow_of_the_least_stack_is_not_stopped_by_a_smaller_memory_limit():
    run = Run(exit_code=SEGV, megabytes=11)  # 8 MB of stack, and the libraries
    assert judge_run(Words().check, None, run, Limits(2, 1), languages.ANY_PATTERNS).verdict == "RE"


def test_a_size_decides_the_group():
    groups = map(BuiltInTask(problems.find("prizes")).group_of, [4, 11, 12, 199_999, 200_000])
    assert list(groups) == ["small", "small", "middle", "middle", "largest"]


@pytest.mark.parametrize(
    ("facts", "verdict", "is_recursion"),
    [
        ({"megabytes": 228}, Verdict.AC, False),
        ({"megabytes": 229}, Verdict.MLE, False),
        ({"megabytes": 228, "exit_code": SEGV}, Verdict.RE, False),
        ({"megabytes": 229, "exit_code": SEGV}, Verdict.RE, True),
    ],
)
def test_memory_that_a_runtime_may_hold_above_the_limit_is_not_counted(
    facts, verdict, is_recursion
):
    case, limits = CaseData(b"b a", b"a b"), Limits(2, 100, uncounted_megabytes=128)
    judged = judge_run(Words().check, case, Run(b"a b", **facts), limits, languages.ANY_PATTERNS)
    assert (judged.verdict, "recursion" in judged.reason) == (verdict, is_recursion)

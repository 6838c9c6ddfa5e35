"""From a test's files to a case whose input and answer are clean."""

from pathlib import Path

from pickorder.judging.tasks.cleaning import clean_file
from pickorder.judging.tasks.files import head
from pickorder.judging.tasks.formats.description import SAMPLE, Description, TestFiles
from pickorder.judging.tasks.formats.folder import Folder
from pickorder.judging.tasks.task import Case, content_of

LFS_POINTER = b"version https://git-lfs."

Tests = dict[Case, TestFiles]


def case_of(test: TestFiles, given: Path, problem: Description, spare: Path) -> Case:
    """`given` holds its input. A clean copy is named for `spare`."""
    for file in filter(None, [given, test.answer]):
        check_file(file, problem.folder)
    answer = test.answer and clean_file(test.answer, spare.with_suffix(".ans"))
    if test.answer and answer and not problem.checker.programs:
        check_text(answer, test.answer, problem.folder)
    flags = test.flags + problem.checker.flags
    return Case(clean_file(given, spare.with_suffix(".in")), answer, flags=flags)


def check_file(file: Path, folder: Folder) -> None:
    if not file.is_file():
        cause = "it is not a file" if file.exists() else "there is no such file"
        raise folder.fault(file, f"cannot be read: {cause}")
    if head(file).startswith(LFS_POINTER):
        raise folder.fault(file, "this only points to a test in Git LFS; run `git lfs pull`")


def check_text(clean: Path, answer: Path, folder: Folder) -> None:
    """Programs print UTF-8 here, so no right one could match an answer in another encoding."""
    content = content_of(clean)
    try:
        content.decode()
        at = content.find(b"\0")
    except UnicodeDecodeError as error:
        at = error.start
    if at >= 0:
        line = content.count(b"\n", 0, at) + 1
        cause = f"this answer is not UTF-8 text, from its line {line} on; save it as UTF-8"
        raise folder.fault(answer, cause)


def refuse_empty_answers(tests: Tests, problem: Description) -> None:
    """Judges keep such files where a checker needs none. Any silent program would pass."""
    if not (problem.checker.programs or any(case.expected.strip() for case in tests)):
        cause = "every answer is empty, so the problem needs its checker; give --checker FILE"
        raise problem.folder.fault(problem.folder.top, cause)


def in_order(tests: Tests) -> Tests:
    """Samples come first, then the rest from the smallest input up: a failing one can be read."""

    def rank(case: Case) -> tuple[int, ...]:
        assert isinstance(case.given, Path)
        return (0,) if tests[case].group == SAMPLE else (1, case.given.stat().st_size)

    return {case: tests[case] for case in sorted(tests, key=rank)}

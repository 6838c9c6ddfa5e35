"""A student's report is written here as one page that needs no other file."""

from base64 import b64encode
from typing import NamedTuple

from pickorder.grading.pages import rendered
from pickorder.grading.student_report import ProblemReport, StudentReport, file_lines
from pickorder.judging.reports import text
from pickorder.judging.reports.counterexample import PAGE
from pickorder.judging.reports.sections import Section, sections_of

# Only a case that is too large to follow by eye has a larger replay. Chromium takes 2 MB in a URL.
LARGEST_EMBEDDED = 500_000


class Findings(NamedTuple):
    headline: str
    sections: list[Section]
    files: list[str]  # a sentence on each file that comes with the report
    replay: str  # the name of its file, if there is one
    # A platform hands each file out by itself, so a link from one to another may lead nowhere.
    embedded_replay: str


def report_page(report: StudentReport) -> bytes:
    problems = [(problem, findings_in(problem)) for problem in report.problems]
    return rendered("report.html", report=report, problems=problems)


def findings_in(problem: ProblemReport) -> Findings | None:
    if not (view := problem.view):
        return None
    replay = next((name for name in problem.files if name.endswith(PAGE)), "")
    content = problem.files.get(replay, b"")
    return Findings(
        headline=text.headline(view)[0],
        sections=sections_of(view, is_saved=True),
        files=list(file_lines(view, [name for name in problem.files if name != replay])),
        replay=replay,
        embedded_replay=b64encode(content).decode() if len(content) <= LARGEST_EMBEDDED else "",
    )

"""A folder for each program, with its report and its failing case."""

import os
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.grading.marks import Mark
from pickorder.grading.roster import Entry
from pickorder.judging.judge import Judge
from pickorder.judging.reports import text
from pickorder.judging.reports.counterexample import save_failure
from pickorder.saving import make_folder, save

REPORT = "report.txt"


class Reports:
    def __init__(self, top: Path | None) -> None:
        self.top = top
        self.unsaved: list[Refusal] = []  # a verdict is worth having even without its report

    def save(self, entry: Entry, mark: Mark, judge: Judge) -> list[str]:
        if self.top is None or not mark.report:
            return []
        try:
            make_folder(folder := self.top / entry.name)
            saved = save_failure(judge.task, mark.counterexample(judge), folder)
            names = [os.path.basename(file) for file in saved]
            lines = [*mark.report, text.saved_line(names)] if saved else mark.report
            save(folder / REPORT, "".join(f"{line}\n" for line in lines).encode())
        except Refusal as refusal:
            self.unsaved.append(refusal)
            return []
        return [str(folder / REPORT), *saved]

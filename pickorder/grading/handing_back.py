"""A folder for each program, with its report and its failing case."""

import os
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.grading.roster import Entry
from pickorder.judging.outcome import Outcome
from pickorder.judging.reports import text
from pickorder.judging.reports.counterexample import save_failure
from pickorder.judging.tasks.task import Task
from pickorder.saving import make_folder, save


class Reports:
    def __init__(self, task: Task, top: Path | None) -> None:
        self.task, self.top = task, top
        self.unsaved: list[Refusal] = []  # a verdict is worth having even without its report

    def save(self, entry: Entry, outcome: Outcome) -> list[str]:
        if self.top is None:
            return []
        try:
            make_folder(folder := self.top / entry.name)
            saved = save_failure(self.task, outcome, folder)
            lines = text.lines(outcome, [os.path.basename(file) for file in saved])
            save(folder / "report.txt", "".join(f"{line}\n" for line, _ in lines).encode())
        except Refusal as refusal:
            self.unsaved.append(refusal)
            return []
        return [str(folder / "report.txt"), *saved]

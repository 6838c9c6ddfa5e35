"""A request holds what the coach has asked for, and refuses paths that would do harm."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.file_names import lies_in
from pickorder.grading.downloads import archive
from pickorder.grading.downloads.hand_ins import HandIn
from pickorder.grading.downloads.other_files import CLASS_PAGE
from pickorder.grading.downloads.scan import is_feedback, work_in
from pickorder.grading.rosters.roster import copy_of
from pickorder.judging.modes import JudgeOptions
from pickorder.judging.results.points import GivenPoints
from pickorder.judging.system import cache, sandbox
from pickorder.judging.system.machine import PACKAGE
from pickorder.saving import check_writable, make_folder


@dataclass(frozen=True)
class Request:
    paths: Sequence[Path]  # the downloads, or the programs
    problem_paths: Sequence[Path]  # the packages, and any checker
    options: JudgeOptions
    has_students: bool
    one_each: bool
    has_groups: bool
    points: GivenPoints
    csv: Path | None
    save: Path | None
    roster: Path | None
    assignment: str | None
    shows_tests: bool
    wants_json: bool
    wants_sandbox: bool

    @property
    def class_page(self) -> Path | None:
        """Return the path of the coach's page. It lies beside the table, or else the feedback.

        The feedback may be passed on whole, so the page is in it only with `--save .` and a table.
        """
        if not self.has_students:
            return None
        table = self.csv
        if table and os.path.exists(table) and not os.path.isfile(table):  # as /dev/stdout is
            table = None
        pages = [path.parent / CLASS_PAGE for path in (table, self.save) if path]
        outside = (page for page in pages if not (self.save and lies_in(page, self.save)))
        return next(outside, pages[0] if table else None)

    @property
    def coachs_files(self) -> list[Path]:
        """Return the roster and all that is written, none of which is part of a download."""
        copy = self.roster and copy_of(self.roster)
        return [path for path in (self.csv, self.save, self.class_page, self.roster, copy) if path]

    def sandbox(self) -> sandbox.Sandbox:
        """Return a sandbox that hides the call's files. Raise sandbox.Unavailable if there is none.

        Our own code is hidden too, since it can compute every answer.
        """
        named = [*self.paths, *self.problem_paths, *self.coachs_files]
        beside = [path.parent for path in named if not os.path.isdir(path)]
        ours = [Path(tempfile.gettempdir()), PACKAGE, *filter(None, [cache.users_folder()])]
        return sandbox.find([Path.cwd(), *named, *beside, *ours])

    def check_paths(self) -> None:
        for path in self.paths:
            if not os.path.exists(path):
                raise Refusal(f"cannot grade {path}: there is no such file or folder")
        if not self.has_students:
            return
        for option, output in ("--save", self.save), ("--csv", self.csv):
            if output and any(output.resolve() == path.resolve() for path in self.paths):
                raise Refusal(f"{option}: {output} is the download; give another name")
        rosters = [self.roster.resolve(), copy_of(self.roster).resolve()] if self.roster else []
        if self.csv and self.csv.resolve() in rosters:
            raise Refusal(f"--csv: {self.csv} is the roster or its copy; give another name")
        inside = self.save and any(
            path.resolve() in self.save.resolve().parents for path in self.paths
        )
        if inside and self.save and self.save.is_dir():
            folder = archive.on_disk(self.save)
            if work_in([("", folder)]).sources and not is_feedback(folder):
                raise Refusal(
                    f"--save: {self.save} holds a student's work; give a folder of its own"
                )

    def check_outputs(self, hand_ins: Sequence[HandIn]) -> None:
        """Refuse unusable --save and --csv paths now, and not after minutes of grading."""
        for program in (hand_in.lone for hand_in in hand_ins if hand_in.lone):
            if self.save and os.path.isfile(self.save / program.folder):
                raise Refusal(f"--save: {self.save} holds the programs; give a folder of its own")
            if self.csv and program.file.resolve() == self.csv.resolve():
                raise Refusal(f"--csv: {self.csv} is one of the programs")
        if self.save:
            make_folder(self.save)
        if self.csv:
            check_writable(self.csv)
        if self.roster:
            check_writable(copy_of(self.roster))

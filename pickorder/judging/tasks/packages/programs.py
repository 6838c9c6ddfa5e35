"""The jury's programs, each of which is one file or a folder of several."""

import os
import re
import shutil
from collections import Counter
from pathlib import Path

from pickorder.judging.building import languages
from pickorder.judging.building.builds import LARGEST_SOURCE
from pickorder.judging.building.program import Program, Submission, prepare
from pickorder.judging.building.sites import Site
from pickorder.judging.building.toolchain import COMPILER_LIMITS
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.runs import Launch
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.input_files import files_below, head
from pickorder.judging.tasks.packages.documents import text_in
from pickorder.judging.tasks.packages.folder import Folder, is_ignored, properly_named
from pickorder.judging.tasks.packages.settings import Settings, constant_in

# Of the format's other languages. A file with none of these is a stray, and not a program.
OTHER_SUFFIXES = ".cs .d .fs .hs .jl .lisp .lua .ml .pas .php .pl .py2 .rb .scala .swift .ts .zig"
MAIN_NAMES = ("__main__", "main", "validate", "validator", "check", "checker")
NO_PYTHON_2 = "it is Python 2, which is not installed"
PYTHON_2 = re.compile(rb"#!.*python2")  # by which the format tells it from Python 3


class Unrunnable(Exception):
    """Its text says why."""


def files_of(program: Path) -> list[Path]:
    files = files_below(program) if os.path.isdir(program) else [program]
    kept = [f for f in files if not any(map(is_ignored, f.relative_to(program).parts))]
    kept = properly_named(kept, program)
    return [file for file in kept if file.is_file() and file.stat().st_size <= LARGEST_SOURCE]


def submission_of(program: Path, site: Site) -> Submission | None:
    """None if it is no program at all. Raises Unrunnable."""
    files = files_of(program)
    counts = Counter(languages.of_file(file.name) for file in files)
    language = max(languages.LANGUAGES, key=counts.__getitem__)
    if not counts[language]:
        if any(file.suffix in OTHER_SUFFIXES.split() for file in files):
            raise Unrunnable("pickorder lacks its language")
        return None
    main = main_of([file for file in files if languages.of_file(file.name) is language])
    if PYTHON_2.match(head(main)):
        if not (python := shutil.which("python2") or shutil.which("pypy")):
            raise Unrunnable(NO_PYTHON_2)
        return Submission([python, os.path.abspath(main)], language, site)
    near = [file for file in files if file != main and file.is_relative_to(main.parent)]
    others = [str(file.relative_to(main.parent)) for file in near]
    return Submission(str(main), languages.as_on(site, language), site, others=others)


def main_of(sources: list[Path]) -> Path:
    """By a usual name for it, or else one that no other source names."""
    texts = {file: text_in(file) for file in sources}

    def rank(file: Path) -> tuple[int, int, bool]:
        name, stem = re.compile(rf"\b{re.escape(file.stem)}\b"), file.stem.lower()
        is_used = any(name.search(text) for other, text in texts.items() if other != file)
        place = MAIN_NAMES.index(stem) if stem in MAIN_NAMES else len(MAIN_NAMES)
        return place, len(file.parts), is_used

    return min(sources, key=rank)


def prepared(submission: Submission, out: Path, cache: Cache, batch: Batch) -> Program:
    """Raises CompileError or Unrunnable. A python2 on the PATH may be a shim for nothing."""
    given = submission.given
    if isinstance(given, list) and batch.run(Launch([given[0], "-V"], COMPILER_LIMITS)).exit_code:
        raise Unrunnable(NO_PYTHON_2)
    return prepare(submission, out, cache, batch)


def refuse_constants(folder: Folder, settings: Settings, program: Path) -> None:
    for file in files_of(program) if settings.constants else []:
        if place := constant_in(text_in(file), settings):
            raise folder.unsupported(file, f"constants in a program, such as {place}")

"""Which tests a package has: their files, their groups and their order."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from pickorder.judging.tasks.input_files import answers_beside, files_below, is_input
from pickorder.judging.tasks.packages.folder import Folder, has_data, has_proper_name, is_ignored
from pickorder.judging.tasks.packages.settings import Settings

SAMPLE, SECRET = "sample", "secret"
GROUP_FILES = ("test_group.yaml", "testdata.yaml")  # the newer format's, and the legacy one's
NO_TESTS = ("attachments", "generators", "submissions")  # in a package whose data is not made yet
NO_INPUTS = ("MANIFEST.in", "Makefile.in", "requirements.in")
FOR_VALIDATORS = ("invalid_", "valid_", "bad")  # the starts of other folders in data
COPY = re.compile(r"\(.*\)|\b(?:copy|old|backup)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Found:
    """A test's files, before anything is read."""

    input: Path
    answer: Path
    group: str


def find(folder: Folder, settings: Settings) -> tuple[list[Found], list[Path]]:
    """The tests, and the inputs and answers that are not used.

    Samples come first, then the rest from the smallest input up, so that a failing one can be read.
    """
    is_package = has_data(folder.top)
    found, strays = in_data(folder, settings) if is_package else (in_plain_folder(folder), [])
    if not found:
        where = "data/sample or data/secret" if is_package else "it"
        raise folder.fault(folder.top, f"this is no problem to judge: no .in file lies in {where}")
    samples = [test for test in found if test.group == SAMPLE]
    secrets = [test for test in found if test.group != SAMPLE]
    return samples + sorted(secrets, key=lambda test: test.input.stat().st_size), strays


def in_data(folder: Folder, settings: Settings) -> tuple[list[Found], list[Path]]:
    data, found, strays = folder.top / "data", [], []
    for file in files_below(data):
        parts = file.relative_to(data).parts
        if any(map(is_ignored, parts)) or parts[0].startswith(FOR_VALIDATORS):
            continue
        if any(map(is_files_folder, file.parents[: len(parts)])):
            continue
        if is_input(file) and is_test(file, data):
            found.append(paired(folder, file, group_of(file, data, settings)))
        elif is_input(file) or file.suffix == ".ans":
            strays.append(file)
    stems = {test.input.with_suffix("") for test in found}
    return found, [file for file in strays if file.with_suffix("") not in stems]


def is_test(file: Path, data: Path) -> bool:
    """The format ignores a name with a space or an accent, but its author mostly means it."""
    name = file.relative_to(data)
    if name.parts[0] not in (SAMPLE, SECRET):
        return False
    if has_proper_name(file, data):
        return True
    return bool(answers_beside(file)) and not COPY.search(name.as_posix())


def is_files_folder(path: Path) -> bool:
    return path.suffix == ".files" and path.with_suffix(".in").exists()


def group_of(file: Path, data: Path, settings: Settings) -> str:
    """Its folder. In the newer format, a folder inside a declared group is no group itself."""
    parts = file.parent.relative_to(data).parts
    if parts[0] == SAMPLE:
        return SAMPLE
    is_declared = not settings.is_legacy and data.joinpath(*parts[:2], GROUP_FILES[0]).exists()
    return "/".join(parts[:2] if is_declared else parts)


def in_plain_folder(folder: Folder) -> list[Found]:
    files, found = files_below(folder.top), []
    refuse_other_packages(folder, files)
    for file in filter(is_input, files):
        parts = file.relative_to(folder.top).parts
        if parts[0] not in NO_TESTS and file.name not in NO_INPUTS:
            is_sample = any(part.lower().startswith(SAMPLE) for part in parts)
            found.append(paired(folder, file, SAMPLE if is_sample else SECRET))
    return found


def refuse_other_packages(folder: Folder, files: list[Path]) -> None:
    """Above it or below it. Their tests would be judged without their settings."""
    real = folder.top.resolve()
    for data in real, *real.parents:
        if data.name == "data" and (data.parent / "problem.yaml").exists():
            advice = "give the package, and this folder after --tests if you want only these"
            raise folder.fault(folder.top, f"this is a part of the package {data.parent}; {advice}")
    for file in files:
        if file.name == "problem.yaml" and file.parent != folder.top:
            advice = "give one" if os.path.isdir(folder.given) else "unpack it and give one"
            name = folder.name_of(file.parent)
            raise folder.fault(folder.top, f"it holds other packages; {advice}, such as {name}")


def paired(folder: Folder, file: Path, group: str = SECRET) -> Found:
    if not file.is_file():
        cause = "it is not a file" if file.exists() else "there is no such file"
        raise folder.fault(file, f"cannot be read: {cause}")
    if not (answers := answers_beside(file)):
        wanted = f"{file.stem}.ans or {file.stem}.out"
        raise folder.fault(file, f"this input has no answer; there has to be {wanted} beside it")
    return Found(file, answers[0], group)

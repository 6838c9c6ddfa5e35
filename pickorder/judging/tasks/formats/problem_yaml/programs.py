"""These functions find a package's output validators and its accepted solutions."""

import re
from collections.abc import Sequence
from pathlib import Path

from pickorder.judging.building import languages
from pickorder.judging.building.sites import LENIENT
from pickorder.judging.tasks import jury_programs
from pickorder.judging.tasks.cleaning import text_in
from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.judging.tasks.formats.problem_yaml.documents import document
from pickorder.judging.tasks.formats.problem_yaml.settings import ProblemYaml, constant_in
from pickorder.judging.tasks.jury_programs import JuryProgram, Unrunnable, has_scripts
from pickorder.judging.tasks.listing import entries, properly_named

FOLDERS = ("output_validator", "output_validators")  # the newer format's name, then the legacy one


def has_validator(folder: ProblemFolder, stated: ProblemYaml) -> bool:
    """Return whether the package has its own validator, even one that cannot be run."""
    if stated.validation:
        return stated.validation == "custom"
    inside = (path for name in FOLDERS for path in entries(folder.top / name))
    return any(path.is_dir() or languages.of_file(path.name) for path in inside)


def validators_in(folder: ProblemFolder, stated: ProblemYaml) -> Sequence[Path]:
    """Return each validator's file or folder. As on DOMjudge, an undeclared one counts too."""
    if stated.is_legacy and stated.validation == "default":
        return []
    one, several = (folder.top / name for name in FOLDERS)
    found = programs_at(folder, one, is_one=True) or programs_at(folder, several, is_one=False)
    if not found and (stated.validation == "custom" or (entries(one) and not stated.is_legacy)):
        place = one if entries(one) else several
        raise folder.fault(place, "there is no output validator here, but the problem needs one")
    for path in found:
        refuse_constants(folder, stated, path)
    return found


def programs_at(folder: ProblemFolder, place: Path, is_one: bool) -> list[Path]:
    """Return `place` if it is a program, or else the programs inside it.

    The drafts of the newer format had a folder in between.
    """
    if has_scripts(place):
        return [place]
    inside = entries(place)
    if is_one and any(languages.of_file(path.name) for path in inside):
        inside = [place]
    found = [path for path in inside if has_scripts(path) or is_source(folder, path)]
    return properly_named(found, place)


def is_source(folder: ProblemFolder, path: Path) -> bool:
    try:
        return jury_programs.submission_of(folder.program(path), LENIENT) is not None
    except Unrunnable as cause:
        raise folder.fault(path, f"this validator cannot be run: {cause}") from None


def accepted(folder: ProblemFolder, stated: ProblemYaml) -> Sequence[JuryProgram]:
    """Return the accepted solutions, except those that submissions.yaml says not to time."""
    top = folder.top / "submissions"
    config = document(folder, top / "submissions.yaml")
    globs = [glob for glob in config.values if config.part(glob).says_no("use_for_time_limit")]
    found = entries(top / "accepted")
    kept = [one for one in found if not any(matches(g, f"accepted/{one.name}") for g in globs)]
    for solution in kept:
        refuse_constants(folder, stated, solution)
    return list(map(folder.program, kept))


def matches(glob: str, path: str) -> bool:
    """Return whether the glob matches the path or a folder above it.

    The format's globs have * and {one,other}.
    """
    pattern = re.escape(glob).replace(r"\*", "[^/]*")
    pattern = re.sub(r"\\\{([^{}]*)\\\}", lambda part: f"(?:{part[1].replace(',', '|')})", pattern)
    return bool(re.fullmatch(f"{pattern}(?:/.*)?", path))


def refuse_constants(folder: ProblemFolder, stated: ProblemYaml, program: Path) -> None:
    for file in jury_programs.files_of(program) if stated.constants else []:
        if place := constant_in(text_in(file), stated):
            raise folder.unsupported(file, f"constants in a program, such as {place}")

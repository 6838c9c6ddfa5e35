"""This module reads the settings that a package states in problem.yaml and DOMjudge's two files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pickorder.judging.building.sites import SITES, Site
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import NamedFiles
from pickorder.judging.tasks.checkers import checker
from pickorder.judging.tasks.checkers.interactor import InteractorChoice, interactor_named
from pickorder.judging.tasks.cleaning import text_in
from pickorder.judging.tasks.formats.description import (
    CHECKER_LIMITS,
    Settings,
    TimeLimit,
    files_named,
    is_file_name,
)
from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.judging.tasks.formats.problem_yaml.documents import RANGE, Document, amount, document
from pickorder.judging.tasks.listing import entries
from pickorder.wording import quoted, shortened

LEGACY = ("legacy", "legacy-icpc")
# The format 2025-09 has also gone by the other names here.
NEWER = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft")
# These are the supported words in `type` and `validation`.
KINDS = ("pass-fail", "scoring", "interactive", "default", "custom", "score")
KEYS = """problem_format_version type name uuid version author credits source source_url license
    rights_owner embargo_until limits validation validator_flags grading scoring keywords languages
    allow_file_writing constants libraries checker interactor files like"""
LIMIT_KEYS = """time_limit time_multiplier time_multipliers time_safety_margin time_resolution
    memory output code compilation_time compilation_memory validation_time validation_memory
    validation_output validation_passes visualizer_time generator_time"""
INI_LINE = re.compile(r"""^[ \t]*(\w+)[ \t]*=[ \t]*["']?([^"';\r\n]*)""", re.MULTILINE)


@dataclass(frozen=True)
class ProblemYaml:
    settings: Settings
    is_legacy: bool
    is_for_icpc_judges: bool  # Such judges compare tokens, unless there is a validator.
    validation: str  # "custom", "default" or ""
    has_script_on_server: bool  # DOMjudge has a script in place of a validator.
    checker: checker.CheckerChoice | None
    site: Site | None
    flags: Sequence[str]  # the validator's flags, which come before those of a group
    constants: Sequence[str]
    unknown_keys: Sequence[str]  # keys that may be misspelt
    is_interactive: bool
    interactor: InteractorChoice | None
    has_points: bool
    needs_scores: bool  # The validator has to give a score for each accepted output.
    grading: Document


def read_settings(folder: ProblemFolder) -> ProblemYaml:
    """Read the settings. Raise InputError for anything unsupported that would change a verdict."""
    if (folder.top / "problem.yml").exists() and not (folder.top / "problem.yaml").exists():
        raise folder.fault(folder.top / "problem.yml", "its name has to be problem.yaml")
    problem, ini = document(folder, folder.top / "problem.yaml"), domjudge_ini(folder)
    version = " ".join(problem.words("problem_format_version")) or "legacy"
    if version not in LEGACY + NEWER:
        raise problem.unsupported(f"the format {quoted(version)}, only legacy and 2025-09")
    kinds = problem.words("type") + problem.words("validation")
    refuse_other_kinds(folder, kinds, problem, ini)
    # DOMjudge's export names the validator in the ini file, and packs it under that name.
    script = ini.text("special_compare")
    is_packed = script in (path.name for path in entries(folder.top / "output_validators"))
    limits, validation = problem.part("limits"), "custom" if is_packed else validation_of(problem)
    factor = limits.part("time_multipliers").number("ac_to_time_limit")
    settings = Settings(
        time_limit=stated_time_limit(folder, limits, ini),
        time_factor=factor or limits.number("time_multiplier") or (5 if version in LEGACY else 2),
        time_step=limits.number("time_resolution") or 1,
        megabytes=limits.number("memory"),
        output_megabytes=limits.number("output"),
        code_kilobytes=limits.number("code"),
        languages=[code for code in problem.words("languages") if code != "all"],
        files=files_of(problem),
        checker_limits=Limits(
            limits.number("validation_time") or CHECKER_LIMITS.seconds,
            limits.number("validation_memory") or CHECKER_LIMITS.megabytes,
        ),
    )
    return ProblemYaml(
        settings,
        is_legacy=version in LEGACY,
        is_for_icpc_judges=bool(ini.values or validation or problem.has("problem_format_version")),
        validation=validation,
        has_script_on_server=script not in ("", "compare") and not is_packed,
        checker=named_checker(problem),
        site=named_site(problem),
        flags=problem.words("validator_flags") or ini.words("special_compare_args"),
        constants=list(problem.part("constants").values),
        unknown_keys=problem.keys_but(KEYS.split()) + limits.keys_but(LIMIT_KEYS.split()),
        is_interactive="interactive" in kinds,
        interactor=named_interactor(problem),
        has_points="scoring" in kinds or "score" in kinds,
        needs_scores="score" in kinds,
        grading=problem.part("scoring" if problem.get("scoring") else "grading"),
    )


def domjudge_ini(folder: ProblemFolder) -> Document:
    file = folder.top / "domjudge-problem.ini"
    return Document(folder, file, dict(INI_LINE.findall(text_in(file))))


def refuse_other_kinds(
    folder: ProblemFolder, kinds: Sequence[str], problem: Document, ini: Document
) -> None:
    if others := [kind for kind in kinds if kind not in KINDS]:
        raise problem.unsupported(f"{shortened(' or '.join(dict.fromkeys(others)))} problems")
    if ini.words("special_run") not in ([], ["run"]):
        raise ini.unsupported("a script that lies on DOMjudge's server (special_run)")
    # The folder `include` has a folder for each language.
    if any(map(entries, entries(include := folder.top / "include"))):
        raise folder.unsupported(include, "files that are added to each submission")
    if entries(static := folder.top / "static_validator"):
        raise folder.unsupported(static, "a static validator")


def validation_of(problem: Document) -> str:
    return next((word for word in ("custom", "default") if word in problem.words("validation")), "")


def named_checker(problem: Document) -> checker.CheckerChoice | None:
    if not (word := problem.text("checker")):
        return None
    try:
        named = checker.checker_named(word, problem.folder.top)
    except ValueError as cause:
        raise problem.fault("checker", f"is wrong: {cause}") from None
    programs = (problem.folder.program(one.path, one.header_folders) for one in named.programs)
    return replace(named, programs=tuple(programs))


def named_interactor(problem: Document) -> InteractorChoice | None:
    if not (name := problem.text("interactor")):
        return None
    try:
        named = interactor_named(name, problem.folder.top)
    except ValueError as cause:
        raise problem.fault("interactor", f"is wrong: {cause}") from None
    program = problem.folder.program(named.program.path, named.program.header_folders)
    return replace(named, program=program)


def named_site(problem: Document) -> Site | None:
    name = problem.text("like").lower()
    if name and name not in SITES:
        raise problem.fault("like", f"is {quoted(name)}, but must be one of {', '.join(SITES)}")
    return SITES.get(name)


def files_of(problem: Document) -> NamedFiles | None:
    if isinstance(problem.get("files"), dict):
        return files_by_role(problem.part("files"))
    name = problem.text("files")
    try:
        return files_named(name) if name else None
    except ValueError as cause:
        raise problem.fault("files", f"is wrong: {cause}") from None


def files_by_role(files: Document) -> NamedFiles | None:
    """Read the name of the input file and that of the output file. Either may be left out."""
    roles = "input", "output"
    for key in files.values:
        if key not in roles:
            raise files.fault(shortened(key), "means nothing: the keys are input and output")
        if files.text(key) and not is_file_name(files.text(key)):
            raise files.fault(key, "has to be a file's name, with no folder")
    names = list(map(files.text, roles))
    if names[0] and names[0] == names[1]:
        raise files.fault("output", "cannot be the input file too")
    return NamedFiles(*names) if any(names) else None


def stated_time_limit(folder: ProblemFolder, limits: Document, ini: Document) -> TimeLimit | None:
    if seconds := limits.number("time_limit"):
        return TimeLimit(seconds, "from problem.yaml")
    if seconds := ini.number("timelimit"):
        return TimeLimit(seconds, "from domjudge-problem.ini")
    if not (text := text_in(file := folder.top / ".timelimit").strip()):
        return None
    if not (seconds := amount(text)):
        raise folder.fault(file, f"it says {quoted(text)}, but must be {RANGE}")
    return TimeLimit(seconds, "from .timelimit")


def constant_in(text: str, stated: ProblemYaml) -> str | None:
    """Return the first placeholder for one of the package's constants, such as {{n}}."""
    places = re.finditer(r"\{\{(\w+)(?:\.\w+)?\}\}", text) if stated.constants else []
    return next((place[0] for place in places if place[1] in stated.constants), None)

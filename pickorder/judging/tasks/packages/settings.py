"""What a package says of itself, in problem.yaml and in DOMjudge's two files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pickorder.judging.system.limits import Limits
from pickorder.judging.tasks.packages.documents import RANGE, Document, amount, document, text_in
from pickorder.judging.tasks.packages.folder import Folder, entries, is_package
from pickorder.wording import quoted, shortened

LEGACY = ("legacy", "legacy-icpc")
NEWER = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft")  # it had these names before
PLAIN = ("pass-fail", "default", "custom")  # of the words in `type` and `validation`
KEYS = """problem_format_version type name uuid version author credits source source_url license
    rights_owner embargo_until limits validation validator_flags grading scoring keywords languages
    allow_file_writing constants libraries"""
LIMIT_KEYS = """time_limit time_multiplier time_multipliers time_safety_margin time_resolution
    memory output code compilation_time compilation_memory validation_time validation_memory
    validation_output validation_passes visualizer_time generator_time"""
INI_LINE = re.compile(r"""^[ \t]*(\w+)[ \t]*=[ \t]*["']?([^"';\r\n]*)""", re.MULTILINE)
USUAL_SCRIPTS = {"special_run": "run", "special_compare": "compare", "special_compare_args": ""}


@dataclass(frozen=True)
class TimeLimit:
    seconds: float
    source: str  # to follow "the time limit is"
    note: str = ""


@dataclass(frozen=True)
class Settings:
    is_plain_folder: bool
    is_legacy: bool
    wants_custom_validator: bool  # in the newer format it is enough that there is one
    flags: Sequence[str]  # for the validator, before those of a group
    languages: Sequence[str]  # that may be used, if not all
    constants: Sequence[str]
    unknown_keys: Sequence[str]  # perhaps misspelt
    time_limit: TimeLimit | None
    time_factor: float  # from the slowest accepted solution to a time limit, and
    time_step: float  # what that is rounded up to
    megabytes: float | None
    output_megabytes: float | None
    code_kilobytes: float | None
    validator_limits: Limits


def read_settings(folder: Folder) -> Settings:
    """Raises InputError for whatever would change a verdict, and is not supported."""
    if (folder.top / "problem.yml").exists() and not (folder.top / "problem.yaml").exists():
        raise folder.fault(folder.top / "problem.yml", "its name has to be problem.yaml")
    problem, ini = document(folder, folder.top / "problem.yaml"), domjudge_ini(folder)
    version = " ".join(problem.words("problem_format_version")) or "legacy"
    if version not in LEGACY + NEWER:
        raise problem.unsupported(f"the format {quoted(version)}, only legacy and 2025-09")
    refuse_other_kinds(folder, problem, ini)
    limits = problem.part("limits")
    factor = limits.part("time_multipliers").number("ac_to_time_limit")
    return Settings(
        is_plain_folder=not is_package(folder.top),
        is_legacy=version in LEGACY,
        wants_custom_validator="custom" in problem.words("validation"),
        flags=problem.words("validator_flags"),
        languages=[code for code in problem.words("languages") if code != "all"],
        constants=list(problem.part("constants").values),
        unknown_keys=problem.keys_but(KEYS.split()) + limits.keys_but(LIMIT_KEYS.split()),
        time_limit=stated_time_limit(folder, limits, ini),
        time_factor=factor or limits.number("time_multiplier") or (5 if version in LEGACY else 2),
        time_step=limits.number("time_resolution") or 1,
        megabytes=limits.number("memory"),
        output_megabytes=limits.number("output"),
        code_kilobytes=limits.number("code"),
        validator_limits=Limits(
            limits.number("validation_time") or 60, limits.number("validation_memory") or 2048
        ),
    )


def domjudge_ini(folder: Folder) -> Document:
    file = folder.top / "domjudge-problem.ini"
    return Document(folder, file, dict(INI_LINE.findall(text_in(file))))


def refuse_other_kinds(folder: Folder, problem: Document, ini: Document) -> None:
    kinds = problem.words("type") + problem.words("validation")
    if others := ["scoring" if kind == "score" else kind for kind in kinds if kind not in PLAIN]:
        raise problem.unsupported(f"{shortened(' or '.join(dict.fromkeys(others)))} problems")
    for key, usual in USUAL_SCRIPTS.items():
        if ini.words(key) not in ([], [usual]):
            raise ini.unsupported(f"a script that lies on DOMjudge's server ({key})")
    if any(map(entries, entries(include := folder.top / "include"))):  # a folder for each language
        raise folder.unsupported(include, "files that are added to each submission")
    if entries(static := folder.top / "static_validator"):
        raise folder.unsupported(static, "a static validator")


def stated_time_limit(folder: Folder, limits: Document, ini: Document) -> TimeLimit | None:
    if seconds := limits.number("time_limit"):
        return TimeLimit(seconds, "from problem.yaml")
    if seconds := ini.number("timelimit"):
        return TimeLimit(seconds, "from domjudge-problem.ini")
    if not (text := text_in(file := folder.top / ".timelimit").strip()):
        return None
    if not (seconds := amount(text)):
        raise folder.fault(file, f"it says {quoted(text)}, but must be {RANGE}")
    return TimeLimit(seconds, "from .timelimit")


def constant_in(text: str, settings: Settings) -> str | None:
    """The first place for one of the package's constants, such as {{n}}."""
    places = re.finditer(r"\{\{(\w+)(?:\.\w+)?\}\}", text) if settings.constants else []
    return next((place[0] for place in places if place[1] in settings.constants), None)

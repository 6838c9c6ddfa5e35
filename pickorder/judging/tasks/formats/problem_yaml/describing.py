"""Once their tests are found, an ICPC package and a plain folder are described in the same way."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pickorder import host
from pickorder.judging.building.sites import Site
from pickorder.judging.tasks.checkers.checker import ICPC, TOKENS, UNSTATED, CheckerChoice
from pickorder.judging.tasks.formats import other_judges, undeclared_checkers
from pickorder.judging.tasks.formats.description import Description, PackageOptions, TestFiles
from pickorder.judging.tasks.formats.folder import ProblemFolder, is_package
from pickorder.judging.tasks.formats.problem_yaml import programs
from pickorder.judging.tasks.formats.problem_yaml.flags import Flags
from pickorder.judging.tasks.formats.problem_yaml.settings import ProblemYaml
from pickorder.judging.tasks.jury_programs import has_scripts
from pickorder.judging.tasks.listing import entries
from pickorder.wording import printable, shortened

IGNORED_VALIDATOR = "output_validators was not used, since problem.yaml says `validation: default`"
NO_SCRIPTS = "Windows cannot run the validator's scripts, so it was built from its source"


def described(
    folder: ProblemFolder,
    stated: ProblemYaml,
    options: PackageOptions,
    tests: Sequence[TestFiles],
    others: Sequence[Path],  # the files among which a checker or other settings may lie
    site: Site,
) -> Description:
    checker, notes = checker_of(folder, stated, options, others)
    has_time_limit = bool(options.seconds or stated.settings.time_limit)
    has_checker = checker.kind != UNSTATED or stated.is_for_icpc_judges
    notes += other_judges.notes_on_settings(
        folder, others, is_settled=has_time_limit and has_checker
    )
    if keys := stated.unknown_keys:
        notes.append(f"problem.yaml has keys that mean nothing: {shortened(', '.join(keys), 300)}")
    # Flags that are meant for the package's own validator mean nothing to one that replaces it.
    has_validator = programs.has_validator(folder, stated)
    are_used = checker.kind == ICPC or (checker.kind in (UNSTATED, TOKENS) and not has_validator)
    flags = Flags(folder, stated, are_for_tokens=are_used and checker.kind != ICPC)
    # The flags are read even if none is used, since reading them may refuse the package.
    of_tests = [flags.of(test.input) for test in tests]
    tests = [replace(test, flags=own if are_used else ()) for test, own in zip(tests, of_tests)]
    solutions = partial(programs.accepted, folder, stated)
    return Description(folder, site, stated.settings, checker, tests, solutions, notes)


def checker_of(
    folder: ProblemFolder, stated: ProblemYaml, options: PackageOptions, others: Sequence[Path]
) -> tuple[CheckerChoice, list[str]]:
    """Return the checker that is named or that lies in the folder, with notes on the choice."""
    sources = undeclared_checkers.programs_among(others, options.program)
    undeclared_checkers.refuse_interactor(folder, sources)
    if named := options.checker or stated.checker:
        return named, []
    if stated.has_script_on_server:
        cause = "special_compare names a script on DOMjudge's server; say what it does by --checker"
        raise folder.fault(folder.top / "domjudge-problem.ini", cause)
    if validators := programs.validators_in(folder, stated):
        notes = [NO_SCRIPTS] if host.IS_WINDOWS and any(map(has_scripts, validators)) else []
        choice = CheckerChoice(ICPC, tuple(map(folder.program, validators)))
        if stated.is_legacy and stated.validation != "custom":
            notes.append(undeclared(choice))
        return choice, notes
    if stated.validation == "default":
        is_ignored = any(entries(folder.top / name) for name in programs.FOLDERS)
        return CheckerChoice(TOKENS), [IGNORED_VALIDATOR] if is_ignored else []
    if found := undeclared_checkers.checker_among(folder, others, sources):
        return found, [undeclared(found)]
    if not is_package(folder.top):
        undeclared_checkers.refuse_checker_above(folder, options.program)
    return CheckerChoice(), []


def undeclared(choice: CheckerChoice) -> str:
    names = ", ".join(program.name for program in choice.programs)
    return printable(f"{names} was used as the checker, though no settings name it")

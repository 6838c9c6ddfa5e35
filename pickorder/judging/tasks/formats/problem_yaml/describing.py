"""Once their tests are found, an ICPC package and a plain folder are described in the same way."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pickorder import host
from pickorder.errors import Refusal
from pickorder.judging.building.sites import Site
from pickorder.judging.tasks.checkers.checker import ICPC, TOKENS, UNSTATED, CheckerChoice
from pickorder.judging.tasks.checkers.interactor import InteractorChoice
from pickorder.judging.tasks.formats import other_judges, undeclared_checkers
from pickorder.judging.tasks.formats.description import Description, PackageOptions, TestFiles
from pickorder.judging.tasks.formats.folder import ProblemFolder, is_package
from pickorder.judging.tasks.formats.problem_yaml import programs
from pickorder.judging.tasks.formats.problem_yaml.flags import Flags
from pickorder.judging.tasks.formats.problem_yaml.settings import ProblemYaml
from pickorder.judging.tasks.jury_programs import JuryProgram, has_scripts
from pickorder.judging.tasks.listing import entries
from pickorder.wording import printable, shortened

IGNORED_VALIDATOR = "output_validators was not used, since problem.yaml says `validation: default`"
UNUSED_POINTS = "the groups' points were not used, since problem.yaml does not say `type: scoring`"
NO_SCRIPTS = "Windows cannot run the validator's scripts, so it was built from its source"


def described(
    folder: ProblemFolder,
    stated: ProblemYaml,
    options: PackageOptions,
    tests: Sequence[TestFiles],
    others: Sequence[Path],  # the files among which a checker or other settings may lie
    site: Site,
) -> Description:
    sources = undeclared_checkers.programs_among(others, options.program)
    interactor, notes = interactor_of(folder, stated, options, others, sources)
    if interactor:
        own = os.path.realpath(interactor.program.path)
        sources = {
            file: text
            for file, text in sources.items()
            if os.path.realpath(file) != own
            and not undeclared_checkers.is_like_interactor(file, text)
        }
    if interactor and programs.has_validator(folder, stated) and stated.is_interactive:
        checker = options.checker or CheckerChoice()
    else:
        checker, on_checker = checker_of(folder, stated, options, others, sources)
        notes += on_checker
    has_time_limit = bool(options.seconds or stated.settings.time_limit)
    has_checker = checker.kind != UNSTATED or stated.is_for_icpc_judges or bool(interactor)
    notes += other_judges.notes_on_settings(
        folder, others, has_time_limit and has_checker, bool(interactor)
    )
    if keys := stated.unknown_keys:
        notes.append(f"problem.yaml has keys that mean nothing: {shortened(', '.join(keys), 300)}")
    # Flags that are meant for the package's own validator mean nothing to one that replaces it.
    has_validator = programs.has_validator(folder, stated)
    uses_validator = ICPC in (checker.kind, interactor and interactor.kind)
    are_used = uses_validator or (checker.kind in (UNSTATED, TOKENS) and not has_validator)
    flags = Flags(folder, stated, are_for_tokens=are_used and not uses_validator)
    # The flags are read even if none is used, since reading them may refuse the package.
    of_tests = [flags.of(test.input) for test in tests]
    tests = [replace(test, flags=own if are_used else ()) for test, own in zip(tests, of_tests)]
    notes += [UNUSED_POINTS] if flags.has_seen_points and not stated.has_points else []
    solutions = partial(programs.accepted, folder, stated)
    return Description(
        folder, site, stated.settings, checker, tests, solutions, notes, interactor=interactor
    )


def interactor_of(
    folder: ProblemFolder,
    stated: ProblemYaml,
    options: PackageOptions,
    others: Sequence[Path],
    sources: undeclared_checkers.Programs,
) -> tuple[InteractorChoice | None, list[str]]:
    """Return the interactor that is named or that lies in the folder, with notes on the choice."""
    if named := options.interactor or stated.interactor:
        return named, []
    if stated.is_interactive and (validators := programs.validators_in(folder, stated)):
        if len(validators) > 1:
            raise folder.fault(validators[1], "an interactive problem can have only one validator")
        if options.checker:
            raise Refusal("--checker: this package's interactor gives the verdict by itself")
        return InteractorChoice(ICPC, folder.program(validators[0])), notes_on_scripts(validators)
    if found := undeclared_checkers.interactor_among(folder, others, sources):
        return found, [undeclared([found.program], "interactor")]
    if stated.is_interactive:
        raise other_judges.no_interactor(folder, folder.top / "problem.yaml")
    return None, []


def notes_on_scripts(validators: Sequence[Path]) -> list[str]:
    return [NO_SCRIPTS] if host.IS_WINDOWS and any(map(has_scripts, validators)) else []


def checker_of(
    folder: ProblemFolder,
    stated: ProblemYaml,
    options: PackageOptions,
    others: Sequence[Path],
    sources: undeclared_checkers.Programs,
) -> tuple[CheckerChoice, list[str]]:
    """Return the checker that is named or that lies in the folder, with notes on the choice."""
    if named := options.checker or stated.checker:
        return named, []
    if stated.has_script_on_server:
        cause = "special_compare names a script on DOMjudge's server; say what it does by --checker"
        raise folder.fault(folder.top / "domjudge-problem.ini", cause)
    if validators := programs.validators_in(folder, stated):
        notes = notes_on_scripts(validators)
        choice = CheckerChoice(ICPC, tuple(map(folder.program, validators)))
        if stated.is_legacy and stated.validation != "custom":
            notes.append(undeclared(choice.programs, "checker"))
        return choice, notes
    if stated.validation == "default":
        is_ignored = any(entries(folder.top / name) for name in programs.FOLDERS)
        return CheckerChoice(TOKENS), [IGNORED_VALIDATOR] if is_ignored else []
    if found := undeclared_checkers.checker_among(folder, others, sources):
        return found, [undeclared(found.programs, "checker")]
    if not is_package(folder.top):
        undeclared_checkers.refuse_checker_above(folder, options.program)
    return CheckerChoice(), []


def undeclared(found: Sequence[JuryProgram], noun: str) -> str:
    names = ", ".join(program.name for program in found)
    return printable(f"{names} was used as the {noun}, though no settings name it")

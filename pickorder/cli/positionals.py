"""The first words after a command name its problem and its program, and people mix them up.

A call that can mean only one thing is taken. Any other gets the call that was probably meant.
"""

import os
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from pickorder import problems
from pickorder.cli.judge_options import require_packages
from pickorder.judging.system import shell
from pickorder.wording import quoted

ZIP_START = b"PK\x03\x04"
OF_ARCHIVES = ".zip", ".tar", ".gz", ".7z", ".rar"
OF_DATA = ".in", ".ans", ".txt"  # On a disk of Windows, Linux takes every file for executable.


class WrongCall(Exception):
    """The words make no call, and the message says why."""


def call(*words: str) -> str:
    return shell.join(["pickorder", *words])


def closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # This import is late, so that only a typo pays for it.

    return next(iter(get_close_matches(word.lower(), list(known), n=1)), None)


def is_package(word: str) -> bool:
    if os.path.isdir(word) or word.lower().endswith(".zip"):
        return os.path.exists(word)
    if not (os.path.isfile(word) and os.access(word, os.R_OK)):
        return False
    with open(word, "rb") as file:
        return file.read(len(ZIP_START)) == ZIP_START


def is_program(word: str) -> bool:
    try:
        from pickorder.judging.building import languages
        from pickorder.judging.building.program import is_executable
    except ImportError:  # A clone without the dependencies can run no program.
        return False
    may_run = os.path.isfile(word) and is_executable(word) and not word.lower().endswith(OF_DATA)
    return bool(languages.of_file(word) or may_run) and not is_problem(word)


def is_source(word: str) -> bool:
    from pickorder.judging.building import languages

    return bool(languages.of_file(word))


def is_problem(word: str) -> bool:
    return bool(problems.lookup(word)) or is_package(word)


def built_in(word: str) -> problems.Problem:
    if found := problems.lookup(word):
        return found
    is_folder_or_zip = os.path.isdir(word) or word.lower().endswith(".zip")
    raise unknown(word, "; only run, judge, grade and check take a package" * is_folder_or_zip)


def built_in_or_path(word: str) -> problems.Problem | str:
    """Return the built-in problem that the word names, or else the word as a path.

    The path stays as it was typed, since without its ./ it might name a built-in problem.
    """
    if found := problems.lookup(word):
        return found
    if os.path.exists(word):
        return word
    raise unknown(word, ", nor a folder or a zip")


def unknown(word: str, more: str) -> WrongCall:
    meant = None if os.path.exists(word) else closest(word, problems.ALIASES)
    said = f"argument PROBLEM: {quoted(word, 200)} is not one of {', '.join(problems.ALIASES)}"
    return WrongCall(f"{said}{more}" + f"; did you mean {meant}?" * bool(meant))


def several(word: str) -> list[problems.Problem | str]:
    """Split a list of problems at its commas, unless the whole word is an existing path."""
    names = [word] if os.path.exists(word) else [name.strip() for name in word.split(",")]
    return list(map(built_in_or_path, names))


def moved(words: Sequence[str], word: str, to: int) -> str:
    """Return the call with one of its words in another place."""
    others = list(words)
    others.remove(word)
    return call(*others[:to], word, *others[to:])


def refuse_late_problem(words: Sequence[str], first: str, later: Iterable[str]) -> None:
    """Raise WrongCall if one of the `later` words is a problem, and the `first` is none."""
    if not is_problem(first) and (problem := next(filter(is_problem, later), None)):
        raise WrongCall(f"the problem comes first, as in: {moved(words, problem, 1)}")


def sort_out(args: Namespace, words: Sequence[str], extra: Sequence[str]) -> None:
    """Give each word of `judge` or `run` its role. With no PROBLEM, it is the working folder."""
    require_packages(args.name)
    given = [word for word in (args.problem, args.program, args.file) if word is not None]
    if not (given or args.command):
        raise WrongCall(f"it needs a PROGRAM, as in: {call(args.name, 'mine.cpp')}")
    given += extra
    if given:
        refuse_late_problem(words, given[0], given[1:])
    args.names_problem = bool(given) and names_problem(given, bool(args.command))
    problem = given[:1] if args.names_problem else []
    files = given[len(problem) :]
    if not args.command:
        refuse_other_roles(args.name, words, problem, files)
    roles = ["program"] * (not args.command) + ["file"] * (args.name == "run")
    if left := files[len(roles) :]:
        if args.command and is_program(left[0]):
            raise WrongCall("it takes either a PROGRAM, or a command after --")
        said = f"unrecognized arguments: {' '.join(left)}"
        if not args.command and args.name == "judge" and not is_source(files[0]):
            example = call("judge", *problem, "--", *files)
            said += f"; a command of several words goes after --, as in: {example}"
        raise WrongCall(said)
    args.problem = problem[0] if problem else os.curdir
    args.program = args.file = None
    vars(args).update(zip(roles, files))


def names_problem(given: Sequence[str], has_command: bool) -> bool:
    """Return whether the first word stands for a problem, even if it is a misspelt one."""
    from pickorder.judging.building import languages

    first, *others = given
    if is_problem(first):
        return True
    if is_program(first) or languages.of_command([first]) or (has_command and first == "-"):
        return False
    # A file that is no zip can only be an input, or a program that cannot run.
    is_misspelt_file = Path(first).suffix and not has_command and not any(map(is_program, others))
    is_file = os.path.isfile(first) or is_misspelt_file
    return not is_file or first.lower().endswith(OF_ARCHIVES) or len(others) > 1


def refuse_other_roles(
    name: str, words: Sequence[str], problem: Sequence[str], files: Sequence[str]
) -> None:
    """Raise WrongCall if the files are those of another command, or in another order."""
    if name == "run" and len(files) == 1 and files[0].lower().endswith(OF_DATA):
        instead = call("run", *problem, "mine.cpp", *files)
        raise WrongCall(f"it needs a PROGRAM, as in: {instead}")
    if len(files) < 2:
        return
    first, second = files[:2]
    if is_program(first) and is_program(second) and (name == "judge" or not problem):
        generator = files[2] if files[2:] else "GENERATOR"
        said = "it takes one program. To compare two on inputs from a generator, use"
        raise WrongCall(f"{said}: {call('stress', first, second, generator)}")
    if len(files) > 2:
        return
    is_swapped = is_program(second) and os.path.isfile(first) and not is_program(first)
    if is_swapped and name == "run":
        instead = moved(words, second, words.index(first))
        raise WrongCall(f"the program comes before its input, as in: {instead}")
    if name == "judge" and (is_swapped or (is_program(first) and os.path.isfile(second))):
        pair = reversed(files) if is_swapped else files
        raise WrongCall(f"it takes all the tests. For one, use: {call('run', *problem, *pair)}")

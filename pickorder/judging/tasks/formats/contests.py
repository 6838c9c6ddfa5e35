"""A folder may hold several problems, and this module decides which of them is meant.

Folders of tests are taken for one problem only if their names say so, as `sample` and `subtask2`
do. Any other two, such as `A` and `B`, may be two problems.
"""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pickorder.file_names import has_any, lies_in, natural_order, words_in
from pickorder.judging.building import languages
from pickorder.judging.tasks import clutter
from pickorder.judging.tasks.formats.description import SECRET, PackageOptions
from pickorder.judging.tasks.formats.folder import ProblemFolder, is_package
from pickorder.judging.tasks.pairing import SURE_WORDS, UNSURE_WORDS, SplitName, paired
from pickorder.wording import listed, printable, shortened

GROUP_WORD = re.compile(
    r"(?:sample|example|secret|hidden|public|private|visible|official|system|extra|custom|my|own"
    r"|(?:pre|sub)?test(?:case|data|set)?|tc|case|data|sub(?:task)?|st|group|batch|set|found|saved"
    r"|tiny|small|medium|middle|large|largest|big|huge|easy|hard|basic|bonus|simple"
    r"|edge|corner|special|rand|random|manual|hand|handmade|generated|stress|hack|dummy)s?"
)
# This matches A1.in beside B1.in, and COCI's one.in.1 beside other.in.1.
PREFIX = re.compile(r"([A-Z])[-_]?[0-9]|([^.]+)\.(?:dummy\.)?(?:in|out)\.[0-9]")
LETTER = re.compile("[A-Za-z]")
LEADING_LETTER = re.compile("[A-Za-z](?![A-Za-z])")
# This matches A.in and a1.in, and is used only if a source is named for such a letter.
LETTERED = re.compile(r"([A-Z])[-_.]|([a-z])[-_]?[0-9]")
# This matches j1.2.in, sum1.in and A.in. It is used only if every test has such a name and none of
# them names a group.
LEADING = re.compile(r"([a-z][0-9](?=\.(?:[0-9]|sample)))|([A-Za-z]+(?=[-_ ]?[0-9])|[A-Z](?=\.))")


class Candidate(NamedTuple):
    top: Path
    files: Sequence[Path]
    note: str = ""


def chosen(folder: ProblemFolder, files: Sequence[Path], options: PackageOptions) -> Candidate:
    """Return the folder itself, or the problem in it that is meant. Raise InputError if unclear."""
    top = folder.top
    inputs = [test.input for test in paired(without_clutter(files), top).tests if test.answers]
    packages = packages_among(files, top)
    if packages:
        in_order = sorted(packages, key=natural_order)
        problems = {path.relative_to(top).as_posix(): Candidate(path, ()) for path in in_order}
        loose = [file for file in inputs if packages.isdisjoint(file.parents)]
        if len(problems) == 1 and not loose:
            return only_package(folder, packages.pop(), options.program)
        for home in (home for file in loose for home in problem_folders(file, top)[:1]):
            problems[home.relative_to(top).as_posix()] = Candidate(home, ())
    elif is_package(top) or not (problems := plain_problems(files, inputs, top)):
        return Candidate(top, files)
    # Tests outside all the candidates suggest that those are the groups of one problem.
    homes = {problem.top for problem in problems.values()}
    may_be_groups = top not in homes and any(homes.isdisjoint(file.parents) for file in inputs)
    if (packages or not may_be_groups) and (name := meant(problems, options)):
        said = f"{folder.name_of(top)} holds several problems, and {name} was taken"
        return problems[name]._replace(note=printable(said))
    if options.tests and not packages:
        return Candidate(top, files)
    names = listed([shortened(name, 100) for name in problems], most=15)
    first = next(iter(problems.values())).top
    advice = f"give one, such as {folder.name_of(first)}" if first != top else "move them apart"
    advice = advice if os.path.isdir(folder.given) else f"unpack it and {advice}"
    advice += ", or name the program for one" * bool(options.program)
    advice += ". If they are one problem's tests, put a problem.yaml beside them" * (not packages)
    raise folder.fault(top, f"it seems to hold several problems ({names}); {advice}")


def only_package(folder: ProblemFolder, package: Path, program: Path | None) -> Candidate:
    """Return the one problem below the folder.

    In the working folder, the user may have meant another problem, which is not there yet.
    """
    if folder.top != Path() or (program and lies_in(program, package)):
        return Candidate(package, ())
    name = folder.name_of(package)
    if program and is_for_another_letter(program, package.name):
        cause = f"its only problem is {name}, and {program.name} seems to be for another"
        raise folder.fault(folder.top, f"{cause}. If not, give that folder before the program")
    return Candidate(package, (), printable(f"the problem in {name} was taken"))


def is_for_another_letter(program: Path, problem: str) -> bool:
    has_letters = LETTER.fullmatch(program.stem) and LEADING_LETTER.match(problem)
    is_source = languages.of_file(program.name)
    return bool(has_letters and is_source) and not is_named_for(program.stem, problem)


def without_clutter(files: Sequence[Path]) -> list[Path]:
    return [file for file in files if not clutter.is_clutter(file)]


def packages_among(files: Sequence[Path], top: Path) -> set[Path]:
    """Return the outermost folders below the top that say that they are a problem."""
    folders = {above for file in files for above in file.parents[: depth(file, top)]}
    found = set(filter(is_package, folders))
    return {one for one in found if found.isdisjoint(one.parents)}


def depth(file: Path, top: Path) -> int:
    return len(file.parts) - len(top.parts) - 1


def plain_problems(
    files: Sequence[Path], inputs: Sequence[Path], top: Path
) -> dict[str, Candidate]:
    """Return the problems in a plain folder by name, or an empty dict if there is only one."""
    paths = {file: problem_folders(file, top) for file in files}
    sources = {file for file in files if languages.of_file(file.name)}
    for level in range(max((len(paths[file]) for file in inputs), default=0)):
        names = {file: path[level].name for file, path in paths.items() if level < len(path)}
        # Beside A with its tests, a B with only a program is a problem too.
        lettered = {file for file, name in names.items() if LETTER.fullmatch(name)}
        programs = sorted(lettered & sources) if lettered.issuperset(inputs) else []
        problems = split(files, [*inputs, *programs], names, top)
        if len(problems) > 1 and not has_folder_for_each_test(inputs, names):
            for name, problem in problems.items():
                homes = {paths[file][level] for file in problem.files if names.get(file) == name}
                problems[name] = problem._replace(top=homes.pop() if len(homes) == 1 else top)
            return problems
    problems = split(files, inputs, prefixes(files, inputs), top)
    return problems if len(problems) > 1 else {}


def problem_folders(file: Path, top: Path) -> list[Path]:
    """List the folders above a file whose names may be a problem's, from the outermost."""
    folders = []
    for above in reversed(file.parents[: depth(file, top)]):
        if above.name == SECRET:  # Whatever lies in this folder is a group.
            break
        if not is_group(above.name):
            folders.append(above)
    return folders


def is_group(name: str) -> bool:
    words = [word for word in words_in(name) if not word.isdigit()]
    roles = SURE_WORDS.keys() | {word for word in UNSURE_WORDS if len(word) > 1}
    return bool(words) and all(word in roles or GROUP_WORD.fullmatch(word) for word in words)


def split(
    files: Sequence[Path], inputs: Sequence[Path], names: Mapping[Path, str], top: Path
) -> dict[str, Candidate]:
    """Make a candidate for each name that a test has, from its own files and the shared ones."""
    found = dict.fromkeys(names[file] for file in inputs if file in names)
    parts: dict[str, list[Path]] = {name: [] for name in found}
    for file in files:
        if names.get(file) in parts:
            parts[names[file]].append(file)
    common = [file for file in files if names.get(file) not in parts]
    return {name: Candidate(top, common + own) for name, own in parts.items()}


def has_folder_for_each_test(inputs: Sequence[Path], names: Mapping[Path, str]) -> bool:
    """Return whether the inputs are laid out as 1/input.txt and 2/input.txt are."""
    inside = [file for file in inputs if file in names]
    numbers = {names[file] for file in inside}
    if len(numbers) < len(inside) or not all(re.fullmatch("[0-9]{1,3}", n) for n in numbers):
        return False
    patterns = {file.name.replace(names[file], "") for file in inside}
    return len(patterns) == 1


def prefixes(files: Sequence[Path], inputs: Sequence[Path]) -> dict[Path, str]:
    """Return the problem that each file's name begins with, where that is clear."""
    sources = {file.stem.casefold() for file in files if languages.of_file(file.name)}
    letters = (LETTERED.match(file.name) for file in inputs)
    has_lettered_source = any(found and found[0][0].casefold() in sources for found in letters)
    patterns = [PREFIX, LETTERED] if has_lettered_source else [PREFIX]
    leading = (LEADING.match(file.name) for file in inputs)
    if all(found and not is_group(found[0]) for found in leading):
        patterns.append(LEADING)
    names = {}
    for file in files:
        found = next(filter(None, (pattern.match(file.name) for pattern in patterns)), None)
        words = SplitName(file, file.parent).other_words if sources else ()
        first_word = words[0][0] if words else ""
        if found:
            names[file] = found[1] or found[2]
        elif first_word in sources and not (first_word.isdigit() or is_group(first_word)):
            names[file] = first_word
    return names


def meant(problems: Mapping[str, Candidate], options: PackageOptions) -> str | None:
    """Return the problem that holds the given tests, or else the one the program belongs to.

    A program belongs to a problem if it is named for it or lies in its folder.
    """

    def holding(path: Path) -> set[str]:
        tops = [problem.top for problem in problems.values()]
        own = {name: one.top for name, one in problems.items() if tops.count(one.top) == 1}
        return {name for name, top in own.items() if lies_in(path, top)}

    found = holding(options.tests[0].input) if options.tests else set()
    if not found and (program := options.program):
        found = holding(program)
        # Only a source's name counts, since a compiler calls any executable a.out.
        if languages.of_file(program.name):
            found |= {name for name in problems if is_named_for(program.stem, Path(name).name)}
    return found.pop() if len(found) == 1 else None


def is_named_for(program: str, problem: str) -> bool:
    """Return whether a program is named for a problem.

    `A_fast` is named for `A`, and both `A` and `hello` are named for `A-hello`.
    """
    words = words_in(program)
    if problem.isdigit() and len(problem) < 3:  # The name sol1 means a first try, not subtask 1.
        return program == problem
    if LETTER.fullmatch(problem):  # The name sum_of_a_list does not mean problem A.
        return problem.casefold() in words[:1] + words[-1:]
    # The name a.cpp does not mean B-make-a-square.
    if LETTER.fullmatch(program) and (letter := LEADING_LETTER.match(problem)):
        return program.casefold() == letter[0].casefold()
    return has_any(words, [problem]) or has_any(words_in(problem), [program])

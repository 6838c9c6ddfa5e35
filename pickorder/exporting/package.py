"""A problem is exported in the ICPC's legacy package format, the one that Kattis installs."""

import json
import os
import re
import uuid
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from pickorder.exporting import standalone, typesetting, validators
from pickorder.exporting.bundle import bundle
from pickorder.exporting.testset import secret_tests
from pickorder.problems import Problem
from pickorder.problems.cases import Solved, make_case
from pickorder.saving import SCRIPT, AlreadyExists, save_new, writing_to
from pickorder.zips import zipped

NAMESPACE = uuid.UUID("6f1d0c1e-52a7-4b8e-9d43-7c0b5a2e91f4")
# Without these, DOMjudge up to 8.2 starts a validator with no path and no arguments.
SCRIPTS = {
    "output_validators/check/build": "#!/bin/sh\n# There is nothing to compile.\n",
    "output_validators/check/run": '#!/bin/sh\nexec python3 "$(dirname "$0")/check.py" "$@"\n',
}


def write_package(problem: Problem, destination: Path, seed: int, contest: bool) -> str:
    """Write the package to a new path or an empty folder. Return a note for the user, or ""."""
    is_zip, contents = destination.suffix.lower() == ".zip", files(problem, seed, contest)
    with writing_to(destination):
        is_empty_folder = destination.is_dir() and not any(destination.iterdir())
    if os.path.lexists(destination) and (is_zip or not is_empty_folder):
        raise AlreadyExists(destination)
    if is_zip:
        with writing_to(destination):
            save_new(destination.parent, [(destination, zipped(contents, SCRIPTS))])
        return ""
    modes = {destination / name: SCRIPT for name in SCRIPTS}
    save_new(destination, ((destination / name, content) for name, content in contents), modes)
    if re.fullmatch("[a-z0-9]+", destination.absolute().name):
        return ""
    return "Kattis and verifyproblem want the folder's name to have only a to z and digits"


def files(problem: Problem, seed: int, contest: bool) -> Iterator[tuple[str, bytes]]:
    statement, name = problem.statement(contest), problem.name
    samples = [make_case(problem, rows, contest) for rows in statement.samples]
    has_checker = contest and problem.contest_has_many_answers
    late = [problem.__module__, f"{problem.__module__}.reasons"]
    settings = {
        "name": problem.title,
        "source": statement.source,
        "uuid": str(uuid.uuid5(NAMESPACE, f"{name} {contest} {seed}")),
        "validation": "custom" if has_checker else "default",
    }
    texts = {
        "problem.yaml": "".join(f"{key}: {json.dumps(value)}\n" for key, value in settings.items())
        + f"limits:\n  memory: {problem.megabytes}\n",
        "problem_statement/problem.en.tex": typesetting.as_tex(problem, statement),
        # These two are for DOMjudge.
        ".timelimit": f"{problem.seconds:g}\n",
        "problem.html": typesetting.as_html(problem, statement, samples),
        f"submissions/accepted/{name}.py": bundle(problem, contest),
        "input_validators/validate/validate.py": standalone.script(
            f"Whether a test of {problem.title} is valid, to the byte.",
            validators.validate_input,
            name,
            late[:1],
        ),
    }
    if has_checker:
        about = f"Whether an output for {problem.title} is right: {problem.contest_rule}."
        script = standalone.script(about, validators.validate_output, name, late)
        texts["output_validators/check/check.py"] = script
        texts.update(SCRIPTS)
    yield from ((path, text.encode()) for path, text in texts.items())
    for number, case in enumerate(samples, 1):
        yield from pair(f"sample/{number}", case)
    seen = {sha256(case.input).digest() for case in samples}
    for recipe in secret_tests(problem, seed):
        case = make_case(problem, recipe.rows(), contest)
        # Duplicates are left out, since verifyproblem warns of them.
        if (digest := sha256(case.input).digest()) not in seen:
            seen.add(digest)
            number = len(seen) - len(samples)
            yield from pair(f"secret/{number:03}-{recipe.name}-{recipe.size}", case)


def pair(stem: str, case: Solved) -> list[tuple[str, bytes]]:
    return [(f"data/{stem}.in", case.input), (f"data/{stem}.ans", case.expected)]

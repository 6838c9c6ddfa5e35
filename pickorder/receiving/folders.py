"""A problem that was sent is written as a plain folder: its samples and a problem.yaml."""

import os
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from urllib.parse import urlsplit

import yaml

from pickorder import problems
from pickorder.file_names import for_windows
from pickorder.judging.building.sites import SITES
from pickorder.receiving.companion import SentProblem
from pickorder.saving import holds, save_new, writing_to

LONGEST_NAME = 50  # characters
SETTINGS, TO_READ = "problem.yaml", "samples.md"


def save_problem(problem: SentProblem, top: Path) -> Path:
    """Write the problem into a new folder in `top`, unless one has it already, and return that."""
    files, name = files_of(problem), folder_name(problem.name)
    for ending in chain([""], (f"-{number}" for number in count(2))):
        folder = top / f"{name}{ending}"
        contents = {folder / file: text.encode() for file, text in files.items()}
        if not os.path.lexists(folder):
            save_new(folder, contents.items())
            break
        settings = folder / SETTINGS
        samples = (holds(file, content) for file, content in contents.items() if file != settings)
        with writing_to(folder):
            if all(samples) and has_settings(settings, problem):
                break
    return folder


def has_settings(file: Path, problem: SentProblem) -> bool:
    """Return whether a file says all that was sent. The user may have added to it.

    The address does not count, since one page can have several.
    """
    try:
        found = yaml.safe_load(file.read_bytes())
    except (OSError, ValueError, yaml.YAMLError):
        return False
    sent = settings_of(replace(problem, url=""))
    return isinstance(found, dict) and all(found.get(key) == value for key, value in sent.items())


def folder_name(title: str) -> str:
    """Return a name that is easy to type, and has only letters, digits and hyphens.

    >>> [folder_name(title) for title in ("B. Two Towers", "Problem C - Up", "../..", "Con")]
    ['b-two-towers', 'c-up', 'problem', 'con_']
    >>> folder_name("Cards"), folder_name("ที่นั่ง") == "ที่นั่ง"
    ('cards-problem', True)
    """
    # Besides letters and numbers, many scripts need their marks, such as those for vowels.
    kept = (one if unicodedata.category(one)[0] in "LNM" else " " for one in title.lower())
    name = "-".join("".join(kept).split()).removeprefix("problem-")[:LONGEST_NAME].rstrip("-")
    # In a call, the name of a built-in problem would not mean the folder.
    return for_windows(f"{name}-problem" if problems.lookup(name) else name or "problem")


def files_of(problem: SentProblem) -> dict[str, str]:
    files = {SETTINGS: yaml.safe_dump(settings_of(problem), allow_unicode=True, sort_keys=False)}
    if not problem.is_interactive:
        for number, sample in enumerate(problem.samples, 1):
            files |= {f"{number}.in": sample.input, f"{number}.ans": sample.output}
    elif problem.samples:
        files[TO_READ] = dialogues_of(problem)
    return files


def dialogues_of(problem: SentProblem) -> str:
    """Return an interactive problem's samples for reading, since they are no inputs or answers."""
    sections = []
    for number, sample in enumerate(problem.samples, 1):
        for title, text in ("input", sample.input), ("output", sample.output):
            indented = "".join(f"    {line}\n" for line in text.splitlines())
            sections.append(f"## Sample {number}, {title}\n\n{indented}")
    return "\n".join(sections)


def settings_of(problem: SentProblem) -> dict[str, object]:
    files = {"input": problem.files.input, "output": problem.files.output}
    settings = {
        "name": problem.name,
        "source_url": problem.url,
        "like": site_of(problem.url),
        "type": "interactive" if problem.is_interactive else None,
        "limits": stated({"time_limit": problem.seconds, "memory": problem.megabytes}),
        "files": None if problem.is_interactive else stated(files),
    }
    return stated(settings)


def stated(values: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def site_of(url: str) -> str | None:
    """Return the name that `--like` has for the online judge at this address, if it has one."""
    with suppress(ValueError):
        host = f".{urlsplit(url).hostname}"
        for name, site in SITES.items():
            if any(host.endswith(f".{domain}") for domain in site.hosts):
                return name
    return None

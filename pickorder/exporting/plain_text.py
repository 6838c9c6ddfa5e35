"""A statement is laid out here for a terminal, in characters that every code page has."""

import textwrap

from pickorder.exporting.typesetting import FORMULA, paragraphs, sections, with_signs
from pickorder.problems import Problem
from pickorder.problems.cases import make_case

WIDTH = 79
GLUE = "\u00a0"  # A no-break space keeps a formula on one line.
SIGNS = {r"\le": "<=", r"\bmod": "mod", r"\,": ",", "_": "", " ": GLUE}


def statement(problem: Problem, contest: bool) -> str:
    told = problem.statement(contest)
    sample = make_case(problem, told.samples[0], contest)
    task, input_form, output_form, reason = map(filled, sections(told).values())
    blocks = [
        f"{problem.title} (from {told.source})",
        task,
        headed("Input", input_form),
        headed("Output", output_form),
        headed("Limits", wrapped(limits(problem, contest))),
        headed("Sample input", sample.input.decode()),
        headed("Sample output", sample.expected.decode()),
        headed("Why", reason),
    ]
    return "\n\n".join(blocks) + "\n"


def limits(problem: Problem, contest: bool) -> str:
    said = f"{problem.seconds:g} s of CPU time and {problem.megabytes} MB of memory."
    if contest and problem.contest_megabytes:
        said += f" The contest itself gave only {problem.contest_megabytes} MB."
    return f"{said} Some judges give more to slower languages, such as Python and Java."


def headed(title: str, text: str) -> str:
    """Return the text under a heading, not indented, so that a sample can be copied as it is."""
    return f"{title}\n{'-' * len(title)}\n{text.rstrip()}"


def wrapped(text: str) -> str:
    return filled(paragraphs(text))


def filled(texts: list[str]) -> str:
    plain = [FORMULA.sub(lambda formula: with_signs(formula[1], SIGNS), text) for text in texts]
    blocks = [textwrap.fill(text, WIDTH, break_on_hyphens=False) for text in plain]
    return "\n\n".join(blocks).replace(GLUE, " ")

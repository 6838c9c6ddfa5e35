"""A statement is typeset here as TeX and as HTML."""

import html
import re
import textwrap
from collections.abc import Sequence

from pickorder.problems import Problem
from pickorder.problems.cases import Solved
from pickorder.problems.statement import Statement

FORMULA = re.compile("[$](.+?)[$]")
SIGNS = {r"\le": "≤", r"\bmod": "mod", r"\,": "\u202f", "-": "\u2212", " ": "\u00a0"}
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 1.1rem/1.5 Georgia, serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem; }}
table {{ border-collapse: collapse; table-layout: fixed; width: 100%; margin: 1rem 0; }}
th {{ text-align: left; }}
td {{ border: 1px solid #888; padding: 0.5rem; vertical-align: top; }}
pre {{ margin: 0; overflow-x: auto; }}
</style>
<h1>{title}</h1>
<p>Time limit: {seconds:g} s. Memory limit: {megabytes} MB.</p>
{body}
</html>
"""
SAMPLE = """<table>
<tr><th>Sample input {number}</th><th>Sample output {number}</th></tr>
<tr><td><pre>{input}</pre></td><td><pre>{output}</pre></td></tr>
</table>"""


def sections(statement: Statement) -> dict[str, list[str]]:
    """Return the statement's paragraphs by heading."""
    texts = {
        "": statement.task,
        "Input": statement.input,
        "Output": statement.output,
        "The first sample": statement.first_sample,
    }
    return {title: paragraphs(text) for title, text in texts.items()}


def paragraphs(text: str) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]


def as_tex(problem: Problem, statement: Statement) -> str:
    """Return the statement as TeX. The package format's template adds the limits and samples."""
    blocks = [rf"\problemname{{{problem.title}}}"]
    for title, texts in sections(statement).items():
        blocks += [rf"\section*{{{title}}}"] * bool(title)
        blocks += [textwrap.fill(text, 100, break_on_hyphens=False) for text in texts]
    return "\n\n".join(blocks) + "\n"


def as_html(problem: Problem, statement: Statement, samples: Sequence[Solved]) -> str:
    blocks = []
    for title, texts in sections(statement).items():
        blocks += [f"<h2>{title}</h2>"] * bool(title)
        blocks += [f"<p>{FORMULA.sub(formula, html.escape(text))}</p>" for text in texts]
    for number, case in enumerate(samples, 1):
        cells = {"input": case.input.decode(), "output": case.expected.decode()}
        blocks.append(SAMPLE.format(number=number, **cells))
    limits = {"seconds": problem.seconds, "megabytes": problem.megabytes}
    return PAGE.format(title=html.escape(problem.title), body="\n".join(blocks), **limits)


def formula(match: re.Match[str]) -> str:
    text = re.sub(r"(?<![a-z])[a-z](?![a-z])", r"<i>\g<0></i>", with_signs(match[1], SIGNS))
    return re.sub(r"_(\d)", r"<sub>\1</sub>", text)


def with_signs(tex: str, signs: dict[str, str]) -> str:
    for command, sign in signs.items():
        tex = tex.replace(command, sign)
    return tex
